//! The four changes that every edit is made of. Making one yields the change that takes it back.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_grid::{Block, Content};
use serde_json::Value;

use crate::components::{Declared, TileVolume, VoxelWorld};
use crate::json::{Object, Path};
use crate::prefab::Flat;
use crate::world::Finding;
use crate::{EntityId, Problem, ProblemKind, World};

/// One undoable change. It refers to entities and tiles by name, because undoing a removal gives an
/// entity a new handle.
#[derive(Clone, Debug)]
pub(super) enum Change {
    Blocks {
        grid: String,
        blocks: Vec<(Block, Option<NamedContent>)>,
        /// The grid's components as they were written. Their list of blocks has an order and unknown
        /// fields, which the grid forgets for a removed block if it is loaded again.
        written: Option<Arc<Object>>,
    },
    Field {
        entity: String,
        path: Path,
        value: Option<Value>,
    },
    /// Inserts entities. They are in list order, each with the id of the entity that it goes
    /// before.
    Insert(Vec<(Flat, Option<String>)>),
    Remove(String),
}

/// The name of a block's tile, and of its pinned look.
pub(super) type NamedContent = (Box<str>, Option<Arc<str>>);

/// A copy of a world to which some edits are being applied. If one is refused, the copy is dropped.
pub(super) struct Transaction {
    pub(super) world: World,
    /// The inverse of each change so far, in the order that the changes were made.
    pub(super) inverse: Vec<Change>,
    pub(super) notes: Vec<Problem>,
    /// Whether this puts back what was there, as an undo does, which neither a Z lock nor an earlier mistake may stop.
    pub(super) is_restoring: bool,
    pub(super) allows_warnings: bool,
}

impl Change {
    pub(super) fn is_of_same_field(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Field { entity, path, .. },
                Self::Field { entity: other, path: other_path, .. },
            ) => entity == other && path == other_path,
            _ => false,
        }
    }

    pub(super) fn entities(&self) -> Vec<String> {
        match self {
            Self::Blocks { grid: id, .. } | Self::Field { entity: id, .. } | Self::Remove(id) => {
                vec![id.clone()]
            }
            Self::Insert(flats) => flats.iter().map(|(flat, _)| flat.document.id.clone()).collect(),
        }
    }
}

impl Transaction {
    pub(super) fn new(world: World) -> Self {
        Self {
            world,
            inverse: Vec::new(),
            notes: Vec::new(),
            is_restoring: false,
            allows_warnings: false,
        }
    }

    pub(super) fn restore(&mut self, changes: &[Change]) -> Result<(), Problem> {
        self.is_restoring = true;
        changes.iter().try_for_each(|change| self.change(change))
    }

    pub(super) fn change(&mut self, change: &Change) -> Result<(), Problem> {
        match change {
            Change::Blocks { grid, blocks, written } => {
                let entity = self.entity(grid)?;
                self.set_named_blocks(entity, blocks)?;
                if let Some(written) = written {
                    self.restore_block_list(entity, written);
                }
                Ok(())
            }
            Change::Field { entity, path, value } => self.set_field(entity, path, value.clone()),
            Change::Insert(entities) => self.insert(entities),
            Change::Remove(id) => self.remove(id),
        }
    }

    fn set_named_blocks(
        &mut self,
        entity: EntityId,
        blocks: &[(Block, Option<NamedContent>)],
    ) -> Result<(), Problem> {
        if let Some(voxels) = self.voxels(entity) {
            let voxel = |(block, wanted): &(Block, Option<NamedContent>)| {
                Ok((*block, voxels.voxel(wanted.as_ref().map_or("", |(name, _)| name))?))
            };
            let plan = blocks.iter().map(voxel).collect::<Result<Vec<_>, Problem>>()?;
            return self.set_voxels(entity, plan.into_iter());
        }
        let volume = self.volume(entity)?;
        let content = |(tile, look): &NamedContent| {
            Ok(Content { tile: volume.tile(tile)?, look: look.clone() })
        };
        let plan = blocks
            .iter()
            .map(|(block, wanted)| Ok((*block, wanted.as_ref().map(content).transpose()?)));
        let plan = plan.collect::<Result<_, Problem>>()?;
        self.set_blocks(entity, plan)
    }

    /// Makes saving go by an earlier list of a grid's blocks. It changes no block.
    fn restore_block_list(&mut self, entity: EntityId, written: &Arc<Object>) {
        let is_other = |flat: &&Flat| !Arc::ptr_eq(&flat.document.components, written);
        let Some(mut flat) = self.world.flat(entity).filter(is_other).cloned() else { return };
        let components = Arc::make_mut(&mut Arc::make_mut(&mut flat.document).components);
        for (key, field) in [(TileVolume::KEY, "cells"), (VoxelWorld::KEY, "edits")] {
            let Some(Value::Object(payload)) = components.get_mut(key) else { continue };
            match written.get(key).and_then(|earlier| earlier.get(field)) {
                Some(list) => payload.insert(field.to_owned(), list.clone()),
                None => payload.remove(field),
            };
        }
        self.world.adopt_changes(entity, flat);
    }

