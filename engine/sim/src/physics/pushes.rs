//! What scripts do to bodies, and ask of them.

use glam::Vec2;
use gullin_world::components::{BodyKind, Character, RigidBody};
use gullin_world::{EntityId, Problem, World};
use serde::Serialize;

use super::Physics;
use super::bodies::has_pieces;
use crate::STEP_SECONDS;

/// Something done to a body. Points and directions are the world's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Push {
    /// Replaces its velocity.
    Velocity(Vec2),
    /// Replaces its angular velocity.
    Spin(f32),
    /// Acts at once, through its centre of mass.
    Impulse(Vec2),
    /// Acts at once, at a point.
    ImpulseAt(Vec2, Vec2),
    /// Acts at once.
    AngularImpulse(f32),
    /// Acts through the next step.
    Force(Vec2),
    /// Acts through the next step.
    Torque(f32),
    /// Lets it through one-way platforms for so many seconds.
    Drop(f32),
}

impl Physics {
    /// One that is not in the solver yet has this done to it when it gets there.
    pub fn push(&mut self, world: &World, entity: EntityId, push: Push) -> Result<(), Problem> {
        let is_character = world.get::<Character>(entity).is_some();
        if !(is_character && matches!(push, Push::Drop(_))) {
            let needed = match (push, Self::body(world, entity)?.kind) {
                (_, BodyKind::Dynamic)
                | (Push::Velocity(_) | Push::Spin(_), BodyKind::KinematicVelocity) => None,
                (Push::Velocity(_) | Push::Spin(_), _) => Some("`dynamic` or `kinematic_velocity`"),
                _ => Some("`dynamic`"),
            };
            if let Some(kinds) = needed {
                return Err(Problem::invalid(format!(
                    "the body of `{}` is not {kinds}",
                    world.label(entity)
                )));
            }
        }
        match self.bodies.get(entity).is_some() && world.is_active(entity) {
            true => self.apply(entity, push),
            false => self.waiting.push((entity, push)),
        }
        Ok(())
    }

    /// The velocity and angular velocity of an entity with a rigid body.
    pub fn motion(&self, world: &World, entity: EntityId) -> Result<(Vec2, f32), Problem> {
        let settings = Self::body(world, entity)?;
        let authored = (settings.linear_velocity.into(), settings.angular_velocity);
        let start = self.live_motion(entity).unwrap_or(authored);
        let (velocity, spin) =
            self.waiting.iter().filter(|it| it.0 == entity).fold(start, |(velocity, spin), it| {
                match it.1 {
                    Push::Velocity(velocity) => (velocity, spin),
                    Push::Spin(spin) => (velocity, spin),
                    _ => (velocity, spin),
                }
            });
        Ok((velocity, if settings.lock_rotation { 0.0 } else { spin }))
    }

    /// The same, for whatever physics has been moving.
    pub fn live_motion(&self, entity: EntityId) -> Option<(Vec2, f32)> {
        let solved = self.bodies.get(entity).map(|it| &self.solver.bodies[it.handle]);
        solved.map(|it| (it.linvel(), it.angvel())).or(self.parked.get(entity).copied())
    }

    /// An entity's rigid body, provided that it has something to collide with.
    pub fn body(world: &World, entity: EntityId) -> Result<&RigidBody, Problem> {
        Self::require_collider(world, entity)?;
        world.get(entity).ok_or_else(|| {
            Problem::invalid(format!(
                "entity `{}` has no `sindri.physics2d.rigid_body`",
                world.label(entity)
            ))
            .maybe_help(
                world
                    .get::<Character>(entity)
                    .map(|_| "a character is moved by `Physics.move_character`"),
            )
        })
    }

    pub(super) fn require_collider(world: &World, entity: EntityId) -> Result<(), Problem> {
        let lacks = || {
            Problem::invalid(format!(
                "entity `{}` has no `sindri.physics2d.collider`",
                world.label(entity)
            ))
        };
        has_pieces(world, entity).then_some(()).ok_or_else(lacks)
    }

    /// What was asked of a body that has not appeared after all is forgotten.
    pub(super) fn replay_waiting(&mut self) {
        std::mem::take(&mut self.waiting)
            .into_iter()
            .for_each(|(entity, push)| self.apply(entity, push));
    }

    pub(super) fn end_pushes(&mut self) {
        for body in self.forced.drain(..).filter_map(|it| self.bodies.get(it)) {
            self.solver.bodies[body.handle].reset_forces(false);
            self.solver.bodies[body.handle].reset_torques(false);
        }
    }

    /// It comes last, so that a timer covers a character's move too.
    pub(super) fn run_down_drops(&mut self) {
        for (_, body) in self.bodies.iter_mut().filter(|(_, it)| it.dropping > 0.0) {
            // A whole number of steps must not outlast itself by a rounding error.
            body.dropping =
                Some(body.dropping - STEP_SECONDS).filter(|it| *it > 1e-5).unwrap_or(0.0);
        }
    }

    fn apply(&mut self, entity: EntityId, push: Push) {
        let Some(body) = self.bodies.get_mut(entity) else { return };
        let solved = &mut self.solver.bodies[body.handle];
        match push {
            Push::Velocity(velocity) => solved.set_linvel(velocity, true),
            Push::Spin(_) if body.settings.lock_rotation => {}
            Push::Spin(spin) => solved.set_angvel(spin, true),
            Push::Impulse(impulse) => solved.apply_impulse(impulse, true),
            Push::ImpulseAt(impulse, point) => solved.apply_impulse_at_point(impulse, point, true),
            Push::AngularImpulse(impulse) => solved.apply_torque_impulse(impulse, true),
            Push::Force(force) => solved.add_force(force, true),
            Push::Torque(torque) => solved.add_torque(torque, true),
            Push::Drop(seconds) => {
                body.dropping = seconds;
                solved.wake_up(true);
            }
        }
        self.forced.extend(matches!(push, Push::Force(_) | Push::Torque(_)).then_some(entity));
    }
}
