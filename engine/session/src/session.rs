use std::sync::Arc;

use gullin_decay::Machine;
use gullin_sim::{Key, STEP_SECONDS, Sim, occupancy_problems};
use gullin_world::{AssetSource, Problem, Problems, SceneDocument, World};

use crate::game::{Caller, Game};
use crate::scripts::Scripts;
use crate::{Influence, Output};

/// One run of a scene. The same scene, options and input always give the same run.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) game: Game,
    pub(crate) scripts: Scripts,
    pub(crate) machine: Machine,
}

/// How a run starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SessionOptions {
    /// The seed of its random streams.
    pub seed: u64,
}

impl SessionOptions {
    /// An ordinary run from this seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed }
    }
}

impl Session {
    /// Loads a scene, places what stands on its grids, and compiles its scripts. None runs until the first step.
    ///
    /// It fails only if the scene cannot be opened. Other problems wait in the [output](Self::take_output).
    pub fn load(
        scene: &SceneDocument,
        assets: Arc<dyn AssetSource>,
        options: SessionOptions,
    ) -> Result<Self, Problems> {
        let (world, mut problems) = World::load(scene, assets)?;
        let scripts = Scripts::load(&world, &mut problems);
        let game = Game {
            world,
            sim: Sim::new(options.seed),
            board: Default::default(),
            frame: 0,
            ignore_layer_writes: false,
            reseeded: false,
            influence: Influence::default(),
            caller: Caller::default(),
            output: problems.into_iter().map(Output::Problem).collect(),
        };
        let mut session = Self { game, scripts, machine: Machine::default() };
        session.settle();
        for problem in occupancy_problems(session.world()) {
            session.game.report(
                problem.into_warning().note("no path can be found on its grid while this is so"),
            );
        }
        Ok(session)
    }

    /// Records a key going down or up, for the next step to see.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.game.sim.keyboard.set(key, down);
    }

    /// Advances by one sixtieth of a second.
    pub fn step(&mut self) {
        let game = &mut self.game;
        self.scripts.tick(game, &mut self.machine, STEP_SECONDS.into());
        game.sim.animations.advance(&game.world, STEP_SECONDS);
        game.sim.keyboard.end_step();
        game.frame += 1;
        self.settle();
    }

    /// Brings whatever is placed on a grid up to date with it.
    pub(crate) fn settle(&mut self) {
        let game = &mut self.game;
        game.sim.placements.settle(&mut game.world).into_iter().for_each(|it| game.report(it));
    }

    /// Steps taken so far.
    pub fn frame(&self) -> u64 {
        self.game.frame
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.game.world
    }

    /// The state beside the world.
    pub fn sim(&self) -> &Sim {
        &self.game.sim
    }

    /// What the run's options have had to act on.
    pub fn influence(&self) -> Influence {
        self.game.influence
    }

    /// What has been printed or has gone wrong since this was last called.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.game.output)
    }

    /// Like [`take_output`](Self::take_output), but drops what was printed.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        let problems = self.take_output().into_iter().filter_map(|output| match output {
            Output::Problem(problem) => Some(problem),
            Output::Printed { .. } => None,
        });
        problems.collect()
    }
}
