//! From a world back to a document, and to the values that can be observed in it.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::World;
use crate::components::{Appearance, ComponentType, MapPlacement, Placement, Walker};
use crate::prefab::{Flat, collapse};
use crate::{EntityId, SceneDocument, Transform};

impl World {
    /// The scene being played, as it is now. Whatever has not changed since loading is exactly as it was read,
    /// and what a grid or a stylesheet derives is left for it to derive again.
    pub fn to_document(&self) -> SceneDocument {
        if self.is_styled() {
            let mut plain = self.clone();
            plain.remove_styles();
            return plain.to_document();
        }
        let entities: Vec<_> = self.in_scene().map(|entity| self.current(entity)).collect();
        SceneDocument { entities: collapse(&entities), header: self.scene().header.clone() }
    }

    /// The fields of each of an entity's typed components that differ from their defaults.
    pub fn non_default_fields(
        &self,
        entity: EntityId,
    ) -> impl Iterator<Item = (&str, Map<String, Value>)> {
        self.component_keys(entity).filter_map(move |key| {
            let (kind, part) = ComponentType::of(key)?;
            Some((key, (kind.non_default)(&self.components, entity, part)?))
        })
    }

    /// The ways in which an entity's components can show in a frame. One may come more than once.
    pub fn appearances(&self, entity: EntityId) -> impl Iterator<Item = Appearance> {
        let types = self.component_keys(entity).filter_map(ComponentType::of);
        types.flat_map(|(ty, _)| ty.shows).copied()
    }

    /// The key of each of an entity's components, known or not.
    pub fn component_keys(&self, entity: EntityId) -> impl Iterator<Item = &str> {
        let altered = self.altered.get(entity);
        let written = self
            .document(entity)
            .into_iter()
            .flat_map(|document| document.components.keys())
            .map(String::as_str);
        let added =
            altered.into_iter().flatten().filter(|(_, is_added)| **is_added).map(|(key, _)| *key);
        written
            .filter(move |key| altered.is_none_or(|altered| !altered.contains_key(key)))
            .chain(added)
    }

    /// Every field of a typed component, defaults included.
    pub(crate) fn all_fields(&self, entity: EntityId, key: &str) -> Option<Value> {
        let (kind, part) = ComponentType::of(key)?;
        (kind.all_fields)(&self.components, entity, part)
    }

    /// An entity as it would be saved if it were in no prefab.
    pub(crate) fn current(&self, entity: EntityId) -> Flat {
        let mut flat = self.flat(entity).cloned().unwrap_or_default();
        flat.member.take_if(|_| self.scene_id(entity).is_none());
        let document = Arc::make_mut(&mut flat.document);
        document.id = self.saved_id(entity);
        let parent = self
            .parent(entity)
            .filter(|&parent| self.is_in_scene(parent))
            .map(|parent| self.saved_id(parent));
        if std::mem::replace(&mut document.parent, parent) != document.parent {
            flat.parent_alias = None;
        }
        document.transform = self.underived_transform(entity, document.transform);
        document.disabled = self.is_disabled(entity);
        let components = Arc::make_mut(&mut document.components);
        for (&key, &is_added) in self.altered.get(entity).into_iter().flatten() {
            components.remove(key);
            if is_added {
                components.insert(key.to_owned(), Map::new().into());
            }
        }
        for (key, payload) in components {
            if let Some((kind, part)) = ComponentType::of(key)
                && let Some(current) = (kind.save)(&self.components, entity, part, payload)
            {
                *payload = current;
            }
        }
        flat
    }

    /// Whether a grid gives the entity its X and Y.
    pub fn is_placed_by_cell(&self, entity: EntityId) -> bool {
        self.get::<Walker>(entity).is_some()
            || self.get::<MapPlacement>(entity).is_some_and(|placement| placement.cell.is_some())
            || self.get::<Placement>(entity).is_some_and(|placement| placement.cell.is_some())
    }

    fn underived_transform(
        &self,
        entity: EntityId,
        authored: Option<Transform>,
    ) -> Option<Transform> {
        let mut transform = *self.transform(entity)?;
        let position = authored.unwrap_or_default().position;
        match self.get::<Placement>(entity) {
            _ if self.is_placed_by_cell(entity) => transform.set_position_2d(position.truncate()),
            Some(_) => {}
            None if self.get::<MapPlacement>(entity).is_some() => {}
            None => return Some(transform),
        }
        if !transform.z_locked {
            transform.position.z = position.z;
        }
        Some(transform).filter(|transform| authored.is_some() || *transform != Transform::IDENTITY)
    }

    /// Its scene id or, for an entity spawned since, an id that no other has.
    pub(crate) fn saved_id(&self, entity: EntityId) -> String {
        self.scene_id(entity).map(str::to_owned).unwrap_or_else(|| {
            let mut id = format!("spawned-{}", entity.slot);
            while self.by_scene_id(&id).is_some() {
                id.push('_');
            }
            id
        })
    }
}
