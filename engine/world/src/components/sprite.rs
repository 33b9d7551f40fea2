use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use crate::Region;

/// `sindri.sprite`: an image in the world, one unit square whatever its size in texels.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub struct Sprite {
    texture: Arc<str>,
    /// Multiplies each texel, in linear light.
    pub tint: [f32; 4],
    /// Applied after the tint.
    pub color_transform: ColorTransform,
    /// A higher layer draws in front, however far away it is.
    pub layer: i32,
    /// Its size before the entity's scale. Negative mirrors.
    pub size: [f32; 2],
    /// Shifts it in the entity's own space.
    pub offset: [f32; 2],
    /// Whether the camera's rotation replaces the entity's.
    pub billboard: bool,
    /// The four numbers handed to its shader.
    pub shader_params: [f32; 4],
    draw: DrawMode,
    border_scale: f32,
    shader: Arc<str>,
    normal_map: Arc<str>,
    unlit: bool,
    mask: MaskMode,
    mask_name: Arc<str>,
    sway: f32,
    #[serde(skip)]
    region: Region,
}

/// `texel × tint × multiply + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ColorTransform {
    /// Scales each channel.
    pub multiply: [f32; 4],
    /// Adds to each channel, so it can brighten art that is black.
    pub offset: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum DrawMode {
    Simple,
    Sliced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum MaskMode {
    None,
    Inside,
    Outside,
}

impl Sprite {
    /// Its texture reference, as written.
    pub fn texture(&self) -> &str {
        &self.texture
    }

    /// What that reference comes to.
    #[inline]
    pub fn region(&self) -> &Region {
        &self.region
    }
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            texture: Arc::default(),
            tint: [1.0; 4],
            color_transform: ColorTransform::default(),
            layer: 0,
            size: [1.0; 2],
            offset: [0.0; 2],
            billboard: false,
            shader_params: [0.0; 4],
            draw: DrawMode::Simple,
            border_scale: 0.0625,
            shader: Arc::default(),
            normal_map: Arc::default(),
            unlit: false,
            mask: MaskMode::None,
            mask_name: Arc::default(),
            sway: 0.0,
            region: Region::default(),
        }
    }
}

impl Default for ColorTransform {
    fn default() -> Self {
        Self { multiply: [1.0; 4], offset: [0.0; 4] }
    }
}

impl Declared for Sprite {
    const KEY: &str = "sindri.sprite";
    const REQUIRED: &[&str] = &["texture"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
        binder.unsupported_if(self.draw == DrawMode::Sliced, "draw", "nine-slice images");
        binder.unsupported_if(!self.shader.is_empty(), "shader", "sprite shaders");
        binder.unsupported_if(!self.normal_map.is_empty(), "normal_map", "2D lighting");
        binder.unsupported_if(self.mask != MaskMode::None, "mask", "sprite masks");
        binder.unsupported_if(self.sway != 0.0, "sway", "swaying");
    }
}
