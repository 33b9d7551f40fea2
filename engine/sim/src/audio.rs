use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

/// Something that a game wants heard. Whoever has a speaker carries it out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AudioIntent {
    /// Starts a clip.
    Play {
        /// Its asset id.
        clip: Arc<str>,
        /// The bus that it plays through, under `master`.
        bus: Arc<str>,
        /// From 0 to 1.
        volume: f32,
        /// Whether it repeats until it is stopped.
        looped: bool,
    },
    /// Moves a bus, for whatever is playing through it and whatever will.
    SetVolume {
        /// Its name.
        bus: Arc<str>,
        /// From 0 to 1.
        volume: f32,
    },
    /// Stops every voice.
    StopAll,
    /// Holds every voice.
    PauseAll,
    /// Lets them go on.
    ResumeAll,
}

/// What a run's intents have come to.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Audio {
    volumes: BTreeMap<Arc<str>, f32>,
    plays: BTreeMap<Arc<str>, u64>,
}

impl Audio {
    /// Takes note of one.
    pub fn record(&mut self, intent: &AudioIntent) {
        match intent {
            AudioIntent::Play { clip, .. } => *self.plays.entry(clip.clone()).or_default() += 1,
            AudioIntent::SetVolume { bus, volume } => _ = self.volumes.insert(bus.clone(), *volume),
            AudioIntent::StopAll | AudioIntent::PauseAll | AudioIntent::ResumeAll => {}
        }
    }

    /// A bus's own volume, which is 1 until it is set.
    pub fn volume(&self, bus: &str) -> f32 {
        self.volumes.get(bus).copied().unwrap_or(1.0)
    }

    /// How many times a clip has been started.
    pub fn plays(&self, clip: &str) -> u64 {
        self.plays.get(clip).copied().unwrap_or(0)
    }
}
