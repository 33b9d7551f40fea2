//! The two orders of a world's entities.
//!
//! Scripts run in the order of the entity list, in which a spawned entity takes the place of one
//! that was despawned. What a player sees goes by the order of arrival, in which a spawned entity
//! always comes last. Both are kept apart from slots, so that an edit can insert an entity without
//! changing a handle.

use std::sync::Arc;

use super::World;
use crate::EntityId;
use crate::components::Component;

impl World {
    /// The entity's position in the list.
    #[inline]
    pub fn rank(&self, entity: EntityId) -> u32 {
        self.slots.get(entity.index()).map_or(u32::MAX, |slot| slot.rank)
    }

    /// A number that is greater for an entity that came later: the scene's own in list order, and
    /// then the spawned ones in the order they were spawned. It settles ties in drawing and layout.
    #[inline]
    pub fn arrival(&self, entity: EntityId) -> u32 {
        self.slots.get(entity.index()).map_or(u32::MAX, |slot| slot.arrival)
    }

    /// Every component of this type, in order of [arrival](Self::arrival).
    pub fn all_by_arrival<T: Component>(&self) -> impl Iterator<Item = (EntityId, &T)> {
        // The two orders usually agree, and then nothing needs to be allocated.
        let agree = self.all::<T>().is_sorted_by_key(|(entity, _)| self.arrival(entity));
        let mut sorted = if agree { Vec::new() } else { self.all::<T>().collect() };
        sorted.sort_unstable_by_key(|(entity, _)| self.arrival(*entity));
        agree.then(|| self.all::<T>()).into_iter().flatten().chain(sorted)
    }

    /// Every component of this type on an active entity, in order of [arrival](Self::arrival).
    pub fn active_by_arrival<T: Component>(&self) -> impl Iterator<Item = (EntityId, &T)> {
        self.all_by_arrival().filter(|(entity, _)| self.is_active(*entity))
    }

    /// Takes the arrival for a new entity.
    pub(super) fn next_arrival(&mut self) -> u32 {
        if self.arrivals == u32::MAX {
            self.number_arrivals();
        }
        self.arrivals += 1;
        self.arrivals - 1
    }

    /// Numbers the arrivals from zero, with no gaps.
    fn number_arrivals(&mut self) {
        let mut entities: Vec<_> = self.entities().collect();
        entities.sort_by_key(|&entity| self.spawned.get(entity).map(|_| self.arrival(entity)));
        for (arrival, entity) in (0..).zip(&entities) {
            self.slots[entity.index()].arrival = arrival;
        }
        self.arrivals = entities.len() as u32;
    }

    /// Reorders the current scene's entities, all of which must be listed. They go after those of
    /// any other scene.
    pub fn set_scene_order(&mut self, own: &[EntityId]) {
        let others = self.entities().filter(|&entity| !self.is_in_scene(entity));
        self.set_order(&others.chain(own.iter().copied()).collect::<Vec<_>>());
    }

    /// Reorders the entities, all of which must be listed. Free slots go last.
    pub(crate) fn set_order(&mut self, entities: &[EntityId]) {
        let free =
            (0..).zip(self.slots.iter()).filter(|(_, slot)| !slot.alive).map(|(index, _)| index);
        self.order = entities.iter().map(|entity| entity.slot).chain(free).collect();
        for (rank, &index) in (0..).zip(&self.order) {
            self.slots[index as usize].rank = rank;
        }
        self.number_arrivals();
        self.index = Arc::default();
        for &entity in entities {
            self.reindex(entity);
        }
    }

    /// Puts an entity's children in list order, as loading does.
    pub(crate) fn sort_children(&mut self, parent: EntityId) {
        self.children[parent.index()].sort_by_key(|child| self.slots[child.index()].rank);
    }
}
