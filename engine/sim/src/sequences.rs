use std::sync::Arc;

use gullin_world::components::{Cue, Sequence, Sequences};
use gullin_world::{EntityId, NumberPath, Problem, Store, World, one_of};
use serde::Serialize;

use crate::{AudioIntent, Clock};

/// How often a loop can wrap in one step.
const MOST_WRAPS: u32 = 64;
/// A step is a hair over a sixtieth of a second, and a time such as 0.1 is not exact either. A
/// moment that is nearer than this has been reached.
const NEARLY: f64 = 1e-6;

/// The playback of every sequence.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Playheads {
    heads: Store<Playhead>,
    /// Working memory, which is empty between steps.
    #[serde(skip)]
    due: Vec<(EntityId, Sequences)>,
}

/// How far one sequence has got.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Playhead {
    name: Arc<str>,
    /// In seconds.
    pub time: f64,
    /// Whether one that does not loop has reached its end, and let go of what it moved.
    pub finished: bool,
    /// The cues that the last advance reached.
    pub cued: Vec<Arc<str>>,
    has_begun: bool,
    /// By track. One that has none, or that has failed, is passed over until the next start.
    targets: Vec<Option<EntityId>>,
    /// What those were found for.
    #[serde(skip)]
    found_for: Option<Arc<Timelines>>,
}

/// What one step of every sequence brought about, besides the numbers that it wrote.
#[derive(Debug, Default)]
pub struct SequenceEvents {
    /// The sounds of the cues that were reached.
    pub sounds: Vec<AudioIntent>,
    /// Each property of a script that a track wrote, with the script's entity.
    pub script_properties: Vec<(EntityId, NumberPath)>,
    /// What went wrong.
    pub problems: Vec<Problem>,
}

type Timelines = std::collections::BTreeMap<Arc<str>, Sequence>;

impl Playheads {
    /// Moves every active sequence on by one step.
    pub fn advance(&mut self, world: &mut World, clock: &Clock) -> SequenceEvents {
        let SequenceEvents { mut sounds, mut script_properties, mut problems } = Default::default();
        for (_, head) in self.heads.iter_mut() {
            head.cued.clear();
        }
        self.due.extend(
            world.active::<Sequences>().map(|(entity, sequences)| (entity, sequences.clone())),
        );
        for (entity, Sequences { sequences, playing, speed, .. }) in self.due.drain(..) {
            let Some((name, sequence)) = playing.and_then(|name| sequences.get_key_value(&name))
            else {
                self.heads.remove(entity);
                continue;
            };
            let head = self.heads.get_or_default(entity);
            if head.name != *name {
                *head = Playhead { name: name.clone(), ..Playhead::default() };
            }
            if head.finished {
                continue;
            }
            let mut report = |world: &World, track: usize, field, problem| {
                let path = [
                    "components",
                    "sindri.sequence",
                    "sequences",
                    name,
                    "tracks",
                    &track.to_string(),
                    field,
                ];
                problems.push(world.blame(entity, &path, problem));
            };
            if head.found_for.as_ref().is_none_or(|found| !Arc::ptr_eq(found, &sequences)) {
                let found = sequence
                    .tracks
                    .iter()
                    .map(|track| track_target(world, entity, &track.target))
                    .enumerate();
                head.targets = found
                    .map(|(at, found)| {
                        found.map_err(|problem| report(world, at, "target", problem)).ok()
                    })
                    .collect();
                head.found_for = Some(sequences.clone());
            }
            let seconds = clock.seconds_for(world, entity);
            for cue in head.advance(sequence, f64::from(seconds) * f64::from(speed)) {
                head.cued.push(cue.name.clone());
                sounds.extend(cue.sound.as_ref().map(|sound| {
                    AudioIntent::authored(&sound.clip, &sound.bus, sound.volume, None)
                }));
            }
            for (at, (track, target)) in sequence.tracks.iter().zip(&mut head.targets).enumerate() {
                let (Some(entity), Some(path), Some(value)) = (
                    target.filter(|entity| world.exists(*entity)),
                    &track.moves,
                    track.value_at(head.time as f32),
                ) else {
                    continue;
                };
                if let Err(problem) = world.set_number(entity, path, value) {
                    report(world, at, "property", problem);
                    *target = None;
                } else if path.script_property().is_some() {
                    script_properties.push((entity, path.clone()));
                }
            }
        }
        SequenceEvents { sounds, script_properties, problems }
    }

    /// Where the last step left the entity's sequence, if that is still the one that it plays.
    pub fn of(&self, world: &World, entity: EntityId) -> Option<&Playhead> {
        let playing = world.get::<Sequences>(entity)?.playing.as_ref()?;
        self.heads.get(entity).filter(|head| head.name == *playing)
    }

    /// Whether the last step reached a cue, whatever the entity has been told to play since.
    pub fn has_cued(&self, entity: EntityId, cue: &str) -> bool {
        self.heads.get(entity).is_some_and(|head| head.cued.iter().any(|name| **name == *cue))
    }

    /// Sends the entity's sequence back to its start.
    pub fn restart(&mut self, entity: EntityId) {
        if let Some(head) = self.heads.get_mut(entity) {
            *head = Playhead {
                cued: std::mem::take(&mut head.cued),
                name: head.name.clone(),
                ..Playhead::default()
            };
        }
    }
}

impl Playhead {
    /// Returns the cues that it passes, in order.
    fn advance<'s>(&mut self, sequence: &'s Sequence, seconds: f64) -> Vec<&'s Cue> {
        let (duration, mut reached) = (f64::from(sequence.duration), Vec::<&Cue>::new());
        let mut from =
            if std::mem::replace(&mut self.has_begun, true) { self.time + NEARLY } else { -NEARLY };
        self.time += seconds;
        for _ in 0..=MOST_WRAPS {
            let (to, before) = (self.time.min(duration) + NEARLY, reached.len());
            reached.extend(
                sequence
                    .cues
                    .iter()
                    .filter(|cue| from < cue.time.into() && f64::from(cue.time) <= to),
            );
            reached[before..].sort_by(|a, b| a.time.total_cmp(&b.time));
            if self.time + NEARLY < duration {
                return reached;
            }
            if !sequence.looping {
                (self.time, self.finished) = (duration, true);
                return reached;
            }
            (self.time, from) = ((self.time - duration).max(0.0), -NEARLY);
        }
        self.time %= duration;
        reached
    }
}

/// The entity that a path of names leads to, from the entity that has the sequence.
pub fn track_target(world: &World, own: EntityId, path: &str) -> Result<EntityId, Problem> {
    let mut at = (!path.starts_with('/')).then_some(own);
    for name in path.split('/').filter(|name| !name.is_empty()) {
        let below: Vec<_> = match at {
            Some(entity) => world.children(entity).to_vec(),
            None => world
                .entities()
                .filter(|&entity| world.is_in_scene(entity) && world.parent(entity).is_none())
                .collect(),
        };
        let found = below
            .iter()
            .copied()
            .filter(|&entity| world.name(entity) == Some(name))
            .min_by_key(|&entity| world.rank(entity));
        at = Some(found.ok_or_else(|| {
            let place = at.map_or("at the top of the scene".to_owned(), |parent| {
                format!("under `{}`", world.label(parent))
            });
            Problem::invalid(format!(
                "a track's target is `{path}`, and nothing {place} has the name `{name}`"
            ))
            .maybe_help(one_of(name, below.iter().filter_map(|&entity| world.name(entity))))
        })?);
    }
    at.ok_or_else(|| Problem::invalid("a track's target is `/`, which names nothing"))
}
