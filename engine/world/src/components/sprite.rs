use std::sync::Arc;

use gullin_frame::{Shader, TextureId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use crate::{Borders, Region};

/// `sindri.sprite`: an image in the world, one unit square whatever its size in texels.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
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
    /// Whether it is its own colour, however the scene is lit.
    pub unlit: bool,
    /// Which side of its mask it draws on.
    pub mask: MaskMode,
    /// The name of that mask.
    pub mask_name: Arc<str>,
    sway: f32,
    #[serde(skip)]
    region: Region,
    #[serde(skip)]
    normals: Option<TextureId>,
    #[serde(skip)]
    checked_shader: Option<Arc<Shader>>,
    #[serde(skip)]
    borders: Option<Arc<Borders>>,
}

/// `texel × tint × multiply + offset`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ColorTransform {
    /// Scales each channel.
    pub multiply: [f32; 4],
    /// Adds to each channel, so it can brighten art that is black.
    pub offset: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum DrawMode {
    Simple,
    Sliced,
}

/// Which side of a mask a sprite draws on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MaskMode {
    /// Both.
    None,
    /// Where it is opaque. With no such mask, that is nowhere.
    Inside,
    /// Where it is not.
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

    /// Its normal map, if it has one that could be read.
    #[inline]
    pub fn normal_map(&self) -> Option<TextureId> {
        self.normals
    }

    /// Its shader, if it has one that compiles.
    #[inline]
    pub fn shader(&self) -> Option<&Arc<Shader>> {
        self.checked_shader.as_ref()
    }

    /// If it is sliced, its borders and the length of one of their pixels.
    #[inline]
    pub fn borders(&self) -> Option<(&Borders, f32)> {
        Some((self.borders.as_ref()?, self.border_scale))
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
            normals: None,
            checked_shader: None,
            borders: None,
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
        self.borders =
            binder.borders(&self.texture, self.draw == DrawMode::Sliced, self.border_scale);
        self.normals = binder.normal_map(&self.normal_map, self.region.texture);
        if !self.shader.is_empty() {
            self.checked_shader =
                binder.asset(&["shader"], |assets, problems| assets.shader(&self.shader, problems));
        }
        binder.unsupported_if(self.sway != 0.0, "sway", "swaying");
    }
}
