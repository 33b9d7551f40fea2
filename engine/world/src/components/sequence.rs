use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Property;
use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, not_negative};
use crate::{Easing, Problem, one_of};

/// `sindri.sequence`: numbers that move on a timeline, and moments along it.
///
/// Which one plays is authored, and is saved. How far it has got is not here.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Sequences {
    /// By name.
    pub sequences: Arc<BTreeMap<Arc<str>, Sequence>>,
    /// The name of the one that plays.
    pub playing: Option<Arc<str>>,
    /// 1 is normal, and 0 holds.
    pub speed: f32,
}

/// One timeline.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sequence {
    /// In seconds.
    pub duration: f32,
    /// Whether it starts again at its end.
    #[serde(default)]
    pub looping: bool,
    /// What it moves.
    #[serde(default)]
    pub tracks: Vec<Track>,
    /// Its moments.
    #[serde(default)]
    pub cues: Vec<Cue>,
}

/// One number through time.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Track {
    /// Names joined by `/`, down from the sequence's entity or, after a `/`, from the top of the scene.
    #[serde(default)]
    pub target: String,
    property: String,
    #[serde(default)]
    keys: Vec<Key>,
    /// What it moves, unless that is not understood.
    #[serde(skip)]
    pub moves: Option<Property>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
struct Key {
    time: f32,
    value: f32,
    #[serde(default)]
    ease: Easing,
}

/// A moment that scripts can wait for.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cue {
    /// In seconds.
    pub time: f32,
    /// What scripts call it.
    pub name: Arc<str>,
    /// What is heard then.
    #[serde(default)]
    pub sound: Option<CueSound>,
}

/// A clip that a cue plays once.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CueSound {
    /// Its asset id.
    pub clip: Arc<str>,
    /// If this is empty, it is `effects`.
    #[serde(default)]
    pub bus: Arc<str>,
    /// Clamped to 0..1.
    #[serde(default = "full_volume")]
    pub volume: f32,
}

fn full_volume() -> f32 {
    1.0
}

impl Sequences {
    /// The one with this name.
    pub fn named(&self, name: &str) -> Result<&Sequence, Problem> {
        self.sequences.get(name).ok_or_else(|| {
            Problem::invalid(format!("there is no sequence `{name}`"))
                .maybe_help(one_of(name, self.sequences.keys()))
        })
    }
}

impl Track {
    /// Its number at a time, if it has any keys.
    pub fn value_at(&self, time: f32) -> Option<f32> {
        let next = self.keys.partition_point(|key| key.time <= time);
        let (Some(from), Some(to)) = (self.keys[..next].last(), self.keys.get(next)) else {
            return self.keys.get(next.saturating_sub(1)).map(|key| key.value);
        };
        let [time, start, end, first, last] =
            [time, from.time, to.time, from.value, to.value].map(f64::from);
        Some((first + (last - first) * from.ease.apply((time - start) / (end - start))) as f32)
    }
}

impl Default for Sequences {
    fn default() -> Self {
        Self { sequences: Arc::default(), playing: None, speed: 1.0 }
    }
}

impl Ruled for Sequences {
    fn broken_rule(&self) -> Option<Rule> {
        not_negative("speed", self.speed)
    }
}

impl Declared for Sequences {
    const KEY: &str = "sindri.sequence";
    const REQUIRED: &[&str] = &["sequences"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        for (name, Sequence { duration, tracks, cues, .. }) in Arc::make_mut(&mut self.sequences) {
            binder.require(*duration > 0.0, &["sequences", name, "duration"], "be above 0");
            for (at, track) in tracks.iter_mut().enumerate() {
                let at = at.to_string();
                let field = |last| ["sequences", name, "tracks", &at, last];
                binder.require(
                    track.keys.is_sorted_by_key(|key| key.time),
                    &field("keys"),
                    "be in order of time",
                );
                let property = Property::from_name(&track.property);
                track.moves = property.map_err(|it| binder.report(&field("property"), it)).ok();
            }
            for (at, cue) in cues.iter().enumerate() {
                let at = at.to_string();
                let field = |last| ["sequences", name, "cues", &at, last];
                if !(0.0..=*duration).contains(&cue.time) {
                    let message = format!(
                        "the cue `{}` is never reached, because `{name}` runs from 0 to {duration}",
                        cue.name
                    );
                    binder.report(&field("time"), Problem::warning(message));
                }
                if let Some(sound) = &cue.sound {
                    binder.asset(&field("sound"), |assets, problems| {
                        assets.note_clip(&sound.clip, problems)
                    });
                }
            }
        }
        if let Some(Err(problem)) = self.playing.as_ref().map(|name| self.named(name)) {
            binder.report(&["playing"], problem);
        }
    }
}
