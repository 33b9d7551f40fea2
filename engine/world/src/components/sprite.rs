use std::sync::Arc;

use gullin_frame::{Shader, TextureId};

use super::prelude::*;
use crate::{Borders, Region};

/// An image in the world. It is one unit square, whatever its size in texels.
#[component(key = "sindri.sprite", shows = [Appearance::Sprite, Appearance::Shadow])]
pub struct Sprite {
    /// The image: `image.png`, `image.png#sprite` or `procedural:checkerboard`.
    #[field(required, asset = Texture)]
    texture: Arc<str>,
    /// The colour that multiplies each texel, in linear light.
    #[field(default = [1.0; 4], color, live)]
    pub tint: [f32; 4],
    /// A change of colour that is made after the tint.
    #[field(live)]
    pub color_transform: ColorTransform,
    /// Its layer. A higher layer draws in front, however far away it is.
    #[field(layer, live)]
    pub layer: i32,
    /// Its width and height before the entity's scale. A negative one mirrors it.
    #[field(default = [1.0; 2], live)]
    pub size: [f32; 2],
    /// How far it is shifted, in the entity's own space.
    #[field(live)]
    pub offset: [f32; 2],
    /// Whether it faces the camera, in place of turning with its entity.
    #[field(live)]
    pub billboard: bool,
    /// Four numbers that are handed to its shader.
    #[field(live)]
    pub shader_params: [f32; 4],
    /// Whether it is stretched whole, or in nine slices that keep its borders.
    #[field(default = DrawMode::Simple)]
    draw: DrawMode,
    /// When it is sliced, the length in world units of one pixel of a border.
    #[field(default = 0.0625)]
    border_scale: f32,
    /// A `.wgsl` file that colours its pixels, or empty for none.
    #[field(asset = Shader)]
    shader: Arc<str>,
    /// An image of its surface's normals, for 2D lights, or empty for none.
    #[field(asset = Texture)]
    normal_map: Arc<str>,
    /// Whether it keeps its own colours however the scene is lit.
    #[field(live)]
    pub unlit: bool,
    /// Whether it draws only inside, or only outside, the mask that `mask_name` names.
    #[field(default = MaskMode::None, live)]
    pub mask: MaskMode,
    /// The `name` of the `sindri.sprite_mask` that cuts it.
    #[field(live)]
    pub mask_name: Arc<str>,
    /// How far its top leans in the strongest wind, as a share of its width. Unless this is 0, a
    /// `sindri.wake` pushes it too.
    #[field(live)]
    pub sway: f32,
    /// The image and rectangle that `texture` resolves to.
    #[field(derived)]
    region: Region,
    /// Its normal map, if it has one that could be read.
    #[field(derived)]
    normals: Option<TextureId>,
    /// Its shader, if it has one that compiles.
    #[field(derived)]
    checked_shader: Option<Arc<Shader>>,
    /// The borders of its image, if it is sliced.
    #[field(derived)]
    borders: Option<Arc<Borders>>,
}

/// A change of colour. The result is `texel × tint × multiply + offset`.
#[fields]
#[derive(Copy, PartialEq)]
pub struct ColorTransform {
    /// The colour that scales each channel.
    #[field(default = [1.0; 4], color)]
    pub multiply: [f32; 4],
    /// The colour that is added last, so it can brighten art that is black.
    #[field(color)]
    pub offset: [f32; 4],
}

#[choices]
pub(super) enum DrawMode {
    Simple,
    Sliced,
}

/// Which side of a mask a sprite draws on.
#[choices]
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

    /// The image and rectangle that its texture reference resolves to.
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

impl Checked for Sprite {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
        self.borders =
            binder.borders(&self.texture, self.draw == DrawMode::Sliced, self.border_scale);
        self.normals = binder.normal_map(&self.normal_map, self.region.texture);
        self.checked_shader = None;
        if !self.shader.is_empty() {
            self.checked_shader =
                binder.asset(&["shader"], |assets, problems| assets.shader(&self.shader, problems));
        }
    }
}
