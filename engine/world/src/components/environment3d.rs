//! The sections of `sindri.environment` that affect only what is drawn in 3D.

use super::prelude::*;

/// The sizes that the sun's shadow map can have.
const MAP_SIZES: [u32; 4] = [256, 512, 1024, 2048];

/// Fog on meshes and models. It does not cover the background, or anything that is drawn in 2D.
#[fields]
#[derive(Copy, PartialEq)]
pub struct FogSettings {
    /// Whether there is fog.
    pub enabled: bool,
    /// The fog's colour, in linear RGB.
    #[field(default = [0.55, 0.65, 0.75], color)]
    pub color: [f32; 3],
    /// How far from the camera the fog begins, in world units.
    #[field(default = 24.0, min = 0)]
    pub start: f32,
    /// How far beyond `start` the fog hides everything, in world units.
    #[field(default = 64.0, min = 0.01)]
    pub distance: f32,
    /// The rate of an exponential fog beyond `start`, for each world unit. It is used wherever it is
    /// thicker than the fog that `distance` gives.
    #[field(min = 0, max = 1)]
    pub density: f32,
    /// The Y in the world below which `height_falloff` adds fog.
    pub height: f32,
    /// How much fog is added for each world unit below `height`.
    #[field(min = 0, max = 1)]
    pub height_falloff: f32,
}

/// The shadows that meshes and models cast in the light of the sun.
#[fields]
#[derive(Copy, PartialEq)]
pub struct ShadowSettings {
    /// Whether the sun casts shadows.
    #[field(default = true)]
    pub enabled: bool,
    /// How far from the camera shadows are drawn, in world units.
    #[field(default = 48.0, min = 1)]
    pub distance: f32,
    /// The width and the height of the shadow map, in texels: 256, 512, 1024 or 2048.
    #[field(default = 1024)]
    pub map_size: u32,
    /// An allowance that keeps a surface from shadowing itself, as a fraction of the map's depth.
    #[field(default = 0.002, min = 0, max = 0.05)]
    pub bias: f32,
}

/// Darkening in the corners between voxel blocks. It affects nothing else.
#[fields]
#[derive(Copy, PartialEq)]
pub struct AmbientOcclusionSettings {
    /// Whether corners are darkened.
    #[field(default = true)]
    pub enabled: bool,
    /// How much they are darkened.
    #[field(default = 0.65, min = 0, max = 1)]
    pub strength: f32,
}

impl ShadowSettings {
    /// The rule that its `map_size` breaks, if any, with a path from the environment.
    pub(super) fn broken_rule(&self) -> Option<BrokenRule> {
        let is_allowed = MAP_SIZES.contains(&self.map_size);
        rule(is_allowed, "shadows.map_size", "be 256, 512, 1024 or 2048")
    }
}
