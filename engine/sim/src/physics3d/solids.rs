//! Finding the pieces that lie along a path.

use glam::DVec3;
use gullin_world::{EntityId, World};
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, Pose, SharedShape};

use super::Filter;
use super::dynamics::Dynamics;
use super::solver::{owner, piece_of};
use super::voxels::{BLOCK_PIECE, Blocks};

/// One piece, as a query or a character meets it.
#[derive(Clone)]
pub(super) struct Solid {
    pub(super) entity: EntityId,
    /// Its position among its entity's pieces.
    pub(super) piece: u32,
    pub(super) shape: SharedShape,
    pub(super) pose: Pose,
    pub(super) is_dynamic: bool,
}

/// A box that moves in a straight line, with its sides along the world's axes.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) start: DVec3,
    pub(super) half_size: DVec3,
    /// A unit direction.
    pub(super) direction: DVec3,
    pub(super) length: f64,
}

impl Path {
    /// A box that stays where it is.
    pub(super) fn at(start: DVec3, half_size: DVec3) -> Self {
        Self { start, half_size, direction: DVec3::X, length: 0.0 }
    }

    /// How far the box goes before it may touch some bounds, if it ever does. It errs on the side of
    /// touching.
    pub(super) fn distance_to(&self, bounds: &Aabb) -> Option<f64> {
        let (low, high) = (bounds.mins.as_dvec3(), bounds.maxs.as_dvec3());
        let reach = self.half_size + low.abs().max(high.abs()) * 1e-6 + 1e-4;
        let (low, high) = (low - reach - self.start, high + reach - self.start);
        let (mut enters, mut leaves) = (0.0_f64, self.length);
        for axis in 0..3 {
            let speed = self.direction[axis];
            if speed != 0.0 {
                let (a, b) = (low[axis] / speed, high[axis] / speed);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    }
}

impl Dynamics {
    /// The solver's colliders that a path may touch, where the last step left them.
    pub(super) fn colliders_along(
        &self,
        path: Path,
    ) -> impl Iterator<Item = (&Collider, ColliderHandle)> {
        let leaves =
            self.solver.tree().leaves(move |node| path.distance_to(&node.aabb()).is_some());
        leaves
            .filter_map(|leaf| self.solver.colliders.get_unknown_gen(leaf))
            .filter(|(collider, _)| collider.is_enabled())
    }

    /// The pieces that a path may touch and that a filter lets through, in order of entity and then
    /// of piece. Blocks are not among them.
    pub(super) fn solids_along(&self, world: &World, path: Path, filter: Filter) -> Vec<Solid> {
        let admitted = self.colliders_along(path).filter(|(collider, _)| {
            let layers = collider.collision_groups().memberships.bits();
            piece_of(collider) != BLOCK_PIECE
                && filter.admits(world, owner(collider), layers)
                && (filter.sensors || !collider.is_sensor())
        });
        let solid = |(collider, _): (&Collider, _)| Solid {
            entity: owner(collider),
            piece: piece_of(collider),
            shape: collider.shared_shape().clone(),
            pose: *collider.position(),
            is_dynamic: collider.parent().is_some_and(|body| self.solver.bodies[body].is_dynamic()),
        };
        let mut solids: Vec<_> = admitted.map(solid).collect();
        solids.sort_unstable_by_key(|solid| (solid.entity, solid.piece));
        solids
    }

    /// The voxel worlds that a filter lets through, in order of handle.
    pub(super) fn blocks_for<'a>(
        &'a self,
        world: &'a World,
        filter: Filter,
    ) -> impl Iterator<Item = Blocks<'a>> {
        self.solid_blocks(world)
            .filter(move |blocks| filter.admits(world, blocks.entity, blocks.layers()))
    }
}

impl Filter {
    /// Whether it looks at a piece of this entity that is on these layers.
    pub(super) fn admits(&self, world: &World, entity: EntityId, layers: u32) -> bool {
        layers & self.mask != 0 && !self.exclude.contains(&Some(entity)) && world.is_active(entity)
    }
}
