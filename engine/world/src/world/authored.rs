use std::collections::BTreeMap;
use std::sync::Arc;

use crate::EntityId;
use crate::prefab::Flat;

/// What the scene said about each entity. No step reads it, and checkpoints share it.
#[derive(Clone, Debug, Default)]
pub(super) struct Authored {
    entities: Vec<Option<Arc<Flat>>>,
    pub(super) by_id: BTreeMap<String, EntityId>,
    /// Each in list order.
    pub(super) by_name: BTreeMap<String, Vec<EntityId>>,
}

impl Authored {
    pub(super) fn get(&self, entity: EntityId) -> Option<&Arc<Flat>> {
        self.entities.get(entity.index())?.as_ref()
    }

    /// It goes after any others of the same name.
    pub(super) fn remember(&mut self, entity: EntityId, flat: Flat) {
        self.forget(entity);
        self.by_id.insert(flat.document.id.clone(), entity);
        if let Some(name) = &flat.document.name {
            self.by_name.entry(name.clone()).or_default().push(entity);
        }
        if self.entities.len() <= entity.index() {
            self.entities.resize(entity.index() + 1, None);
        }
        self.entities[entity.index()] = Some(Arc::new(flat));
    }

    pub(super) fn forget(&mut self, entity: EntityId) {
        let Some(flat) = self.entities.get_mut(entity.index()).and_then(Option::take) else {
            return;
        };
        self.by_id.remove(&flat.document.id);
        if let Some(named) = flat.document.name.as_ref().and_then(|name| self.by_name.get_mut(name))
        {
            named.retain(|&other| other != entity);
        }
    }
}
