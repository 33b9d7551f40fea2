//! Checking the names that a script spells out, whether or not any run reaches their lines.

use std::sync::Arc;

use gullin_decay::{Literal, Snippet, Usage};
use gullin_sim::{Key, PadAxis, PadButton};
use gullin_world::fields::{self, PlainField, Shape};
use gullin_world::{AssetId, AssetSource, Place, Problem, SourceFile, one_of};

use super::Vocabulary;
use crate::host::{API, easing_named, field_of_member, mouse_button_named};
use crate::state::{Lookup, NameKind};
use crate::{Codebase, Session};

/// The kind of thing that a string literal must name.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Key,
    MouseButton,
    PadButton,
    PadAxis,
    Easing,
    Sound,
    /// A scene that can be gone to.
    SceneFile,
    Declared(NameKind),
    /// A value of a component's field, which may be a choice or an asset.
    Field(&'static PlainField),
}

/// The kind of name that a member of the host takes as the argument at this position, if it takes
/// one.
fn meaning_of_argument(member: &str, position: usize) -> Option<Meaning> {
    let (namespace, function) = member.rsplit_once('.')?;
    Some(match (namespace, function, position) {
        ("Input" | "Input.Keyboard", ..) => Meaning::Key,
        ("Pointer", ..) => Meaning::MouseButton,
        ("Gamepad", "axis", 1) => Meaning::PadAxis,
        ("Gamepad", _, 1) => Meaning::PadButton,
        ("Tween", _, 3) => Meaning::Easing,
        ("Audio", "play" | "loop", 0)
        | ("Audio", "play_on" | "loop_on", 1)
        | ("Test", "played" | "looping" | "volume", 0) => Meaning::Sound,
        ("Scene", ..) => Meaning::SceneFile,
        ("Action", _, 0) => Meaning::Declared(NameKind::Action),
        ("Animation", "play", 1) => Meaning::Declared(NameKind::Clip),
        ("Sequence", "play", 1) => Meaning::Declared(NameKind::Sequence),
        ("Sequence", "cued", 1) => Meaning::Declared(NameKind::Cue),
        ("Physics", "layer" | "mask", 0) => Meaning::Declared(NameKind::PhysicsLayer),
        ("Physics3d", "layer" | "mask", 0) => Meaning::Declared(NameKind::Physics3dLayer),
        ("ProjectedMap", "tile" | "set_tile", 1) => Meaning::Declared(NameKind::MapLayer),
        (
            "Grid",
            "set_block" | "set_flood" | "set_terrain" | "set_terrain_corner" | "tagged",
            _,
        )
        | ("ProjectedMap", "tagged", _) => Meaning::Declared(NameKind::Tile),
        _ => return None,
    })
}

/// The kind of name that a member of the host returns, if it returns one.
fn meaning_of_result(member: &str) -> Option<NameKind> {
    match member {
        "Scene.current" => Some(NameKind::Scene),
        "Animation.clip" => Some(NameKind::Clip),
        "Sequence.playing" => Some(NameKind::Sequence),
        "Grid.block" | "Grid.surface" => Some(NameKind::Tile),
        _ => None,
    }
}

pub(super) fn meaning_of(literal: &Literal) -> Option<Meaning> {
    if let Usage::Argument(member, _) | Usage::ComparedWith(member) = literal.usage
        && let Some(field) = field_of_member(API.path_of(member))
    {
        return Some(Meaning::Field(field));
    }
    let meaning = match literal.usage {
        Usage::Argument(member, position) => meaning_of_argument(API.path_of(member), position),
        Usage::ComparedWith(member) => {
            meaning_of_result(API.path_of(member)).map(Meaning::Declared)
        }
        _ => None,
    };
    // An empty name stands for none, as in `Animation.clip(entity) == ""`.
    meaning.filter(|meaning| !literal.text.is_empty() || !matches!(meaning, Meaning::Declared(_)))
}

impl Lookup {
    /// The string literals in a test's expression that name something which the project must
    /// declare.
    pub fn spelt_out_in(snippet: &Snippet) -> impl Iterator<Item = Self> {
        snippet.literals().iter().filter_map(|literal| match meaning_of(literal)? {
            Meaning::Declared(kind) => {
                Some(Self { kind, name: literal.text.clone(), was_found: false })
            }
            _ => None,
        })
    }
}

