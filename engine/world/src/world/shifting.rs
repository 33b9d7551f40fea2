//! Moving a whole scene, as a floating origin does.

use glam::Vec2;

use super::World;
use crate::EntityId;
use crate::components::{CameraBehavior, Walker};

impl World {
    /// Whether [`shift_scene`](Self::shift_scene) moves an entity, by itself or with an ancestor.
    pub fn shifts_with_scene(&self, entity: EntityId) -> bool {
        let placed = self.with_ancestors(entity).filter(|&above| self.transform(above).is_some());
        placed.last().is_some_and(|top| self.is_shifted_itself(top))
    }

    /// Moves everything in the scene being played, except its UI.
    pub fn shift_scene(&mut self, by: Vec2) {
        for entity in self.in_scene().collect::<Vec<_>>() {
            if self.is_shifted_itself(entity)
                && let Some(position) = self.transform(entity).map(|own| own.position)
                && self.set_position(entity, position + by.extend(0.0)).is_ok()
                && let Some(walker) = self.get_mut::<Walker>(entity)
            {
                // A walker takes any other change of its position as a request to walk.
                walker.shown_at = walker.shown_at.map(|shown| shown + by);
            }
            if let Some(follow) =
                self.get_mut::<CameraBehavior>(entity).and_then(|all| all.follow.as_mut())
            {
                follow.note_shift(by);
            }
        }
    }

    fn is_shifted_itself(&self, entity: EntityId) -> bool {
        self.transform(entity).is_some()
            && self.parent_space(entity).is_none()
            && !self.component_keys(entity).any(|key| key.starts_with("sindri.ui."))
    }
}
