//! Turns the solver's reports into collision and sensor events.

use gullin_world::{EntityId, Store};
use rapier2d::prelude::{Collider, ColliderHandle, CollisionEvent};

use super::Physics;
use super::bodies::Body;
use super::solver::{owner, piece_of};
use crate::touches::{Change, PieceName, Touch};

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
        self.events.of(entity, piece, kind)
    }

    pub(super) fn take_in_events(&mut self, reports: &[CollisionEvent]) {
        let change = |report: &CollisionEvent| Change {
            pieces: [report.collider1(), report.collider2()].map(ColliderHandle::into_raw_parts),
            has_started: report.started(),
            is_sensor: report.sensor(),
        };
        let changes: Vec<_> = reports.iter().map(change).collect();
        self.events.take_in(&changes, &|(index, generation)| {
            let piece =
                self.solver.colliders.get(ColliderHandle::from_raw_parts(index, generation))?;
            Some((owner(piece), name_of(piece, &self.bodies)))
        });
    }
}

/// The name that its collider gave a piece.
pub(super) fn name_of(piece: &Collider, bodies: &Store<Body>) -> PieceName {
    bodies.get(owner(piece))?.form.name_of(piece_of(piece))
}
