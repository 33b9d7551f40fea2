//! Moves characters, and keeps their state from one step to the next.

use glam::Vec3;
use gullin_world::components::Character3d;
use gullin_world::{EntityId, World};
use rapier3d::parry::query::{ShapeCastOptions, intersection_test};
use rapier3d::prelude::{Collider, ColliderHandle, Pose, RigidBodyHandle};
use serde::Serialize;

use super::casting::cast_shape;
use super::dynamics::Dynamics;
use super::solids::Path;
use super::solver::owner;
use super::walking::Walker;
use super::{Motion, poses};

#[derive(Clone, Default, Serialize)]
pub(super) struct CharacterState {
    /// The move that a script asked for, and whether to snap to the ground.
    pub(super) request: Option<(Vec3, bool)>,
    motion: Option<Motion>,
    /// The body that the character stood on, and where that body was.
    pub(super) support: Option<(EntityId, RigidBodyHandle, Pose)>,
}

impl CharacterState {
    pub(super) fn lose_support(&mut self) {
        self.support = None;
    }

    /// Records that what it stands on has moved with the whole scene, and so did not carry it.
    pub(super) fn shift_support(&mut self, is_shifted: impl Fn(EntityId) -> bool, by: Vec3) {
        if let Some((platform, _, pose)) = &mut self.support
            && is_shifted(*platform)
        {
            pose.translation += by;
        }
    }

    /// Its last move, without any entity that is now gone or inactive.
    pub(super) fn last_motion(&self, world: &World) -> Option<Motion> {
        let mut motion = self.motion.clone()?;
        motion.platform.take_if(|carry| !world.is_active(carry.entity));
        let carried = motion.platform.as_mut().map(|carry| &mut carry.motion);
        for movement in carried.into_iter().chain([&mut motion.movement]) {
            movement.collisions.retain(|collision| world.is_active(collision.hit.entity));
        }
        if motion.ground.take_if(|ground| !world.is_active(ground.entity)).is_some() {
            (motion.grounded, motion.ground_walkable) = (false, false);
            motion.ground_started_penetrating = false;
        }
        Some(motion)
    }
}

impl Dynamics {
    /// Moves every character in order of handle. Each sees the new positions of those before it.
    pub(super) fn move_characters(&mut self, world: &mut World) {
        let mut all: Vec<_> =
            world.active::<Character3d>().map(|(entity, settings)| (entity, *settings)).collect();
        all.sort_unstable_by_key(|(entity, _)| *entity);
        let is_idle =
            |entity: &EntityId| all.binary_search_by_key(entity, |(own, _)| *own).is_err();
        for entity in self.characters.owners().filter(is_idle).collect::<Vec<_>>() {
            self.characters.remove(entity);
        }
        for (entity, settings) in &all {
            let state = std::mem::take(self.characters.get_or_default(*entity));
            if let Some(piece) = self.solid_piece(*entity) {
                let walker =
                    Walker { entity: *entity, settings, piece: &self.solver.colliders[piece] };
                let motion = self.plan_motion(world, walker, &state);
                self.carry_out(world, *entity, piece, motion);
            }
        }
    }

    fn solid_piece(&self, entity: EntityId) -> Option<ColliderHandle> {
        let pieces = self.solver.bodies[self.bodies.get(entity)?.handle].colliders();
        pieces.iter().copied().find(|&piece| !self.solver.colliders[piece].is_sensor())
    }

    /// Applies a character's move. Its position is set directly, and not through a velocity, so that
    /// it pushes nothing.
    fn carry_out(
        &mut self,
        world: &mut World,
        entity: EntityId,
        piece: ColliderHandle,
        motion: Motion,
    ) {
        self.note_sensors_crossed(piece, motion.translation());
        let Some(body) = self.bodies.get_mut(entity) else { return };
        let mut pose = *self.solver.bodies[body.handle].position();
        let arrival = pose.translation + motion.translation();
        if arrival != pose.translation && arrival.is_finite() {
            pose.translation = arrival;
            body.seen = poses::place(world, entity, &pose, false);
            self.solver.put(body.handle, pose);
        }
        let support = motion.ground.filter(|_| motion.grounded).and_then(|ground| {
            let handle = self.bodies.get(ground.entity)?.handle;
            Some((ground.entity, handle, *self.solver.bodies[handle].position()))
        });
        *self.characters.get_or_default(entity) =
            CharacterState { request: None, motion: Some(motion), support };
    }

    /// Notes each sensor that a character is about to go right through. The solver sees for itself
    /// those that it starts or ends in.
    fn note_sensors_crossed(&mut self, handle: ColliderHandle, by: Vec3) {
        let piece = &self.solver.colliders[handle];
        let (direction, length) = by.normalize_and_length();
        if length <= piece.shape().ccd_thickness() / 2.0 {
            return;
        }
        let (start, shape) = (*piece.position(), piece.shape());
        let end = Pose::from_parts(start.translation + by, start.rotation);
        let is_crossed = |sensor: &Collider| {
            let fixed = (sensor.position(), sensor.shape());
            let is_inside = |pose| {
                intersection_test(fixed.0, fixed.1, pose, shape).is_ok_and(|test| test.intersecting)
            };
            let options = ShapeCastOptions::with_max_time_of_impact(length);
            !is_inside(&start)
                && !is_inside(&end)
                && cast_shape(fixed, (&start, shape), direction, options).is_some()
        };
        let path = Path {
            start: start.translation.as_dvec3(),
            half_size: piece.compute_aabb().half_extents().as_dvec3(),
            direction: direction.as_dvec3(),
            length: length.into(),
        };
        let crossed = self.colliders_along(path).filter(|(other, _)| {
            other.is_sensor()
                && owner(other) != owner(piece)
                && other.collision_groups().test(piece.collision_groups())
                && is_crossed(other)
        });
        let pairs: Vec<_> = crossed
            .map(|(_, sensor)| [handle, sensor].map(ColliderHandle::into_raw_parts))
            .collect();
        self.events.crossings.extend(pairs);
    }
}
