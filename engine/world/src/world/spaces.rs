//! The space that an entity's children are in: its own transform, with its ancestors' applied.
//!
//! Working that out from the root for each entity would make a chain of parents cost the square of
//! its length. So the spaces of deep entities are remembered until something above them changes.

use std::sync::OnceLock;

use super::World;
use crate::{EntityId, Transform};

/// With fewer ancestors than this, an entity's space is quicker to work out than to keep.
const SHALLOW: usize = 8;

/// Remembered spaces, by slot. A world with no deep hierarchy never allocates them.
///
/// No result depends on what is remembered, so a clone starts with nothing. If an entity's space is
/// remembered then so is its parent's, which lets forgetting stop at the first that is not.
#[derive(Debug, Default)]
pub(super) struct Spaces(OnceLock<Vec<OnceLock<Option<Transform>>>>);

impl Clone for Spaces {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Spaces {
    /// Makes room for a new slot at the end.
    pub(super) fn add_slot(&mut self) {
        if let Some(spaces) = self.0.get_mut() {
            spaces.push(OnceLock::new());
        }
    }
}

impl World {
    /// The space that an entity's children are in. Entities with no transform are skipped.
    pub(super) fn space_of(&self, entity: EntityId) -> Option<Transform> {
        let slot = &self.slots[entity.index()];
        if slot.parent.is_none() {
            slot.transform
        } else if self.with_ancestors(entity).nth(SHALLOW).is_none() {
            self.shallow_space_of(entity)
        } else {
            self.deep_space_of(entity)
        }
    }

    /// Must be called whenever an entity's transform or its parent changes.
    #[inline(always)]
    pub(super) fn forget_space(&mut self, entity: EntityId) {
        if self.spaces.0.get_mut().is_some() {
            self.forget_spaces_from(entity);
        }
    }

    fn forget_spaces_from(&mut self, top: EntityId) {
        let Some(spaces) = self.spaces.0.get_mut() else { return };
        let mut pending = Vec::new();
        let mut next = Some(top);
        while let Some(entity) = next {
            if spaces[entity.index()].take().is_some() {
                pending.extend(&self.children[entity.index()]);
            }
            next = pending.pop();
        }
    }

    fn shallow_space_of(&self, entity: EntityId) -> Option<Transform> {
        let slot = &self.slots[entity.index()];
        combine(slot.parent.and_then(|parent| self.shallow_space_of(parent)), slot.transform)
    }

    fn deep_space_of(&self, entity: EntityId) -> Option<Transform> {
        let spaces = self.spaces.0.get_or_init(|| vec![OnceLock::new(); self.slots.len()]);
        let (mut space, mut unknown) = (None, Vec::new());
        for link in self.with_ancestors(entity) {
            if let Some(known) = spaces[link.index()].get() {
                space = *known;
                break;
            }
            unknown.push(link.index());
        }
        for slot in unknown.into_iter().rev() {
            space = *spaces[slot].get_or_init(|| combine(space, self.slots[slot].transform));
        }
        space
    }
}

fn combine(above: Option<Transform>, own: Option<Transform>) -> Option<Transform> {
    match (above, own) {
        (Some(above), Some(own)) => Some(above.apply_to(&own)),
        _ => above.or(own),
    }
}
