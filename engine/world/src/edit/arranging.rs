//! The edits that change an entity's id, or its place in the list.

use schemars::JsonSchema;
use serde::Deserialize;

use super::change::{Change, Transaction};
use super::references::{renamed, visit_references};
use crate::prefab::{Flat, collapse};
use crate::{EntityId, Problem};

/// Gives an entity another id, and changes each component's field that names it.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rename {
    /// The entity's id.
    pub entity: String,
    /// Its new id.
    pub to: String,
}

/// Moves an entity, and everything under it, in the list. The list settles ties in drawing and
/// layout, and the order that scripts run in.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Reorder {
    /// The entity's id.
    pub entity: String,
    /// The id of the entity that it goes before. Without one, it goes last.
    pub before: Option<String>,
}

impl Rename {
    /// The edit that gives this entity that id.
    pub fn new(entity: &str, to: &str) -> Self {
        Self { entity: entity.to_owned(), to: to.to_owned() }
    }
}

impl Reorder {
    /// The edit that moves this entity to just before another, or else to the end.
    pub fn new(entity: &str, before: Option<&str>) -> Self {
        Self { entity: entity.to_owned(), before: before.map(str::to_owned) }
    }
}

impl Transaction {
    pub(super) fn rename(&mut self, rename: &Rename) -> Result<(), Problem> {
        let root = self.listed_entity(&rename.entity, "id")?;
        let (old, new) = (self.world.saved_id(root), &rename.to);
        if old == *new {
            return Ok(());
        }
        let references = self.references_to(root, &old, new);
        let family = self.with_descendants(root);
        let flats: Vec<_> = family.iter().map(|(flat, _)| flat.clone()).collect();
        let has_members = flats.iter().any(|flat| flat.member.is_some() && flat.listed_id() == old);
        let new_id = |id: &str| {
            renamed(id, &old, new).filter(|_| has_members || id == old).unwrap_or(id.to_owned())
        };
        let mut inserted = Vec::new();
        for document in collapse(&flats) {
            let listed = family.iter().find(|(flat, _)| flat.document.id == document.id);
            let next = listed.and_then(|(_, next)| next.clone());
            let mut fields = document.to_json();
            fields["id"] = new_id(&document.id).into();
            if let Some(parent) = &document.parent {
                fields["parent"] = new_id(parent).into();
            }
            inserted.extend(self.expand(fields)?.into_iter().map(|flat| (flat, next.clone())));
        }
        self.change(&Change::Remove(old.clone()))?;
        // Their components are as they were, so no mistake in those is a reason to refuse.
        self.is_restoring = true;
        self.change(&Change::Insert(inserted))?;
        self.is_restoring = false;
        for (owner, path, id) in references {
            self.set_field(&new_id(&owner), &path, Some(id.into()))?;
        }
        Ok(())
    }

    /// Each field that names an entity, or a part of its instance, by its id. Each comes with its
    /// owner's id before it, and its new text after it.
    fn references_to(
        &self,
        root: EntityId,
        old: &str,
        new: &str,
    ) -> Vec<(String, Vec<String>, String)> {
        let (world, mut found) = (&self.world, Vec::new());
        let is_renamed = |target| {
            target == root || world.flat(target).is_some_and(|flat| flat.listed_id() == old)
        };
        for owner in world.in_scene() {
            let mut components = (*world.current(owner).document.components).clone();
            visit_references(&mut components, &mut |path, id| {
                if world.resolve(owner, id).is_some_and(is_renamed)
                    && let Some(id) = renamed(id, old, new)
                {
                    found.push((world.saved_id(owner), path.to_vec(), id));
                }
            });
        }
        found
    }

    pub(super) fn reorder(&mut self, reorder: &Reorder) -> Result<(), Problem> {
        let root = self.listed_entity(&reorder.entity, "place in the list")?;
        let before = reorder.before.as_deref().map(|id| self.entity(id)).transpose()?;
        let world = &self.world;
        if before.is_some_and(|before| world.with_ancestors(before).any(|above| above == root)) {
            let cause = "it cannot go before itself, or before something under it";
            return Err(self.about(root, Problem::invalid(cause)));
        }
        // An instance is one item of the saved list, so nothing can go among its parts.
        let listed = before.and_then(|before| world.flat(before)).map(Flat::listed_id);
        let flats = world.in_scene().filter_map(|entity| world.flat(entity));
        let next = flats
            .filter(|flat| Some(flat.listed_id()) == listed)
            .map(|flat| flat.document.id.clone())
            .next();
        let family = self.with_descendants(root).into_iter();
        let moved = family.map(|(flat, _)| (flat, next.clone())).collect();
        self.change(&Change::Remove(world.saved_id(root)))?;
        self.change(&Change::Insert(moved))
    }

    /// An entity that the scene's own list has, and that is not just a part of an instance.
    fn listed_entity(&self, id: &str, what: &str) -> Result<EntityId, Problem> {
        let entity = self.entity(id)?;
        match self.world.prefab_part(entity).filter(|part| !part.is_root) {
            Some(part) => Err(self
                .about(entity, Problem::invalid(format!("its {what} comes from its prefab")))
                .help(format!("change it in `{}`", part.source))),
            None => Ok(entity),
        }
    }
}
