use glam::{DVec2, DVec3};

use crate::{FinishId, TexelRect, TextureId};

/// A textured parallelogram in view space. Both of its sides draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// What drew it.
    pub source: Source,
    /// Where the image's top-left corner is.
    pub corner: DVec3,
    /// From the image's left edge to its right edge.
    pub across: DVec3,
    /// From the image's top edge to its bottom edge.
    pub down: DVec3,
    /// The texture it shows.
    pub texture: TextureId,
    /// The part of the texture it shows.
    pub rect: TexelRect,
    /// Multiplies each texel, in linear light with straight alpha.
    pub multiply: [f32; 4],
    /// Added after `multiply`.
    pub offset: [f32; 4],
    /// How it is shaded.
    pub finish: FinishId,
    /// Where there is more to know of it, if its [surface](crate::Surface) needs more.
    pub detail: u32,
}

impl Quad {
    /// Some texels as they are, given the top-left corner and the sides across and down from it.
    #[inline]
    pub fn new(
        source: Source,
        [corner, across, down]: [DVec3; 3],
        texture: TextureId,
        rect: TexelRect,
    ) -> Self {
        Self {
            source,
            corner,
            across,
            down,
            texture,
            rect,
            multiply: [1.0; 4],
            offset: [0.0; 4],
            finish: FinishId(0),
            detail: 0,
        }
    }

    /// Whether all of it is at one distance from the camera, so that it lands undistorted.
    #[inline]
    pub fn faces_camera(&self) -> bool {
        self.across.z == 0.0 && self.down.z == 0.0
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.corner + (self.across + self.down) * 0.5
    }
}

/// An opaque, textured triangle in view space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// What drew it.
    pub source: Source,
    /// Its corners.
    pub corners: [DVec3; 3],
    /// The texture position at each corner, in texels. The texture repeats beyond its edges.
    pub texels: [DVec2; 3],
    /// The texture it shows.
    pub texture: TextureId,
}

/// The entity, and the part of it, that a draw came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// The entity's handle, packed by the world that owns it.
    pub entity: u64,
    /// Which of the entity's draws this is.
    pub part: Part,
}

/// One of the things an entity can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Its world sprite.
    Sprite,
    /// One cell of its tilemap.
    Tile {
        /// Counted from the left.
        column: i32,
        /// Counted from the top.
        row: i32,
    },
    /// A face of one block of its tile volume.
    Block {
        /// Counted from the left.
        column: i32,
        /// Counted from the top.
        row: i32,
        /// Counted upward.
        level: i32,
    },
    /// A mark that a tool has put on it.
    Mark,
    /// Its mesh.
    Mesh,
    /// Its image on the overlay.
    UiImage,
    /// Its shape in the world.
    Shape,
    /// Its shape on the overlay, or that shape's shadow.
    UiShape,
    /// A glyph of its text in the world.
    Text,
    /// A glyph of its text on the overlay.
    UiText,
    /// A fleck that it threw. It may be gone by now.
    Fleck,
}
