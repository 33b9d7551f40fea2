//! Applies scripts' velocities and impulses to bodies.

use gullin_world::components::BodyKind;
use gullin_world::{EntityId, Problem, World};

use super::bodies::allow_spin;
use super::dynamics::Dynamics;
use super::forms::Form;
use super::{Push, require_body};

impl Dynamics {
    pub(super) fn push_or_queue(
        &mut self,
        world: &World,
        entity: EntityId,
        push: Push,
    ) -> Result<(), Problem> {
        let settings = require_body(world, entity)?;
        let needed = match (push, settings.kind) {
            (_, BodyKind::Dynamic) => None,
            (Push::Impulse(_), _) => Some("`dynamic`"),
            (_, BodyKind::KinematicVelocity) => None,
            _ => Some("`dynamic` or `kinematic_velocity`"),
        };
        if let Some(kinds) = needed {
            let label = world.label(entity);
            return Err(Problem::invalid(format!("the body of `{label}` is not {kinds}")));
        }
        // A body that has only just become dynamic has no mass until the next step.
        let is_ready =
            self.bodies.get(entity).is_some_and(|body| body.settings.kind == settings.kind);
        if is_ready {
            self.apply(entity, push);
        } else {
            Form::of(world, entity).check(world, entity)?;
            self.waiting.push((entity, push));
        }
        Ok(())
    }

    /// Applies the pushes that were waiting for their bodies. A push whose body never appeared is
    /// dropped.
    pub(super) fn replay_waiting(&mut self) {
        for (entity, push) in std::mem::take(&mut self.waiting) {
            self.apply(entity, push);
        }
    }

    fn apply(&mut self, entity: EntityId, push: Push) {
        let Some(body) = self.bodies.get(entity) else { return };
        let solved = &mut self.solver.bodies[body.handle];
        match push {
            Push::Velocity(velocity) => solved.set_linvel(velocity, true),
            Push::Spin(_) if body.settings.lock_rotation => {}
            Push::Spin(spin) => {
                solved.set_angvel(spin, true);
                allow_spin(solved, spin);
            }
            Push::Impulse(impulse) => solved.apply_impulse(impulse, true),
        }
    }
}
