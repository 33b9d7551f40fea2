//! Casts and overlap tests. They see the bodies where the last step left them.

use glam::{DVec3, Vec3};
use gullin_world::{EntityId, World};
use rapier3d::parry::query::{ShapeCastOptions, intersection_test};
use rapier3d::prelude::{Pose, Ray, SharedShape};

use super::casting::cast_shape;
use super::dynamics::Dynamics;
use super::shapes::shape_of;
use super::solids::{Path, Solid};
use super::{Filter, Hit, Probe};

/// How far short of a piece's bounds the exact test starts. It must start clear of the piece.
const RUN_UP: f64 = 1.0;

/// A probe, with the solver's shape for it.
pub(super) struct Caster<'a> {
    probe: &'a Probe,
    shape: Option<SharedShape>,
    pub(super) path: Path,
}

impl Dynamics {
    pub(super) fn first_hit(
        &self,
        world: &World,
        probe: &Probe,
        direction: DVec3,
        length: f64,
        filter: Filter,
    ) -> Option<Hit> {
        let caster = Caster::new(probe, direction, length);
        let solids = self.solids_along(world, caster.path, filter);
        let on_piece = nearest(solids.iter().filter_map(|solid| caster.hit(solid)));
        // Looking through blocks takes time for each, so it goes no further than the nearest piece.
        let caster = Caster::new(probe, direction, on_piece.map_or(length, |hit| hit.distance));
        let on_blocks =
            self.blocks_for(world, filter).filter_map(|blocks| blocks.first_hit(&caster));
        nearest(on_piece.into_iter().chain(on_blocks))
    }

    pub(super) fn entities_touching(
        &self,
        world: &World,
        probe: &Probe,
        filter: Filter,
    ) -> Vec<EntityId> {
        let caster = Caster::new(probe, DVec3::X, 0.0);
        let solids = self.solids_along(world, caster.path, filter);
        let touched = solids.iter().filter(|solid| caster.starts_on(solid));
        let mut entities: Vec<_> = touched.map(|solid| solid.entity).collect();
        for blocks in self.blocks_for(world, filter) {
            if blocks.solids_at(caster.path).any(|solid| caster.starts_on(&solid)) {
                entities.push(blocks.entity);
            }
        }
        entities.sort_unstable();
        entities.dedup();
        entities
    }
}

impl<'a> Caster<'a> {
    fn new(probe: &'a Probe, direction: DVec3, length: f64) -> Self {
        let shape = probe.shape.map(shape_of);
        let turned = Pose::from_parts(Vec3::ZERO, probe.rotation);
        let half_size =
            shape.as_ref().map_or(Vec3::ZERO, |shape| shape.compute_aabb(&turned).half_extents());
        let path = Path { start: probe.centre, half_size: half_size.as_dvec3(), direction, length };
        Self { probe, shape, path }
    }

    pub(super) fn is_ray(&self) -> bool {
        self.shape.is_none()
    }

    /// The piece's pose, as seen from the probe's centre once that has gone so far. The solver's
    /// tests use `f32`, so they are most exact near the origin.
    fn pose_from(&self, solid: &Solid, distance: f64) -> Pose {
        let centre = self.path.start + self.path.direction * distance;
        Pose::from_parts(
            (solid.pose.translation.as_dvec3() - centre).as_vec3(),
            solid.pose.rotation,
        )
    }

    fn own_pose(&self) -> Pose {
        Pose::from_parts(Vec3::ZERO, self.probe.rotation)
    }

    /// Whether the probe touches a piece before it has moved.
    pub(super) fn starts_on(&self, solid: &Solid) -> bool {
        let pose = self.pose_from(solid, 0.0);
        match &self.shape {
            Some(shape) => intersection_test(&pose, &*solid.shape, &self.own_pose(), &**shape)
                .is_ok_and(|test| test.intersecting),
            None => solid.shape.contains_point(&pose, Vec3::ZERO),
        }
    }

    pub(super) fn hit(&self, solid: &Solid) -> Option<Hit> {
        let Path { start, direction, length, .. } = self.path;
        let (entity, bounds) = (solid.entity, solid.shape.compute_aabb(&solid.pose));
        let to_bounds = self.path.distance_to(&bounds)?;
        let inside = Hit { entity, point: start, normal: DVec3::ZERO, distance: 0.0 };
        if to_bounds == 0.0 && self.starts_on(solid) {
            return Some(inside);
        }
        let skipped = (to_bounds - RUN_UP).max(0.0);
        let (pose, way) = (self.pose_from(solid, skipped), direction.as_vec3());
        // This is longer than any way through the bounds.
        let most =
            2.0 * (RUN_UP + self.path.half_size.length()) as f32 + 2.0 * bounds.extents().length();
        let (travelled, point, normal) = match &self.shape {
            Some(shape) => {
                let options = ShapeCastOptions::with_max_time_of_impact(most);
                let hit =
                    cast_shape((&pose, &*solid.shape), (&self.own_pose(), &**shape), way, options)?;
                (hit.time_of_impact, Some(hit.witness1), hit.normal1)
            }
            None => {
                let hit = solid.shape.cast_ray_and_get_normal(
                    &pose,
                    &Ray::new(Vec3::ZERO, way),
                    most,
                    true,
                )?;
                (hit.time_of_impact, None, hit.normal)
            }
        };
        let distance = skipped + f64::from(travelled);
        if distance == 0.0 {
            return Some(inside);
        }
        let point = point.map_or(start + direction * distance, |point| {
            start + direction * skipped + point.as_dvec3()
        });
        let normal = normal.as_dvec3().normalize_or_zero();
        // Positions are stored as `f32`, so a hit at the very end is judged at that precision.
        (distance as f32 <= length as f32).then_some(Hit { entity, point, normal, distance })
    }
}

/// The nearest hit. Of equally near ones it is that with the lowest entity, and then the first.
/// Distances are compared as `f32`, so that rounding cannot break a tie.
pub(super) fn nearest(hits: impl Iterator<Item = Hit>) -> Option<Hit> {
    hits.min_by_key(|hit| ((hit.distance as f32 + 0.0).to_bits(), hit.entity))
}
