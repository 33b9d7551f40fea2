//! Collision and sensor events. They are between whole entities, so sliding from one piece of a
//! tilemap to the next causes no event. A piece that has a name also has events of its own.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_world::{EntityId, Store};
use rapier2d::prelude::{Collider, ColliderHandle, CollisionEvent};
use serde::Serialize;

use super::Physics;
use super::bodies::Body;
use super::solver::{Solver, owner, piece_of};

/// A kind of event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Touch {
    /// Two solids met.
    Started,
    /// Two solids parted.
    Stopped,
    /// Something came into a sensor.
    Entered,
    /// Something left a sensor.
    Exited,
}

/// The name of a collider's piece. A piece with no name has `None`, which needs no allocation.
pub(super) type PieceName = Option<Arc<str>>;

/// One entity's touch of another, as the first of them feels it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Meeting {
    entity: EntityId,
    /// The name of the piece that touches, or `None` for the entity as a whole.
    piece: Option<Arc<str>>,
    other: EntityId,
    is_sensor: bool,
}

/// Two pieces that touch. Their owners are stored, because the colliders may be gone by the time
/// they part.
#[derive(Clone, Serialize)]
struct Pair {
    sides: [(EntityId, PieceName); 2],
    is_sensor: bool,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Events {
    pairs: BTreeMap<[(u32, u32); 2], Pair>,
    /// How many pairs of pieces are touching in each meeting.
    meetings: BTreeMap<Meeting, u32>,
    /// The events of the last step, each listed once for each of its two entities. They are sorted
    /// by the meeting's own entity only.
    latest: Vec<(Meeting, Touch)>,
    /// The pieces that have gone right through a sensor since events were last taken in.
    pub(super) crossings: Vec<[ColliderHandle; 2]>,
    /// The crossings that entered in the last step, and so exit in the next.
    exits: Vec<[ColliderHandle; 2]>,
}

impl Physics {
    /// Returns the other entity of each event of one kind that an entity had in the last step, in
    /// the order they happened. The other entity may have been despawned since.
    ///
    /// With a `piece`, they are the events of the entity's pieces of that name alone.
    pub fn touches(
        &self,
        entity: EntityId,
        piece: Option<&str>,
        kind: Touch,
    ) -> impl Iterator<Item = EntityId> {
        let latest = &self.events.latest;
        let own = latest[latest.partition_point(|(meeting, _)| meeting.entity < entity)..]
            .iter()
            .take_while(move |(meeting, _)| meeting.entity == entity);
        own.filter(move |(meeting, touch)| *touch == kind && meeting.piece.as_deref() == piece)
            .map(|(meeting, _)| meeting.other)
    }
}

impl Pair {
    /// The meetings that it counts toward: for each side, its entity's and its named piece's.
    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        [0, 1].into_iter().flat_map(move |side| {
            let ((entity, name), (other, _)) = (&self.sides[side], &self.sides[1 - side]);
            let pieces = std::iter::once(None).chain(name.clone().map(Some));
            pieces.map(|piece| Meeting {
                entity: *entity,
                piece,
                other: *other,
                is_sensor: self.is_sensor,
            })
        })
    }
}

impl Events {
    pub(super) fn are_touching(&self, a: ColliderHandle, b: ColliderHandle) -> bool {
        self.pairs.contains_key(&key(a, b))
    }

    /// Ends a step in which no time passed, and so nothing happened.
    pub(super) fn clear_latest(&mut self) {
        self.latest.clear();
    }

    /// Works out a step's events, from the solver's changes and from the crossings.
    pub(super) fn take_in(
        &mut self,
        changes: &[CollisionEvent],
        solver: &Solver,
        bodies: &Store<Body>,
    ) {
        let pair_of = |[a, b]: [ColliderHandle; 2], is_sensor| {
            let pieces = [solver.colliders.get(a)?, solver.colliders.get(b)?];
            Some(Pair {
                sides: pieces.map(|piece| (owner(piece), name_of(piece, bodies))),
                is_sensor,
            })
        };
        // Each meeting that changes, and whether it was going on before that change.
        let mut touched = Vec::new();
        for both in std::mem::take(&mut self.exits) {
            self.part(both, &mut touched);
        }
        for change in changes {
            let both = [change.collider1(), change.collider2()];
            match change.started().then(|| pair_of(both, change.sensor())).flatten() {
                Some(pair) => self.meet(both, pair, &mut touched),
                None => self.part(both, &mut touched),
            }
        }
        for both @ [a, b] in std::mem::take(&mut self.crossings) {
            if let Some(pair) = pair_of(both, true).filter(|_| !self.are_touching(a, b)) {
                self.meet(both, pair, &mut touched);
                self.exits.push(both);
            }
        }

        self.latest.clear();
        let mut settled = BTreeSet::new();
        for (meeting, was_touching) in touched {
            if !settled.insert(meeting.clone()) {
                continue;
            }
            let is_touching = self.meetings.get(&meeting).is_some_and(|&count| count > 0);
            if !is_touching {
                self.meetings.remove(&meeting);
            }
            let kind = match (was_touching, is_touching, meeting.is_sensor) {
                (false, true, false) => Touch::Started,
                (true, false, false) => Touch::Stopped,
                (false, true, true) => Touch::Entered,
                (true, false, true) => Touch::Exited,
                _ => continue,
            };
            self.latest.push((meeting, kind));
        }
        self.latest.sort_by_key(|(meeting, _)| meeting.entity);
    }

    fn meet(
        &mut self,
        [a, b]: [ColliderHandle; 2],
        pair: Pair,
        touched: &mut Vec<(Meeting, bool)>,
    ) {
        let Entry::Vacant(place) = self.pairs.entry(key(a, b)) else { return };
        for meeting in place.insert(pair).meetings() {
            let count = self.meetings.entry(meeting.clone()).or_default();
            touched.push((meeting, *count > 0));
            *count += 1;
        }
    }

    fn part(&mut self, [a, b]: [ColliderHandle; 2], touched: &mut Vec<(Meeting, bool)>) {
        let Some(pair) = self.pairs.remove(&key(a, b)) else { return };
        for meeting in pair.meetings() {
            let count = self.meetings.entry(meeting.clone()).or_default();
            touched.push((meeting, *count > 0));
            *count = count.saturating_sub(1);
        }
    }
}

/// The name that its collider gave a piece.
pub(super) fn name_of(piece: &Collider, bodies: &Store<Body>) -> PieceName {
    bodies.get(owner(piece))?.form.name_of(piece_of(piece))
}

fn key(a: ColliderHandle, b: ColliderHandle) -> [(u32, u32); 2] {
    let (a, b) = (a.into_raw_parts(), b.into_raw_parts());
    [a.min(b), a.max(b)]
}
