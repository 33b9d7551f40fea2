//! What is noticed about a state, so that the archive can tell whether it is new.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;
use gullin_decay::Value;
use gullin_session::Session;
use gullin_world::{EntityId, World};

use super::movers::{Mover, Movers, Spot, scene_of};

/// Whole numbers up to this are told apart, and larger ones only by their size.
const LARGEST_EXACT: f64 = 8.0;
/// How often a mover that does not exist is looked for again.
const FRAMES_BETWEEN_SEARCHES: u32 = 32;

/// A map whose keys are [hashes](hash_of).
pub(super) type ByHash<T> = HashMap<u64, T, FixedState>;

/// A kind of thing that can be new. The search divides its time among these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FeatureKind {
    /// A branch or a statement of a script, or a scene, a widget or another thing that coverage counts.
    Code,
    /// A value of a shared number or of a script's field, or a length of play.
    Value,
    /// A place for one mover.
    Place,
    /// A place for the player, at one [stage](Moment::stage) of the game.
    PlaceInStage,
    /// The places of all the movers together, at one stage.
    Arrangement,
    /// A place for the player, at one distance from the goal.
    Nearness,
    /// A place for the player, at one distance from the goal as the user has said to measure it.
    Guidance,
}

/// One thing that was noticed. Each is a cell of the archive, and those that compete are in one group.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub(super) kind: FeatureKind,
    pub(super) group: u64,
    pub(super) cell: u64,
}

/// What was noticed after one frame of a burst.
pub(super) struct Moment {
    /// How many frames into the burst it is.
    pub(super) frames: u32,
    /// A hash of the parts of the state that change in steps: the scene, the seed, the shared whole
    /// numbers, and which entities have gone or are switched off.
    pub(super) stage: u64,
    /// How much has happened on the way here: code and things reached, and entities gone.
    pub(super) progress: u32,
    /// How near the goal is, with more being nearer.
    pub(super) nearness: f64,
    pub(super) features: Vec<Feature>,
}

/// Watches one burst, and reports each feature once for each stage and amount of progress.
pub(super) struct Watcher<'m> {
    places: Places<'m>,
    seed: u64,
    /// The probes' counts and the number of things, as of the last moment.
    counts: Vec<u64>,
    things: usize,
    reported: HashSet<u64, FixedState>,
    reported_during: (u64, u32),
}

/// Follows the movers through one burst.
pub(super) struct Places<'m> {
    movers: &'m Movers,
    located: Vec<(Mover, Option<EntityId>)>,
    /// The number of scene changes, and the frame, when they were located.
    located_at: Option<(u64, u64)>,
}

impl<'m> Watcher<'m> {
    pub(super) fn new(session: &Session, movers: &'m Movers, seed: u64) -> Self {
        let reached = session.reached();
        Self {
            places: Places::new(movers),
            seed,
            counts: reached.map_or_else(Vec::new, |reached| reached.counts().to_vec()),
            things: reached.map_or(0, |reached| reached.things().len()),
            reported: HashSet::default(),
            reported_during: (0, 0),
        }
    }

    /// `depth` is how many frames the state is from the end of the scenario.
    pub(super) fn look(
        &mut self,
        session: &Session,
        frames: u32,
        depth: u32,
        nearness: Option<(FeatureKind, f64)>,
    ) -> Moment {
        let (world, mut features) = (session.world(), Vec::new());
        let reached = self.add_code(session, &mut features);
        add_values(session, &mut features);
        features.push(Feature::new(
            FeatureKind::Value,
            "depth",
            u64::from(depth).pow(2).checked_ilog2(),
        ));

        let stage = hash_of((self.seed, stage_of(session)));
        let progress = reached + world.despawned_ids().count() as u32;
        let spots = self.places.spots(session);
        for &(name, found) in &spots {
            for (fineness, spot) in found.into_iter().flatten().enumerate() {
                features.push(Feature::new(FeatureKind::Place, (name, fineness), spot));
            }
        }
        let mut coarse = spots.iter().map(|(name, found)| (name, found.map(|[coarse, _]| coarse)));
        let (player, others) = (coarse.next(), coarse.collect::<Vec<_>>());
        features.push(Feature::new(FeatureKind::PlaceInStage, (stage, progress), player));
        if !others.is_empty() {
            features.push(Feature::new(FeatureKind::Arrangement, (stage, others), player));
        }
        features.extend(nearness.map(|(kind, value)| Feature::new(kind, value.to_bits(), player)));

        if std::mem::replace(&mut self.reported_during, (stage, progress)) != (stage, progress) {
            self.reported.clear();
        }
        features.retain(|feature| self.reported.insert(feature.cell));
        Moment {
            frames,
            stage,
            progress,
            nearness: nearness.map_or(0.0, |(_, value)| value),
            features,
        }
    }

