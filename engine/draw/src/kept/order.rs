//! The order of the kept quads, and which of them the camera can see.

use glam::{DVec2, DVec3};
use gullin_frame::{Geometry, Lens, Quad};

use super::put;
use crate::order::{Key, Order, RadixSort};
use crate::queue::{BatchKey, batch_key};
use crate::view::View;

/// When more than one quad in this many has left its place in the order, all are looked at again.
const FEW_IN: usize = 16;

/// What sorting, culling and batching need to know of each kept quad. Each list but `sorted` and
/// `visible` is indexed as the quads are, so that a pass over one reads nothing else.
#[derive(Debug, Default)]
pub(crate) struct KeptOrder {
    shift: DVec3,
    /// The centre and the half size of the box around each quad.
    boxes: Vec<[DVec3; 2]>,
    keys: Vec<Key>,
    kinds: Vec<BatchKey>,
    /// False for a gap.
    is_present: Vec<bool>,
    present: usize,
    /// The kind of the first quad that was placed, and whether any since has had another.
    first_kind: Option<BatchKey>,
    is_mixed: bool,
    /// Every quad and gap in draw order, apart from those that are `displaced`.
    sorted: Vec<u32>,
    /// The quads whose key has changed since the last sort.
    displaced: Vec<u32>,
    visible: Vec<u32>,
    /// What `visible` was found for. It is `None` once a quad or the shift has changed.
    seen_through: Option<(Lens, DVec2, bool)>,
    radix: RadixSort,
    flags: Vec<bool>,
}

impl KeptOrder {
    pub(super) fn clear(&mut self) {
        self.boxes.clear();
        self.keys.clear();
        self.kinds.clear();
        self.is_present.clear();
        self.sorted.clear();
        self.displaced.clear();
        (self.present, self.first_kind, self.is_mixed, self.seen_through) = (0, None, false, None);
    }

    /// Takes what puts the quads in view space. Only a move along the camera's axis can reorder them.
    pub(super) fn set_shift(&mut self, shift: DVec3) {
        let old = std::mem::replace(&mut self.shift, shift);
        if old != shift {
            self.seen_through = None;
        }
        if old.z != shift.z {
            for index in 0..self.keys.len() as u32 {
                self.update_distance(index);
            }
        }
    }

    /// Adds a quad in a gap or at the end. It must then be [placed](Self::place).
    #[inline]
    pub(super) fn insert(&mut self, index: u32, layer: i32, arrival: u32) {
        let old = self.keys.get(index as usize).copied();
        let key = Order::new(layer, 0.0, arrival).key();
        // A sprite that is made again usually gets its own gap, and need not leave its place.
        if old.map(|old| old.with_distance(0.0)) != Some(key) {
            put(&mut self.keys, index, key);
            self.displaced.push(index);
        }
        put(&mut self.boxes, index, [DVec3::ZERO; 2]);
        put(&mut self.kinds, index, (Geometry::FlatQuads, Default::default(), Default::default()));
        put(&mut self.is_present, index, true);
        self.present += 1;
    }

    pub(super) fn remove(&mut self, index: u32) {
        self.is_present[index as usize] = false;
        self.present -= 1;
        self.seen_through = None;
    }

    #[inline(always)]
    pub(super) fn place(&mut self, index: u32, quad: &Quad) {
        let kind = batch_key(quad);
        self.is_mixed |= *self.first_kind.get_or_insert(kind) != kind;
        self.kinds[index as usize] = kind;
        self.boxes[index as usize] = [quad.centre(), quad.half_size()];
        self.seen_through = None;
        self.update_distance(index);
    }

    #[inline(always)]
    fn update_distance(&mut self, index: u32) {
        let key = &mut self.keys[index as usize];
        let new = key.with_distance(-(self.boxes[index as usize][0].z + self.shift.z));
        if std::mem::replace(key, new) != new {
            self.displaced.push(index);
        }
    }

    #[inline]
    pub(super) fn arrival(&self, index: u32) -> u32 {
        self.keys[index as usize].index()
    }

    /// Finds the visible quads and their order, and returns how many are out of sight.
    pub(super) fn find_visible(&mut self, view: &View) -> usize {
        let (lens, half_frame, culls) = view.culling();
        if self.seen_through.replace(view.culling()) != Some(view.culling()) {
            self.sort();
            self.flags.clone_from(&self.is_present);
            if culls {
                for (is_visible, [centre, half_size]) in self.flags.iter_mut().zip(&self.boxes) {
                    *is_visible &= !lens.misses(half_frame, *centre + self.shift, *half_size);
                }
            }
            // Each index is written, and is then kept or written over. A branch would be mispredicted.
            self.visible.resize(self.sorted.len(), 0);
            let (visible, mut count) = (&mut self.visible[..], 0);
            for &index in &self.sorted {
                visible[count] = index;
                count += usize::from(self.flags[index as usize]);
            }
            self.visible.truncate(count);
        }
        self.present - self.visible.len()
    }

    fn sort(&mut self) {
        let Self { keys, sorted, displaced, flags, visible: others, .. } = self;
        if displaced.len() * FEW_IN > keys.len() {
            if sorted.len() < keys.len() || !mend_order(sorted, keys) {
                sorted.clear();
                sorted.extend(self.radix.sort(keys));
            }
        } else if !displaced.is_empty() {
            flags.clear();
            flags.resize(keys.len(), false);
            displaced.retain(|&index| !std::mem::replace(&mut flags[index as usize], true));
            displaced.sort_unstable_by_key(|&index| keys[index as usize]);
            others.clear();
            others.extend(sorted.drain(..).filter(|&index| !flags[index as usize]));
            let mut rest = &others[..];
            for &index in displaced.iter() {
                let key = keys[index as usize];
                let earlier = rest.partition_point(|&other| keys[other as usize] < key);
                sorted.extend_from_slice(&rest[..earlier]);
                sorted.push(index);
                rest = &rest[earlier..];
            }
            sorted.extend_from_slice(rest);
        }
        displaced.clear();
    }

    /// The quads that the camera can see, in draw order.
    pub(crate) fn visible(&self) -> &[u32] {
        &self.visible
    }

    #[inline]
    pub(crate) fn key(&self, index: u32) -> Key {
        self.keys[index as usize]
    }

    #[inline]
    pub(crate) fn kind(&self, index: u32) -> BatchKey {
        self.kinds[index as usize]
    }

    /// The kind of every quad, if it is known that they all have the same.
    pub(crate) fn only_kind(&self) -> Option<BatchKey> {
        self.first_kind.filter(|_| !self.is_mixed)
    }
}

/// Sorts an order that is nearly right, as it is when things move together. It gives up, and returns
/// false, once it has made as many moves as there are items.
fn mend_order(order: &mut [u32], keys: &[Key]) -> bool {
    let mut moves_left = order.len();
    for end in 1..order.len() {
        let (index, mut place) = (order[end], end);
        while place > 0 && keys[order[place - 1] as usize] > keys[index as usize] {
            order[place] = order[place - 1];
            place -= 1;
        }
        order[place] = index;
        let Some(left) = moves_left.checked_sub(end - place) else { return false };
        moves_left = left;
    }
    true
}
