use std::collections::BTreeMap;
use std::sync::Arc;

use super::prelude::*;
use crate::{Easing, NumberPath, Problem, one_of};

/// Timelines that move numbers, with moments along them that scripts can wait for.
#[component(key = "sindri.sequence")]
#[non_exhaustive]
pub struct Sequences {
    /// The timelines, by name.
    #[field(required)]
    pub sequences: Arc<BTreeMap<Arc<str>, Sequence>>,
    /// The name of the one that plays. How far it has got is not saved.
    pub playing: Option<Arc<str>>,
    /// How fast it plays. 1 is normal, and 0 holds it.
    #[field(default = 1.0, min = 0)]
    pub speed: f32,
}

/// One timeline.
#[fields]
#[non_exhaustive]
pub struct Sequence {
    /// Its length, in seconds.
    #[field(required, above = 0)]
    pub duration: f32,
    /// Whether it starts again at its end.
    pub looping: bool,
    /// The numbers that it moves.
    pub tracks: Vec<Track>,
    /// The moments along it that scripts can wait for.
    pub cues: Vec<Cue>,
}

/// One number through time.
#[fields]
#[non_exhaustive]
pub struct Track {
    /// The entity that it moves, as names joined by `/`. They lead down from the sequence's entity or, after a `/`,
    /// from the top of the scene.
    #[field(live)]
    pub target: String,
    /// The number that it moves, such as `position.x` or `sindri.sprite/tint.a`.
    #[field(required)]
    property: String,
    /// The number's values, in order of time.
    #[field(live)]
    keys: Vec<Key>,
    /// The number that it moves, unless `property` is not understood.
    #[field(derived)]
    pub moves: Option<NumberPath>,
}

/// A value at a moment.
#[fields]
#[derive(Copy)]
struct Key {
    /// The moment, in seconds from the start.
    #[field(required)]
    time: f32,
    /// The number's value then.
    #[field(required)]
    value: f32,
    /// The curve from this key to the next.
    ease: Easing,
}

/// A moment that scripts can wait for.
#[fields]
#[non_exhaustive]
pub struct Cue {
    /// The moment, in seconds from the start.
    #[field(required)]
    pub time: f32,
    /// What scripts call it.
    #[field(required)]
    pub name: Arc<str>,
    /// A sound that plays at that moment.
    pub sound: Option<CueSound>,
}

/// A clip that a cue plays once.
#[fields]
#[non_exhaustive]
pub struct CueSound {
    /// A `.wav`, an `.ogg` or an `.mp3` file.
    #[field(required, asset = Sound)]
    pub clip: Arc<str>,
    /// The bus that it plays on. If this is empty, that is `effects`.
    pub bus: Arc<str>,
    /// How loud it is. It is clamped to 0..1.
    #[field(default = 1.0)]
    pub volume: f32,
}

impl Sequences {
    /// The sequence with this name.
    pub fn named(&self, name: &str) -> Result<&Sequence, Problem> {
        self.sequences.get(name).ok_or_else(|| {
            Problem::invalid(format!("there is no sequence `{name}`"))
                .maybe_help(one_of(name, self.sequences.keys()))
        })
    }
}

impl Track {
    /// The track's value at a time, if it has any keys.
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

impl Checked for Sequences {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        for (name, Sequence { duration, tracks, cues, .. }) in Arc::make_mut(&mut self.sequences) {
            for (at, track) in tracks.iter_mut().enumerate() {
                let at = at.to_string();
                let field = |last| ["sequences", name, "tracks", &at, last];
                binder.require(
                    track.keys.is_sorted_by_key(|key| key.time),
                    &field("keys"),
                    "be in order of time",
                );
                let property = NumberPath::new(&track.property);
                track.moves =
                    property.map_err(|problem| binder.report(&field("property"), problem)).ok();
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
