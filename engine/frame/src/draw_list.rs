use std::ops::Range;
use std::sync::Arc;

use glam::DAffine3;

use crate::{
    Blend, Bloom, Blur, Finish, FinishId, Grade, Lens, Lighting, Mask, Quad, Shader, Shape, Source,
    SpriteDetail, Texture, TextureId, Triangle, Viewport,
};

/// One frame, sorted and batched. Reuse a list between frames to keep its memory.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    /// The size of the frame.
    pub viewport: Viewport,
    /// The colour behind everything, in linear light.
    pub clear: [f32; 4],
    /// The world camera's lens. The overlay has [its own](Lens::overlay).
    pub lens: Lens,
    /// Transforms the world camera's view space to the world.
    pub to_world: DAffine3,
    /// How many seconds the game has played. Shaders can read it.
    pub seconds: f64,
    /// The light that lit quads receive.
    pub lighting: Lighting,
    /// The colour grading, which is applied to the world and not to the overlay.
    pub grade: Grade,
    /// The glow around the world's bright colours.
    pub bloom: Bloom,
    /// The blur of the world, which comes before its grading.
    pub blur: Blur,
    /// The finishes that quads refer to.
    pub finishes: Vec<Finish>,
    /// The shaders that finishes refer to.
    pub shaders: Vec<Arc<Shader>>,
    /// The masks that finishes refer to.
    pub masks: Vec<Mask>,
    /// The details of quads that have a shader, or that are lit from their base.
    pub sprites: Vec<SpriteDetail>,
    /// The details of quads that are shapes.
    pub shapes: Vec<Shape>,
    /// The textures that items refer to.
    pub textures: Vec<Arc<Texture>>,
    /// The triangles of the opaque stage, in draw order.
    pub triangles: Vec<Triangle>,
    /// The quads of the transparent and overlay stages, in no particular order.
    pub quads: Vec<Quad>,
    /// Indices into `quads`, in draw order. Sorting these is cheaper than moving the quads.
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
            .map(|triangle| triangle.source)
            .chain(self.quads_at(0..self.order.len()).map(|quad| quad.source))
    }

    /// A copy that draws only the items that pass a test of their source and their batch.
    pub fn keeping(&self, is_kept: impl Fn(Source, &Batch) -> bool) -> Self {
        let (mut triangles, mut order, mut batches) = (Vec::new(), Vec::new(), Vec::new());
        for batch in &self.batches {
            let items = if batch.geometry == Geometry::Triangles {
                let (start, all) = (triangles.len(), &self.triangles[batch.items.clone()]);
                triangles.extend(all.iter().filter(|triangle| is_kept(triangle.source, batch)));
                start..triangles.len()
            } else {
                let (start, all) = (order.len(), &self.order[batch.items.clone()]);
                order.extend(
                    all.iter().filter(|&&quad| is_kept(self.quads[quad as usize].source, batch)),
                );
                start..order.len()
            };
            if !items.is_empty() {
                batches.push(Batch { items, ..batch.clone() });
            }
        }
        Self { triangles, order, batches, ..self.clone() }
    }

    /// Whether anything in the frame writes depth, and so can hide what is drawn after it.
    pub fn has_depth(&self) -> bool {
        self.batches.iter().any(|batch| match batch.stage {
            Stage::Opaque => true,
            Stage::Transparent => self.finishes[batch.finish.0 as usize].blend == Blend::Solid,
            Stage::Overlay => false,
        })
    }

    /// Whether the world is graded, blurred or given a glow before the overlay is drawn.
    pub fn has_effects(&self) -> bool {
        self.grade != Grade::default() || self.bloom.enabled || self.blur != Blur::default()
    }

    /// How many pixels away a change to one pixel of the world can show, through blur or bloom.
    pub fn effects_reach(&self) -> u32 {
        self.bloom.reach().max(self.blur.reach(self.viewport.height()))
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
            to_world: DAffine3::IDENTITY,
            seconds: 0.0,
            lighting: Lighting::default(),
            grade: Grade::default(),
            bloom: Bloom::default(),
            blur: Blur::default(),
            finishes: vec![Finish::default()],
            shaders: Vec::new(),
            masks: Vec::new(),
            sprites: Vec::new(),
            shapes: Vec::new(),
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
    /// The stage that the batch is drawn in.
    pub stage: Stage,
    /// Whether the items are triangles, flat quads or tilted quads.
    pub geometry: Geometry,
    /// The texture that every item shows.
    pub texture: TextureId,
    /// How every item is shaded.
    pub finish: FinishId,
    /// The items, as a range of [`DrawList::triangles`] for triangles, or else of
    /// [`DrawList::order`].
    pub items: Range<usize>,
}

/// The stages of a frame, in the order they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Meshes. They test and write depth.
    Opaque,
    /// World images, blended back to front. They test depth, and only solid ones write it.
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
    /// Quads that do not face the camera.
    TiltedQuads,
}
