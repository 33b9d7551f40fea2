//! Converts between an entity's transform and a body's pose.

use glam::{Quat, Vec3};
use gullin_world::components::RigidBody3d;
use gullin_world::{EntityId, Transform, World};
use rapier3d::prelude::Pose;
use serde::Serialize;

use super::FARTHEST;
use super::bodies::is_moved_by_solver;
use super::dynamics::Dynamics;
use super::sleeping::Drowsy;
use super::solver::entity_of;

/// An entity's position and rotation in the world, exactly as its transform gives them.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Placement {
    position: Vec3,
    rotation: Quat,
}

impl Placement {
    #[inline]
    pub(super) fn of(world: &World, entity: EntityId) -> Self {
        let placed = world.world_transform(entity).unwrap_or_else(|| {
            let own = own_transform(world, entity);
            world.parent_space(entity).map_or(own, |space| space.apply_to(&own))
        });
        Self { position: placed.position, rotation: placed.rotation }
    }

    /// The pose of a body that is here, unless that is too far away to simulate.
    pub(super) fn pose(self) -> Option<Pose> {
        let rotation = Transform { rotation: self.rotation, ..Transform::IDENTITY }.unit_rotation();
        let is_near = self.position.abs().cmple(Vec3::splat(FARTHEST)).all();
        is_near.then(|| Pose::from_parts(self.position, rotation))
    }
}

impl Dynamics {
    /// Teleports the bodies that a shift of the scene has moved. Left to the next step, a body that
    /// follows its transform would cross the whole shift at great speed, and a character would lose
    /// its platform.
    pub(super) fn shift_bodies(&mut self, world: &World, by: Vec3) {
        let all = self.bodies.iter().map(|body| body.entity);
        let shifted: Vec<_> = all.filter(|&entity| world.shifts_with_scene(entity)).collect();
        for &entity in &shifted {
            let Some(body) = self.bodies.get_mut(entity) else { continue };
            let mut pose = *self.solver.bodies[body.handle].position();
            let (now, expected) = (Placement::of(world, entity).position, body.seen.position + by);
            // Under a parent, the same place can be rounded differently after the shift.
            let rounding = 4.0 * f32::EPSILON * by.abs().max(now.abs()).max_element();
            body.seen.position = if now.abs_diff_eq(expected, rounding) { now } else { expected };
            pose.translation += by;
            self.solver.put(body.handle, pose);
        }
        for (_, character) in self.characters.iter_mut() {
            character.shift_support(|platform| shifted.binary_search(&platform).is_ok(), by);
        }
    }

    /// Writes the poses of the bodies that moved to their entities. `drowsy` holds any that fell asleep
    /// in this step.
    pub(super) fn write_back(&mut self, world: &mut World, drowsy: &[Drowsy]) {
        let solver = &self.solver;
        let drowsy = drowsy.iter().map(|drowsy| &solver.bodies[drowsy.body]);
        let just_asleep = drowsy.filter(|solved| solved.is_sleeping());
        for solved in solver.awake().map(|(_, solved)| solved).chain(just_asleep) {
            if let Some(body) = entity_of(solved).and_then(|entity| self.bodies.get_mut(entity))
                && is_moved_by_solver(body.settings.kind)
                && world.parent(body.entity).is_none()
            {
                body.seen =
                    place(world, body.entity, solved.position(), !body.settings.lock_rotation);
            }
        }
        // A child's own transform depends on its parent's, so parents are written first.
        let with_depth = |&entity: &EntityId| (world.with_ancestors(entity).count(), entity);
        let mut children: Vec<_> = self.moving_children.iter().map(with_depth).collect();
        children.sort_unstable();
        for (_, entity) in children {
            let Some(body) = self.bodies.get_mut(entity) else { continue };
            let solved = &solver.bodies[body.handle];
            if !solved.is_sleeping() || body.seen != Placement::of(world, entity) {
                body.seen = place(world, entity, solved.position(), true);
            }
        }
    }
}

/// Puts an entity at a pose in the world. Its scale stays, and so does its rotation unless it `turns`.
#[inline]
pub(super) fn place(world: &mut World, entity: EntityId, pose: &Pose, turns: bool) -> Placement {
    let (mut own, above) = (own_transform(world, entity), world.parent_space(entity));
    own.position = above.map_or(pose.translation, |above| above.to_local(pose.translation));
    if turns {
        own.rotation = above.map_or(pose.rotation, |above| {
            (above.unit_rotation().conjugate() * pose.rotation).normalize()
        });
    }
    // If a parent's scale is so small that no transform can give this pose, the entity stays.
    _ = world.set_transform(entity, Some(own));
    Placement::of(world, entity)
}

#[inline]
fn own_transform(world: &World, entity: EntityId) -> Transform {
    world.transform(entity).copied().unwrap_or_else(|| {
        let body = world.get::<RigidBody3d>(entity).copied().unwrap_or_default();
        let (position, rotation) = (body.position.into(), Quat::from_array(body.rotation));
        Transform { position, rotation, ..Transform::IDENTITY }
    })
}
