//! Changing a scene while it runs.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_sim::occupancy_problems;
use gullin_world::edit::{Edit, History};
use gullin_world::{LoadHook, Problem, ProblemKind, Problems};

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
        self.without_styles(|session| session.apply_edits(history, edits))
    }

    fn apply_edits(
        &mut self,
        history: &mut History,
        edits: &[Edit],
    ) -> Result<BTreeSet<String>, Problem> {
        self.settle();
        let crowded = occupancy_problems(self.world());
        let mut trial = Game { output: Vec::new(), ..self.game.clone() };
        let applied = history.apply_if(&mut self.game.world, edits, |world| {
            let is_new =
                |problem: &Problem| !crowded.iter().any(|old| old.message() == problem.message());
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
        // An edit may have made an instance of a prefab.
        self.game.note_scene();
        self.settle_off_grids();
        Ok(applied.changed)
    }

    /// Puts the scene's entities, all of which must be listed, in another order. Their scripts run in that order.
    pub fn reorder(&mut self, entities: &[gullin_world::EntityId]) {
        self.without_styles(|session| session.game.world.set_scene_order(entities));
    }

    /// Applies a hook to the scene, to every prefab, and to whatever is loaded later. Running
    /// scripts keep their state.
    pub fn add_hook(&mut self, hook: Arc<dyn LoadHook>) -> Result<(), Problems> {
        self.without_styles(|session| {
            session.settle();
            let result = session.game.world.add_hook(hook);
            session.game.link_scripts();
            session.settle();
            result
        })
    }

    /// Changes the scene as it is beneath its styles, and then styles it again.
    fn without_styles<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let styles = self.game.world.remove_styles();
        let result = change(self);
        self.game.world.restore_styles(styles);
        self.game.apply_styles();
        result
    }
}
