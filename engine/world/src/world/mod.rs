//! The entities of a running scene.

mod altering;
mod authored;
mod blocks;
mod hierarchy;
mod hooks;
mod index;
mod inspecting;
mod joints;
mod land_mistakes;
mod likely_mistakes;
mod link;
mod load;
mod map_walls;
mod numbers;
mod order;
mod origins;
mod properties;
mod rearranging;
mod refresh;
mod revisions;
mod save;
mod scenes;
mod shifting;
mod spaces;
mod spawning;
mod styling;

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::Serialize;

use crate::components::{Component, Components};
use crate::document::MAX_DEPTH;
use crate::limits::MOST_ENTITIES;
use crate::prefab::Flat;
use crate::{Assets, EntityDocument, EntityId, Place, Problem, Store, Transform};
use authored::Authored;
pub use hooks::LoadHook;
use index::Index;
pub use inspecting::PrefabPart;
pub(crate) use load::Finding;
pub use numbers::NumberPath;
use revisions::Slots;
use spaces::Spaces;
use spawning::{Prefabs, Spawned};
use styling::Styling;
pub use styling::{RemovedStyles, Setting, StyleLayer, StyleWrite, StyledField, TreeChange};

/// Entities, their hierarchy and their components. A clone is a complete, independent copy.
///
/// Serialising one covers everything that can change after loading, and is meant for hashing.
#[derive(Clone, Debug, Serialize)]
pub struct World {
    slots: Slots,
    /// Every slot, in the order of the entity list.
    order: Vec<u32>,
    children: Vec<Vec<EntityId>>,
    free: Vec<u32>,
    components: Components,
    /// The position of the scene being played.
    current: u32,
    spawned: Store<Spawned>,
    spawns: u64,
    /// The [arrival](Self::arrival) of the next entity.
    arrivals: u32,
    altered: Store<altering::Altered>,
    styling: Styling,
    #[serde(skip)]
    hooks: Vec<Arc<dyn LoadHook>>,
    #[serde(skip)]
    authored: Arc<Authored>,
    #[serde(skip)]
    assets: Arc<Assets>,
    #[serde(skip)]
    prefabs: Arc<Prefabs>,
    #[serde(skip)]
    index: Arc<Index>,
    #[serde(skip)]
    spaces: Spaces,
}

#[derive(Clone, Debug, Serialize)]
struct Slot {
    generation: NonZeroU32,
    /// Its position in `order`.
    rank: u32,
    /// See [`World::arrival`].
    arrival: u32,
    scene: u32,
    alive: bool,
    disabled: bool,
    /// Neither it nor any ancestor is disabled. Kept up to date, because every draw asks.
    active: bool,
    parent: Option<EntityId>,
    transform: Option<Transform>,
}

/// Why the world refused a change. A refused change leaves it as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The entity is gone.
    #[error("the entity no longer exists")]
    Stale,
    /// The write would move an entity off its locked Z.
    #[error("its Z is locked at {locked}, and this would move it to {wanted}")]
    ZLocked {
        /// Where it is.
        locked: f32,
        /// Where it would be.
        wanted: f32,
    },
    /// The transform holds an infinity or a NaN.
    #[error("a transform must hold finite numbers that fit in 32 bits")]
    NotFinite,
    /// The new parent is the entity itself, or is below it.
    #[error("an entity cannot be its own ancestor")]
    Cycle,
    /// The hierarchy would be too deep.
    #[error("an entity cannot have more than {MAX_DEPTH} ancestors")]
    TooDeep,
    /// The world would be too large.
    #[error("a world may have {MOST_ENTITIES} entities; despawn those that are done with")]
    TooMany,
}

impl World {
    /// Adds an empty, active entity with no parent.
    pub fn spawn(&mut self) -> EntityId {
        let index = self.free.pop().unwrap_or(self.slots.len() as u32);
        let reused = self.slots.get(index as usize).map(|slot| (slot.generation, slot.rank));
        let (generation, rank) = reused.unwrap_or((NonZeroU32::MIN, index));
        let slot = Slot {
            generation,
            rank,
            arrival: self.next_arrival(),
            scene: self.current,
            alive: true,
            disabled: false,
            active: true,
            parent: None,
            transform: None,
        };
        if reused.is_some() {
            self.slots[index as usize] = slot;
        } else {
            self.slots.push(slot);
            self.order.push(index);
            self.children.push(Vec::new());
            self.spaces.add_slot();
        }
        let entity = EntityId { slot: index, generation };
        self.styling.note(TreeChange::Added(entity));
        entity
    }

