//! Collision and sensor events. They are between whole entities, so sliding from one piece of a
//! tilemap to the next causes no event.

use std::collections::BTreeMap;

use gullin_world::EntityId;
use rapier2d::prelude::{ColliderHandle, CollisionEvent};
use serde::Serialize;

use super::Physics;
use super::solver::{Solver, owner};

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

/// Two entities that touch, with the lower handle first, and whether they touch through a sensor.
type Meeting = ([EntityId; 2], bool);

#[derive(Clone, Default, Serialize)]
pub(super) struct Events {
    /// The pairs of colliders that touch, each with its entities. The entities are stored because
    /// the colliders may be gone by the time they part.
    pieces: BTreeMap<[(u32, u32); 2], Meeting>,
    /// How many pairs of pieces are touching in each meeting.
    meetings: BTreeMap<Meeting, u32>,
    /// The events of the last step, each listed once for each of its two entities. They are sorted
    /// by that first entity only.
    latest: Vec<(EntityId, Touch, EntityId)>,
}

impl Physics {
    /// Returns the other entity of each event of one kind that an entity had in the last step, in
    /// the order they happened. The other entity may have been despawned since.
    pub fn touches(&self, entity: EntityId, kind: Touch) -> impl Iterator<Item = EntityId> {
        let latest = &self.events.latest;
        let own = latest[latest.partition_point(|event| event.0 < entity)..]
            .iter()
            .take_while(move |event| event.0 == entity);
        own.filter(move |event| event.1 == kind).map(|event| event.2)
    }
}

impl Events {
    pub(super) fn are_touching(&self, a: ColliderHandle, b: ColliderHandle) -> bool {
        self.pieces.contains_key(&key(a, b))
    }

    pub(super) fn take_in(&mut self, changes: &[CollisionEvent], solver: &Solver) {
        let mut touched = Vec::new();
        for change in changes {
            let (a, b) = (change.collider1(), change.collider2());
            let meeting =
                match (change.started(), solver.colliders.get(a).zip(solver.colliders.get(b))) {
                    (true, Some(both)) => {
                        let (first, second) = (owner(both.0), owner(both.1));
                        let meeting = ([first.min(second), first.max(second)], change.sensor());
                        self.pieces.insert(key(a, b), meeting).is_none().then_some(meeting)
                    }
                    _ => self.pieces.remove(&key(a, b)),
                };
            if let Some(meeting) = meeting {
                let count = self.meetings.entry(meeting).or_default();
                touched.push((meeting, *count > 0));
                *count = if change.started() { *count + 1 } else { count.saturating_sub(1) };
            }
        }

        self.latest.clear();
        let mut settled = std::collections::BTreeSet::new();
        for (meeting @ ([a, b], is_sensor), was_touching) in
            touched.into_iter().filter(|touch| settled.insert(touch.0))
        {
            let is_touching = self.meetings.get(&meeting).is_some_and(|&count| count > 0);
            if !is_touching {
                self.meetings.remove(&meeting);
            }
            let kind = match (was_touching, is_touching, is_sensor) {
                (false, true, false) => Touch::Started,
                (true, false, false) => Touch::Stopped,
                (false, true, true) => Touch::Entered,
                (true, false, true) => Touch::Exited,
                _ => continue,
            };
            self.latest.extend([(a, kind, b), (b, kind, a)]);
        }
        self.latest.sort_by_key(|event| event.0);
    }
}

fn key(a: ColliderHandle, b: ColliderHandle) -> [(u32, u32); 2] {
    let (a, b) = (a.into_raw_parts(), b.into_raw_parts());
    [a.min(b), a.max(b)]
}
