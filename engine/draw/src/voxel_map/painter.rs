//! Queueing the quads of one map.

use glam::{DVec2, IVec2};
use gullin_frame::{Finish, FinishId, Part, Quad, Source, TexelRect, TextureId};
use gullin_world::components::VoxelWorld;
use gullin_world::{EntityId, Region};

use super::squares::Square;
use crate::DrawError;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};

/// Each quad is grown by this much of a square, to the east and the south. That is far too little to
/// see, and more than any rounding, so no pixel falls between two neighbours.
const OVERLAP: f64 = 1.0 / 1_048_576.0;

/// A rectangle inside a square, from its north-west corner. The whole square is 1 by 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub(super) corner: DVec2,
    pub(super) size: DVec2,
}

/// What fills a quad: texels, each times `multiply` and plus `offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Paint {
    pub(super) texture: TextureId,
    pub(super) rect: TexelRect,
    pub(super) multiply: [f32; 4],
    pub(super) offset: [f32; 4],
}

pub(super) struct Painter<'a> {
    entity: EntityId,
    pub(super) voxels: &'a VoxelWorld,
    pub(super) placement: Placement,
    pub(super) order: Order,
    pub(super) view: &'a View,
    pub(super) queue: &'a mut Queue,
    /// The texture of the last quad, and the finish that goes with it.
    last_finish: Option<(TextureId, FinishId)>,
}

impl Piece {
    pub(super) const WHOLE: Self = Self { corner: DVec2::ZERO, size: DVec2::ONE };

    /// The texels that this piece covers, if `rect` covers the whole square.
    pub(super) fn of(self, rect: TexelRect) -> TexelRect {
        let (corner, size) = (self.corner.as_vec2(), self.size.as_vec2());
        TexelRect {
            x: rect.x + corner.x * rect.width,
            y: rect.y + corner.y * rect.height,
            width: size.x * rect.width,
            height: size.y * rect.height,
        }
    }
}

impl<'a> Painter<'a> {
    pub(super) fn new(
        (entity, voxels): (EntityId, &'a VoxelWorld),
        placement: Placement,
        order: Order,
        view: &'a View,
        queue: &'a mut Queue,
    ) -> Self {
        Self { entity, voxels, placement, order, view, queue, last_finish: None }
    }

    /// A block's picture. A map does not animate, so that is its first frame.
    pub(super) fn picture(&self, number: u32) -> Region {
        self.voxels.art().pictures[number as usize].frames()[0]
    }

    /// Draws a piece of a block's picture on the same piece of a square, in a grey.
    #[inline]
    pub(super) fn block(
        &mut self,
        square: (IVec2, &Square),
        piece: Piece,
        picture: u32,
        tint: f32,
    ) -> Result<(), DrawError> {
        let Region { texture, rect, .. } = self.picture(picture);
        let multiply = [tint, tint, tint, 1.0];
        self.paint(
            square,
            piece,
            Paint { texture, rect: piece.of(rect), multiply, offset: [0.0; 4] },
        )
    }

    /// Fills a piece of a square.
    #[inline]
    pub(super) fn paint(
        &mut self,
        (at, square): (IVec2, &Square),
        piece: Piece,
        paint: Paint,
    ) -> Result<(), DrawError> {
        let part = Part::Block { column: at.x, row: at.y, level: square.level };
        let (corner, size) = (at.as_dvec2() + piece.corner, piece.size + OVERLAP);
        self.paint_for(Source { entity: self.entity.to_bits(), part }, [corner, size], paint)
    }

    /// Fills a rectangle, whose corner and size are in columns and rows.
    #[inline]
    pub(super) fn paint_for(
        &mut self,
        source: Source,
        [corner, size]: [DVec2; 2],
        Paint { texture, rect, multiply, offset }: Paint,
    ) -> Result<(), DrawError> {
        let finish = match self.last_finish {
            Some((same, finish)) if same == texture => finish,
            _ => {
                let normal_map = self.voxels.normal_map(texture);
                let finish =
                    self.queue.finish(Finish { lit: true, normal_map, ..Finish::default() });
                self.last_finish = Some((texture, finish));
                finish
            }
        };
        let axes = self.placement.axes;
        let corner = self.placement.point(DVec2::new(corner.x, -corner.y));
        let sides = [corner, axes.x_axis * size.x, axes.y_axis * -size.y];
        let quad = Quad { multiply, offset, finish, ..Quad::new(source, sides, texture, rect) };
        self.queue.quad(self.entity, self.view, self.order, quad)
    }
}
