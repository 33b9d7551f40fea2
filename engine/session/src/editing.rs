//! Changing a scene while it runs.

use std::collections::BTreeSet;

use gullin_sim::occupancy_problems;
use gullin_world::edit::{Edit, History};
use gullin_world::{Problem, ProblemKind, Problems, World};

use crate::game::Game;
use crate::{Output, Session};

impl Session {
    /// Applies edits as one transaction, and returns the ids of what they changed. Whatever stands
    /// on a grid follows at once, and scripts keep their fields unless their component changed.
    ///
    /// Besides what the world refuses, it refuses to leave a thing unsupported, to put two
    /// occupants on one cell, and to add a script that cannot run.
    pub fn edit(
        &mut self,
        history: &mut History,
        edits: &[Edit],
    ) -> Result<BTreeSet<String>, Problem> {
        self.settle();
        let crowded = occupancy_problems(self.world());
        let mut trial = Game { output: Vec::new(), ..self.game.clone() };
        let applied = history.apply_if(&mut self.game.world, edits, |world| {
            let is_new = |it: &Problem| !crowded.iter().any(|old| old.message() == it.message());
            let mut problems = trial.sim.placements.settle(world);
            problems.extend(occupancy_problems(world).into_iter().filter(is_new));
            trial.world.clone_from(world);
            trial.link_scripts();
            problems.extend(trial.output.iter().filter_map(|output| match output {
                Output::Problem(problem) if *problem.kind() == ProblemKind::Error => {
                    Some(problem.clone())
                }
                _ => None,
            }));
            problems.into_iter().next().map_or(Ok(()), Err)
        })?;
        let notes = applied.notes.into_iter().map(Output::Problem);
        trial.output = self.take_output().into_iter().chain(notes).chain(trial.output).collect();
        self.game = trial;
        self.settle_off_grids();
        Ok(applied.changed)
    }

    /// Removes every layer from the world, sparing the UI, and from now on ignores scripts' writes
    /// to one.
    pub fn delete_layers(&mut self) {
        self.game.ignore_layer_writes = true;
        self.rearrange(World::delete_layers);
    }

    /// Turns the entity list round, which reverses draw ties and the order of scripts.
    pub fn reverse_entities(&mut self) {
        self.rearrange(World::reverse_order);
    }

    /// Replaces the world with what saving and reopening makes of it. Scripts run on.
    pub fn save_and_reload(&mut self) -> Result<(), Problems> {
        self.rearrange(World::save_and_reload)
    }

    fn rearrange<R>(&mut self, change: impl FnOnce(&mut World) -> R) -> R {
        self.settle();
        let result = change(&mut self.game.world);
        self.game.link_scripts();
        self.settle();
        result
    }
}
