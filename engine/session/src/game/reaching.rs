//! From what a script or a test gives, such as a handle or a name, to the thing in the game.

use std::sync::Arc;

use gullin_decay::{Fault, Handle};
use gullin_world::EntityId;
use gullin_world::components::Component;

use super::Game;
use crate::state::scripts::ScriptSlot;
use crate::state::{Lookup, NameKind};

impl Game {
    /// The entity that a handle names, which must still exist.
    #[inline]
    pub(crate) fn entity(&self, handle: Handle) -> Result<EntityId, Fault> {
        let entity =
            EntityId::from_bits(handle.0).ok_or_else(|| Fault::host("the entity is null"))?;
        let gone = || Fault::host("the entity no longer exists; `World.exists` tells");
        self.world.exists(entity).then_some(entity).ok_or_else(gone)
    }

    /// The slot of the script that is calling. It fails if the caller is not a script.
    pub(crate) fn slot(&self) -> Result<ScriptSlot, Fault> {
        self.caller.slot.ok_or_else(|| Fault::host("only a script on an entity can do this"))
    }

    /// The component of this type on the entity that a handle names. It fails if the entity is gone
    /// or has none.
    #[inline]
    pub(crate) fn component<T: Component>(&self, handle: Handle) -> Result<&T, Fault> {
        EntityId::from_bits(handle.0)
            .and_then(|entity| self.world.get(entity))
            .ok_or_else(|| self.lacks(handle, T::KEY))
    }

    #[inline]
    pub(crate) fn component_mut<T: Component>(&mut self, handle: Handle) -> Result<&mut T, Fault> {
        self.component::<T>(handle)?;
        Ok(EntityId::from_bits(handle.0)
            .and_then(|entity| self.world.get_mut(entity))
            .expect("it was just found"))
    }

    #[cold]
    pub(crate) fn lacks(&self, handle: Handle, key: &str) -> Fault {
        self.entity(handle).map_or_else(
            |fault| fault,
            |entity| Fault::host(format!("entity `{}` has no `{key}`", self.world.label(entity))),
        )
    }

    /// Records a lookup if a test is making it, and not a script of the game.
    #[inline]
    pub(crate) fn note_lookup(&self, kind: NameKind, name: &Arc<str>, was_found: bool) {
        if self.caller.slot.is_none() {
            self.caller.lookups.borrow_mut().insert(Lookup { kind, name: name.clone(), was_found });
        }
    }

    /// Records a test's lookup of a tag, as [`note_lookup`](Self::note_lookup) does for other
    /// names.
    #[inline]
    pub(crate) fn note_tag_lookup(&self, tag: &Arc<str>) {
        if self.caller.slot.is_none() {
            self.note_lookup(NameKind::Tag, tag, self.world.with_tag(tag).next().is_some());
        }
    }
}
