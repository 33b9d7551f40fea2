//! Prefabs: expanding instances into plain entities, and folding those back up to save them.

mod collapse;
mod expand;
mod patch;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use collapse::collapse;
pub(crate) use expand::{Expander, Expansion};

use crate::document::Header;
use crate::json::Object;
use crate::{EntityDocument, Place, SourceFile};

/// One entity of a scene whose instances have been expanded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Flat {
    pub(crate) document: Arc<EntityDocument>,
    /// Its parent as the file spells it, if that is not the parent's own id.
    pub(crate) parent_alias: Option<String>,
    /// The instance that it came from, and its position in that instance's prefab.
    pub(crate) member: Option<(Arc<Instance>, usize)>,
}

/// A prefab with its own instances expanded.
#[derive(Debug)]
pub(crate) struct Prefab {
    header: Arc<Header>,
    entities: Vec<Flat>,
    root: usize,
    /// The position of the entity that each id, and each alias, names.
    positions: BTreeMap<String, usize>,
    /// How many prefabs deep it goes, counting itself.
    levels: usize,
    /// Roughly how many JSON values all its entities hold.
    weight: usize,
}

/// One use of a prefab.
#[derive(Debug)]
pub(crate) struct Instance {
    written: Arc<EntityDocument>,
    link: Link,
    prefab: Arc<Prefab>,
}

/// An entity's `prefab` field.
#[derive(Debug, serde::Deserialize, schemars::JsonSchema)]
pub(crate) struct Link {
    source: String,
    #[serde(default)]
    overrides: BTreeMap<String, Object>,
    #[serde(default)]
    removed: Vec<String>,
}

impl Flat {
    /// The instance that it is the root of.
    pub(crate) fn instance(&self) -> Option<&Arc<Instance>> {
        self.member
            .as_ref()
            .filter(|(instance, position)| *position == instance.prefab.root)
            .map(|(instance, _)| instance)
    }

    /// The asset id of the prefab that it is from, and the entity as that prefab has it.
    pub(crate) fn original(&self) -> Option<(&str, &EntityDocument)> {
        let (instance, position) = self.member.as_ref()?;
        Some((&instance.link.source, &instance.prefab.entities[*position].document))
    }

    /// The id that it is saved under: its instance's, or its own.
    pub(crate) fn listed_id(&self) -> &str {
        self.member.as_ref().map_or(&self.document.id, |(instance, _)| &instance.written.id)
    }

    /// Its own id, if it is the root of an instance at any depth.
    pub(crate) fn root_scope(&self) -> Option<&str> {
        let (instance, position) = self.member.as_ref()?;
        let is_root = *position == instance.prefab.root
            || instance.prefab.entities[*position].root_scope().is_some();
        is_root.then_some(&self.document.id)
    }

    /// `file`, which holds the entity, and then each prefab that it is from. Each comes with the id that
    /// the entity has there.
    pub(crate) fn origins<'a>(&'a self, file: &'a SourceFile) -> Vec<(&'a SourceFile, &'a str)> {
        let mut origins = vec![(file, self.document.id.as_str())];
        if let Some((instance, position)) = &self.member {
            let Prefab { header, entities, .. } = &*instance.prefab;
            origins.extend(entities[*position].origins(&header.origin.file));
        }
        origins
    }

    /// Where the value at `path` was written: in `file`, which holds the entity, or in a prefab.
    pub(crate) fn place(&self, file: &Header, path: &[&str]) -> Place {
        let Some((instance, position)) = &self.member else {
            return file.origin.in_entity(&self.document.id, path);
        };
        let inner = &instance.prefab.entities[*position];
        let change = instance.link.overrides.get(&inner.document.id);
        let overridden = change.zip(path.split_first()).and_then(|(change, (first, rest))| {
            rest.iter().take(2).try_fold(change.get(*first)?, |value, key| value.get(key))
        });
        match overridden {
            Some(_) => {
                let path = [&["prefab", "overrides", &inner.document.id], path].concat();
                file.origin.in_entity(&instance.written.id, &path)
            }
            None => inner.place(&instance.prefab.header, path),
        }
    }
}

impl Instance {
    /// The scene id of the entity that the prefab calls `inner`, which may be its own id or an
    /// alias.
    pub(crate) fn resolve(&self, inner: &str) -> Option<String> {
        self.prefab.positions.get(inner).map(|&position| self.id_of(position))
    }

    fn id_of(&self, position: usize) -> String {
        if position == self.prefab.root {
            self.written.id.clone()
        } else {
            format!("{}/{}", self.written.id, self.prefab.entities[position].document.id)
        }
    }
}

impl Prefab {
    fn parent_of(&self, position: usize) -> Option<usize> {
        self.entities[position].document.parent.as_ref().map(|id| self.positions[id])
    }

    /// An entity's position, and then those of its ancestors.
    fn with_ancestors(&self, position: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(position), |&below| self.parent_of(below))
    }

    fn position_of(&self, id: &str) -> Option<usize> {
        self.positions
            .get(id)
            .copied()
            .filter(|&position| self.entities[position].document.id == id)
    }
}
