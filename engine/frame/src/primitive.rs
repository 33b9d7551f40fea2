use glam::DVec3;

use crate::{FinishId, TexelRect, TextureId};

/// A textured parallelogram in view space. Both of its sides draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// The entity, and the part of it, that the quad belongs to.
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
    /// An index into the draw list's `sprites` or `shapes`, if the quad's [surface](crate::Surface)
    /// needs one.
    pub detail: u32,
}

impl Quad {
    /// Makes an untinted quad with the default finish, from its top-left corner and its sides
    /// across and down from that corner.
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

    /// Whether the whole quad is at one distance from the camera, so that perspective does not
    /// distort it.
    #[inline]
    pub fn faces_camera(&self) -> bool {
        self.across.z == 0.0 && self.down.z == 0.0
    }

    /// Its four corners: the two at the top of its image, and then the two at the bottom.
    pub fn corners(&self) -> [DVec3; 4] {
        [DVec3::ZERO, self.across, self.down, self.across + self.down]
            .map(|offset| self.corner + offset)
    }

    /// Its middle.
    #[inline]
    pub fn centre(&self) -> DVec3 {
        self.corner + (self.across + self.down) * 0.5
    }

    /// Half the size of the axis-aligned box around it.
    #[inline(always)]
    pub fn half_size(&self) -> DVec3 {
        (self.across.abs() + self.down.abs()) * 0.5
    }

    /// The middle of the image's bottom edge, which is where a sprite stands.
    pub fn bottom_middle(&self) -> DVec3 {
        self.corner + self.across * 0.5 + self.down
    }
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
    /// Its contact shadow, or a shadow that its sprite casts.
    Shadow,
    /// One cell of its tilemap.
    Tile {
        /// Counted from the left.
        column: i32,
        /// Counted from the top.
        row: i32,
    },
    /// A face of one block of its tile volume, or a square of its voxel map.
    Block {
        /// Counted from the left.
        column: i32,
        /// Counted from the top.
        row: i32,
        /// Counted upward.
        level: i32,
    },
    /// Many faces of its voxel world, or of its solid grid.
    Blocks,
    /// A debugging mark, such as a collider's outline or a sweep's finding.
    Mark,
    /// Its mesh.
    Mesh,
    /// A piece of its model.
    Model,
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
    /// A fleck that the entity threw. The entity may have been despawned since.
    Fleck,
}