    /// Removes an entity and everything under it.
    pub fn despawn(&mut self, entity: EntityId) -> Result<(), WorldError> {
        self.set_parent(entity, None)?;
        let mut doomed = vec![entity];
        while let Some(entity) = doomed.pop() {
            doomed.append(&mut self.children[entity.index()]);
            self.components.remove_all(entity);
            self.spawned.remove(entity);
            self.altered.remove(entity);
            if self.authored.get(entity).is_some() {
                Arc::make_mut(&mut self.authored)
                    .forget(entity, self.slots[entity.index()].scene as usize);
            }
            self.reindex(entity);
            let slot = &mut self.slots[entity.index()];
            slot.alive = false;
            // A slot that has used every generation is retired, so no handle ever comes back.
            if let Some(next) = slot.generation.checked_add(1) {
                slot.generation = next;
                self.free.push(entity.slot);
            }
        }
        Ok(())
    }

    /// Whether the handle still names an entity.
    #[inline]
    pub fn exists(&self, entity: EntityId) -> bool {
        self.slot(entity).is_some()
    }

    /// Every entity, in list order.
    pub fn entities(&self) -> impl Iterator<Item = EntityId> {
        let slots = self.order.iter().map(|&index| (index, &self.slots[index as usize]));
        let alive = slots.filter(|(_, slot)| slot.alive);
        alive.map(|(index, slot)| EntityId { slot: index, generation: slot.generation })
    }

    /// The id that its scene gave it.
    pub fn scene_id(&self, entity: EntityId) -> Option<&str> {
        self.slot(entity).and(self.authored.get(entity)).map(|flat| flat.document.id.as_str())
    }

    /// The entity with this id in the scene being played.
    pub fn by_scene_id(&self, id: &str) -> Option<EntityId> {
        self.scene().by_id.get(id).copied()
    }

    /// The name that its scene or its prefab gave it.
    pub fn name(&self, entity: EntityId) -> Option<&str> {
        self.document(entity)?.name.as_deref()
    }

    /// What messages call an entity: its scene id, after its scene's name if that has been left.
    /// One that was spawned has its id in its prefab, and the number of that spawn: `bullet#12`.
    pub fn label(&self, entity: EntityId) -> String {
        match (self.scene_id(entity), self.spawned.get(entity)) {
            (Some(id), _) if self.is_in_scene(entity) => id.to_owned(),
            (Some(id), _) => format!("{}:{id}", self.scene_of(entity).original.name()),
            (_, Some(Spawned { family, original })) => {
                format!("{}#{}", family.prefab.label(*original), family.serial)
            }
            _ => format!("#{}", entity.slot),
        }
    }

    /// Where in its file an entity, or the value at `path` inside it, was written.
    pub fn place(&self, entity: EntityId, path: &[&str]) -> Place {
        if let Some(Spawned { family, original }) = self.spawned.get(entity) {
            return family.prefab.place(*original, path);
        }
        let header = &self.scene_of(entity).header;
        self.flat(entity)
            .map_or_else(|| header.origin.file.whole(), |flat| flat.place(header, path))
    }

    /// Names the entity in a problem and, unless it has a place already, points at `path` in it.
    pub fn blame(&self, entity: EntityId, path: &[&str], problem: Problem) -> Problem {
        match problem.place() {
            Some(_) => problem,
            None => problem
                .about(format!("entity `{}`", self.label(entity)))
                .at(self.place(entity, path)),
        }
    }

    /// The entity's component of this type.
    #[inline]
    pub fn get<T: Component>(&self, entity: EntityId) -> Option<&T> {
        T::store(&self.components).get(entity)
    }

