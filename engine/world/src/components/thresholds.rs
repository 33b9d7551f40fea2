use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, positive, rule};

/// `gullin.input`: what counts as a drag, a hold and a push. Its lengths are in half-heights of the
/// frame, so that they do not depend on how dense a screen is.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Thresholds {
    /// How far a press can wander and still be a tap or a hold.
    pub slop: f32,
    /// How long a still press takes to become a hold.
    pub hold_seconds: f32,
    /// How far a thumb is pulled for the stick to read 1.
    pub stick_radius: f32,
    /// The share of that within which it reads 0.
    pub stick_dead_zone: f32,
    /// The same for a gamepad's sticks.
    pub gamepad_dead_zone: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            slop: 0.04,
            hold_seconds: 0.5,
            stick_radius: 0.25,
            stick_dead_zone: 0.15,
            gamepad_dead_zone: 0.15,
        }
    }
}

impl Ruled for Thresholds {
    fn broken_rule(&self) -> Option<Rule> {
        let zone =
            |field, share| rule((0.0..1.0).contains(&share), field, "be at least 0, and below 1");
        first([
            not_negative("slop", self.slop),
            positive("hold_seconds", self.hold_seconds),
            positive("stick_radius", self.stick_radius),
            zone("stick_dead_zone", self.stick_dead_zone),
            zone("gamepad_dead_zone", self.gamepad_dead_zone),
        ])
    }
}

impl Declared for Thresholds {
    const KEY: &str = "gullin.input";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
    }
}
