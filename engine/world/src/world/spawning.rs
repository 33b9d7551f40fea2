//! Prefabs that a running game makes copies of. Each is loaded once, as a small world of its own.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{World, WorldError};
use crate::document::MAX_DEPTH;
use crate::limits::MOST_ENTITIES;
use crate::{AssetId, Assets, EntityId, Limits, Problem, Problems, SceneDocument};

/// Where a spawned entity came from.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Spawned {
    pub(super) family: Arc<Family>,
    /// Its counterpart in the prefab.
    pub(super) original: EntityId,
}

/// The entities of one spawn.
#[derive(Debug, Serialize)]
pub(super) struct Family {
    #[serde(skip)]
    pub(super) prefab: Arc<World>,
    /// How many spawns there have been, including this one.
    pub(super) serial: u64,
    /// The entities, indexed by the rank of their counterparts in the prefab.
    members: Vec<EntityId>,
}

pub(super) type Prefabs = BTreeMap<Arc<str>, Arc<World>>;

impl World {
    /// Readies a prefab and its assets for [`spawn_prefab`](Self::spawn_prefab), and returns what is
    /// wrong with it. One that is ready already is left as it is.
    pub fn load_prefab(&mut self, id: &AssetId) -> Result<Vec<Problem>, Problems> {
        if self.prefabs.contains_key(id.as_str()) {
            return Ok(Vec::new());
        }
        let document = SceneDocument::parse_prefab(self.assets.source().text(id)?)?;
        self.add_prefab(id.as_str(), &document)
    }

    /// Loads a prefab's document, and keeps it under this id.
    pub(super) fn add_prefab(
        &mut self,
        id: &str,
        document: &SceneDocument,
    ) -> Result<Vec<Problem>, Problems> {
        let source = self.assets.source().clone();
        // It adds to this world's assets, so that its components can be copied as they are. They
        // are lent rather than shared, because changing shared assets would copy them all.
        let mut prefab = Self::empty(document, Arc::new(Assets::new(source, Limits::default())));
        std::mem::swap(&mut prefab.assets, &mut self.assets);
        let loaded = prefab
            .populate(document, BTreeMap::new())
            .and_then(|problems| prefab.inherit_hooks(&self.hooks).map(|()| problems));
        std::mem::swap(&mut prefab.assets, &mut self.assets);
        let problems = loaded.inspect_err(|_| Arc::make_mut(&mut self.assets).forget_failures())?;
        Arc::make_mut(&mut self.prefabs).insert(id.into(), Arc::new(prefab));
        Ok(problems)
    }

    /// A prefab that has been loaded, as a world of its own.
    pub fn prefab(&self, id: &str) -> Option<&Arc<Self>> {
        self.prefabs.get(id)
    }

    /// Copies one of this world's [prefabs](Self::prefab), and returns the copies, with the root
    /// first. They have no scene ids. `problems` is told of references that lead nowhere.
    pub fn spawn_prefab(
        &mut self,
        prefab: &Arc<Self>,
        parent: Option<EntityId>,
        problems: &mut Vec<Problem>,
    ) -> Result<Vec<EntityId>, WorldError> {
        let root = prefab
            .entities()
            .find(|&entity| prefab.parent(entity).is_none())
            .ok_or(WorldError::Stale)?;
        if let Some(parent) = parent {
            self.slot(parent).ok_or(WorldError::Stale)?;
            if self.with_ancestors(parent).count() + prefab.levels_below(root) > MAX_DEPTH {
                return Err(WorldError::TooDeep);
            }
        }
        if self.slots.len() - self.free.len() + prefab.slots.len() > MOST_ENTITIES {
            return Err(WorldError::TooMany);
        }
        self.spawns += 1;
        let scene = parent.map_or(self.current, |parent| self.slots[parent.index()].scene);
        let members = prefab.entities().map(|_| self.spawn()).collect();
        let family = Arc::new(Family { prefab: prefab.clone(), serial: self.spawns, members });
        for original in prefab.entities() {
            let (entity, from) = (family.copy_of(original), &prefab.slots[original.index()]);
            let slot = &mut self.slots[entity.index()];
            (slot.transform, slot.disabled, slot.scene) = (from.transform, from.disabled, scene);
            slot.parent = from.parent.map(|parent| family.copy_of(parent)).or(parent);
            if let Some(above) = slot.parent {
                self.children[above.index()].push(entity);
            }
            self.components.copy(entity, &prefab.components, original);
            self.spawned.insert(entity, Spawned { family: family.clone(), original });
            self.reindex(entity);
        }
        for &entity in &family.members {
            self.refresh_active(entity);
        }
        problems.extend(self.link_these(&family.members));
        let mut copies = family.members.clone();
        copies[..=prefab.rank(root) as usize].rotate_right(1);
        Ok(copies)
    }

    /// Does something to each loaded prefab. What has been spawned already is not affected.
    pub(super) fn change_prefabs<R>(&mut self, mut change: impl FnMut(&mut Self) -> R) -> Vec<R> {
        let assets = &mut self.assets;
        let with_assets = |prefab: &mut Arc<Self>| {
            let prefab = Arc::make_mut(prefab);
            std::mem::swap(&mut prefab.assets, assets);
            let result = change(prefab);
            std::mem::swap(&mut prefab.assets, assets);
            result
        };
        Arc::make_mut(&mut self.prefabs).values_mut().map(with_assets).collect()
    }
}

impl Family {
    pub(super) fn copy_of(&self, original: EntityId) -> EntityId {
        self.members[self.prefab.rank(original) as usize]
    }
}
