use std::num::NonZeroU32;

use serde::Serialize;

/// A handle to an entity. Once the entity is gone it names nothing, even if its slot is reused.
///
/// Handles order by slot, which for a loaded scene is the order of its entity list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct EntityId {
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl EntityId {
    /// Its position in the world, which breaks ties in the draw order.
    #[inline]
    pub fn slot(self) -> u32 {
        self.slot
    }

    /// The handle as one number, which is never zero.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.slot)
    }

    /// The inverse of [`to_bits`](Self::to_bits).
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { slot: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.slot as usize
    }
}
