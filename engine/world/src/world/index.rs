//! Finding entities by name and by tag without walking the world.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::World;
use crate::components::Tags;
use crate::{EntityId, Store};

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    names: Groups,
    tags: Groups,
    /// The name, tags and rank that each entity is indexed under.
    entries: Store<Entry>,
}

/// Each group is keyed by rank, and so is in list order.
type Groups = BTreeMap<Arc<str>, BTreeMap<u32, EntityId>>;

#[derive(Clone, Debug, PartialEq)]
struct Entry {
    rank: u32,
    name: Option<Arc<str>>,
    tags: Tags,
}

impl World {
    /// The first active entity with this name, or else the first inactive one. Among those, one in
    /// the scene being played comes before one in a scene that was left.
    pub fn find(&self, name: &str) -> Option<EntityId> {
        let named =
            || self.index.names.get(name).into_iter().flat_map(|ranked| ranked.values().copied());
        named()
            .find(|&entity| self.is_active(entity))
            .or_else(|| named().min_by_key(|&entity| !self.is_in_scene(entity)))
    }

    /// The active entities with this tag, in list order.
    pub fn with_tag(&self, tag: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        self.index
            .tags
            .get(tag)
            .into_iter()
            .flat_map(|ranked| ranked.values().copied())
            .filter(|&entity| self.is_active(entity))
    }

    /// Indexes an entity under the name, tags and rank that it has now, or removes it from the
    /// index if it is gone.
    pub(super) fn reindex(&mut self, entity: EntityId) {
        let is_filed = self.index.entries.get(entity).is_some();
        if !is_filed && self.name(entity).is_none() && self.get::<Tags>(entity).is_none() {
            return;
        }
        let shared = |name: &str| {
            self.index
                .names
                .get_key_value(name)
                .map_or_else(|| name.into(), |(shared, _)| shared.clone())
        };
        let entry = Entry {
            rank: self.rank(entity),
            name: self.name(entity).map(shared),
            tags: self.get(entity).cloned().unwrap_or_default(),
        };
        let entry =
            Some(entry).filter(|entry| entry.name.is_some() || !entry.tags.all().is_empty());
        if self.index.entries.get(entity) == entry.as_ref() {
            return;
        }
        let Index { names, tags, entries } = Arc::make_mut(&mut self.index);
        if let Some(old) = entries.remove(entity) {
            for (groups, keys) in [(&mut *names, old.name.as_slice()), (&mut *tags, old.tags.all())]
            {
                for key in keys {
                    _ = groups.get_mut(key).map(|group| group.remove(&old.rank));
                }
            }
        }
        if let Some(entry) = entry {
            for (groups, keys) in [(names, entry.name.as_slice()), (tags, entry.tags.all())] {
                for key in keys {
                    _ = groups.entry(key.clone()).or_default().insert(entry.rank, entity);
                }
            }
            entries.insert(entity, entry);
        }
    }
}
