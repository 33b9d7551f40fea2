//! What an editor shows of how an entity is written.

use serde_json::Value;

use super::World;
use crate::EntityId;

/// An entity's tie to the prefab that it came from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PrefabPart {
    /// The prefab's asset id.
    pub source: String,
    /// The entity's id inside the prefab.
    pub id: String,
    /// Whether the entity is the root of its instance.
    pub is_root: bool,
}

impl World {
    /// An entity as a scene would hold it if it were in no prefab. Fields that were never given
    /// are left out.
    pub fn written(&self, entity: EntityId) -> Value {
        self.current(entity).document.to_json()
    }

    /// The prefab that an entity of the scene is a part of, if there is one.
    pub fn prefab_part(&self, entity: EntityId) -> Option<PrefabPart> {
        let flat = self.flat(entity)?;
        let (source, original) = flat.original()?;
        let is_root = flat.instance().is_some();
        Some(PrefabPart { source: source.to_owned(), id: original.id.clone(), is_root })
    }

    /// An entity as its prefab has it, before any override, in the form of [`written`](Self::written).
    pub fn written_in_prefab(&self, entity: EntityId) -> Option<Value> {
        Some(self.flat(entity)?.original()?.1.to_json())
    }
}
