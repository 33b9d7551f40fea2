use std::ops::Range;
use std::sync::Arc;

use glam::DAffine3;

use crate::{
    Blend, Bloom, Blur, Finish, FinishId, Grade, KeptQuads, Lens, Lighting, Mask, MeshInstance,
    Meshes, Quad, Shader, Shape, Source, SpriteDetail, Texture, TextureId, Viewport,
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
    /// The meshes, and the light that falls on them.
    pub meshes: Meshes,
    /// The quads that were made for this frame, in no particular order.
    pub quads: Vec<Quad>,
    /// The quads that are kept from frame to frame.
    pub kept: KeptQuads,
    /// The quads that are drawn, in draw order, as [`quad`](Self::quad) takes them. Sorting these
    /// is cheaper than moving the quads.
    pub order: Vec<u32>,
    /// The draw calls, in order.
    pub batches: Vec<Batch>,
    /// How many items were left out because the camera cannot see them.
    pub culled: usize,
}

impl DrawList {
    /// The quad that an entry of [`order`](Self::order) stands for, in view space.
    #[inline]
    pub fn quad(&self, entry: u32) -> Quad {
        if entry & KeptQuads::FLAG == 0 {
            return self.quads[entry as usize];
        }
        let quad = &self.kept.all()[(entry ^ KeptQuads::FLAG) as usize];
        Quad { corner: quad.corner + self.kept.shift, ..*quad }
    }

    /// The quads at these positions of the draw order.
    pub fn quads_at(&self, positions: Range<usize>) -> impl Iterator<Item = Quad> {
        self.order[positions].iter().map(|&entry| self.quad(entry))
    }

    /// Every quad that is drawn, in draw order.
    pub fn drawn_quads(&self) -> impl Iterator<Item = Quad> {
        self.quads_at(0..self.order.len())
    }

    /// The quads of a batch. There are none if it is of meshes.
    pub fn quads_of(&self, batch: &Batch) -> impl Iterator<Item = Quad> {
        self.quads_at(if batch.geometry.is_of_meshes() { 0..0 } else { batch.items.clone() })
    }

    /// The meshes of a batch. There are none if it is of quads.
    pub fn meshes_of(&self, batch: &Batch) -> impl Iterator<Item = &MeshInstance> {
        let items = if batch.geometry.is_of_meshes() { batch.items.clone() } else { 0..0 };
        self.meshes.order[items].iter().map(|&index| &self.meshes.instances[index as usize])
    }

    /// The meshes that the camera draws in their own colours, in draw order. Culling goes by their
    /// bounds, so one may have [no triangle in sight](Self::triangles_in_sight).
    pub fn drawn_meshes(&self) -> impl Iterator<Item = &MeshInstance> {
        let batches = self.batches.iter().filter(|batch| batch.is_seen());
        batches.flat_map(|batch| self.meshes_of(batch))
    }

