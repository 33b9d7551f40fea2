//! What selectors ask about an entity.

use std::sync::Arc;

use serde_json::Value;

use super::TreeChange;
use crate::components::{Component, ComponentType, WeaveStyle};
use crate::{EntityId, World};

impl World {
    /// The entity's classes.
    pub fn classes(&self, entity: EntityId) -> &[Arc<str>] {
        self.get::<WeaveStyle>(entity).map_or(&[], |style| &style.classes.0)
    }

    /// Gives an entity a class, or takes one away.
    pub fn set_class(&mut self, entity: EntityId, class: &Arc<str>, is_on: bool) {
        if self.classes(entity).contains(class) == is_on {
            return;
        }
        let others = self.classes(entity).iter().filter(|own| *own != class);
        let mut style = WeaveStyle::default();
        style.classes.0 = others.chain(is_on.then_some(class)).cloned().collect();
        self.replace_component(entity, Some(style));
        self.styling.note(TreeChange::Altered(entity));
    }

    /// Whether its scene or its prefab gives it a component with this key, or with this short name,
    /// such as `button` or `sprite`.
    pub fn has_component_named(&self, entity: EntityId, name: &str) -> bool {
        let is_named =
            |key: &String| matches!(key.strip_suffix(name), Some("" | "sindri." | "sindri.ui."));
        self.document(entity).is_some_and(|document| document.components.keys().any(is_named))
    }

    /// Whether its scene or its prefab writes this field of this component, and does not leave it out.
    pub fn has_written_field<T: Component>(&self, entity: EntityId, field: &str) -> bool {
        self.document(entity).and_then(|own| own.components.get(T::KEY)?.get(field)).is_some()
    }

    /// Whether any of the game's own components on it has a field of this name that is true.
    pub fn has_own_flag(&self, entity: EntityId, field: &str) -> bool {
        let mut payloads = self.document(entity).into_iter().flat_map(|own| own.components.iter());
        payloads.any(|(key, payload)| {
            payload.get(field) == Some(&Value::Bool(true)) && ComponentType::of(key).is_none()
        })
    }

    /// The entities with no parent in an entity's scene, in no particular order.
    pub fn roots_beside(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        let scene = self.slot(entity).map(|slot| slot.scene);
        self.entities().filter(move |other| {
            let slot = &self.slots[other.index()];
            slot.parent.is_none() && Some(slot.scene) == scene
        })
    }
}
