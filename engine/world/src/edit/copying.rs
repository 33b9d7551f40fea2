//! Copying entities as text, and the edits that paste them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::Value;

use super::Edit;
use super::references::{renamed, visit_references};
use crate::json::{Node, Object};
use crate::prefab::collapse;
use crate::{EntityDocument, EntityId, FORMAT_VERSION, Problem, SceneDocument, SourceFile, World};

/// The edits that add copies of some entities.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Paste {
    /// One edit for each entity, with parents before their children.
    pub edits: Vec<Edit>,
    /// The new ids of those that are under no other copy.
    pub roots: Vec<String>,
}

impl World {
    /// Some entities, and everything under them, as the text of a scene.
    pub fn copied(&self, entities: &[EntityId]) -> String {
        self.text_of_family(entities, FORMAT_VERSION)
    }

    /// An entity, and everything under it, as the text of a prefab.
    pub fn as_prefab(&self, root: EntityId) -> String {
        self.text_of_family(&[root], 1)
    }

    fn text_of_family(&self, roots: &[EntityId], version: u64) -> String {
        let roots: BTreeSet<_> = roots.iter().map(|root| root.to_bits()).collect();
        let is_copied =
            |entity| self.with_ancestors(entity).any(|above| roots.contains(&above.to_bits()));
        let mut flats = Vec::new();
        for entity in self.in_scene().filter(|&entity| is_copied(entity)) {
            let flat = flats.push_mut(self.current(entity));
            if !self.parent(entity).is_some_and(is_copied) {
                (Arc::make_mut(&mut flat.document).parent, flat.parent_alias) = (None, None);
            }
        }
        let entities = collapse(&flats).iter().map(|entity| entity.to_node()).collect();
        let known = [
            ("format_version", Some(Node::from(&Value::from(version)))),
            ("metadata", Some(Node::Fields(Vec::new()))),
            ("entities", Some(Node::List(entities))),
        ];
        Node::fields(known, &Object::new()).to_text()
    }

    /// The edits that add the entities of a scene's text under a parent. One whose id is taken gets
    /// a new id, and the copies' fields that name each other follow.
    pub fn paste(&self, text: &str, parent: Option<&str>) -> Result<Paste, Problem> {
        let copied = SceneDocument::parse(SourceFile::new("the clipboard", text))?;
        let mut taken = BTreeSet::new();
        let mut new_ids = Vec::new();
        for entity in &copied.entities {
            let id = self.free_id_among(&entity.id, &taken);
            taken.insert(id.clone());
            new_ids.push((entity, id));
        }
        let new_id = |id: &str| {
            let whole = new_ids.iter().find(|(old, _)| old.id == id).map(|(_, new)| new.clone());
            let mut instances = new_ids.iter().filter(|(old, _)| old.prefab.is_some());
            whole.or_else(|| instances.find_map(|(old, new)| renamed(id, &old.id, new)))
        };
        let mut paste = Paste { edits: Vec::new(), roots: Vec::new() };
        let mut waiting = Vec::new();
        for (original, id) in &new_ids {
            let mut copy = EntityDocument { id: id.clone(), ..(***original).clone() };
            copy.parent = original.parent.as_deref().and_then(new_id);
            if copy.parent.is_none() {
                copy.parent = parent.map(str::to_owned);
                paste.roots.push(id.clone());
            }
            visit_references(Arc::make_mut(&mut copy.components), &mut |_, id| {
                *id = new_id(id).unwrap_or(id.clone());
            });
            waiting.push(copy);
        }
        while !waiting.is_empty() {
            let is_ready = |copy: &EntityDocument| {
                let is_parent = |other: &EntityDocument, parent: &str| {
                    other.id == parent
                        || other.prefab.is_some() && renamed(parent, &other.id, "").is_some()
                };
                copy.parent
                    .as_ref()
                    .is_none_or(|parent| !waiting.iter().any(|other| is_parent(other, parent)))
            };
            let next = waiting.iter().position(is_ready).unwrap_or(0);
            if let Value::Object(fields) = waiting.remove(next).to_json() {
                paste.edits.push(Edit::Create(fields));
            }
        }
        Ok(paste)
    }

    /// This id if no entity has it, and otherwise the same with the first number that is free.
    pub fn free_id(&self, wanted: &str) -> String {
        self.free_id_among(wanted, &BTreeSet::new())
    }

    fn free_id_among(&self, wanted: &str, taken: &BTreeSet<String>) -> String {
        let is_free = |id: &String| self.by_scene_id(id).is_none() && !taken.contains(id);
        let numbered = wanted.rsplit_once('-').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(wanted, |(stem, _)| stem);
        let others = (2..u32::MAX).map(|number| format!("{stem}-{number}"));
        std::iter::once(wanted.to_owned()).chain(others).find(is_free).unwrap_or_default()
    }
}
