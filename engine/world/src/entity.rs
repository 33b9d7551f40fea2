use std::num::NonZeroU32;

use serde::Serialize;

/// A handle to an entity. Once the entity is gone it names nothing, even if its slot is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct EntityId {
    pub(crate) slot: u32,
    pub(crate) generation: NonZeroU32,
}

impl EntityId {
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

    /// A small number that no other living entity has. It is reused once the entity is gone.
    #[inline]
    pub fn slot(self) -> u32 {
        self.slot
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.slot as usize
    }
}
