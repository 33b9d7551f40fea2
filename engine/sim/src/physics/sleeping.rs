//! Keeping awake the bodies that are slow, but are not coming to rest.
//!
//! The solver stops any body that stays under 0.1 units a second for half a second. That is right
//! for a pile that is settling, and wrong for something that drifts or rolls.

use glam::Vec3;
use rapier2d::prelude::RigidBody;

use super::Physics;
use super::sweeps::Start;

/// A body that touches nothing may sleep below this speed.
const SLOWEST_DRIFT: f32 = 1e-4;

/// A body that touches something may sleep below this speed, however steadily it moves. Rolling has
/// no friction, so nothing else would ever bring a ball to rest.
const SLOWEST_ROLL: f32 = 0.01;

impl Physics {
    /// Wakes each body that is about to fall asleep while it is still going somewhere.
    pub(super) fn keep_awake(&mut self, starts: &[Start]) {
        for start in starts {
            let body = &self.solver.bodies[start.body];
            let activation = body.activation();
            let time_left = activation.time_until_sleep - activation.time_since_can_sleep;
            if body.is_dynamic()
                && !body.is_sleeping()
                && time_left < 2.0 * self.step_seconds()
                && self.is_under_way(body, start.motion)
            {
                self.solver.islands.wake_up(&mut self.solver.bodies, start.body, true);
            }
        }
    }

    /// `before` is the body's velocity and spin before the step.
    fn is_under_way(&self, body: &RigidBody, before: Vec3) -> bool {
        let now = body.linvel().extend(body.angvel());
        let mut pairs = body
            .colliders()
            .iter()
            .flat_map(|&piece| self.solver.narrow_phase.contact_pairs_with(piece));
        if !pairs.any(|pair| pair.has_any_active_contact()) {
            return now.length() > SLOWEST_DRIFT;
        }
        // Friction takes a large share of so small a speed in one step, and jitter changes it
        // altogether.
        let is_steady =
            now.distance(before) <= 0.1 * now.length() && now.length() >= 0.999 * before.length();
        is_steady && body.linvel().length() > SLOWEST_ROLL
    }
}