impl Codebase {
    /// An error for each key, button, action, asset, scene, clip, layer or tile that a file names,
    /// and that does not exist. The file is one of this project's, or a test of it.
    pub fn check_names(
        &self,
        file: &SourceFile,
        assets: &Arc<dyn AssetSource>,
        vocabulary: &Vocabulary,
    ) -> Vec<Problem> {
        let (code, position) = self.including(file);
        code.misnamed_in(position, assets, vocabulary)
    }

    pub(crate) fn misnamed_in(
        &self,
        file: usize,
        assets: &Arc<dyn AssetSource>,
        vocabulary: &Vocabulary,
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        for literal in self.program.literals(file) {
            if let Some(meaning) = meaning_of(literal)
                && let Err(problem) = check(meaning, &literal.text, assets, vocabulary)
            {
                problems.push(problem.unplaced().at(self.file(file).place(literal.span.range())));
            }
        }
        problems
    }
}

impl Session {
    /// The place of each property of a script that names an entity.
    pub fn entity_properties(&self) -> Vec<Place> {
        let (world, mut places) = (self.world(), Vec::new());
        for (slot, running) in world.entities().flat_map(|entity| self.game.scripts.on(entity)) {
            let fields = self.code().program.script(running.script).fields();
            for (at, _) in
                running.link.properties.iter().filter(|(_, authored)| authored.names_entities())
            {
                let key = self.game.scripts.key_at(slot);
                places.push(
                    world
                        .place(slot.entity, &["components", &key, "properties", &fields[*at].name]),
                );
            }
        }
        places
    }
    /// The same as [`Codebase::check_names`], for each file that the scripts of its scene are in.
    pub fn check_names(&self, vocabulary: &Vocabulary) -> Vec<(&SourceFile, Vec<Problem>)> {
        let (code, assets) = (self.code(), self.world().assets().source());
        let files = self.game.scripts.reported_files.iter();
        files.map(|&file| (code.file(file), code.misnamed_in(file, assets, vocabulary))).collect()
    }
}

fn check(
    meaning: Meaning,
    name: &str,
    assets: &Arc<dyn AssetSource>,
    vocabulary: &Vocabulary,
) -> Result<(), Problem> {
    let id_of = |name| AssetId::new(name).map_err(|error| Problem::invalid(error.to_string()));
    match meaning {
        Meaning::Key => Key::from_name(name).map(drop).ok_or_else(|| {
            Problem::invalid(format!("there is no key `{name}`")).help(Key::help_for(name))
        }),
        Meaning::MouseButton => mouse_button_named(name).map(drop),
        Meaning::PadButton => PadButton::from_name(name).map(drop),
        Meaning::PadAxis => PadAxis::from_name(name).map(drop),
        Meaning::Easing => easing_named(name).map(drop),
        Meaning::Sound => assets.require_sound(&id_of(name)?),
        Meaning::SceneFile => assets.scene_file(name).map(drop),
        Meaning::Declared(kind) => vocabulary.check(kind, name, &|_| false),
        Meaning::Field(field) => match (field.shape.when_present(), field.field.meaning) {
            (Shape::Choice(words), _) if !words().iter().any(|word| word == name) => {
                let problem = Problem::invalid(format!("`{field}` cannot be `{name}`"));
                Err(problem.maybe_help(one_of(name, words().iter())))
            }
            // An id with a colon is that of something built in.
            (_, fields::Meaning::Asset(_)) if !name.is_empty() && !name.contains(':') => {
                let file = name.split_once('#').map_or(name, |(file, _)| file);
                assets.require(&id_of(file)?)
            }
            _ => Ok(()),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_that_names_something_is_checked() {
        let names = [
            "key", "button", "axis", "clip", "layer", "easing", "tile", "terrain", "cue",
            "sequence",
        ];
        let mut checked = 0;
        for section in API.reference().sections {
            for member in &section.members {
                let path = format!("{}.{}", section.path, member.name);
                for (position, (name, ty)) in member.parameters.iter().flatten().enumerate() {
                    // `Save` and `Profiles` take keys of the game's own choosing, and a wrong name
                    // in `Bot` is a runtime error.
                    let is_free = ["Save", "Profiles", "Bot"].contains(&section.path.as_str());
                    if ty == "String" && names.contains(name) && !is_free {
                        assert!(meaning_of_argument(&path, position).is_some(), "{path}");
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 25, "{checked}");
    }
}
