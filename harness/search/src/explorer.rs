//! Running the search, and writing what it finds.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use gullin_scenario::write::{InputStep, Opening, key_lines, step_tables};
use gullin_scenario::{Play, Scenario, unobserved};
use gullin_sim::{Control, InputEvent};
use gullin_world::{Problem, Problems};
use rayon::prelude::*;

use crate::attempt::{Fault, attempt};
use crate::devices::Devices;
use crate::moves::{self, Move};
use crate::shrink::shrink;

/// A scenario that has been played to its end, ready to go on at random.
pub struct Explorer<'a> {
    scenario: &'a Scenario,
    /// Where every run starts. It is locked because a session can be sent to another thread, but
    /// not shared with one.
    start: Mutex<Play<'a>>,
    /// The input that releases whatever the scenario left down.
    releases: Vec<InputEvent>,
    devices: Devices,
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
    /// The lines of each step of the shrunk input.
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
        if let Err(Problems(problems)) = start.play_to_end(&mut unobserved) {
            let help = "a scenario has to reach its end to be explored";
            return Err(Problems(problems.into_iter().map(|problem| problem.help(help)).collect()));
        }
        let releases = start.session().sim().releases();
        for release in &releases {
            start.session_mut().feed(release)?;
        }
        start.forget_past();
        let devices = Devices::read_by(&start)?;
        Ok(Self { scenario, start: Mutex::new(start), releases, devices })
    }

    /// The keys, buttons and actions that it presses. If a mouse's button is among them, it points too.
    pub fn controls(&self) -> &[Control] {
        &self.devices.controls
    }

    /// Whether it uses a finger.
    pub fn touches(&self) -> bool {
        self.devices.touches
    }

    /// Presses only these, named as a scenario names them.
    pub fn press_only(&mut self, names: &[String]) -> Result<(), Problem> {
        let is_action = |control: &&Control| matches!(control, Control::Action(..));
        let actions = || self.controls().iter().filter(is_action).cloned();
        let named = names.iter().map(|name| Control::from_name(name.trim(), actions));
        let controls = named.collect::<Result<BTreeSet<_>, _>>()?;
        self.devices = Devices { controls: controls.into_iter().collect(), touches: false };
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
            let fault = self.fault_of(&moves::random(seed, &self.devices, *frames));
            progress();
            fault.map(|fault| (seed, fault))
        };
        // In batches, so that no core is left searching high seeds once a low one has failed.
        let batch_size = 4 * rayon::current_num_threads();
        let mut batches = seeds
            .clone()
            .step_by(batch_size)
            .map(|first| first..seeds.end.min(first.saturating_add(batch_size as u64)));
        let (seed, fault) = batches.find_map(|batch| batch.into_par_iter().find_map_first(run))?;
        let frames_before_shrinking = fault.frames;
        let (moves, fault) = shrink(fault, |moves| self.fault_of(moves));
        let steps = moves::steps(&moves, self.controls());
        Some(Find { seed, frames_before_shrinking, steps, fault })
    }

    /// A find as the text of a scenario that fails, given where that will be saved.
    pub fn write(&self, find: &Find, path: &Path) -> Result<String, Problem> {
        let Opening { header, steps, original } = Opening::of(self.scenario, path)?;
        let mut found = vec!["always = 'Test.non_finite() == \"\"'".to_owned()];
        if !self.releases.is_empty() {
            found.push(InputStep::new(self.releases.clone()).lines().join("\n"));
        }
        found.extend(find.steps.iter().map(|lines| lines.join("\n")));
        if find.fault.is_of_checkpoints {
            found.push("unchanged = \"restore-checkpoint\"\nallow_noop = true".to_owned());
        }
        Ok(format!(
            "{} {original}, from seed {}:\n# {}\n{}\n{steps}\n# The search begins here.{}",
            Find::HEADING,
            find.seed,
            find.problem().message().replace(char::is_control, " "),
            key_lines(&header),
            step_tables(&found),
        ))
    }

    /// Plays some moves from the end of the scenario, and says how they fail if they do.
    fn fault_of(&self, moves: &[Move]) -> Option<Fault> {
        let mut play = self.start.lock().unwrap_or_else(PoisonError::into_inner).clone();
        attempt(&mut play, self.controls(), moves).err()
    }
}

impl Find {
    /// The first words of the scenario that a find is written as.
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
        self.steps.iter().map(|lines| lines.join(", ")).collect()
    }

    /// What goes wrong.
    pub fn problem(&self) -> &Problem {
        &self.fault.problem
    }
}
