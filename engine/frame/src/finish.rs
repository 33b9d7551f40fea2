use glam::DVec3;

use crate::{TexelRect, TextureId};

/// Everything that decides how a quad is shaded, except its texture. All the quads of a draw call
/// have the same finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    /// Whether the quads show images, shapes or glyphs.
    pub surface: Surface,
    /// How the quads blend with what is already drawn.
    pub blend: Blend,
    /// Whether the frame's lighting affects the quads.
    pub lit: bool,
    /// Whether shadows and sight are judged at the bottom middle of each quad's whole sprite, and
    /// not at each pixel.
    pub lit_from_base: bool,
    /// A texture that says which way each texel of a lit image faces.
    pub normal_map: Option<TextureId>,
    /// An index into [`DrawList::shaders`](crate::DrawList::shaders).
    pub shader: Option<u32>,
    /// An index into [`DrawList::masks`](crate::DrawList::masks).
    pub mask: Option<u32>,
    /// The rectangle that the quads are clipped to, as its left, top, right and bottom in pixels.
    pub clip: Option<[u16; 4]>,
}

/// An index into [`DrawList::finishes`](crate::DrawList::finishes). Index 0 is the default finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FinishId(pub u32);

/// What a quad shows. This decides what the quad's `multiply`, `offset` and `detail` mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Surface {
    /// Part of a texture. With a shader or [`Finish::lit_from_base`], `detail` is an index into
    /// [`DrawList::sprites`](crate::DrawList::sprites).
    #[default]
    Image,
    /// A [`Shape`], whose index is `detail`. `multiply` is the fill colour, and `offset` is the
    /// stroke colour.
    Shape,
    /// A glyph's distance field, drawn in the colour `multiply`. Meshes never hide it.
    ///
    /// `offset` holds three numbers: how many texels the glyph is grown by, how many it is softened
    /// by, and the alpha of a fill that will be drawn over it.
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
    /// It replaces where its alpha is at least 0.5, and draws nothing elsewhere. In the world it
    /// also writes depth, so it hides whatever is drawn later and is farther away.
    Solid,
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
    /// The texture whose alpha is the mask.
    pub texture: TextureId,
    /// The part of the texture that is used.
    pub rect: TexelRect,
    /// Whether images draw where the mask is transparent, instead of where it is opaque.
    pub inverted: bool,
}

/// A project's own WGSL, which has been checked against [`Shader::CONTRACT`].
#[derive(Debug, PartialEq, Eq)]
pub struct Shader {
    /// The WGSL source.
    pub source: String,
    /// The most operations that it can run for one pixel.
    pub operations: u32,
}

impl Shader {
    /// The declarations that a project's shader can use, besides two functions that read its
    /// sprite's texture.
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

    /// Names that start with this prefix are reserved for the engine.
    pub const RESERVED: &str = "sindri_";
}

/// What shading needs to know about a quad's whole sprite. A quad is the whole sprite, or one of
/// its nine slices.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct SpriteDetail {
    /// The sprite's four `shader_params`.
    pub params: [f32; 4],
    /// The texels of the whole sprite.
    pub rect: TexelRect,
    /// The quad's left, top, width and height, as fractions of the whole sprite.
    pub part: [f32; 4],
}

/// A shape that is drawn on the square from −0.5 to 0.5, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Shape {
    /// Its outline.
    pub figure: Figure,
    /// How far the quad extends from the shape's centre on each axis, including room for the
    /// stroke.
    pub reach: [f32; 2],
    /// The width of the stroke, which is centred on the outline.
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
    /// A rectangle. Its lengths are in units of its shorter side, so that stretching it does not
    /// distort its corners or its stroke.
    Rect {
        /// The width and height, in units of the shorter side.
        size: [f32; 2],
        /// The radius of its corners.
        corner: f32,
    },
    /// A circle, which stretches with its quad.
    Ellipse,
    /// A regular polygon with this many sides, and a vertex straight up.
    Polygon(f32),
    /// A closed outline through some points. The number says how many of the points are used.
    Outline([[f32; 2]; 8], u8),
    /// Lines that cut the square into this many cells on each side.
    Grid(f32),
}
