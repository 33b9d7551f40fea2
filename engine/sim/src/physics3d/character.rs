//! Working out how far a character can go. Rapier's character controller does the sliding, among
//! copies of the solids that are near. `stepping` adds the ways up.

use glam::{DVec3, Vec3};
use gullin_world::components::Character3d;
use rapier3d::control::{CharacterCollision, CharacterLength, KinematicCharacterController};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{Contact, ShapeCastHit, ShapeCastOptions, contact};
use rapier3d::prelude::{
    ColliderBuilder, ColliderSet, Pose, QueryFilter, QueryPipeline, RigidBodySet, Shape,
};

use super::casting::{ExactFaces, cast_shape};
use super::solids::Solid;
use super::{Collision, Hit, Movement};

/// How far the controller lifts a character off each thing that it hits. The controller drops a
/// remainder as short as this, so a character that stands on a slope does not creep down it.
const NUDGE: f32 = 9e-6;

/// A move that rises by less than this has only been nudged, and still counts as level.
const LEVEL: f32 = 1e-3;

/// How many solids a character can be pushed out of in one step.
const MOST_PUSHES: usize = 4;

/// A character, and the solids that are within its reach. Poses are relative to where it starts,
/// because the solver's tests are most exact near the origin.
pub(super) struct Controller<'a> {
    pub(super) settings: &'a Character3d,
    pub(super) shape: &'a dyn Shape,
    /// Where the character's piece starts, in the world.
    start: Pose,
    solids: Vec<Solid>,
}

/// What is under a character.
pub(super) struct Ground {
    pub(super) hit: Hit,
    pub(super) is_walkable: bool,
    pub(super) is_penetrating: bool,
}

impl<'a> Controller<'a> {
    pub(super) fn new(
        settings: &'a Character3d,
        shape: &'a dyn Shape,
        start: Pose,
        mut solids: Vec<Solid>,
    ) -> Self {
        for solid in &mut solids {
            solid.pose.translation -= start.translation;
        }
        Self { settings, shape, start, solids }
    }

    /// How far beyond its bounds a character can feel, apart from the length of its move.
    pub(super) fn reach(settings: &Character3d, shape: &dyn Shape) -> f32 {
        let Character3d { skin, snap_distance, step_height, step_min_width, .. } = *settings;
        let push_out = shape.compute_local_aabb().half_extents().max_element();
        4.0 * skin + snap_distance + step_height + step_min_width + push_out + 0.1
    }

    /// Follows a platform, and stops at the first thing in the way.
    pub(super) fn ride(&self, by: Vec3) -> Movement {
        self.sweep(Vec3::ZERO, by, false)
    }

    /// Makes the character's own move.
    pub(super) fn walk(&self, by: Vec3, snaps: bool) -> Movement {
        let (from, snap_distance) = (self.way_out(), self.settings.snap_distance);
        let mut movement = self.slide_and_step(from, by);
        let is_rising =
            by.dot(self.up()) > 0.0 || (movement.translation - from).dot(self.up()) > LEVEL;
        if snaps
            && snap_distance > 0.0
            && !is_rising
            && self.ground(from).is_some()
            && let Some((_, hit)) =
                self.nearest_hit(movement.translation, -self.up(), snap_distance)
        {
            movement.translation -= self.up() * hit.time_of_impact;
            movement.grounded = true;
        }
        movement
    }

    /// What the character stands on once it has moved so far. Walkable ground comes before any other.
    pub(super) fn ground(&self, moved: Vec3) -> Option<Ground> {
        let is_walkable = |hit: &ShapeCastHit| self.is_walkable(hit.normal1);
        let (solid, hit) = self
            .hits(moved, -self.up(), self.settings.skin)
            .min_by_key(|(_, hit)| (!is_walkable(hit), hit.time_of_impact.to_bits()))?;
        Some(Ground {
            hit: self.hit_in_world(solid, &hit),
            is_walkable: is_walkable(&hit),
            is_penetrating: self.contact(solid, moved).is_some_and(|contact| contact.dist < -1e-5),
        })
    }

    pub(super) fn is_walkable(&self, normal: Vec3) -> bool {
        normal.dot(self.up()) >= libm::cosf(self.settings.max_slope_angle) - 1e-5
    }

    pub(super) fn up(&self) -> Vec3 {
        Vec3::from(self.settings.up).normalize()
    }

    pub(super) fn pose_after(&self, moved: Vec3) -> Pose {
        Pose::from_parts(moved, self.start.rotation)
    }

    fn rapier_controller(&self, slide: bool) -> KinematicCharacterController {
        KinematicCharacterController {
            up: self.up(),
            offset: CharacterLength::Absolute(self.settings.skin),
            slide,
            autostep: None,
            max_slope_climb_angle: self.settings.max_slope_angle,
            min_slope_slide_angle: self.settings.min_slide_angle,
            // Its own snapping gives up after the smallest rise, even that of a nudge.
            snap_to_ground: None,
            normal_nudge_factor: NUDGE,
        }
    }

