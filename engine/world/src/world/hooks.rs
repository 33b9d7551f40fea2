//! Letting a caller change every scene and prefab that a world loads.

use std::borrow::Cow;
use std::fmt::Debug;
use std::sync::Arc;

use serde_json::Value;

use super::World;
use crate::components::ComponentType;
use crate::fields::Field;
use crate::{EntityId, Problems};

/// A change that is made to the scene being played, to every prefab, and to whatever is loaded later.
pub trait LoadHook: Debug + Send + Sync {
    /// Changes the scene being played in `world`, which may be the small world of a prefab.
    fn apply(&self, _world: &mut World) -> Result<(), Problems> {
        Ok(())
    }

    /// Whether one of a component's own fields is held at its default. No scene, edit, track or
    /// script can then change it.
    fn pins(&self, _component: &ComponentType, _field: &Field) -> bool {
        false
    }
}

impl World {
    /// Applies a hook to all that is loaded, and keeps it for all that will be.
    pub fn add_hook(&mut self, hook: Arc<dyn LoadHook>) -> Result<(), Problems> {
        let of_prefabs = self.change_prefabs(|prefab| prefab.add_hook(hook.clone()));
        of_prefabs.into_iter().collect::<Result<(), _>>()?;
        self.hooks.push(hook.clone());
        self.drop_pinned_fields();
        hook.apply(self)
    }

    /// Whether a hook holds this field of the component with this key at its default.
    #[inline]
    pub fn is_pinned(&self, key: &str, field: &str) -> bool {
        !self.hooks.is_empty()
            && self.hooks.iter().any(|hook| pinned_by(&**hook, key).any(|name| name == field))
    }

    /// Whether a hook would change anything by pinning: whether a scene or a prefab that is loaded
    /// gives one of its fields a value other than the default.
    pub fn has_values_pinned_by(&self, hook: &dyn LoadHook) -> bool {
        let is_set = |key: &str, payload: &Value| {
            pinned_by(hook, key).filter_map(|name| Some((name, payload.get(name)?))).any(
                |(name, value)| {
                    let default = ComponentType::of(key).map(|(ty, _)| ty.defaults()[name].take());
                    default.is_some_and(|default| match default.as_f64() {
                        Some(number) => value.as_f64() != Some(number),
                        None => *value != default,
                    })
                },
            )
        };
        self.entities()
            .any(|entity| self.payloads(entity).any(|(key, payload)| is_set(key, payload)))
            || self.prefabs.values().any(|prefab| prefab.has_values_pinned_by(hook))
    }

    /// Gives a scene or a prefab that has just been loaded the hooks of the world that loaded it.
    pub(super) fn inherit_hooks(&mut self, hooks: &[Arc<dyn LoadHook>]) -> Result<(), Problems> {
        if hooks.is_empty() {
            return Ok(());
        }
        self.hooks = hooks.to_vec();
        self.drop_pinned_fields();
        hooks.iter().try_for_each(|hook| hook.apply(self))
    }

    /// A component's payload with each pinned field left out, so that it loads with its default.
    pub(super) fn without_pinned_fields<'a>(
        &self,
        key: &str,
        payload: &'a Value,
    ) -> Cow<'a, Value> {
        let mut payload = Cow::Borrowed(payload);
        for name in self.hooks.iter().flat_map(|hook| pinned_by(&**hook, key)) {
            if payload.get(name).is_some()
                && let Some(fields) = payload.to_mut().as_object_mut()
            {
                fields.remove(name);
            }
        }
        payload
    }

    /// Loads again, without its pinned fields, each entity of the scene that has any.
    fn drop_pinned_fields(&mut self) {
        let has_pinned = |&entity: &EntityId| {
            let mut payloads = self.payloads(entity);
            payloads.any(|(key, payload)| {
                matches!(self.without_pinned_fields(key, payload), Cow::Owned(_))
            })
        };
        let entities: Vec<_> = self.in_scene().filter(has_pinned).collect();
        for &entity in &entities {
            let mut flat = self.current(entity);
            for (key, payload) in Arc::make_mut(&mut Arc::make_mut(&mut flat.document).components) {
                *payload = self.without_pinned_fields(key, payload).into_owned();
            }
            self.adopt(entity, flat);
            self.load_components(entity);
        }
        if !entities.is_empty() {
            self.link();
        }
    }

    fn payloads(&self, entity: EntityId) -> impl Iterator<Item = (&String, &Value)> {
        self.document(entity).into_iter().flat_map(|document| document.components.iter())
    }
}

/// The names of the fields that a hook pins in the component with this key.
fn pinned_by(hook: &dyn LoadHook, key: &str) -> impl Iterator<Item = &'static str> {
    let ty = ComponentType::of(key).map(|(ty, _)| ty);
    let fields = ty.into_iter().flat_map(|ty| ty.fields().iter().map(move |field| (ty, field)));
    fields.filter(|(ty, field)| hook.pins(ty, field)).map(|(_, field)| field.name)
}
