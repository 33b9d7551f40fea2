use serde::Serialize;

use crate::EntityId;
use crate::revision::{Revision, WriteLog};

const VACANT: u32 = u32::MAX;

/// At most one value for each entity, packed together, and found in constant time.
#[derive(Clone, Debug, Serialize)]
pub struct Store<T> {
    /// For each slot, the position of its value in `items`, or `VACANT`.
    positions: Vec<u32>,
    items: Vec<(EntityId, T)>,
    #[serde(skip)]
    log: WriteLog,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { positions: Vec::new(), items: Vec::new(), log: WriteLog::default() }
    }
}

impl<T> Store<T> {
    /// The entity's value.
    #[inline]
    pub fn get(&self, entity: EntityId) -> Option<&T> {
        let (owner, item) = self.items.get(*self.positions.get(entity.index())? as usize)?;
        (*owner == entity).then_some(item)
    }

    /// The entity's value, to change.
    #[inline]
    pub fn get_mut(&mut self, entity: EntityId) -> Option<&mut T> {
        let (owner, item) = self.items.get_mut(*self.positions.get(entity.index())? as usize)?;
        self.log.note(entity.index(), self.positions.len());
        (*owner == entity).then_some(item)
    }

    /// Sets the entity's value, replacing any that it or its slot's last owner had.
    pub fn insert(&mut self, entity: EntityId, item: T) {
        if self.positions.len() <= entity.index() {
            self.positions.resize(entity.index() + 1, VACANT);
        }
        self.log.note(entity.index(), self.positions.len());
        let position = &mut self.positions[entity.index()];
        if let Some(existing) = self.items.get_mut(*position as usize) {
            *existing = (entity, item);
        } else {
            *position = self.items.len() as u32;
            self.items.push((entity, item));
        }
    }

    /// The entity's value, which is first made if it has none.
    pub fn get_or_default(&mut self, entity: EntityId) -> &mut T
    where
        T: Default,
    {
        if self.get(entity).is_none() {
            self.insert(entity, T::default());
        }
        self.log.note(entity.index(), self.positions.len());
        &mut self.items[self.positions[entity.index()] as usize].1
    }

    #[inline]
    pub(crate) fn duplicate(&mut self, entity: EntityId, original: EntityId)
    where
        T: Clone,
    {
        if let Some(item) = self.get(original) {
            self.insert(entity, item.clone());
        }
    }

    /// Takes the entity's value out.
    pub fn remove(&mut self, entity: EntityId) -> Option<T> {
        self.get(entity)?;
        self.log.note(entity.index(), self.positions.len());
        let position = std::mem::replace(&mut self.positions[entity.index()], VACANT);
        let (_, item) = self.items.swap_remove(position as usize);
        if let Some((moved, _)) = self.items.get(position as usize) {
            self.positions[moved.index()] = position;
        }
        Some(item)
    }

    /// Takes every value out, and keeps the memory.
    pub fn clear(&mut self) {
        self.log.note_all();
        for (entity, _) in self.items.drain(..) {
            self.positions[entity.index()] = VACANT;
        }
    }

    /// The entities that have a value, in no particular order.
    pub fn owners(&self) -> impl Iterator<Item = EntityId> {
        self.items.iter().map(|(entity, _)| *entity)
    }

    /// Each value, to change, in no particular order.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (EntityId, &mut T)> {
        self.log.note_all();
        self.items.iter_mut().map(|(entity, item)| (*entity, item))
    }

    /// The slots whose value may have changed since `revision`, if those are known.
    pub(crate) fn written(&self, revision: &mut Revision) -> Option<&[u32]> {
        self.log.since(revision)
    }

    /// Whether a walk can go straight through `items`, because they are few and already in list
    /// order. Finding the one camera should not take a walk past every sprite.
    #[inline]
    pub(crate) fn is_direct(&self, slots: &[u32], rank: impl Fn(EntityId) -> u32) -> bool {
        self.items.len() < slots.len() / 8
            && self.items.is_sorted_by_key(|(entity, _)| rank(*entity))
    }

    /// The item at one step of a walk in list order. `slot` is the slot at that step, which is used
    /// unless the walk `is_direct`.
    #[inline]
    pub(crate) fn item_at(&self, is_direct: bool, at: usize, slot: u32) -> Option<&(EntityId, T)> {
        self.items.get(if is_direct { at } else { *self.positions.get(slot as usize)? as usize })
    }

    /// Its values in list order. `slots` is every slot in that order, and `rank` gives an entity's
    /// position among them.
    #[inline]
    pub(crate) fn in_order<'a>(
        &'a self,
        slots: &'a [u32],
        rank: impl Fn(EntityId) -> u32,
    ) -> impl Iterator<Item = (EntityId, &'a T)> {
        let is_direct = self.is_direct(slots, rank);
        let item = move |(at, &slot): (usize, &u32)| self.item_at(is_direct, at, slot);
        let items = slots.iter().enumerate().filter_map(item);
        items.take(self.items.len()).map(|(entity, item)| (*entity, item))
    }
}
