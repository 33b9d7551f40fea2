//! The order of the entity list, which settles ties in drawing and running.
//!
//! It is kept apart from slots, so that an edit can insert an entity without changing a handle.

use std::sync::Arc;

use super::World;
use crate::EntityId;

impl World {
    /// The entity's position in the list.
    #[inline]
    pub fn rank(&self, entity: EntityId) -> u32 {
        self.slots.get(entity.index()).map_or(u32::MAX, |slot| slot.rank)
    }

    /// Reorders the current scene's entities, all of which must be listed. They go after those of
    /// any other scene.
    pub fn set_scene_order(&mut self, own: &[EntityId]) {
        let others = self.entities().filter(|&entity| !self.is_in_scene(entity));
        self.set_order(&others.chain(own.iter().copied()).collect::<Vec<_>>());
    }

    /// Reorders the entities, all of which must be listed. Free slots go last.
    pub(crate) fn set_order(&mut self, entities: &[EntityId]) {
        let free = (0..).zip(&self.slots).filter(|(_, slot)| !slot.alive).map(|(index, _)| index);
        self.order = entities.iter().map(|entity| entity.slot).chain(free).collect();
        for (rank, &index) in (0..).zip(&self.order) {
            self.slots[index as usize].rank = rank;
        }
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
