//! Which entities and components have been written to, for readers that keep work between frames.

use std::ops::{Deref, Index, IndexMut};

use serde::Serialize;

use super::{Slot, World};
use crate::EntityId;
use crate::components::Component;
use crate::revision::{Revision, WriteLog};

/// A world's slots. The only ways to change one go through its log.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub(super) struct Slots {
    all: Vec<Slot>,
    #[serde(skip)]
    log: WriteLog,
}

impl Slots {
    pub(super) fn push(&mut self, slot: Slot) {
        self.log.note(self.all.len(), self.all.len());
        self.all.push(slot);
    }
}

impl Deref for Slots {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        &self.all
    }
}

impl Index<usize> for Slots {
    type Output = Slot;

    #[inline]
    fn index(&self, slot: usize) -> &Slot {
        &self.all[slot]
    }
}

impl IndexMut<usize> for Slots {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Slot {
        self.log.note(slot, self.all.len());
        &mut self.all[slot]
    }
}

impl World {
    /// The [slots](EntityId::slot) whose entity may have been spawned, despawned, moved, switched,
    /// reordered or given another parent since `revision`, which is then brought up to date.
    ///
    /// It is `None` if they are not known: on a first look, after many writes, or in another world.
    pub fn entities_written(&self, revision: &mut Revision) -> Option<&[u32]> {
        self.slots.log.since(revision)
    }

    /// Like [`entities_written`](Self::entities_written), for the slots whose unnamed component of
    /// this type may have been added, changed or removed.
    pub fn components_written<T: Component>(&self, revision: &mut Revision) -> Option<&[u32]> {
        T::store(&self.components).written(revision)
    }

    /// How many slots there are, counting those that are free.
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// The entity that is in a slot now.
    #[inline]
    pub fn entity_in(&self, slot: u32) -> Option<EntityId> {
        let found = self.slots.get(slot as usize).filter(|found| found.alive)?;
        Some(EntityId { slot, generation: found.generation })
    }
}
