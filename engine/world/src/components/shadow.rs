use super::prelude::*;

/// The shadows that tie an entity to the ground: a soft ellipse under it, and its sprite's
/// silhouette laid away from the lights.
#[component(key = "sindri.shadow2d", shows = [Appearance::Shadow, Appearance::Sprite])]
#[serde(deny_unknown_fields)]
pub struct Shadow2d {
    /// The width and height of the ellipse, in world units. A zero removes it.
    #[field(default = [1.0, 0.4], min = 0)]
    pub contact_size: [f32; 2],
    /// How far the ellipse is from the entity, in world units.
    pub contact_offset: [f32; 2],
    /// How dark the middle of the ellipse is.
    #[field(default = 0.35, min = 0, max = 1)]
    pub contact_opacity: f32,
    /// Whether the entity's sprite casts a shadow from each of the two strongest 2D lights.
    pub cast: bool,
    /// How dark a cast shadow is under a light at full strength.
    #[field(default = 0.45, min = 0, max = 1)]
    pub cast_opacity: f32,
    /// How tall the thing is, which decides the length of its shadows. With 0, it is as tall as its
    /// sprite is drawn.
    #[field(min = 0)]
    pub height: f32,
    /// The greatest length of a cast shadow, in world units.
    #[field(default = 2.5, min = 0)]
    pub max_length: f32,
    /// Whether occluders and sight treat the whole sprite as they treat its bottom middle, as suits
    /// something that stands upright.
    #[field(default = true)]
    pub lit_from_base: bool,
}

impl Checked for Shadow2d {}
