use std::collections::BTreeSet;
use std::sync::Arc;

use crate::document::Header;
use crate::lookup::Lookup;
use crate::prefab::Flat;
use crate::{EntityId, SceneDocument};

/// What the scenes said about each entity. No step reads it, and checkpoints share it.
#[derive(Clone, Debug, Default)]
pub(super) struct Authored {
    entities: Vec<Option<Arc<Flat>>>,
    /// In the order they were first entered.
    pub(super) scenes: Vec<Scene>,
}

#[derive(Clone, Debug)]
pub(super) struct Scene {
    /// As it was read, to restart from.
    pub(super) original: Arc<SceneDocument>,
    /// The header of the text that its entities were last loaded from.
    pub(super) header: Arc<Header>,
    pub(super) by_id: Lookup<String, EntityId>,
    /// The ids of the entities that have been despawned. Reloading the scene does not bring them
    /// back.
    pub(super) gone: BTreeSet<String>,
}

impl Authored {
    pub(super) fn get(&self, entity: EntityId) -> Option<&Arc<Flat>> {
        self.entities.get(entity.index())?.as_ref()
    }

    pub(super) fn remember(&mut self, entity: EntityId, scene: usize, flat: Flat) {
        self.forget(entity, scene);
        self.scenes[scene].gone.remove(&flat.document.id);
        self.scenes[scene].by_id.insert(flat.document.id.clone(), entity);
        if self.entities.len() <= entity.index() {
            self.entities.resize(entity.index() + 1, None);
        }
        self.entities[entity.index()] = Some(Arc::new(flat));
    }

    pub(super) fn forget(&mut self, entity: EntityId, scene: usize) {
        if let Some(flat) = self.entities.get_mut(entity.index()).and_then(Option::take) {
            self.scenes[scene].by_id.swap_remove(&flat.document.id);
            self.scenes[scene].gone.insert(flat.document.id.clone());
        }
    }
}
