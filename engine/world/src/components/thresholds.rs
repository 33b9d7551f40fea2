use super::prelude::*;

/// What counts as a drag, a hold and a push. Lengths are in half-heights of the frame, so they do not depend on how
/// dense a screen is.
#[component(key = "gullin.input")]
#[derive(Copy)]
#[non_exhaustive]
pub struct Thresholds {
    /// How far a press can wander and still be a tap or a hold.
    #[field(default = 0.04, min = 0)]
    pub slop: f32,
    /// How long a still press takes to become a hold.
    #[field(default = 0.5, above = 0)]
    pub hold_seconds: f32,
    /// How far a thumb must be pulled for the touch stick to read 1.
    #[field(default = 0.25, above = 0)]
    pub stick_radius: f32,
    /// The share of `stick_radius` within which the touch stick reads 0.
    #[field(default = 0.15, min = 0, below = 1)]
    pub stick_dead_zone: f32,
    /// The share of a gamepad stick's travel within which it reads 0.
    #[field(default = 0.15, min = 0, below = 1)]
    pub gamepad_dead_zone: f32,
}

impl Checked for Thresholds {}