    /// Runs rapier's controller from an offset. The copies have no bodies, because the controller would
    /// add a kinematic body's velocity, and the character has already been carried.
    pub(super) fn sweep(&self, from: Vec3, by: Vec3, slides: bool) -> Movement {
        let (mut colliders, mut bounds) =
            (ColliderSet::new(), Vec::with_capacity(self.solids.len()));
        for solid in &self.solids {
            colliders.insert(ColliderBuilder::new(solid.shape.clone()).position(solid.pose));
            bounds.push(solid.shape.compute_aabb(&solid.pose));
        }
        let queries = QueryPipeline {
            dispatcher: &ExactFaces,
            bvh: &Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds),
            bodies: &RigidBodySet::new(),
            colliders: &colliders,
            filter: QueryFilter::new(),
        };
        let mut collisions = Vec::new();
        let note = |collision: CharacterCollision| {
            let solid = &self.solids[collision.handle.into_raw_parts().0 as usize];
            collisions.push(Collision {
                hit: self.hit_in_world(solid, &collision.hit),
                translation_applied: from + collision.translation_applied,
                translation_remaining: collision.translation_remaining,
            });
        };
        let (controller, pose) = (self.rapier_controller(slides), self.pose_after(from));
        let moved =
            controller.move_shape(crate::STEP_SECONDS, &queries, self.shape, &pose, by, note);
        Movement {
            translation: from + moved.translation,
            grounded: moved.grounded,
            sliding_down_slope: moved.is_sliding_down_slope,
            collisions,
        }
    }

    /// The move that gives a character its skin back, if it has lost half of that to something which
    /// is not dynamic. It is zero if no such move helps, as in a gap that the character only just fits.
    fn way_out(&self) -> Vec3 {
        let skin = self.settings.skin;
        let deepest = |moved: Vec3| {
            let firm = self.solids.iter().filter(|solid| !solid.is_dynamic);
            let contacts = firm.filter_map(|solid| self.contact(solid, moved));
            contacts
                .filter(|contact| contact.dist < skin / 2.0)
                .min_by(|a, b| a.dist.total_cmp(&b.dist))
        };
        let Some(first) = deepest(Vec3::ZERO) else { return Vec3::ZERO };
        let farthest = self.shape.compute_local_aabb().half_extents().max_element() / 2.0 + skin;
        let (mut moved, mut worst) = (Vec3::ZERO, first);
        let (mut best, mut best_gap) = (Vec3::ZERO, first.dist);
        for _ in 0..MOST_PUSHES {
            moved = (moved + worst.normal1 * (skin - worst.dist)).clamp_length_max(farthest);
            let Some(next) = deepest(moved) else { return moved };
            if next.dist > best_gap + 1e-5 {
                (best, best_gap) = (moved, next.dist);
            }
            worst = next;
        }
        best
    }

    /// Where a solid is within the character's skin. The first normal points out of the solid.
    fn contact(&self, solid: &Solid, moved: Vec3) -> Option<Contact> {
        let pose = self.pose_after(moved);
        let found = contact(&solid.pose, &*solid.shape, &pose, self.shape, self.settings.skin);
        found.ok()?.filter(|contact| contact.dist.is_finite() && contact.normal1.is_finite())
    }

    /// The first solid that the character would meet, going from an offset in a unit direction.
    pub(super) fn nearest_hit(
        &self,
        moved: Vec3,
        direction: Vec3,
        length: f32,
    ) -> Option<(&Solid, ShapeCastHit)> {
        self.hits(moved, direction, length).min_by_key(|(_, hit)| hit.time_of_impact.to_bits())
    }

    fn hits(
        &self,
        moved: Vec3,
        direction: Vec3,
        length: f32,
    ) -> impl Iterator<Item = (&Solid, ShapeCastHit)> {
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            target_distance: self.settings.skin,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let pose = self.pose_after(moved);
        self.solids.iter().filter_map(move |solid| {
            let hit =
                cast_shape((&solid.pose, &*solid.shape), (&pose, self.shape), direction, options)?;
            (hit.normal1.dot(direction) < -1e-3).then_some((solid, hit))
        })
    }

    fn hit_in_world(&self, solid: &Solid, hit: &ShapeCastHit) -> Hit {
        Hit {
            entity: solid.entity,
            point: self.start.translation.as_dvec3() + hit.witness1.as_dvec3(),
            normal: DVec3::normalize_or_zero(hit.normal1.as_dvec3()),
            distance: hit.time_of_impact.into(),
        }
    }
}
