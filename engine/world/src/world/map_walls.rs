//! The entities that `sindri.map_walls` makes.

use glam::Vec2;

use super::{World, WorldError};
use crate::components::{Collider, Layers};
use crate::{EntityId, SceneDocument, SourceFile};

const PREFAB_ID: &str = "builtin:map-wall";

const PREFAB: &str = r#"{ "format_version": 1, "entities": [
  { "id": "map-wall", "name": "Map wall", "components": {
      "sindri.physics2d.collider": { "shape": { "shape": "box" }, "friction": 0 },
      "sindri.physics2d.rigid_body": { "kind": "static" } } } ] }"#;

impl World {
    /// Spawns a static box with no friction, at the origin. It is a copy of a built-in prefab, so it
    /// is named, observed and saved as any spawned entity is.
    pub fn spawn_map_wall(
        &mut self,
        half_extents: Vec2,
        layers: Layers,
    ) -> Result<EntityId, WorldError> {
        if self.prefab(PREFAB_ID).is_none()
            && let Ok(document) = SceneDocument::parse_prefab(SourceFile::new(PREFAB_ID, PREFAB))
        {
            _ = self.add_prefab(PREFAB_ID, &document);
        }
        let prefab = self.prefab(PREFAB_ID).cloned().ok_or(WorldError::Stale)?;
        let wall = self.spawn_prefab(&prefab, None, &mut Vec::new())?[0];
        if let Some(collider) = self.get_mut::<Collider>(wall) {
            collider.become_box(half_extents, layers);
        }
        Ok(wall)
    }
}
