//! Adding and removing components in play. Scripts can do that to joints, to a camera's orbit and to a
//! model's animation.

use super::World;
use crate::EntityId;
use crate::components::{CameraOrbit, Component, Model, ModelAnimation};

/// The keys of the components that have been added to an entity (true) or removed from it (false) in play.
pub(super) type Altered = std::collections::BTreeMap<&'static str, bool>;

impl World {
    /// Gives a camera an orbit, in place of any that it has.
    pub fn set_orbit(&mut self, camera: EntityId, orbit: CameraOrbit) {
        match self.get_mut(camera) {
            Some(existing) => *existing = orbit,
            None => self.add_component(camera, orbit),
        }
    }

    /// Takes a camera's orbit away, if it has one.
    pub fn remove_orbit(&mut self, camera: EntityId) {
        self.remove_component::<CameraOrbit>(camera);
    }

    /// Gives an entity's model an animation with no clip playing, unless it has one.
    pub fn add_model_animation(&mut self, entity: EntityId) {
        if let (Some(model), None) = (self.get::<Model>(entity), self.get::<ModelAnimation>(entity))
        {
            self.add_component(entity, ModelAnimation::of(model));
        }
    }

    pub(super) fn add_component<T: Component>(&mut self, entity: EntityId, component: T) {
        if self.exists(entity) {
            T::store_mut(&mut self.components).insert(entity, component);
            self.altered.get_or_default(entity).insert(T::KEY, true);
        }
    }

    pub(super) fn remove_component<T: Component>(&mut self, entity: EntityId) {
        if T::store_mut(&mut self.components).remove(entity).is_some() {
            self.altered.get_or_default(entity).insert(T::KEY, false);
        }
    }
}