    /// Where each item that is in the camera's sight came from, in draw order.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.batches.iter().filter(|batch| batch.is_seen()).flat_map(|batch| {
            let is_in_sight = |mesh: &&MeshInstance| self.triangles_in_sight(mesh).next().is_some();
            let meshes = self.meshes_of(batch).filter(is_in_sight).map(|mesh| mesh.source);
            meshes.chain(self.quads_of(batch).map(|quad| quad.source))
        })
    }

    /// A copy that draws only the items that pass a test of their source and their batch.
    pub fn keeping(&self, is_kept: impl Fn(Source, &Batch) -> bool) -> Self {
        let (mut meshes, mut quads, mut batches) = (Vec::new(), Vec::new(), Vec::new());
        for batch in &self.batches {
            let is_of_meshes = batch.geometry.is_of_meshes();
            let (all, kept) = if is_of_meshes {
                (&self.meshes.order, &mut meshes)
            } else {
                (&self.order, &mut quads)
            };
            let source = |entry: u32| {
                if is_of_meshes {
                    self.meshes.instances[entry as usize].source
                } else {
                    self.quad(entry).source
                }
            };
            let (start, items) = (kept.len(), all[batch.items.clone()].iter().copied());
            kept.extend(items.filter(|&entry| is_kept(source(entry), batch)));
            if kept.len() > start {
                batches.push(Batch { items: start..kept.len(), ..batch.clone() });
            }
        }
        let mut list = Self { order: quads, batches, ..self.clone() };
        list.meshes.order = meshes;
        list
    }

    /// Whether two lists draw the same items in the same calls, wherever each of them stores those.
    pub fn draws_the_same_as(&self, other: &Self) -> bool {
        let plain = |quad: Quad| Quad { finish: FinishId::default(), ..quad };
        let is_same = |(own, theirs): (&Batch, &Batch)| {
            (own.stage, own.geometry, own.texture)
                == (theirs.stage, theirs.geometry, theirs.texture)
                && self.finishes[own.finish.0 as usize] == other.finishes[theirs.finish.0 as usize]
                && self.quads_of(own).map(plain).eq(other.quads_of(theirs).map(plain))
                && self.meshes_of(own).eq(other.meshes_of(theirs))
        };
        (self.viewport, self.clear, self.lens) == (other.viewport, other.clear, other.lens)
            && (self.to_world, self.seconds) == (other.to_world, other.seconds)
            && (self.grade, self.bloom, self.blur) == (other.grade, other.bloom, other.blur)
            && (&self.lighting, &self.meshes.lighting) == (&other.lighting, &other.meshes.lighting)
            && (&self.shaders, &self.masks) == (&other.shaders, &other.masks)
            && (&self.sprites, &self.shapes) == (&other.sprites, &other.shapes)
            && (self.culled, self.batches.len()) == (other.culled, other.batches.len())
            && self.batches.iter().zip(&other.batches).all(is_same)
    }

    /// Whether the frame has a mesh or a solid image, and so needs a depth buffer.
    pub fn has_depth(&self) -> bool {
        self.batches.iter().any(|batch| match batch.stage {
            Stage::Opaque => true,
            Stage::Transparent if batch.geometry.is_of_meshes() => true,
            Stage::Transparent => self.finishes[batch.finish.0 as usize].blend == Blend::Solid,
            Stage::Shadows | Stage::Overlay => false,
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
            Stage::Shadows => self.meshes.lighting.shadows().map_or(self.lens, |map| map.lens),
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
            meshes: Meshes::default(),
            quads: Vec::new(),
            kept: KeptQuads::default(),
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
    /// Whether the items are meshes, flat quads or tilted quads.
    pub geometry: Geometry,
    /// The texture that every quad shows. A mesh has its own, in its material.
    pub texture: TextureId,
    /// How every quad is shaded.
    pub finish: FinishId,
    /// The items, as a range of [`Meshes::order`] for meshes, or else of [`DrawList::order`].
    pub items: Range<usize>,
}

impl Batch {
    /// Whether it draws its items as they look, and not their shadows or their silhouettes.
    pub fn is_seen(&self) -> bool {
        self.stage != Stage::Shadows && self.geometry != Geometry::Silhouettes
    }
}

/// The stages of a frame, in the order they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Meshes as the sun sees them, drawn into its shadow map.
    Shadows,
    /// Meshes. They test and write depth.
    Opaque,
    /// World images and blended meshes, back to front. They test depth, and only solid images
    /// write it.
    Transparent,
    /// Screen images, over everything.
    Overlay,
}

/// What a batch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Geometry {
    /// Meshes.
    Meshes,
    /// The parts of meshes that are hidden, in each one's [flat colour](MeshInstance::silhouette).
    Silhouettes,
    /// Quads that [face the camera](Quad::faces_camera).
    FlatQuads,
    /// Quads that do not face the camera.
    TiltedQuads,
}

impl Geometry {
    /// Whether the items are meshes, and not quads.
    pub fn is_of_meshes(self) -> bool {
        matches!(self, Self::Meshes | Self::Silhouettes)
    }
}