    /// Adds what has been run or reached since the last moment, and says how much has been in all.
    fn add_code(&mut self, session: &Session, features: &mut Vec<Feature>) -> u32 {
        let Some(reached) = session.reached() else { return 0 };
        for (probe, (before, &now)) in self.counts.iter_mut().zip(reached.counts()).enumerate() {
            if std::mem::replace(before, now) != now {
                features.push(Feature::new(FeatureKind::Code, (), probe));
            }
        }
        for thing in &reached.things()[self.things..] {
            features.push(Feature::new(
                FeatureKind::Code,
                (),
                (thing.kind, &thing.file, &thing.name),
            ));
        }
        self.things = reached.things().len();
        (self.counts.iter().filter(|count| **count > 0).count() + self.things) as u32
    }
}

impl<'m> Places<'m> {
    pub(super) fn new(movers: &'m Movers) -> Self {
        Self { movers, located: Vec::new(), located_at: None }
    }

    /// The name of each mover of the scene, with its [spots](Mover::spots). The player comes first.
    pub(super) fn spots(&mut self, session: &Session) -> Vec<(u64, Option<[Spot; 2]>)> {
        let world = session.world();
        let lacks_one = self
            .located
            .iter()
            .any(|(_, entity)| entity.is_none_or(|entity| !world.exists(entity)));
        let is_current = self.located_at.is_some_and(|(scene_changes, frame)| {
            let is_recent = session.frame() < frame + u64::from(FRAMES_BETWEEN_SEARCHES);
            scene_changes == session.scene_changes() && (is_recent || !lacks_one)
        });
        if !is_current {
            self.located = self.movers.locate(world);
            self.located_at = Some((session.scene_changes(), session.frame()));
        }
        let spots = |mover: &Mover, entity: Option<EntityId>| mover.spots(world, entity?);
        self.located.iter().map(|(mover, entity)| (mover.name, spots(mover, *entity))).collect()
    }
}

impl Feature {
    fn new(kind: FeatureKind, group: impl Hash, cell: impl Hash) -> Self {
        let group = hash_of((kind, group));
        Self { kind, group, cell: hash_of((group, cell)) }
    }
}

/// Adds the value of each shared number and each field of a script, and each script's switches together.
fn add_values(session: &Session, features: &mut Vec<Feature>) {
    for (name, number) in session.shared_numbers() {
        features.push(Feature::new(FeatureKind::Value, name, size_class(number)));
    }
    for entity in session.world().in_scene() {
        for (script, fields) in session.script_fields(entity) {
            let mut switches = 0;
            for (position, value) in fields.iter().enumerate() {
                let Some(class) = value_class(value) else { continue };
                features.push(Feature::new(FeatureKind::Value, (script, position), class));
                if !matches!(value, Value::Number(_) | Value::Text(_) | Value::Timer(_)) {
                    switches = hash_of((switches, class));
                }
            }
            features.push(Feature::new(FeatureKind::Value, script, switches));
        }
    }
}

/// A hash of the scene, the shared whole numbers, and which of the scene's entities have gone or are off.
pub(super) fn stage_of(session: &Session) -> u64 {
    let world = session.world();
    let whole = session.shared_numbers().filter(|(_, number)| number.fract() == 0.0);
    let numbers = hash_all(whole.map(|(name, number)| (name, size_class(number))));
    let switched_off = world.in_scene().filter(|&entity| world.is_disabled(entity));
    hash_of((
        scene_of(world),
        numbers,
        gone_from(world),
        hash_all(switched_off.filter_map(|entity| world.scene_id(entity))),
    ))
}

/// A hash of which of the scene's entities have been despawned.
pub(super) fn gone_from(world: &World) -> u64 {
    hash_all(world.despawned_ids())
}

/// A number for a value that is the same for values that are much alike. Some types have none.
fn value_class(value: &Value) -> Option<u64> {
    Some(match value {
        Value::Null => 0,
        Value::Entity(_) => 1,
        Value::Bool(truth) => (*truth).into(),
        Value::Timer(timer) => (timer.left > 0.0).into(),
        Value::Number(number) => size_class(*number),
        Value::Text(text) => hash_of(text.get(..64).unwrap_or(text)),
        Value::Variant(variant) => hash_of(variant.name()),
        Value::List(list) => size_class(list.items().len() as f64),
        Value::Map(map) => size_class(map.entries().count() as f64),
        _ => return None,
    })
}

/// A small whole number itself, and for any other its sign and its power of two.
fn size_class(number: f64) -> u64 {
    if number.fract() == 0.0 && number.abs() <= LARGEST_EXACT {
        return (number + 0.0).to_bits();
    }
    number.abs().max(0.5).copysign(number).to_bits() >> (f64::MANTISSA_DIGITS - 1)
}

pub(super) fn hash_of(parts: impl Hash) -> u64 {
    FixedState::default().hash_one(parts)
}

fn hash_all(items: impl Iterator<Item = impl Hash>) -> u64 {
    items.fold(0, |so_far, item| hash_of((so_far, item)))
}
