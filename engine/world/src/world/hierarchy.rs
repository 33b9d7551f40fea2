//! Parents, and the two things that flow down from them: transforms and being active.

use glam::{Vec2, Vec3};

use super::{World, WorldError};
use crate::document::MAX_DEPTH;
use crate::{EntityId, Transform};

impl World {
    /// The entity's parent.
    #[inline]
    pub fn parent(&self, entity: EntityId) -> Option<EntityId> {
        self.slot(entity)?.parent
    }

    /// The entity's children, in the order they were attached.
    pub fn children(&self, entity: EntityId) -> &[EntityId] {
        self.slot(entity).map_or(&[], |_| &self.children[entity.index()])
    }

    /// Attaches an entity to a parent, or detaches it. Its local transform is kept.
    pub fn set_parent(
        &mut self,
        entity: EntityId,
        parent: Option<EntityId>,
    ) -> Result<(), WorldError> {
        let old = self.slot(entity).ok_or(WorldError::Stale)?.parent;
        if let Some(parent) = parent {
            self.slot(parent).ok_or(WorldError::Stale)?;
            if self.with_ancestors(parent).any(|above| above == entity) {
                return Err(WorldError::Cycle);
            }
            if self.with_ancestors(parent).count() + self.levels_below(entity) > MAX_DEPTH {
                return Err(WorldError::TooDeep);
            }
        }
        if let Some(old) = old {
            let siblings = &mut self.children[old.index()];
            if let Some(at) = siblings.iter().rposition(|&child| child == entity) {
                _ = siblings.remove(at);
            }
        }
        if let Some(parent) = parent {
            self.children[parent.index()].push(entity);
        }
        self.slots[entity.index()].parent = parent;
        self.styling.note(super::TreeChange::Moved(entity, old));
        self.forget_space(entity);
        self.refresh_active(entity);
        Ok(())
    }

    /// Whether neither the entity, an ancestor nor its scene is switched off. False once it is gone.
    #[inline]
    pub fn is_active(&self, entity: EntityId) -> bool {
        self.slot(entity).is_some_and(|slot| slot.active)
    }

    /// Whether the entity itself is switched off.
    pub fn is_disabled(&self, entity: EntityId) -> bool {
        self.slot(entity).is_some_and(|slot| slot.disabled)
    }

    /// Switches an entity off or on, and with it everything under it.
    pub fn set_disabled(&mut self, entity: EntityId, disabled: bool) -> Result<(), WorldError> {
        self.slot(entity).ok_or(WorldError::Stale)?;
        self.slots[entity.index()].disabled = disabled;
        self.refresh_active(entity);
        Ok(())
    }

    /// The entity's own transform, relative to its parent.
    #[inline]
    pub fn transform(&self, entity: EntityId) -> Option<&Transform> {
        self.slot(entity)?.transform.as_ref()
    }

    /// Replaces or removes a transform. The Z lock always holds.
    #[inline]
    pub fn set_transform(
        &mut self,
        entity: EntityId,
        transform: Option<Transform>,
    ) -> Result<(), WorldError> {
        let old = &self.slot(entity).ok_or(WorldError::Stale)?.transform;
        if transform.is_some_and(|transform| !transform.is_finite()) {
            return Err(WorldError::NotFinite);
        }
        // An entity with no transform is at zero, so removing one can be a move too.
        let wanted = transform.map_or(0.0, |transform| transform.position.z);
        if let Some(old) = old.as_ref().filter(|old| old.z_locked && old.position.z != wanted) {
            return Err(WorldError::ZLocked { locked: old.position.z, wanted });
        }
        self.slots[entity.index()].transform = transform;
        self.forget_space(entity);
        Ok(())
    }

    /// Replaces just the position, by the same rules. An entity with no transform gains one.
    #[inline(always)]
    pub fn set_position(&mut self, entity: EntityId, position: Vec3) -> Result<(), WorldError> {
        self.slot(entity).ok_or(WorldError::Stale)?;
        match &mut self.slots[entity.index()].transform {
            Some(own) if !own.z_locked && position.is_finite() => {
                own.position = position;
                self.forget_space(entity);
            }
            &mut own => {
                self.set_transform(entity, Some(Transform { position, ..own.unwrap_or_default() }))?
            }
        }
        Ok(())
    }

    /// Where the entity is once its ancestors are applied, if it has a transform of its own.
    #[inline]
    pub fn world_transform(&self, entity: EntityId) -> Option<Transform> {
        let slot = self.slot(entity)?;
        let own = slot.transform.as_ref()?;
        Some(
            slot.parent
                .and_then(|parent| self.space_of(parent))
                .map_or(*own, |above| above.apply_to(own)),
        )
    }

    /// An entity whose place in the world is not finite. Its own transform always is, but those of
    /// its ancestors multiply.
    pub fn first_non_finite(&self) -> Option<EntityId> {
        self.entities().find(|&entity| {
            self.world_transform(entity).is_some_and(|transform| !transform.is_finite())
        })
    }

    /// The entity's transform in the world. With no transform of its own, it has its parent's.
    #[inline]
    pub fn pose(&self, entity: EntityId) -> Transform {
        self.world_transform(entity).or_else(|| self.parent_space(entity)).unwrap_or_default()
    }

    /// The entity's X and Y in the world. With no transform of its own, it is where its parent is.
    pub fn position_in_plane(&self, entity: EntityId) -> Vec2 {
        self.pose(entity).position_2d()
    }

    /// What an entity's own transform is relative to, if any ancestor has one.
    pub fn parent_space(&self, entity: EntityId) -> Option<Transform> {
        self.space_of(self.parent(entity)?)
    }

    /// The local position that puts an entity at a point in the world.
    pub fn local_position(&self, entity: EntityId, point: Vec3) -> Vec3 {
        self.parent_space(entity).map_or(point, |above| above.to_local(point))
    }

    /// The point in the world that a local position would put an entity at.
    pub fn world_position(&self, entity: EntityId, position: Vec3) -> Vec3 {
        self.parent_space(entity).map_or(position, |above| {
            above.apply_to(&Transform { position, ..Transform::IDENTITY }).position
        })
    }

    /// The entity itself, and then each of its ancestors up to the root.
    pub fn with_ancestors(&self, entity: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(entity), |&above| self.parent(above))
    }

    pub(super) fn levels_below(&self, entity: EntityId) -> usize {
        self.children(entity).iter().map(|&child| 1 + self.levels_below(child)).max().unwrap_or(0)
    }

    pub(crate) fn refresh_active(&mut self, entity: EntityId) {
        let above =
            self.parent(entity).map_or(self.is_in_scene(entity), |parent| self.is_active(parent));
        let slot = &mut self.slots[entity.index()];
        let active = above && !slot.disabled;
        if std::mem::replace(&mut slot.active, active) != active {
            for position in 0..self.children[entity.index()].len() {
                self.refresh_active(self.children[entity.index()][position]);
            }
        }
    }
}
