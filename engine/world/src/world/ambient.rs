//! Ambient light and 3D shadows, which Gullin does not apply. They would show only on meshes.

use super::World;
use crate::Problem;
use crate::components::{Environment, Mesh, unsupported_field};

impl World {
    /// Whether there is a mesh in it, or in a prefab that it could spawn.
    pub(super) fn has_meshes(&self) -> bool {
        self.all::<Mesh>().next().is_some()
            || self.prefabs.values().any(|prefab| prefab.has_meshes())
    }

    /// A problem for each ambient setting of this world that would change the meshes of `lit`.
    pub(super) fn unapplied_ambient(&self, lit: &Self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (entity, environment) in self.all::<Environment>() {
            let fields = environment.mesh_lighting();
            if fields.is_empty() || !lit.has_meshes() {
                continue;
            }
            for (field, feature) in fields {
                let key = "sindri.environment";
                let problem = unsupported_field(key, field, feature);
                problems.push(self.blame(entity, &["components", key, field], problem));
            }
        }
        problems
    }
}
