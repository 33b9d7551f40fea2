//! Collecting, culling and sorting the quads that are made afresh for one frame.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec4};
use gullin_frame::{
    DrawList, Finish, FinishId, Geometry, Lens, Quad, Shader, Stage, Texture, TextureId,
};
use gullin_world::EntityId;

use crate::batching::{Batcher, Waiting};
use crate::order::{Order, Sorter};
use crate::view::View;
use crate::{DrawError, DrawOptions};

/// A draw list under construction.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    pub(crate) list: DrawList,
    /// Sorts the quads of the stage that is being queued.
    sorter: Sorter,
    /// The sorter of the other stage. Each stage keeps its own, so that it can reuse its last
    /// order.
    resting: Sorter,
    /// The values that decide the batch of each quad of this stage. They are kept apart from the quads, so that
    /// batching need not read the quads.
    kinds: Vec<BatchKey>,
    batching: bool,
    culling: bool,
    /// The rectangle that overlay quads are being clipped to: its corners in overlay units, and its
    /// edges in pixels.
    clip: Option<([DVec2; 2], [u16; 4])>,
    /// Whether the scene has its lighting on.
    pub(crate) is_lit: bool,
    /// The finish that was last asked for, with its id. The next request is nearly always the same.
    last_finish: (Finish, FinishId),
    /// How many finishes, after the default one, belong to kept quads and so outlast the frame.
    kept_finishes: usize,
    /// How many quads were queued before the sprites. These win a tie with a kept sprite.
    before_sprites: u32,
}

/// What neighbours must have in common to share a draw call.
pub(crate) type BatchKey = (Geometry, TextureId, FinishId);

#[inline(always)]
pub(crate) fn batch_key(quad: &Quad) -> BatchKey {
    let geometry = if quad.faces_camera() { Geometry::FlatQuads } else { Geometry::TiltedQuads };
    (geometry, quad.texture, quad.finish)
}

#[inline(always)]
pub(crate) fn has_finite_colours(quad: &Quad) -> bool {
    // Multiplying by zero gives NaN for a number that is not finite, and zero otherwise. That is
    // faster than testing each number.
    (Vec4::from(quad.multiply) * 0.0 + Vec4::from(quad.offset) * 0.0).cmpeq(Vec4::ZERO).all()
}

impl Queue {
    pub(crate) fn begin(&mut self, options: DrawOptions, textures: &[Arc<Texture>]) {
        let list = &mut self.list;
        list.viewport = options.viewport;
        list.textures.clear();
        list.textures.extend_from_slice(textures);
        list.meshes.order.clear();
        list.quads.clear();
        list.order.clear();
        list.batches.clear();
        list.finishes.truncate(1 + self.kept_finishes);
        list.shaders.clear();
        list.masks.clear();
        list.sprites.clear();
        list.shapes.clear();
        list.culled = 0;
        self.last_finish = Default::default();
        self.sorter.clear();
        self.kinds.clear();
        (self.batching, self.culling, self.clip) = (options.batching, options.culling, None);
    }

    /// Clips the quads that are queued from now on to a rectangle of the overlay. A pixel is inside
    /// if its centre is. `None` turns clipping off.
    pub(crate) fn clip_to(&mut self, corners: Option<[DVec2; 2]>) {
        let viewport = self.list.viewport;
        let pixel = |point: DVec2| {
            Lens::overlay(viewport)
                .to_screen(point.extend(0.0), viewport)
                .round()
                .max(DVec2::ZERO)
                .min(viewport.size())
        };
        self.clip = corners.map(|[low, high]| {
            let [first, last] = [pixel(low), pixel(high)];
            ([low, high], [first.x, last.y, last.x, first.y].map(|edge| edge as u16))
        });
    }

    #[inline]
    fn is_clipped_away(&self, centre: DVec3, half_size: DVec3) -> bool {
        self.clip.is_some_and(|([low, high], _)| {
            let (centre, reach) =
                (centre.truncate(), half_size.truncate() + 2.0 / self.list.viewport.size().y);
            self.culling && ((centre + reach).cmplt(low) | (centre - reach).cmpgt(high)).any()
        })
    }

    /// Returns the id of a finish in this frame, adding the finish if it is new. The current clip
    /// is applied to it, and so is the scene's lighting switch.
    #[inline]
    pub(crate) fn finish(&mut self, mut finish: Finish) -> FinishId {
        finish.lit &= self.is_lit;
        finish.clip = self.clip.map(|(_, pixels)| pixels);
        finish.normal_map = finish.normal_map.filter(|_| finish.lit);
        if finish != self.last_finish.0 {
            self.last_finish =
                (finish, FinishId(position_in(&mut self.list.finishes, &finish, Finish::eq)));
        }
        self.last_finish.1
    }

    /// Keeps every finish so far for later frames.
    pub(crate) fn keep_finishes(&mut self) {
        self.kept_finishes = self.list.finishes.len() - 1;
    }

    /// Drops the kept quads, with their finishes.
    pub(crate) fn forget_kept(&mut self) {
        self.list.kept.clear();
        self.list.finishes.truncate(1);
        (self.kept_finishes, self.last_finish) = Default::default();
    }

    pub(crate) fn begin_sprites(&mut self) {
        self.before_sprites = self.list.quads.len() as u32;
    }

    pub(crate) fn shader(&mut self, shader: &Arc<Shader>) -> u32 {
        position_in(&mut self.list.shaders, shader, Arc::ptr_eq)
    }

    #[inline(always)]
    pub(crate) fn quad(
        &mut self,
        entity: EntityId,
        view: &View,
        order: Order,
        quad: Quad,
    ) -> Result<(), DrawError> {
        let (centre, half_size) = (quad.centre(), quad.half_size());
        if !has_finite_colours(&quad) || !centre.element_sum().is_finite() {
            return Err(DrawError::NotFinite(entity));
        }
        if view.culls(centre, half_size) || self.is_clipped_away(centre, half_size) {
            self.list.culled += 1;
            return Ok(());
        }
        self.sorter.push(order);
        self.kinds.push(batch_key(&quad));
        self.list.quads.push(quad);
        Ok(())
    }

    pub(crate) fn batcher(&mut self, stage: Stage) -> Batcher<'_> {
        Batcher { list: &mut self.list, stage, shares: self.batching }
    }

    /// Sorts the quads that were queued since the last stage ended, puts among them whatever is
    /// `waiting`, and batches them all.
    pub(crate) fn end_stage(&mut self, stage: Stage, mut waiting: Option<Waiting<'_>>) {
        let first = (self.list.quads.len() - self.kinds.len()) as u32;
        let batcher = &mut Batcher { list: &mut self.list, stage, shares: self.batching };
        for (position, key) in self.sorter.drain() {
            if let Some(waiting) = &mut waiting {
                let loses_ties = position >= self.before_sprites;
                waiting.add_while(batcher, |own| own < key || loses_ties && own == key);
            }
            batcher.quad(first + position, self.kinds[position as usize]);
        }
        if let Some(waiting) = &mut waiting {
            waiting.add_while(batcher, |_| true);
        }
        self.kinds.clear();
        std::mem::swap(&mut self.sorter, &mut self.resting);
    }
}

/// Returns the index of an item in a list, after adding the item if it is not there yet.
fn position_in<T: Clone>(list: &mut Vec<T>, item: &T, is_same: fn(&T, &T) -> bool) -> u32 {
    let position = list.iter().position(|known| is_same(known, item)).unwrap_or(list.len());
    if position == list.len() {
        list.push(item.clone());
    }
    position as u32
}
