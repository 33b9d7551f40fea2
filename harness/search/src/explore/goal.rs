//! Searching for input that makes a condition true.

use std::path::Path;

use gullin_scenario::{Expression, Play};
use gullin_world::{Problem, Problems};
use toml_edit::Value;

use super::budget::{Budget, Clock, Progress};
use super::explorer::{Explored, Explorer};
use super::features::FeatureKind;
use super::search::{Purpose, Search};
use super::shorten::shortest;
use super::target::{RouteTester, Target};
use super::writing::{Draft, read_back, readable_steps};

/// Nearness is rounded to this many binary digits, so that each step of it is a real gain.
const NEARNESS_DIGITS: u32 = 6;

/// A condition to make true.
#[derive(Debug)]
pub struct Goal {
    condition: Expression,
    /// A number to raise, with its value at the end of the scenario.
    toward: Option<(Expression, f64)>,
}

/// Input that meets a goal.
#[derive(Debug)]
pub struct Solution {
    /// The scenario that gives it, and then expects the goal.
    pub text: String,
    /// The seed of the game, if it is not the scenario's own.
    pub game_seed: Option<u64>,
    /// How many frames the search took to get there, and how many the shortened input takes.
    pub frames: [u32; 2],
    /// How many steps that input has.
    pub steps: usize,
}

impl Explorer<'_> {
    /// Compiles a goal, and a number that is higher when the goal is nearer, if there is one.
    pub fn goal(&self, condition: &str, toward: Option<&str>) -> Result<Goal, Problems> {
        let (scenario, mut play) = (self.start.scenario, self.start.own_run().play);
        let condition = scenario.condition("--goal", condition)?;
        // One that cannot be worked out yet may be about a later scene.
        if play.is_true(&condition) == Ok(true) {
            return Err(Problem::invalid("the goal is true already, at the end of the scenario")
                .help("give a goal that takes some input, or start from an earlier point")
                .into());
        }
        let toward =
            toward.map(|text| scenario.number("--toward", text)).transpose()?.map(|number| {
                let first = play.number(&number).ok().flatten().filter(|first| first.is_finite());
                (number, first.unwrap_or_default())
            });
        let unknown = play.unknown_names();
        if unknown.is_empty() { Ok(Goal { condition, toward }) } else { Err(Problems(unknown)) }
    }

    /// Why a goal is not met at the end of the scenario, if that is because it cannot be worked out there.
    pub fn error_in(&self, goal: &Goal) -> Option<Problem> {
        self.start.own_run().play.is_true(&goal.condition).err()
    }

    /// Searches for input that meets a goal, and shortens it. `path` is where its scenario will be saved.
    pub fn reach(
        &self,
        goal: &Goal,
        path: &Path,
        budget: Budget,
        progress: Progress<'_>,
    ) -> Result<Explored<Solution>, Problems> {
        let clock = Clock::start(budget.time);
        let mut search = Search::new(self, Purpose::Goal(goal), budget, clock);
        let Some(hit) = search.run(progress) else { return Ok(Explored::new(search, None)) };
        let (devices, target) = (&search.devices, Target::Condition(&goal.condition));
        let tester =
            RouteTester { start: &self.start, devices, target, clock: clock.for_shortening() };
        let route = shortest(&tester, &search.movers, hit.route.clone());
        let mut steps = readable_steps(&self.start, devices, &route);
        let step_count = steps.len();
        steps.push(format!("expect = {}", Value::from(goal.condition.text())));
        let comments = vec![format!("This input makes `{}` true.", goal.condition.text())];
        let draft = Draft {
            search_seed: budget.seed,
            game_seed: route.seed,
            comments,
            first_step: None,
            steps,
        };
        let text = draft.text(&self.start, path)?;
        let is_met = read_back(self.start.scenario, path, &text, |play| {
            let condition = play.scenario().condition("--goal", goal.condition.text())?;
            Ok(play.is_true(&condition)?)
        })?;
        if !is_met {
            return Err(Problem::invalid("the goal was true only while some input was held down")
                .help("give a goal that stays true when the input is released")
                .into());
        }
        let game_seed = Some(route.seed).filter(|seed| *seed != self.start.scenario.seed());
        let frames = [hit.route.frames(), route.frames()];
        Ok(Explored::new(search, Some(Solution { text, game_seed, frames, steps: step_count })))
    }
}

impl Goal {
    pub(super) fn is_met(&self, play: &mut Play<'_>) -> bool {
        play.is_true(&self.condition).unwrap_or(false)
    }

    /// How near a game is to it, with more being nearer. With no number to raise, that is measured by
    /// the comparisons that keep the condition false.
    pub(super) fn nearness(&self, play: &mut Play<'_>) -> Option<(FeatureKind, f64)> {
        let kind =
            if self.toward.is_some() { FeatureKind::Guidance } else { FeatureKind::Nearness };
        let nearness = match &self.toward {
            Some((number, first)) => play.number(number).ok()?? - first,
            None => {
                let gaps = play.gaps(&self.condition);
                let distances = gaps.iter().map(|(_, gap)| 1.0 + libm::log2(1.0 + gap));
                -distances.reduce(|sum, distance| sum + distance)?
            }
        };
        let dropped = f64::MANTISSA_DIGITS - NEARNESS_DIGITS;
        nearness
            .is_finite()
            .then(|| (kind, f64::from_bits(nearness.to_bits() >> dropped << dropped)))
    }
}
