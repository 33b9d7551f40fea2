//! Merging a stage's sorted items into one draw order, and grouping neighbours into draw calls.

use std::ops::Range;

use gullin_frame::{Batch, DrawList, Geometry, KeptQuads, Stage};

use crate::kept::KeptOrder;
use crate::order::Key;
use crate::queue::BatchKey;

/// Appends the items of one stage to a draw list.
pub(crate) struct Batcher<'a> {
    pub(crate) list: &'a mut DrawList,
    pub(crate) stage: Stage,
    /// Whether neighbours may share a draw call.
    pub(crate) shares: bool,
}

/// The kept quads and the blended meshes that have yet to be put among a stage's other quads.
pub(crate) struct Waiting<'a> {
    kept: &'a KeptOrder,
    quads: &'a [u32],
    /// Each mesh's key and its index, in draw order.
    meshes: &'a [(Key, u32)],
}

impl Batcher<'_> {
    #[inline]
    pub(crate) fn quad(&mut self, entry: u32, kind: BatchKey) {
        let position = self.list.order.len();
        self.list.order.push(entry);
        self.add(kind, position..position + 1, self.shares);
    }

    /// Adds a mesh. It shares a draw call with the one before if it follows that one in the list of
    /// instances, and differs from it only in its place and its factors.
    pub(crate) fn mesh(&mut self, index: u32, geometry: Geometry) {
        let meshes = &mut self.list.meshes;
        let shares = self.shares
            && meshes.order.last().is_some_and(|&last| {
                let [last_mesh, mesh] = [last, index].map(|at| &meshes.instances[at as usize]);
                last + 1 == index && last_mesh.can_share_a_call_with(mesh)
            });
        let position = meshes.order.len();
        meshes.order.push(index);
        self.add(
            (geometry, Default::default(), Default::default()),
            position..position + 1,
            shares,
        );
    }

    fn kept(&mut self, kept: &KeptOrder, indices: &[u32]) {
        match kept.only_kind() {
            Some(kind) if self.shares && !indices.is_empty() => {
                let first = self.list.order.len();
                self.list.order.extend(indices.iter().map(|index| index | KeptQuads::FLAG));
                self.add(kind, first..self.list.order.len(), true);
            }
            _ => {
                for &index in indices {
                    self.quad(index | KeptQuads::FLAG, kept.kind(index));
                }
            }
        }
    }

    #[inline]
    fn add(&mut self, (geometry, texture, finish): BatchKey, items: Range<usize>, shares: bool) {
        let stage = self.stage;
        match self.list.batches.last_mut() {
            Some(last)
                if shares
                    && (last.stage, last.geometry, last.texture, last.finish)
                        == (stage, geometry, texture, finish) =>
            {
                last.items.end = items.end;
            }
            _ => self.list.batches.push(Batch { stage, geometry, texture, finish, items }),
        }
    }
}

impl<'a> Waiting<'a> {
    pub(crate) fn new(kept: &'a KeptOrder, meshes: &'a [(Key, u32)]) -> Self {
        Self { kept, quads: kept.visible(), meshes }
    }

    /// Adds all that is waiting whose key passes a test. Those that pass must come first in the order.
    #[inline]
    pub(crate) fn add_while(&mut self, batcher: &mut Batcher<'_>, is_due: impl Fn(Key) -> bool) {
        while let [(key, index), rest @ ..] = self.meshes
            && is_due(*key)
        {
            self.add_quads_while(batcher, |own| own < *key);
            batcher.mesh(*index, Geometry::Meshes);
            self.meshes = rest;
        }
        self.add_quads_while(batcher, is_due);
    }

    #[inline]
    fn add_quads_while(&mut self, batcher: &mut Batcher<'_>, is_due: impl Fn(Key) -> bool) {
        let is_due = |index: &u32| is_due(self.kept.key(*index));
        if self.quads.first().is_some_and(is_due) {
            let (due, rest) = self.quads.split_at(self.quads.partition_point(is_due));
            batcher.kept(self.kept, due);
            self.quads = rest;
        }
    }
}
