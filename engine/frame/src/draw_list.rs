use std::ops::Range;
use std::sync::Arc;

use crate::{Lens, Quad, Source, Texture, TextureId, Triangle, Viewport};

/// One frame, sorted and batched. Reuse a list between frames to keep its memory.
#[derive(Clone, Debug)]
pub struct DrawList {
    /// The size of the frame.
    pub viewport: Viewport,
    /// The colour behind everything, in linear light.
    pub clear: [f32; 4],
    /// The world camera's lens. The overlay has [its own](Lens::overlay).
    pub lens: Lens,
    /// The textures that items refer to.
    pub textures: Vec<Arc<Texture>>,
    /// The opaque stage, in draw order.
    pub triangles: Vec<Triangle>,
    /// The transparent and overlay stages, in no particular order.
    pub quads: Vec<Quad>,
    /// Positions in `quads`, in draw order. Sorting these is cheaper than moving the quads.
    pub order: Vec<u32>,
    /// The draw calls, in order.
    pub batches: Vec<Batch>,
    /// How many items were left out because the camera cannot see them.
    pub culled: usize,
}

impl DrawList {
    /// The quads at these positions of the draw order.
    pub fn quads_at(&self, positions: Range<usize>) -> impl Iterator<Item = &Quad> {
        self.order[positions].iter().map(|&index| &self.quads[index as usize])
    }

    /// Where each item came from, in draw order.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.triangles
            .iter()
            .map(|it| it.source)
            .chain(self.quads_at(0..self.order.len()).map(|it| it.source))
    }

    /// The lens that a stage is seen through.
    pub fn lens_of(&self, stage: Stage) -> Lens {
        match stage {
            Stage::Opaque | Stage::Transparent => self.lens,
            Stage::Overlay => Lens::overlay(self.viewport),
        }
    }
}

impl Default for DrawList {
    fn default() -> Self {
        let viewport = Viewport::default();
        Self {
            viewport,
            clear: [0.0, 0.0, 0.0, 1.0],
            lens: Lens::overlay(viewport),
            textures: Vec::new(),
            triangles: Vec::new(),
            quads: Vec::new(),
            order: Vec::new(),
            batches: Vec::new(),
            culled: 0,
        }
    }
}

/// Neighbours in the draw order that share one draw call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    /// When it is drawn.
    pub stage: Stage,
    /// What its items are.
    pub geometry: Geometry,
    /// The texture that all of them show.
    pub texture: TextureId,
    /// Positions in [`DrawList::triangles`] for triangles, else in [`DrawList::order`].
    pub items: Range<usize>,
}

/// The stages of a frame, in the order they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Meshes. They test and write depth.
    Opaque,
    /// World images, blended back to front. They test depth and never write it.
    Transparent,
    /// Screen images, over everything.
    Overlay,
}

/// What a batch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// Triangles.
    Triangles,
    /// Quads that [face the camera](Quad::faces_camera).
    FlatQuads,
    /// Quads that do not.
    TiltedQuads,
}
