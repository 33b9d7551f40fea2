//! Quads that outlast a frame.

use std::sync::Arc;

use glam::DVec3;

use crate::Quad;

/// Quads that need no work when the camera moves, because they are not placed relative to it. It
/// knows when each was last written to, so a renderer can keep its own work on the others.
#[derive(Debug, Default)]
pub struct KeptQuads {
    /// The quads, as a camera at the world's origin would see them. Some may not be drawn.
    quads: Vec<Quad>,
    /// Added to each corner, this puts it in view space.
    pub shift: DVec3,
    /// For each quad, how many writes there had been once it was last written to.
    written: Vec<u64>,
    now: KeptRevision,
}

/// One moment in the life of one set of [`KeptQuads`].
#[derive(Clone, Debug, Default)]
pub struct KeptRevision {
    identity: Arc<()>,
    writes: u64,
}

impl KeptQuads {
    /// An entry of [`DrawList::order`](crate::DrawList::order) with this bit set is the index of a
    /// kept quad.
    pub const FLAG: u32 = 1 << 31;

    /// Every quad, without the shift.
    #[inline]
    pub fn all(&self) -> &[Quad] {
        &self.quads
    }

    /// One quad, to change.
    #[inline]
    pub fn get_mut(&mut self, index: u32) -> &mut Quad {
        self.now.writes += 1;
        self.written[index as usize] = self.now.writes;
        &mut self.quads[index as usize]
    }

    /// Replaces a quad, or adds one if `index` is how many there are.
    #[inline]
    pub fn put(&mut self, index: u32, quad: Quad) {
        if index as usize == self.quads.len() {
            self.quads.push(quad);
            self.written.push(0);
        }
        *self.get_mut(index) = quad;
    }

    /// Removes every quad.
    pub fn clear(&mut self) {
        self.quads.clear();
        self.written.clear();
    }

    /// The present moment.
    pub fn revision(&self) -> &KeptRevision {
        &self.now
    }

    /// Whether a quad is certainly as it was at an earlier moment.
    #[inline]
    pub fn is_unchanged_since(&self, index: u32, then: &KeptRevision) -> bool {
        Arc::ptr_eq(&self.now.identity, &then.identity)
            && self.written[index as usize] <= then.writes
    }
}

/// A copy has a life of its own, so no moment of the original's is one of its own.
impl Clone for KeptQuads {
    fn clone(&self) -> Self {
        let now = KeptRevision { identity: Arc::default(), writes: self.now.writes };
        Self { quads: self.quads.clone(), shift: self.shift, written: self.written.clone(), now }
    }
}

impl PartialEq for KeptQuads {
    fn eq(&self, other: &Self) -> bool {
        self.shift == other.shift && self.quads == other.quads
    }
}
