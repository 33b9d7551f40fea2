//! Running each voxel map's scatter and walls.

use gullin_sim::{Spawner, Spawning};
use gullin_world::{AssetId, EntityId, Problem, World};

use super::Game;
use super::linking::MOST_SPAWNED;

/// A scatter stops at half of the entities that a step may spawn. That leaves room for the scripts
/// of its things to spawn more as they start.
const MOST_SCATTERED: usize = MOST_SPAWNED / 2;

impl Game {
    /// Brings scattered things, and then walls, up to date with where play is.
    pub(crate) fn follow_land(&mut self) {
        if !self.sim.scattered.is_idle(&self.world) {
            self.turn_to("a scatter");
            let (mut scattered, pan) = (std::mem::take(&mut self.sim.scattered), self.sim.pan);
            scattered.update(self, pan);
            self.sim.scattered = scattered;
        }
        self.turn_to("a map's walls");
        let problems = self.sim.walls.update(&mut self.world, self.sim.pan);
        self.report_new(problems);
    }
}

impl Spawner for Game {
    fn world(&mut self) -> &mut World {
        &mut self.world
    }

    fn spawn(&mut self, land: EntityId, prefab: &str) -> Spawning {
        // Loading the scene has reported a prefab that is not there.
        let Ok(id) = AssetId::new(prefab.trim()) else { return Spawning::Failed };
        let Some(loaded) = self.world.prefab(id.as_str()) else { return Spawning::Failed };
        let size = loaded.entities().count();
        if self.spawned > 0 && size <= MOST_SPAWNED && self.spawned + size > MOST_SCATTERED {
            return Spawning::Postponed;
        }
        match Self::spawn(self, id.as_str(), None) {
            Ok(root) => Spawning::Made(root),
            Err(fault) => {
                let problem = Problem::invalid(format!("`{id}` cannot be scattered: {fault}"))
                    .help("use a smaller prefab, a shorter `reach` or a wider `spacing`");
                let problem = self.world.blame(land, &["components", "sindri.scatter"], problem);
                self.report_new([problem]);
                Spawning::Failed
            }
        }
    }

    fn despawn(&mut self, root: EntityId) {
        // It is gone already if a script put it under another thing that has just been despawned.
        _ = Self::despawn(self, root);
    }
}
