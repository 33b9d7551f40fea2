//! Casts and overlap tests. They see the bodies where the last step left them.

use glam::DVec2;
use gullin_world::{EntityId, World};
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::prelude::{Collider, ColliderHandle, QueryFilter};
use serde::Serialize;

use super::solid::Obstacle;
use super::solver::{owner, piece_of};
use super::{Physics, Solid};

/// Which pieces a query looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    /// A mask of layers. A piece must be on at least one of them.
    pub mask: u32,
    /// Whether sensors count.
    pub sensors: bool,
    /// An entity whose pieces are ignored.
    pub exclude: Option<EntityId>,
}

/// The first thing that a cast touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The entity that was hit.
    pub entity: EntityId,
    /// The point of contact.
    pub point: DVec2,
    /// The normal of the surface that was hit, or zero if the cast began inside it.
    pub normal: DVec2,
    /// How far the cast went.
    pub distance: f64,
}

impl Physics {
    /// Moves a shape along a unit direction, and returns the first thing that it hits. Of two
    /// equally near hits, the entity with the lower handle wins, and then the earlier piece.
    pub fn cast(
        &self,
        world: &World,
        shape: &Solid,
        way: DVec2,
        length: f64,
        filter: Filter,
    ) -> Option<Hit> {
        let hit = |piece: &Collider| {
            let (entity, solid) = (owner(piece), Solid::of(piece));
            let obstacle = Obstacle::new(&solid, shape);
            if obstacle.gap().0 <= 0.0 {
                return Some(Hit {
                    entity,
                    point: shape.centre,
                    normal: DVec2::ZERO,
                    distance: 0.0,
                });
            }
            let (distance, normal) = obstacle.cast(way, 0.0).filter(|found| found.0 <= length)?;
            let arrived = shape.moved(way * distance);
            let point = if shape.half_bounds() == DVec2::ZERO {
                arrived.centre
            } else {
                solid.meeting(&arrived, normal)
            };
            Some(Hit { entity, point, normal, distance })
        };
        let pieces = self
            .pieces_along(shape, way * length, 0.0)
            .into_iter()
            .filter(|piece| filter.admits(world, piece));
        nearest(pieces.filter_map(|piece| Some((hit(piece)?, piece)))).map(|found| found.0)
    }

    /// Each entity with a piece that touches a shape, in order of handle.
    pub fn overlap(&self, world: &World, shape: &Solid, filter: Filter) -> Vec<EntityId> {
        let pieces = self
            .pieces_along(shape, DVec2::ZERO, 0.0)
            .into_iter()
            .filter(|piece| filter.admits(world, piece));
        let mut all: Vec<_> = pieces
            .filter(|piece| Obstacle::new(&Solid::of(piece), shape).gap().0 <= 0.0)
            .map(owner)
            .collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Returns the pieces that a moving shape could come within `margin` of, using the solver's
    /// tree of bounding boxes.
    pub(super) fn pieces_along(&self, shape: &Solid, by: DVec2, margin: f64) -> Vec<&Collider> {
        self.handles_along(shape, by, margin).into_iter().map(|(piece, _)| piece).collect()
    }

    /// Like [`pieces_along`](Self::pieces_along), with each piece's handle.
    pub(super) fn handles_along(
        &self,
        shape: &Solid,
        by: DVec2,
        margin: f64,
    ) -> Vec<(&Collider, ColliderHandle)> {
        let solver = &self.solver;
        let tree = solver.broad_phase.as_query_pipeline(
            solver.narrow_phase.query_dispatcher(),
            &solver.bodies,
            &solver.colliders,
            QueryFilter::new(),
        );
        let (middle, half, across) =
            (shape.centre + by / 2.0, shape.half_bounds() + margin, by.perp());
        let is_near = |bounds: Aabb| {
            let (offset, both) = (
                bounds.center().as_dvec2() - middle,
                bounds.half_extents().as_dvec2() * 1.0001 + half + 1e-4,
            );
            offset.abs().cmple(both + by.abs() / 2.0).all()
                && (bounds.center().as_dvec2() - shape.centre).dot(across).abs()
                    <= both.dot(across.abs())
        };
        let leaves = tree.bvh.leaves(|node| is_near(node.aabb()));
        leaves
            .filter_map(|leaf| solver.colliders.get_unknown_gen(leaf))
            .filter(|(piece, _)| piece.is_enabled())
            .collect()
    }
}

impl Filter {
    fn admits(&self, world: &World, piece: &Collider) -> bool {
        piece.collision_groups().memberships.bits() & self.mask != 0
            && (self.sensors || !piece.is_sensor())
            && self.exclude != Some(owner(piece))
            && world.is_active(owner(piece))
    }
}

/// Returns the nearest hit. Distances are compared as `f32`, which is how positions are stored, so
/// that rounding cannot break a tie.
pub(super) fn nearest<'c>(
    hits: impl Iterator<Item = (Hit, &'c Collider)>,
) -> Option<(Hit, &'c Collider)> {
    hits.min_by_key(|(hit, piece)| {
        ((hit.distance as f32 + 0.0).to_bits(), hit.entity, piece_of(piece))
    })
}
