//! What a run has reached: its code, and the things that its files declare.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

/// A kind of thing that a run can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ThingKind {
    /// A scene, once it has been entered.
    Scene,
    /// A prefab, once a copy of it has existed.
    Prefab,
    /// A widget, once it has been pressed, changed or scrolled.
    Widget,
    /// An input action, once it has had a value.
    Action,
    /// A clip of a sprite's animation or a sequence, once it has played.
    Clip,
    /// A sound, once it has been played.
    Sound,
    /// An event, once it has been emitted.
    Event,
    /// A texture, once it has shown in a compared pixel. Only a test can tell that.
    Texture,
    /// An entity that draws, once it has shown in a compared pixel. Only a test can tell that.
    Entity,
}

/// One thing that a run can reach.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thing {
    /// What it is.
    pub kind: ThingKind,
    /// The name of the file that it is or is in. It is empty for a thing of the whole project.
    pub file: String,
    /// Its name or id. It is empty for a scene and for a prefab.
    pub name: String,
}

/// What a run has reached so far. Only a run of [counting](crate::Codebase::compile_counting) code keeps this.
#[derive(Clone, Debug, Default)]
pub struct Reached {
    pub(crate) counts: Vec<u64>,
    things: Arc<Vec<Thing>>,
    /// A hash of each of those, so that a step can look one up without building it.
    hashes: Arc<BTreeSet<u64>>,
}

impl ThingKind {
    /// Every kind, with the word for several of it.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Scene, "scenes"),
        (Self::Prefab, "prefabs"),
        (Self::Widget, "widgets"),
        (Self::Action, "actions"),
        (Self::Clip, "clips"),
        (Self::Sound, "sounds"),
        (Self::Event, "events"),
        (Self::Texture, "textures"),
        (Self::Entity, "entities"),
    ];

    /// The word for several of it.
    pub fn plural(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

impl Thing {
    /// Makes one from its parts.
    pub fn new(kind: ThingKind, file: &str, name: &str) -> Self {
        Self { kind, file: file.to_owned(), name: name.to_owned() }
    }
}

impl Reached {
    pub(crate) fn new(probes: usize) -> Self {
        Self { counts: vec![0; probes], ..Self::default() }
    }

    /// How often each of the code's [probes](crate::Codebase::probes) has been passed.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The things, in the order that they were first reached.
    pub fn things(&self) -> &[Thing] {
        &self.things
    }

    /// Adds all that another run of the same code has reached.
    pub fn add(&mut self, other: &Self) {
        for (count, more) in self.counts.iter_mut().zip(&other.counts) {
            *count += more;
        }
        for Thing { kind, file, name } in other.things() {
            self.note(*kind, file, &[name]);
        }
    }

    /// `name` is given in pieces, which are joined only if the thing is new.
    pub(crate) fn note(&mut self, kind: ThingKind, file: &str, name: &[&str]) {
        let mut hasher = Xxh3::new();
        (kind, file).hash(&mut hasher);
        for piece in name {
            hasher.update(piece.as_bytes());
        }
        if !self.hashes.contains(&hasher.digest()) {
            Arc::make_mut(&mut self.hashes).insert(hasher.digest());
            Arc::make_mut(&mut self.things).push(Thing::new(kind, file, &name.concat()));
        }
    }
}
