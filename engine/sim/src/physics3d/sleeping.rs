//! Keeping awake the bodies that are slow, but are not coming to rest.
//!
//! The solver stops any body that stays slow for half a second. That is right for a pile that is
//! settling, and wrong for something that drifts or rolls.

use glam::Vec3;
use rapier3d::prelude::RigidBodyHandle;

use super::Velocity;
use super::solver::Solver;

/// A body that touches nothing may sleep below this speed.
const SLOWEST_DRIFT: f32 = 1e-4;

/// A body that touches something may sleep below this speed, however steadily it moves. Rolling has
/// no friction, so nothing else would ever bring a ball to rest.
const SLOWEST_ROLL: f32 = 0.01;

/// A body that is about to fall asleep.
pub(super) struct Drowsy {
    pub(super) body: RigidBodyHandle,
    /// Its velocity before the step.
    before: Velocity,
}

impl Solver {
    /// The bodies that may fall asleep in the next few steps of this length.
    pub(super) fn drowsy_bodies(&self, seconds: f32) -> Vec<Drowsy> {
        let drowsy = self.awake().filter(|(_, body)| {
            let activation = body.activation();
            activation.time_until_sleep - activation.time_since_can_sleep < 3.0 * seconds
        });
        drowsy.map(|(body, _)| Drowsy { body, before: self.velocity(body) }).collect()
    }

    /// Wakes each of those bodies that is still going somewhere.
    pub(super) fn keep_awake(&mut self, drowsy: &[Drowsy]) {
        for drowsy in drowsy {
            let body = &self.bodies[drowsy.body];
            if body.is_dynamic() && !body.is_sleeping() && self.is_under_way(drowsy) {
                self.islands.wake_up(&mut self.bodies, drowsy.body, true);
            }
        }
    }

    fn is_under_way(&self, &Drowsy { body, before }: &Drowsy) -> bool {
        let size = |linear: Vec3, angular: Vec3| {
            (linear.length_squared() + angular.length_squared()).sqrt()
        };
        let now = self.velocity(body);
        let speed = size(now.linear, now.angular);
        let pieces = self.bodies[body].colliders().iter();
        let mut pairs = pieces.flat_map(|&piece| self.narrow_phase.contact_pairs_with(piece));
        if !pairs.any(|pair| pair.has_any_active_contact()) {
            return speed > SLOWEST_DRIFT;
        }
        // Friction takes a large share of so small a speed in one step, and jitter changes it
        // altogether.
        let is_steady = size(now.linear - before.linear, now.angular - before.angular)
            <= 0.1 * speed
            && speed >= 0.999 * size(before.linear, before.angular);
        is_steady && now.linear.length() > SLOWEST_ROLL
    }
}
