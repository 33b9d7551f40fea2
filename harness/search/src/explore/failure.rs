//! Searching for input that makes a game fail.

use std::path::Path;

use gullin_scenario::RetentionCheck;
use gullin_world::{Problem, Problems};

use super::budget::{Budget, Clock, Progress};
use super::explorer::{Explored, Explorer};
use super::moves::Route;
use super::run::CHECKPOINT_FAILURE;
use super::search::{Hit, Purpose, Search};
use super::shorten::shortest;
use super::target::{RouteTester, Target};
use super::writing::Draft;

/// A failure, and the least input that was found to cause it.
#[derive(Debug)]
pub struct Find {
    /// What goes wrong.
    pub problem: Problem,
    /// The seed of the game, if it is not the scenario's own.
    pub game_seed: Option<u64>,
    /// How many frames the search took to get there, and how many the shrunk input takes.
    pub frames: [u32; 2],
    /// The lines of each step of that input.
    steps: Vec<Vec<String>>,
    search_seed: u64,
}

impl Explorer<'_> {
    /// Searches for a failure, and shrinks the first that it finds.
    pub fn find_failure(&self, budget: Budget, progress: Progress<'_>) -> Explored<Find> {
        let clock = Clock::start(budget.time);
        let mut search = Search::new(self, Purpose::Failure, budget, clock);
        let Some(Hit { route, failure: Some(first) }) = search.run(progress) else {
            return Explored::new(search, None);
        };
        let (devices, target) = (&search.devices, Target::Failure(&first));
        let tester =
            RouteTester { start: &self.start, devices, target, clock: clock.for_shortening() };
        let shrunk: Route = shortest(&tester, &search.movers, route.clone());
        // The message has the frame and the values of the shrunk input.
        let problem = tester.replay(&shrunk).and_then(|(_, played, _)| played.failure);
        let find = Find {
            problem: problem.unwrap_or_else(|| first.clone()),
            game_seed: Some(shrunk.seed).filter(|seed| *seed != self.start.scenario.seed()),
            frames: [route.frames(), shrunk.frames()],
            steps: shrunk.steps(devices).iter().map(|step| step.lines()).collect(),
            search_seed: budget.seed,
        };
        Explored::new(search, Some(find))
    }

    /// A find as the text of a scenario that fails, given where that will be saved.
    pub fn write_find(&self, find: &Find, path: &Path) -> Result<String, Problems> {
        let mut steps: Vec<_> = find.steps.iter().map(|lines| lines.join("\n")).collect();
        if find.problem.code() == Some(CHECKPOINT_FAILURE) {
            steps.push("unchanged = \"restore-checkpoint\"\nallow_noop = true".to_owned());
        }
        if find.problem.code() == Some(RetentionCheck::FAILURE) {
            steps.push("unchanged = \"no-retention\"\nallow_noop = true".to_owned());
        }
        let draft = Draft {
            search_seed: find.search_seed,
            game_seed: find.game_seed.unwrap_or(self.start.scenario.seed()),
            comments: vec![find.problem.message().to_owned()],
            first_step: Some("always = 'Test.non_finite() == \"\"'"),
            steps,
        };
        draft.text(&self.start, path)
    }
}

impl Find {
    /// The shrunk input, with a line for each step.
    pub fn steps(&self) -> Vec<String> {
        self.steps.iter().map(|lines| lines.join(", ")).collect()
    }
}
