//! From a world back to a document, and to the values that can be observed in it.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::World;
use crate::components::Components;
use crate::{EntityDocument, EntityId, SceneDocument};

impl World {
    /// The world as it is now. Whatever has not changed since loading is exactly as it was read.
    pub fn to_document(&self) -> SceneDocument {
        let entities = self.entities().map(|entity| self.entity_document(entity)).collect();
        SceneDocument { entities, header: self.header.clone() }
    }

    /// The fields of each of an entity's typed components that differ from their defaults.
    pub fn non_default_fields(
        &self,
        entity: EntityId,
    ) -> impl Iterator<Item = (&'static str, Map<String, Value>)> {
        let kinds = Components::KINDS.iter();
        kinds
            .filter_map(move |kind| Some((kind.key, (kind.non_default)(&self.components, entity)?)))
    }

    fn entity_document(&self, entity: EntityId) -> EntityDocument {
        let mut document = self.document(entity).cloned().unwrap_or_default();
        document.id = self.saved_id(entity);
        // A parent inside a prefab instance has no entity here, only the instance that holds it.
        let parent = self.parent(entity).map(|parent| self.saved_id(parent));
        let is_inside = |written: &String, parent: &String| {
            self.by_scene_id(written).is_none() && written.starts_with(&format!("{parent}/"))
        };
        if !document
            .parent
            .as_ref()
            .zip(parent.as_ref())
            .is_some_and(|(written, now)| is_inside(written, now))
        {
            document.parent = parent;
        }
        document.transform = self.transform(entity).copied();
        document.disabled = self.is_disabled(entity);
        let payloads = Arc::make_mut(&mut document.components);
        for kind in Components::KINDS {
            if let Some(payload) = payloads.get_mut(kind.key)
                && let Some(current) = (kind.save)(&self.components, entity, payload)
            {
                *payload = current;
            }
        }
        document
    }

    /// Its scene id or, for an entity spawned since, an id that no other has.
    fn saved_id(&self, entity: EntityId) -> String {
        self.scene_id(entity).map(str::to_owned).unwrap_or_else(|| {
            let mut id = format!("spawned-{}", entity.slot);
            while self.by_scene_id(&id).is_some() {
                id.push('_');
            }
            id
        })
    }
}
