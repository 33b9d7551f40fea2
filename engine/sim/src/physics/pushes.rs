//! Applies scripts' forces and impulses to bodies, and reads bodies' velocities.

use glam::Vec2;
use gullin_world::components::{BodyKind, Character, RigidBody};
use gullin_world::{EntityId, Problem, World};
use serde::Serialize;

use super::Physics;
use super::bodies::has_pieces;

/// A change to a body's motion. Points and directions are in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Push {
    /// Replaces its velocity.
    Velocity(Vec2),
    /// Replaces its angular velocity.
    Spin(f32),
    /// An impulse through the body's centre of mass, which acts at once.
    Impulse(Vec2),
    /// An impulse and the point where it is applied. It acts at once.
    ImpulseAt(Vec2, Vec2),
    /// An angular impulse, which acts at once.
    AngularImpulse(f32),
    /// A force, which acts throughout the next step.
    Force(Vec2),
    /// A torque, which acts throughout the next step.
    Torque(f32),
    /// Lets the body fall through one-way platforms for this many seconds.
    Drop(f32),
}

impl Physics {
    /// Applies a push to a body. If the body is not in the solver yet, the push waits until it is.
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
        if self.bodies.get(entity).is_some() && world.is_active(entity) {
            self.apply(entity, push)
        } else {
            self.waiting.push((entity, push))
        }
        Ok(())
    }

    /// The velocity and angular velocity of an entity with a rigid body.
    pub fn motion(&self, world: &World, entity: EntityId) -> Result<(Vec2, f32), Problem> {
        let settings = Self::body(world, entity)?;
        let authored = (settings.linear_velocity.into(), settings.angular_velocity);
        let start = self.live_motion(entity).unwrap_or(authored);
        let (velocity, spin) = self.waiting.iter().filter(|push| push.0 == entity).fold(
            start,
            |(velocity, spin), push| match push.1 {
                Push::Velocity(velocity) => (velocity, spin),
                Push::Spin(spin) => (velocity, spin),
                _ => (velocity, spin),
            },
        );
        Ok((velocity, if settings.lock_rotation { 0.0 } else { spin }))
    }

    /// The velocity and angular velocity that the simulation has for an entity, or `None` if it has
    /// no body there.
    pub fn live_motion(&self, entity: EntityId) -> Option<(Vec2, f32)> {
        let solved = self.bodies.get(entity).map(|body| &self.solver.bodies[body.handle]);
        solved.map(|body| (body.linvel(), body.angvel())).or(self.parked.get(entity).copied())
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

    /// Applies the pushes that were waiting for their bodies. A push whose body never appeared is
    /// dropped.
    pub(super) fn replay_waiting(&mut self) {
        for (entity, push) in std::mem::take(&mut self.waiting) {
            self.apply(entity, push);
        }
    }

    pub(super) fn end_pushes(&mut self) {
        for body in self.forced.drain(..).filter_map(|entity| self.bodies.get(entity)) {
            self.solver.bodies[body.handle].reset_forces(false);
            self.solver.bodies[body.handle].reset_torques(false);
        }
    }

    /// Counts down the timers for dropping through platforms. It runs last in a step, so that a
    /// timer also covers a character's move.
    pub(super) fn run_down_drops(&mut self, seconds: f32) {
        for (_, body) in self.bodies.iter_mut().filter(|(_, body)| body.dropping > 0.0) {
            // A rounding error must not make a timer of a whole number of steps last one step
            // longer.
            body.dropping =
                Some(body.dropping - seconds).filter(|left| *left > 1e-5).unwrap_or(0.0);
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
        if matches!(push, Push::Force(_) | Push::Torque(_)) {
            self.forced.push(entity);
        }
    }
}