    /// Notes what some blocks held before they were set, in the order that they were set.
    pub(super) fn note_blocks(
        &mut self,
        entity: EntityId,
        mut blocks: Vec<(Block, Option<NamedContent>)>,
    ) {
        if blocks.is_empty() {
            return;
        }
        blocks.reverse();
        let flat = self.world.scene_id(entity).and(self.world.flat(entity));
        let written = flat.map(|flat| flat.document.components.clone());
        self.inverse.push(Change::Blocks { grid: self.world.saved_id(entity), blocks, written });
    }

    pub(super) fn entity(&self, id: &str) -> Result<EntityId, Problem> {
        self.world.by_id_or_alias(id).ok_or_else(|| {
            Problem::invalid(format!("the scene has no entity `{id}`"))
                .maybe_help(self.world.similar_id(id))
        })
    }

    pub(super) fn volume(&self, entity: EntityId) -> Result<&TileVolume, Problem> {
        self.world.get(entity).ok_or_else(|| {
            self.about(entity, Problem::invalid("it has no working `sindri.tile_volume`"))
        })
    }

    pub(super) fn about(&self, entity: EntityId, problem: Problem) -> Problem {
        problem.about(format!("entity `{}`", self.world.label(entity)))
    }

    pub(super) fn set_blocks(
        &mut self,
        entity: EntityId,
        plan: Vec<(Block, Option<Content>)>,
    ) -> Result<(), Problem> {
        let Some(volume) = self.world.get_mut::<TileVolume>(entity) else { return Ok(()) };
        let mut blocks = Vec::new();
        for (block, content) in plan {
            if volume.volume().get(block) != content.as_ref() {
                let before = volume.set(block, content)?;
                blocks.push((
                    block,
                    before.map(|content| {
                        (volume.volume().palette().name(content.tile).into(), content.look)
                    }),
                ));
            }
        }
        self.note_blocks(entity, blocks);
        Ok(())
    }

    /// Loads an entity's components, and refuses if that finds a mistake which it did not have before.
    pub(super) fn load_components(
        &mut self,
        entity: EntityId,
        before: &[Finding],
    ) -> Result<(), Problem> {
        let known: BTreeSet<_> = before.iter().map(|finding| finding.problem.message()).collect();
        for Finding { problem, .. } in self.world.load_components(entity) {
            match problem.kind() {
                _ if self.is_restoring || known.contains(problem.message()) => {}
                ProblemKind::Unsupported(_) => self.notes.push(self.about(entity, problem)),
                ProblemKind::Warning if problem.place().is_some() => self.notes.push(problem),
                ProblemKind::Warning if self.allows_warnings => {
                    self.notes.push(self.about(entity, problem))
                }
                _ => return Err(self.about(entity, problem.into_error())),
            }
        }
        Ok(())
    }

    fn insert(&mut self, flats: &[(Flat, Option<String>)]) -> Result<(), Problem> {
        let mut order: Vec<_> = self.world.entities().collect();
        let mut entities = Vec::new();
        for (flat, _) in flats {
            let id = &flat.document.id;
            if self.world.by_scene_id(id).is_some() {
                return Err(Problem::invalid(format!("the scene already has an entity `{id}`"))
                    .help("give each entity its own id"));
            }
            let entity = *entities.push_mut(self.world.spawn());
            self.world.adopt(entity, flat.clone());
        }
        for (&entity, (flat, before)) in entities.iter().zip(flats) {
            let next = before.as_ref().and_then(|id| self.world.by_scene_id(id));
            order.insert(
                order.iter().position(|&entity| Some(entity) == next).unwrap_or(order.len()),
                entity,
            );
            self.attach(entity, flat.document.parent.as_deref())?;
            self.load_components(entity, &[])?;
        }
        self.world.set_order(&order);
        for &entity in &entities {
            let parent = self.world.parent(entity);
            if let Some(parent) = parent {
                self.world.sort_children(parent);
            }
            if parent.is_none_or(|parent| !entities.contains(&parent)) {
                self.inverse.push(Change::Remove(self.world.saved_id(entity)));
            }
        }
        Ok(())
    }

    pub(super) fn attach(&mut self, entity: EntityId, parent: Option<&str>) -> Result<(), Problem> {
        let parent = parent.map(|id| self.entity(id)).transpose()?;
        let attached = self.world.set_parent(entity, parent);
        attached.map_err(|error| self.about(entity, Problem::invalid(error.to_string())))
    }

    /// An entity and everything under it, in list order. Each comes with the id of the next entity
    /// that is not among them.
    pub(super) fn with_descendants(&self, root: EntityId) -> Vec<(Flat, Option<String>)> {
        let world = &self.world;
        let (mut flats, mut next) = (Vec::new(), None);
        for entity in world.entities().collect::<Vec<_>>().into_iter().rev() {
            if world.with_ancestors(entity).any(|above| above == root) {
                flats.push((world.current(entity), next.map(str::to_owned)));
            } else {
                next = world.scene_id(entity).filter(|_| world.is_in_scene(entity)).or(next);
            }
        }
        flats.reverse();
        flats
    }

    fn remove(&mut self, id: &str) -> Result<(), Problem> {
        let root = self.entity(id)?;
        self.inverse.push(Change::Insert(self.with_descendants(root)));
        self.world.despawn(root).map_err(|error| Problem::invalid(error.to_string()))?;
        self.world.set_order(&self.world.entities().collect::<Vec<_>>());
        Ok(())
    }
}
