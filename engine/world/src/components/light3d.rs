use std::f32::consts::FRAC_PI_2;

use super::prelude::*;

/// A light for meshes and models. It points along its entity's −Z. The entity's scale changes neither
/// its range nor its cone.
#[component(key = "sindri.light", shows = [Appearance::Light3d])]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// Whether it is a sun, a point of light or a cone of light.
    pub kind: LightKind,
    /// Whether it lights anything. Switching it off leaves its entity's scripts running.
    #[field(default = true)]
    pub enabled: bool,
    /// The light's colour, in linear RGB.
    #[field(default = [1.0, 0.95, 0.86], color, min = 0)]
    pub color: [f32; 3],
    /// Multiplies the light's colour.
    #[field(default = 1.0, min = 0)]
    pub intensity: f32,
    /// How far a point light or a spot light reaches, in world units.
    #[field(default = 8.0, above = 0)]
    pub range: f32,
    /// The angle from a spot light's axis at which it starts to fade, in radians. It is always less
    /// than `outer_angle`.
    #[field(default = 20_f32.to_radians(), radians, min = 0)]
    pub inner_angle: f32,
    /// The angle from a spot light's axis at which it has faded to nothing, in radians.
    #[field(default = 30_f32.to_radians(), radians, above = 0, max = FRAC_PI_2, must = "be above 0 and at most π/2 radians")]
    pub outer_angle: f32,
}

/// The way that a light spreads.
#[choices]
#[derive(Default)]
pub enum LightKind {
    /// Parallel rays that reach everywhere, as the sun's do.
    #[default]
    Directional,
    /// In every direction from its entity, out to its range.
    Point,
    /// In a cone from its entity, out to its range.
    Spot,
}

impl Checked for Light {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let is_narrower = self.inner_angle < self.outer_angle;
        // Shading divides by the difference between the two cosines.
        let cosines_differ = libm::cosf(self.inner_angle) > libm::cosf(self.outer_angle);
        rule(is_narrower, "inner_angle", "be less than `outer_angle`").or_else(|| {
            let must = "be far enough from `outer_angle` that their cosines differ in 32 bits";
            rule(cosines_differ, "inner_angle", must)
        })
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
