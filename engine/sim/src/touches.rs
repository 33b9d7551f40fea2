//! Collision and sensor events, for both 2D and 3D physics. They are between whole entities, so
//! sliding from one piece of a tilemap to the next causes no event. A piece that has a name also has
//! events of its own.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_world::EntityId;
use serde::Serialize;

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
pub(crate) type PieceName = Option<Arc<str>>;

/// The index and the generation of a collider in a solver.
pub(crate) type PieceId = (u32, u32);

/// Two pieces that a solver saw begin or stop touching.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) pieces: [PieceId; 2],
    pub(crate) has_started: bool,
    pub(crate) is_sensor: bool,
}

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
pub(crate) struct Events {
    pairs: BTreeMap<[PieceId; 2], Pair>,
    /// How many pairs of pieces are touching in each meeting.
    meetings: BTreeMap<Meeting, u32>,
    /// The events of the last step, each listed once for each of its two entities. They are sorted
    /// by the meeting's own entity only.
    latest: Vec<(Meeting, Touch)>,
    /// The pieces that have gone right through a sensor since events were last taken in.
    pub(crate) crossings: Vec<[PieceId; 2]>,
    /// The crossings that entered in the last step, and so exit in the next.
    exits: Vec<[PieceId; 2]>,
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
    /// The other entity of each event of one kind that an entity, or its pieces of one name, had in
    /// the last step. They are in the order that they happened.
    pub(crate) fn of(
        &self,
        entity: EntityId,
        piece: Option<&str>,
        kind: Touch,
    ) -> impl Iterator<Item = EntityId> {
        let latest = &self.latest;
        let own = latest[latest.partition_point(|(meeting, _)| meeting.entity < entity)..]
            .iter()
            .take_while(move |(meeting, _)| meeting.entity == entity);
        own.filter(move |(meeting, touch)| *touch == kind && meeting.piece.as_deref() == piece)
            .map(|(meeting, _)| meeting.other)
    }

    pub(crate) fn are_touching(&self, both: [PieceId; 2]) -> bool {
        self.pairs.contains_key(&key(both))
    }

    /// Ends a step in which no time passed, and so nothing happened.
    pub(crate) fn clear_latest(&mut self) {
        self.latest.clear();
    }

    /// Works out a step's events, from the solver's changes and from the crossings.
    /// `owner_of` gives a piece's entity and name, unless the piece is gone.
    pub(crate) fn take_in(
        &mut self,
        changes: &[Change],
        owner_of: &dyn Fn(PieceId) -> Option<(EntityId, PieceName)>,
    ) {
        let pair_of = |[a, b]: [PieceId; 2], is_sensor| {
            Some(Pair { sides: [owner_of(a)?, owner_of(b)?], is_sensor })
        };
        // Each meeting that changes, and whether it was going on before that change.
        let mut touched = Vec::new();
        for both in std::mem::take(&mut self.exits) {
            self.part(both, &mut touched);
        }
        for &Change { pieces: both, has_started, is_sensor } in changes {
            match has_started.then(|| pair_of(both, is_sensor)).flatten() {
                Some(pair) => self.meet(both, pair, &mut touched),
                None => self.part(both, &mut touched),
            }
        }
        for both in std::mem::take(&mut self.crossings) {
            if let Some(pair) = pair_of(both, true).filter(|_| !self.are_touching(both)) {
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

    fn meet(&mut self, both: [PieceId; 2], pair: Pair, touched: &mut Vec<(Meeting, bool)>) {
        let Entry::Vacant(place) = self.pairs.entry(key(both)) else { return };
        for meeting in place.insert(pair).meetings() {
            let count = self.meetings.entry(meeting.clone()).or_default();
            touched.push((meeting, *count > 0));
            *count += 1;
        }
    }

    fn part(&mut self, both: [PieceId; 2], touched: &mut Vec<(Meeting, bool)>) {
        let Some(pair) = self.pairs.remove(&key(both)) else { return };
        for meeting in pair.meetings() {
            let count = self.meetings.entry(meeting.clone()).or_default();
            touched.push((meeting, *count > 0));
            *count = count.saturating_sub(1);
        }
    }
}

fn key([a, b]: [PieceId; 2]) -> [PieceId; 2] {
    [a.min(b), a.max(b)]
}
