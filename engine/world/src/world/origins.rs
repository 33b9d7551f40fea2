//! Which files an entity was written in.

use super::World;
use super::spawning::Spawned;
use crate::{EntityId, SourceFile};

impl World {
    /// Each file that an entity comes from, with the id that it has there. The first is its scene, or
    /// the prefab that it was spawned from. The rest are the prefabs that it is an instance of.
    pub fn origins(&self, entity: EntityId) -> Vec<(&SourceFile, &str)> {
        if let Some(Spawned { family, original }) = self.spawned.get(entity) {
            return family.prefab.origins(*original);
        }
        let file = &self.scene_of(entity).header.origin.file;
        self.flat(entity).map_or_else(Vec::new, |flat| flat.origins(file))
    }

    /// The file of the scene being played.
    pub fn scene_file(&self) -> &SourceFile {
        self.scene().original.file()
    }

    /// The ids of the entities that the scene being played had, and that have been despawned.
    pub fn despawned_ids(&self) -> impl Iterator<Item = &str> {
        self.scene().gone.iter().map(String::as_str)
    }
}