    /// The entity's component of this type, to change.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: EntityId) -> Option<&mut T> {
        T::store_mut(&mut self.components).get_mut(entity)
    }

    /// The entity's named components of this type, such as `sindri.script#aim`, in order of name.
    pub fn parts<T: Component>(&self, entity: EntityId) -> impl Iterator<Item = (&Arc<str>, &T)> {
        T::parts(&self.components).get(entity).into_iter().flat_map(|parts| parts.iter())
    }

    /// The entity's component of this type with this name, or with none the unnamed one.
    pub fn part<T: Component>(&self, entity: EntityId, name: Option<&str>) -> Option<&T> {
        name.map_or_else(
            || self.get(entity),
            |name| T::parts(&self.components).get(entity)?.get(name),
        )
    }

    /// Like [`part`](Self::part), for changing the component.
    pub fn part_mut<T: Component>(
        &mut self,
        entity: EntityId,
        name: Option<&str>,
    ) -> Option<&mut T> {
        match name {
            None => self.get_mut(entity),
            Some(name) => T::parts_mut(&mut self.components).get_mut(entity)?.get_mut(name),
        }
    }

    /// Every component of this type on an active entity, in list order, with each one's parts after it.
    pub fn active_with_parts<T: Component>(&self) -> impl Iterator<Item = (EntityId, &T)> {
        let named =
            self.in_order(T::parts(&self.components)).filter(|(entity, _)| self.is_active(*entity));
        let (mut own, mut named) = (
            self.active::<T>().peekable(),
            named
                .flat_map(|(entity, all)| all.iter().map(move |(_, component)| (entity, component)))
                .peekable(),
        );
        std::iter::from_fn(move || {
            let limit = named.peek().map_or(u32::MAX, |(entity, _)| self.rank(*entity));
            own.next_if(|(entity, _)| self.rank(*entity) <= limit).or_else(|| named.next())
        })
    }

    /// What a store kept beside the world holds for its entities, in list order.
    #[inline]
    pub fn in_order<'a, T>(
        &'a self,
        store: &'a Store<T>,
    ) -> impl Iterator<Item = (EntityId, &'a T)> {
        store.in_order(&self.order, |entity| self.rank(entity))
    }

    /// Every component of this type, in list order.
    #[inline]
    pub fn all<T: Component>(&self) -> impl Iterator<Item = (EntityId, &T)> {
        self.in_order(T::store(&self.components))
    }

    /// Every component of this type on an active entity, in list order.
    #[inline]
    pub fn active<T: Component>(&self) -> impl Iterator<Item = (EntityId, &T)> {
        self.all().filter(|(entity, _)| self.slots[entity.index()].active)
    }

    /// Lends the world to a function for each entity with this component, in list order. That may
    /// change values, but must not add, remove or reorder entities, or components of this type.
    pub fn visit<T: Component>(&mut self, mut visit: impl FnMut(&mut Self, EntityId)) {
        let store = T::store(&self.components);
        let is_direct = store.is_direct(&self.order, |entity| self.rank(entity));
        let mut left = store.owners().count();
        for at in 0..self.order.len() {
            if left == 0 {
                return;
            }
            let found = T::store(&self.components).item_at(is_direct, at, self.order[at]);
            if let Some(&(entity, _)) = found {
                left -= 1;
                visit(self, entity);
            }
        }
    }

    /// The assets that its components refer to.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// Readies a profile for [`Assets::profile`], and returns its warnings.
    pub fn load_profile(&mut self, id: &crate::AssetId) -> Result<Vec<Problem>, Problem> {
        if self.assets.profile(id.as_str()).is_some() {
            Ok(Vec::new())
        } else {
            Arc::make_mut(&mut self.assets).load_profile(id)
        }
    }

    #[inline]
    fn slot(&self, entity: EntityId) -> Option<&Slot> {
        self.slots
            .get(entity.index())
            .filter(|slot| slot.alive && slot.generation == entity.generation)
    }

    pub(crate) fn flat(&self, entity: EntityId) -> Option<&Flat> {
        self.slot(entity)?;
        match self.spawned.get(entity) {
            Some(Spawned { family, original }) => family.prefab.flat(*original),
            None => self.authored.get(entity).map(|flat| &**flat),
        }
    }

    fn document(&self, entity: EntityId) -> Option<&EntityDocument> {
        self.flat(entity).map(|flat| &*flat.document)
    }
}
