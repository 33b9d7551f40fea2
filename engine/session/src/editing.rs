//! Changing a scene while it runs.

use std::collections::BTreeSet;

use gullin_sim::occupancy_problems;
use gullin_world::edit::{Edit, History};
use gullin_world::{Problem, Problems, World};

use crate::Session;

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
        let (mut placements, mut relinked) = (self.game.sim.placements.clone(), None);
        let applied = history.apply_if(&mut self.game.world, edits, |world| {
            let is_new = |it: &Problem| !crowded.iter().any(|old| old.message() == it.message());
            let mut problems = placements.settle(world);
            problems.extend(occupancy_problems(world).into_iter().filter(is_new));
            let (_, notes) = relinked.insert(self.scripts.relinked(world));
            problems
                .extend(notes.extract_if(.., |it| *it.kind() == gullin_world::ProblemKind::Error));
            problems.into_iter().next().map_or(Ok(()), Err)
        })?;
        self.game.sim.placements = placements;
        let notes = relinked.map(|(scripts, notes)| {
            self.scripts = scripts;
            notes
        });
        applied
            .notes
            .into_iter()
            .chain(notes.into_iter().flatten())
            .for_each(|it| self.game.report(it));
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
        (self.scripts, _) = self.scripts.relinked(&self.game.world);
        self.settle();
        result
    }
}
