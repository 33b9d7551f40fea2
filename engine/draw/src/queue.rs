//! Culling, sorting and batching: what happens to every item, whatever drew it.

use std::sync::Arc;

use glam::Vec4;
use gullin_frame::{Batch, DrawList, Geometry, Quad, Stage, Texture, TextureId, Triangle};
use gullin_world::EntityId;

use crate::order::{Order, Sorter};
use crate::view::View;
use crate::{DrawError, DrawOptions};

/// A draw list under construction.
#[derive(Debug, Default)]
pub(crate) struct Queue {
    pub(crate) list: DrawList,
    /// The quads of the stage in progress.
    sorter: Sorter,
    /// What decides each quad's batch, kept apart so that batching never touches the quads.
    kinds: Vec<(Geometry, TextureId)>,
    batching: bool,
}

impl Queue {
    pub(crate) fn begin(&mut self, options: DrawOptions, textures: &[Arc<Texture>]) {
        let list = &mut self.list;
        list.viewport = options.viewport;
        list.textures.clear();
        list.textures.extend_from_slice(textures);
        list.triangles.clear();
        list.quads.clear();
        list.order.clear();
        list.batches.clear();
        list.culled = 0;
        self.sorter.clear();
        self.kinds.clear();
        self.batching = options.batching;
    }

    #[inline]
    pub(crate) fn quad(
        &mut self,
        entity: EntityId,
        view: &View,
        order: Order,
        quad: Quad,
    ) -> Result<(), DrawError> {
        let (centre, half_size) = (quad.centre(), (quad.across.abs() + quad.down.abs()) * 0.5);
        let colour = Vec4::from(quad.multiply) * 0.25 + Vec4::from(quad.offset) * 0.25;
        if !(centre.element_sum() + f64::from(colour.element_sum())).is_finite() {
            return Err(DrawError::NotFinite(entity));
        }
        if view.culls(centre, half_size) {
            self.list.culled += 1;
            return Ok(());
        }
        let geometry =
            if quad.faces_camera() { Geometry::FlatQuads } else { Geometry::TiltedQuads };
        self.sorter.push(order, self.list.quads.len() as u32);
        self.kinds.push((geometry, quad.texture));
        self.list.quads.push(quad);
        Ok(())
    }

    /// Triangles are drawn in the order they are queued.
    pub(crate) fn triangle(&mut self, view: &View, triangle: Triangle) {
        let [a, b, c] = triangle.corners;
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        if view.culls((low + high) * 0.5, (high - low) * 0.5) {
            self.list.culled += 1;
            return;
        }
        self.batch(
            Stage::Opaque,
            (Geometry::Triangles, triangle.texture),
            self.list.triangles.len(),
        );
        self.list.triangles.push(triangle);
    }

    /// Sorts the quads queued since the last stage, and only then batches them.
    pub(crate) fn end_stage(&mut self, stage: Stage) {
        let mut sorter = std::mem::take(&mut self.sorter);
        for position in sorter.drain() {
            self.batch(stage, self.kinds[position as usize], self.list.order.len());
            self.list.order.push(position);
        }
        self.sorter = sorter;
    }

    #[inline]
    fn batch(&mut self, stage: Stage, (geometry, texture): (Geometry, TextureId), item: usize) {
        match self.list.batches.last_mut() {
            Some(last)
                if self.batching
                    && (last.stage, last.geometry, last.texture) == (stage, geometry, texture) =>
            {
                last.items.end += 1;
            }
            _ => self.list.batches.push(Batch { stage, geometry, texture, items: item..item + 1 }),
        }
    }
}
