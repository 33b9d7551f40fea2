use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_world::components::AudioSource;
use gullin_world::{EntityId, World};
use serde::Serialize;

/// The most loops that are tracked. Any more are still heard, but are not remembered.
const MOST_LOOPS: usize = 256;

/// A request from the game to the audio output. A player with a speaker carries it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum AudioIntent {
    /// Starts a clip.
    Play {
        /// The clip's asset id.
        clip: Arc<str>,
        /// The bus that it plays through, under `master`.
        bus: Arc<str>,
        /// The volume, from 0 to 1.
        volume: f32,
        /// Whether it repeats until it is stopped.
        looped: bool,
        /// The entity whose audio source started this loop, if one did.
        source: Option<EntityId>,
    },
    /// Stops the loop of an audio source.
    Stop(EntityId),
    /// Sets a bus's volume, for both its current and its future voices.
    SetVolume {
        /// The bus's name.
        bus: Arc<str>,
        /// The volume, from 0 to 1.
        volume: f32,
    },
    /// Stops every voice.
    StopAll,
    /// Pauses every voice.
    PauseAll,
    /// Resumes every paused voice.
    ResumeAll,
}

/// The audio state that a run's intents have led to: volumes, counts of plays, and running loops.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Audio {
    volumes: BTreeMap<Arc<str>, f32>,
    /// How often each clip has been started, and at what volume it last was.
    plays: BTreeMap<Arc<str>, (u64, f32)>,
    /// The intent that started each loop that is still going.
    loops: Vec<AudioIntent>,
    /// How many of `loops`, counted from the first, are paused.
    paused: usize,
    /// The audio sources that have started, and have been active since.
    started: BTreeSet<EntityId>,
}

impl AudioIntent {
    /// Makes the intent to start a clip that a scene names. It fills in an empty bus, and clamps
    /// the volume.
    pub(crate) fn authored(
        clip: &Arc<str>,
        bus: &Arc<str>,
        volume: f32,
        source: Option<EntityId>,
    ) -> Self {
        let usual = || if source.is_some() { "music" } else { "effects" }.into();
        let bus = Some(bus.clone()).filter(|bus| !bus.is_empty()).unwrap_or_else(usual);
        Self::Play {
            clip: clip.clone(),
            bus,
            volume: volume.clamp(0.0, 1.0),
            looped: source.is_some(),
            source,
        }
    }
}

impl Audio {
    /// Updates this state for one intent.
    pub fn record(&mut self, intent: &AudioIntent) {
        match intent {
            AudioIntent::Play { clip, looped, volume, .. } => {
                let (count, last_volume) = self.plays.entry(clip.clone()).or_default();
                (*count, *last_volume) = (*count + 1, *volume);
                if *looped && self.loops.len() < MOST_LOOPS {
                    self.loops.push(intent.clone());
                }
            }
            AudioIntent::Stop(entity) => {
                let is_it = |intent: &AudioIntent| matches!(intent, AudioIntent::Play { source, .. } if *source == Some(*entity));
                if let Some(position) = self.loops.iter().position(is_it) {
                    self.loops.remove(position);
                    self.paused -= usize::from(position < self.paused);
                }
            }
            AudioIntent::SetVolume { bus, volume } => _ = self.volumes.insert(bus.clone(), *volume),
            AudioIntent::StopAll => (self.loops, self.paused) = (Vec::new(), 0),
            AudioIntent::PauseAll => self.paused = self.loops.len(),
            AudioIntent::ResumeAll => self.paused = 0,
        }
    }

    /// Returns the intents of the world's audio sources. A source that has become active starts,
    /// and one that is no longer active stops its loop.
    pub fn follow_sources(&mut self, world: &World) -> Vec<AudioIntent> {
        let is_over = |entity: &EntityId| {
            !world.is_active(*entity) || world.get::<AudioSource>(*entity).is_none()
        };
        let mut intents: Vec<_> =
            self.started.extract_if(.., is_over).map(AudioIntent::Stop).collect();
        for (entity, source) in world.active::<AudioSource>() {
            if source.autoplay && self.started.insert(entity) {
                intents.push(AudioIntent::authored(
                    &source.clip,
                    &source.bus,
                    source.volume,
                    source.looping.then_some(entity),
                ));
            }
        }
        intents
    }

    /// Returns the intents that bring a silent audio output up to date with this run: its volumes
    /// and its loops.
    pub fn standing(&self) -> impl Iterator<Item = AudioIntent> {
        let volumes = self
            .volumes
            .iter()
            .map(|(bus, &volume)| AudioIntent::SetVolume { bus: bus.clone(), volume });
        let (paused, heard) = self.loops.split_at(self.paused);
        volumes
            .chain(paused.iter().cloned())
            .chain([AudioIntent::PauseAll])
            .chain(heard.iter().cloned())
    }

    /// Whether a clip is looping, and is not paused.
    pub fn is_looping(&self, name: &str) -> bool {
        self.loops[self.paused..]
            .iter()
            .any(|intent| matches!(intent, AudioIntent::Play { clip, .. } if **clip == *name))
    }

    /// A bus's own volume, which is 1 until it is set.
    pub fn volume(&self, bus: &str) -> f32 {
        self.volumes.get(bus).copied().unwrap_or(1.0)
    }

    /// How many times a clip has been started.
    pub fn plays(&self, clip: &str) -> u64 {
        self.plays.get(clip).map_or(0, |(count, _)| *count)
    }

    /// The volume that a clip was last started at, before its bus's. It is 0 if it never was.
    pub fn last_volume(&self, clip: &str) -> f32 {
        self.plays.get(clip).map_or(0.0, |(_, volume)| *volume)
    }
}
