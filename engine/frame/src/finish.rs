use glam::DVec3;

use crate::{TexelRect, TextureId};

/// Everything but its texture that decides how a quad is shaded. A draw call has one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    /// What its quads are pictures of.
    pub surface: Surface,
    /// How they meet what is under them.
    pub blend: Blend,
    /// Whether the frame's lighting reaches them.
    pub lit: bool,
    /// The way that each texel of a lit image faces.
    pub normal_map: Option<TextureId>,
    /// A position in [`DrawList::shaders`](crate::DrawList::shaders).
    pub shader: Option<u32>,
    /// A position in [`DrawList::masks`](crate::DrawList::masks).
    pub mask: Option<u32>,
    /// The left, top, right and bottom edges of the pixels that they may touch.
    pub clip: Option<[u16; 4]>,
}

/// A position in [`DrawList::finishes`](crate::DrawList::finishes). The first is the default finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FinishId(pub u32);

/// What a quad is a picture of, which says what its `multiply`, `offset` and `detail` are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    /// Texels. With a shader, `detail` is a position in [`DrawList::sprites`](crate::DrawList::sprites).
    #[default]
    Image,
    /// The [`Shape`] at `detail`. `multiply` is its fill, and `offset` its stroke.
    Shape,
    /// A distance field, in the colour `multiply`, that no mesh hides. `offset` is how far it is
    /// grown and how far softened, in texels, and then the alpha of a fill that will be drawn over it.
    Glyph,
}

/// How a colour meets what is already drawn.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    /// It covers by its alpha.
    #[default]
    Alpha,
    /// The same, for art whose colours have been multiplied by its alpha already.
    Premultiplied,
    /// It is added, times its alpha.
    Additive,
    /// It replaces, whatever its alpha.
    Opaque,
}

/// A picture in view space whose alpha says where images may draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mask {
    /// Its top-left corner.
    pub corner: DVec3,
    /// From its left edge to its right.
    pub across: DVec3,
    /// From its top edge to its bottom.
    pub down: DVec3,
    /// Its texture.
    pub texture: TextureId,
    /// The part of that.
    pub rect: TexelRect,
    /// Whether images draw where it is clear, and not where it is opaque.
    pub inverted: bool,
}

/// A project's own WGSL, which has been checked against [`Shader::CONTRACT`].
#[derive(Debug, PartialEq, Eq)]
pub struct Shader {
    /// Its text.
    pub source: String,
    /// The most operations that it can run for one pixel.
    pub operations: u32,
}

impl Shader {
    /// What a project's shader can name, but for two functions that read its sprite's texture.
    pub const CONTRACT: &str = "struct SpriteShaderInput {
    color: vec4<f32>,
    uv: vec2<f32>,
    local_uv: vec2<f32>,
    uv_rect: vec4<f32>,
    world_position: vec3<f32>,
    params: vec4<f32>,
    time: f32,
}
";

    /// Names that start with this are the engine's.
    pub const RESERVED: &str = "sindri_";
}

/// What a shader is told of the sprite that a quad is all or part of.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct SpriteDetail {
    /// Its four numbers.
    pub params: [f32; 4],
    /// The texels of the whole sprite.
    pub rect: TexelRect,
    /// The quad's left, top, width and height, as fractions of the whole sprite.
    pub part: [f32; 4],
}

/// A figure on the square from −0.5 to 0.5, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Shape {
    /// Its outline.
    pub figure: Figure,
    /// How far its quad reaches from the centre on each axis, which leaves room for the stroke.
    pub reach: [f32; 2],
    /// The stroke is centred on the outline.
    pub stroke_width: f32,
    /// How far the fill's edge is softened on each side.
    pub feather: f32,
    /// How many dashes the stroke has, or zero, and the share of each that is drawn.
    pub dashes: [f32; 2],
    /// Where the stroke starts and how far it goes, in turns clockwise from the top.
    pub sweep: [f32; 2],
}

/// The outline of a [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Figure {
    /// Its lengths are in units of its shorter side, so that stretching leaves them even.
    Rect {
        /// Its width and height in those units.
        size: [f32; 2],
        /// The radius of its corners.
        corner: f32,
    },
    /// A circle, which stretches with its quad.
    Ellipse,
    /// A regular polygon with this many sides, and a vertex straight up.
    Polygon(f32),
    /// A closed outline through the first so many of these points.
    Outline([[f32; 2]; 8], u8),
    /// Lines that cut it into this many cells a side.
    Grid(f32),
}
