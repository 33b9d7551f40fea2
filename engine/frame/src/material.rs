//! What the surface of a mesh looks like.

use std::sync::Arc;

use glam::Affine2;
use serde::Serialize;

use crate::Texture;

/// How a mesh is shaded. Colours are in linear light.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Material {
    /// The formula that turns light into colour.
    pub shading: Shading,
    /// Multiplies the base colour map.
    pub base_colour: [f32; 4],
    /// How much of a metal it is, from 0 to 1.
    pub metallic: f32,
    /// How widely its highlights spread, from 0 to 1.
    pub roughness: f32,
    /// The light that it gives off, which lights nothing else.
    pub emissive: [f32; 3],
    /// Multiplies the X and the Y of the normal map.
    pub normal_scale: f32,
    /// How much of the occlusion map applies, from 0 to 1.
    pub occlusion_strength: f32,
    /// What the base colour's alpha does.
    pub alpha: AlphaMode,
    /// Which sides of its triangles are drawn.
    pub sides: Sides,
    /// Its textures.
    #[serde(skip)]
    pub maps: Arc<Maps>,
}

impl Default for Material {
    fn default() -> Self {
        Self::with_maps(Arc::default())
    }
}

impl Material {
    /// A white, rough, opaque material with these textures.
    pub fn with_maps(maps: Arc<Maps>) -> Self {
        Self {
            shading: Shading::Standard,
            base_colour: [1.0; 4],
            metallic: 0.0,
            roughness: 1.0,
            emissive: [0.0; 3],
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            alpha: AlphaMode::Opaque,
            sides: Sides::Front,
            maps,
        }
    }
}

/// A formula that turns light into colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Shading {
    /// The base colour alone, as a sprite shows it. It takes no fog, and casts no shadow.
    Bare,
    /// The base colour, whatever the light.
    Unlit,
    /// The base colour times the light that falls on it, with no highlight.
    Plain,
    /// The metallic-roughness model.
    Standard,
}

impl Shading {
    /// Whether light changes the colour.
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Plain | Self::Standard)
    }
}

/// What the alpha of a base colour does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// The surface is cut away where its alpha is below this.
    Mask(f32),
    /// The surface covers what is behind it by its alpha. It hides nothing, and casts no shadow.
    Blend,
}

/// Which sides of a triangle are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Sides {
    /// Only the front.
    Front,
    /// Both, and the back is shaded with its normals reversed.
    Both,
    /// Both, and the back is shaded as the front is.
    BothAlike,
}

/// The textures of a [`Material`]. Each multiplies its factor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Maps {
    /// The base colour and its alpha.
    pub base_colour: Option<Map>,
    /// [Data](Texture::into_data) with the roughness in green, and the metallic factor in blue.
    pub metallic_roughness: Option<Map>,
    /// Data with a normal in each texel. +X is right in the image, and +Y is up.
    pub normal: Option<Map>,
    /// Data whose red is the share of ambient light that reaches the surface.
    pub occlusion: Option<Map>,
    /// The light that it gives off.
    pub emissive: Option<Map>,
}

impl Maps {
    /// Each of them, in the order of the fields.
    pub fn all(&self) -> [Option<&Map>; 5] {
        [&self.base_colour, &self.metallic_roughness, &self.normal, &self.occlusion, &self.emissive]
            .map(Option::as_ref)
    }
}

/// A texture, and how it is laid on a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// The image.
    pub texture: Arc<Texture>,
    /// Turns a vertex's UV into a point of the image.
    pub transform: Affine2,
    /// How the image is read.
    pub sampler: Sampler,
}

/// How an image is read. The default repeats it, and takes the nearest texel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Sampler {
    /// What lies beyond its edges, across and down.
    pub wrap: [Wrap; 2],
    /// The filter where a texel is larger than a pixel.
    pub magnify: Filter,
    /// The filter where a texel is smaller than a pixel.
    pub minify: Filter,
    /// How to choose among smaller copies of the image, if those are used.
    pub mipmaps: Option<Filter>,
}

/// What lies beyond the edge of an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The texel at the edge.
    Clamp,
}

/// How a value between two samples is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Filter {
    /// The nearer one is taken.
    #[default]
    Nearest,
    /// They are blended.
    Linear,
}
