//! Settings of voxel worlds, scatters and walls that are allowed, but can do nothing.

use super::World;
use crate::components::{Declared, MapWalls, Scatter, VoxelView, VoxelWorld};
use crate::{EntityId, Problem};

impl World {
    /// A warning for each setting of a voxel world, a scatter or map walls that can do nothing in
    /// the scene being played.
    pub(super) fn land_mistakes(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (land, voxels) in self.all::<VoxelWorld>().filter(|(land, _)| self.is_in_scene(*land)) {
            let mut warn = |key: &str, field: &str, problem| {
                let path: Vec<_> =
                    ["components", key].into_iter().chain(field.split('.')).collect();
                problems.push(self.blame(land, &path, problem));
            };
            if let Some((field, problem)) = voxels.idle_generator_field() {
                warn(VoxelWorld::KEY, &format!("generator.{field}"), problem);
            }
            for (key, around) in self.followers(land) {
                if voxels.view() != VoxelView::Map {
                    let message =
                        format!("`{key}` is laid out for a map, but this is drawn as blocks");
                    let help = "set the voxel world's `view` to `map`";
                    warn(VoxelWorld::KEY, "view", Problem::warning(message).help(help));
                }
                if let Some(problem) = self.unknown_around(key, around) {
                    warn(key, "around", problem);
                }
            }
            for (field, problem) in
                self.get::<Scatter>(land).map_or(Vec::new(), |own| own.idle_rules(voxels))
            {
                warn(Scatter::KEY, &field, problem);
            }
        }
        problems
    }

    /// The key and the `around` of each of a land's components that follow play.
    fn followers(&self, land: EntityId) -> impl Iterator<Item = (&'static str, &str)> {
        let scatter = self.get::<Scatter>(land).map(|own| (Scatter::KEY, own.around.trim()));
        scatter
            .into_iter()
            .chain(self.get::<MapWalls>(land).map(|own| (MapWalls::KEY, own.around.trim())))
    }

    fn unknown_around(&self, key: &str, id: &str) -> Option<Problem> {
        // A prefab is meant to name things that only a scene has.
        if id.is_empty() || self.by_scene_id(id).is_some() || self.scene().header.is_prefab {
            return None;
        }
        let help =
            self.similar_id(id).unwrap_or_else(|| "leave it empty to follow the camera".to_owned());
        Some(
            Problem::warning(format!("`{key}` does nothing, as no entity has the id `{id}`"))
                .help(help),
        )
    }
}
