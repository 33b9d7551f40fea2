//! Seeded random play from the end of a scenario, in search of a failure.

mod attempt;
mod moves;
mod shrink;
mod write;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gullin_sim::Control;
use gullin_world::{Problem, Problems};
use rayon::prelude::*;

use crate::Scenario;
use crate::play::{Play, unwatched};
use attempt::{Fault, attempt};
use moves::Move;

/// A script may ask about a key only once others have been pressed, so keys are sought in rounds.
const SCOUTING_ROUNDS: u64 = 8;
const SCOUTING_FRAMES: u32 = 240;

/// A scenario that has been played to its end, ready to go on at random.
pub struct Explorer<'a> {
    scenario: &'a Scenario,
    /// A session can be sent to another thread, but not shared with one.
    start: Mutex<Play<'a>>,
    /// Those that the scenario left down.
    released: Vec<Control>,
    controls: Vec<Control>,
}

/// How much to explore.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exploration {
    /// A run is played from each. They seed the input, and the game keeps the scenario's seed.
    pub seeds: Range<u64>,
    /// How long each run is.
    pub frames: u32,
}

/// A failure, and the least input that was found to cause it.
#[derive(Debug)]
pub struct Find {
    seed: u64,
    frames_before_shrinking: u32,
    /// The lines of each.
    steps: Vec<Vec<String>>,
    fault: Fault,
}

impl Exploration {
    /// A run of so many frames from each seed.
    pub fn new(seeds: Range<u64>, frames: u32) -> Self {
        Self { seeds, frames }
    }
}

impl<'a> Explorer<'a> {
    /// Plays the scenario without rendering, and finds out which keys and actions its game reads.
    pub fn new(scenario: &'a Scenario) -> Result<Self, Problems> {
        let mut start = Play::new(scenario)?;
        start.rehearse(&mut unwatched).map_err(|Problems(all)| {
            Problems(
                all.into_iter()
                    .map(|it| it.help("a scenario has to reach its end to be explored"))
                    .collect(),
            )
        })?;
        let released: Vec<_> = start.session().controls_down().collect();
        released.iter().try_for_each(|it| start.playback.session.set_control(it, false))?;
        (start.tape, start.unread) = Default::default();

        let mut controls: BTreeSet<_> =
            scenario.code.keys_named().iter().map(Control::Key).collect();
        for round in 0..SCOUTING_ROUNDS {
            let (mut scout, known) = (start.clone(), Vec::from_iter(controls.iter().cloned()));
            controls.extend(scout.session().sim().actions.controls());
            _ = attempt(&mut scout, &known, &moves::random(!round, known.len(), SCOUTING_FRAMES));
            controls.extend(scout.session().keys_read().iter().map(Control::Key));
            controls.extend(scout.session().sim().actions.controls());
        }
        Ok(Self {
            scenario,
            start: Mutex::new(start),
            released,
            controls: controls.into_iter().collect(),
        })
    }

    /// The keys and actions that it presses.
    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    /// Presses only these, named as a scenario names them.
    pub fn press_only(&mut self, names: &[String]) -> Result<(), Problem> {
        let actions =
            || self.controls.iter().filter(|it| matches!(it, Control::Action(..))).cloned();
        let named = names.iter().map(|name| Control::from_name(name.trim(), actions));
        self.controls = named.collect::<Result<BTreeSet<_>, _>>()?.into_iter().collect();
        Ok(())
    }

    /// Plays on every core, calling `progress` after each run. The find is that of the lowest seed
    /// to fail, so it is the same every time.
    pub fn explore(
        &self,
        Exploration { seeds, frames }: &Exploration,
        progress: impl Fn() + Sync,
    ) -> Option<Find> {
        let run = |seed| {
            let moves = moves::random(seed, self.controls.len(), *frames);
            let fault = attempt(&mut self.fork(), &self.controls, &moves).err();
            progress();
            fault.map(|fault| (seed, fault))
        };
        // In batches, so that no core is left searching high seeds once a low one has failed.
        let batch = 4 * rayon::current_num_threads();
        let mut batches = seeds
            .clone()
            .step_by(batch)
            .map(|first| first..seeds.end.min(first.saturating_add(batch as u64)));
        let (seed, fault) = batches.find_map(|it| it.into_par_iter().find_map_first(run))?;
        let frames_before_shrinking = fault.frames;
        let (moves, fault) =
            shrink::shrink(fault, |moves| attempt(&mut self.fork(), &self.controls, moves).err());
        Some(Find {
            seed,
            frames_before_shrinking,
            steps: moves.iter().map(|it| it.lines(&self.controls)).collect(),
            fault,
        })
    }

    /// A find as the text of a scenario that fails, given where that will be saved.
    pub fn write(&self, find: &Find, path: &Path) -> Result<String, Problem> {
        write::scenario(self.scenario, &self.released, find, path)
    }

    fn fork(&self) -> Play<'a> {
        self.start.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Find {
    /// How the scenario that it is written as starts.
    pub const HEADING: &str = "# Found by exploring";

    /// The seed of the run that failed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many frames that run took to fail, and how many the shrunk one takes.
    pub fn frames(&self) -> [u32; 2] {
        [self.frames_before_shrinking, self.fault.frames]
    }

    /// The shrunk input, with a line for each step.
    pub fn steps(&self) -> Vec<String> {
        self.steps.iter().map(|it| it.join(", ")).collect()
    }

    /// What goes wrong.
    pub fn problem(&self) -> &Problem {
        &self.fault.problem
    }
}
