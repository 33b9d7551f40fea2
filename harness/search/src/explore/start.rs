//! The end of a scenario, where every route begins.

use std::sync::{Mutex, PoisonError};

use gullin_scenario::{Play, Scenario, unobserved};
use gullin_sim::InputEvent;
use gullin_world::{Problems, SourceFile};

use super::run::Run;

/// A scenario that has been played to its end.
pub(super) struct Start<'a> {
    pub(super) scenario: &'a Scenario,
    own_run: Checkpoint<'a>,
}

/// A run that several threads can take copies of. A session can be sent to another thread, but not
/// shared with one, so it is locked.
pub(super) struct Checkpoint<'a>(Mutex<Run<'a>>);

impl<'a> Start<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Result<Self, Problems> {
        let (run, _) = play_to_end(scenario, scenario.seed())?;
        Ok(Self { scenario, own_run: Checkpoint::new(run) })
    }

    /// The game at the end of the scenario, with the scenario's own seed.
    pub(super) fn own_run(&self) -> Run<'a> {
        self.own_run.copy()
    }

    /// The game at the end of the scenario with any seed, unless its steps work only with its own.
    pub(super) fn run(&self, seed: u64) -> Option<Run<'a>> {
        if seed == self.scenario.seed() {
            return Some(self.own_run());
        }
        play_to_end(self.scenario, seed).ok().map(|(run, _)| run)
    }

    /// The input that releases whatever the scenario leaves down.
    pub(super) fn releases(&self, seed: u64) -> Result<Vec<InputEvent>, Problems> {
        play_to_end(self.scenario, seed).map(|(_, releases)| releases)
    }
}

fn play_to_end(scenario: &Scenario, seed: u64) -> Result<(Run<'_>, Vec<InputEvent>), Problems> {
    let mut play = Play::with_seed(scenario, seed)?;
    if let Err(Problems(problems)) = play.play_to_end(&mut unobserved) {
        let help = "a scenario has to reach its end to be explored";
        return Err(Problems(problems.into_iter().map(|problem| problem.help(help)).collect()));
    }
    let releases = play.session().sim().releases();
    for release in &releases {
        play.session_mut().feed(release)?;
    }
    play.forget_past();
    Ok((Run::new(play, SourceFile::new("the end of the search", "").whole()), releases))
}

impl<'a> Checkpoint<'a> {
    pub(super) fn new(run: Run<'a>) -> Self {
        Self(Mutex::new(run))
    }

    pub(super) fn copy(&self) -> Run<'a> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
