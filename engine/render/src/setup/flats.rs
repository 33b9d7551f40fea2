//! Setting up all of a frame's flat quads, and keeping those that are as they were in the last frame.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use glam::DVec3;
use gullin_frame::{DrawList, KeptQuads, KeptRevision, Lens, Quad, Stage, Viewport};

use super::FlatInstance;

/// Quads lie all over memory. Fetching this many before working on any lets the waits overlap.
const RUN: usize = 32;

/// Changes are uploaded in blocks of this many instances.
const BLOCK: usize = 64;

/// If more than one quad in this many has changed, it is quicker to set them all up again.
const FEW_IN: usize = 8;

/// An instance for each position in a list's draw order. One that covers no pixel is blank.
#[derive(Clone, Default)]
pub(crate) struct Flats {
    pub(crate) all: Vec<FlatInstance>,
    /// How many pixels they cover, counting each as often as it is drawn over.
    pub(crate) pixels: f64,
    /// Stands for exactly these instances, so that a device can tell whether it holds them.
    pub(crate) version: Arc<()>,
    /// The version before, if these differ from it only in the blocks that `is_changed` marks.
    pub(crate) changed_from: Option<Arc<()>>,
    is_changed: Vec<bool>,
    /// What the last frame was seen through, and the moment of its kept quads.
    last: Option<(Camera, KeptRevision)>,
    /// The last frame's draw order, up to its overlay.
    last_order: Vec<u32>,
    stale: Vec<usize>,
}

/// All that decides where a kept quad lands in the frame.
type Camera = (DVec3, Lens, Viewport);

impl Flats {
    pub(super) fn set_up(&mut self, list: &DrawList) {
        let overlay = list.batches.iter().find(|batch| batch.stage == Stage::Overlay);
        let overlay = overlay.map_or(list.order.len(), |batch| batch.items.start);
        let lenses = [Stage::Transparent, Stage::Overlay].map(|stage| list.lens_of(stage));
        let make = |position: usize, quad: &Quad| {
            let lens = &lenses[usize::from(position >= overlay)];
            FlatInstance::new(quad, lens, list.viewport).unwrap_or_else(FlatInstance::zeroed)
        };
        let keeps_most = self.find_stale(list, overlay);
        self.changed_from = Some(std::mem::take(&mut self.version)).filter(|_| keeps_most);
        self.is_changed.clear();
        self.is_changed.resize(list.order.len().div_ceil(BLOCK), false);
        if keeps_most {
            self.pixels -= self.all.iter().skip(list.order.len()).map(pixels).sum::<f64>();
            self.all.resize(list.order.len(), FlatInstance::zeroed());
            for &position in &self.stale {
                let flat = make(position, &list.quad(list.order[position]));
                self.pixels += pixels(&flat) - pixels(&self.all[position]);
                self.all[position] = flat;
                self.is_changed[position / BLOCK] = true;
            }
        } else {
            self.make_all(list, make);
        }
        self.last = Some((camera(list), list.kept.revision().clone()));
        list.order[..overlay].clone_into(&mut self.last_order);
    }

    pub(super) fn set_record(&mut self, position: usize, record: u32) {
        let old = std::mem::replace(&mut self.all[position].record, record);
        self.is_changed[position / BLOCK] |= old != record;
    }

    /// The ranges of bytes that differ from the version that these were `changed_from`.
    pub(crate) fn changed_bytes(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.is_changed.chunk_by(|a, b| a == b).filter_map(move |run| {
            let start = end;
            end = self.all.len().min(start + run.len() * BLOCK);
            run[0].then_some(start * size_of::<FlatInstance>()..end * size_of::<FlatInstance>())
        })
    }

    /// Lists the positions whose instance may have changed, and says whether those are few.
    fn find_stale(&mut self, list: &DrawList, overlay: usize) -> bool {
        self.stale.clear();
        let Some((_, then)) = self.last.take().filter(|(seen, _)| *seen == camera(list)) else {
            return false;
        };
        for (position, &entry) in list.order.iter().enumerate() {
            let is_current = position < overlay
                && self.last_order.get(position) == Some(&entry)
                && entry & KeptQuads::FLAG != 0
                && list.kept.is_unchanged_since(entry ^ KeptQuads::FLAG, &then);
            if !is_current {
                self.stale.push(position);
                if self.stale.len() * FEW_IN > list.order.len() {
                    return false;
                }
            }
        }
        true
    }

    fn make_all(&mut self, list: &DrawList, make: impl Fn(usize, &Quad) -> FlatInstance + Sync) {
        self.all.resize(list.order.len(), FlatInstance::zeroed());
        let fill = |first: usize, share: &mut [FlatInstance]| {
            let mut covered = 0.0;
            for (start, run) in (first..).step_by(RUN).zip(share.chunks_mut(RUN)) {
                let mut quads = [list.quad(list.order[0]); RUN];
                for (copy, quad) in quads.iter_mut().zip(list.quads_at(start..start + run.len())) {
                    *copy = quad;
                }
                for ((position, flat), quad) in (start..).zip(run).zip(&quads) {
                    *flat = make(position, quad);
                    covered += pixels(flat);
                }
            }
            covered
        };
        #[cfg(target_family = "wasm")]
        let covered = fill(0, &mut self.all);
        #[cfg(not(target_family = "wasm"))]
        let covered = super::threads::fill_in_parallel(&mut self.all, fill);
        self.pixels = covered;
    }
}

fn camera(list: &DrawList) -> Camera {
    (list.kept.shift, list.lens, list.viewport)
}

fn pixels(flat: &FlatInstance) -> f64 {
    flat.pixels_covered().into()
}
