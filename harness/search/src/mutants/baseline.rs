//! Judging each scenario once as it is, and keeping what makes its mutants quick to judge.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use gullin_runner::{LoadedScenario, Runner};
use gullin_scenario::{JudgeOptions, Picture, Play, Scenario, judge};
use gullin_session::{Session, ThingKind};
use gullin_world::{Problem, Problems};
use rayon::prelude::*;

use super::host::{MutantHost, Purpose};

/// The most memory that is spent on the frames of the unchanged game.
const MOST_PICTURE_BYTES: usize = 512 << 20;
const MOST_CHECKPOINTS: usize = 8;
/// Fewer frames than this are played again, and not skipped with a checkpoint.
const LEAST_FRAMES_SKIPPED: u64 = 30;

/// Some scenarios that all pass, ready to be tried with mutants.
pub struct Baseline<'a> {
    pub(super) runner: &'a Runner,
    /// The shortest run comes first.
    pub(super) runs: Vec<PassedRun<'a>>,
}

/// One run of a scenario on the unchanged game.
pub(super) struct PassedRun<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) project_root: PathBuf,
    pub(super) skips_pixels: bool,
    pub(super) took: Duration,
    pub(super) notes: Notes<'a>,
    frames: u64,
}

/// What a run reached and when, and the frames that it rendered.
#[derive(Default)]
pub(super) struct Notes<'a> {
    /// They are locked because a session can be sent to another thread, but not shared with one.
    checkpoints: Vec<Mutex<Play<'a>>>,
    frames_at_last_checkpoint: u64,
    /// For each probe that was passed, how many checkpoints had been taken by the first time.
    checkpoints_before: Vec<Option<u8>>,
    /// The names of the scenes and the prefabs that were used.
    pub(super) documents: BTreeSet<String>,
    pub(super) pictures: Vec<Picture>,
}

impl<'a> Baseline<'a> {
    /// Judges every run, and fails if any does. The runner must be measuring coverage.
    pub fn new(runner: &'a Runner, runs: &'a [LoadedScenario]) -> Result<Self, Problems> {
        let room = AtomicUsize::new(MOST_PICTURE_BYTES);
        let judged: Vec<_> =
            runs.par_iter().map(|run| PassedRun::new(runner, run, &room)).collect();
        let (mut runs, mut failures) = (Vec::new(), Vec::new());
        for result in judged {
            match result {
                Ok(run) => runs.push(run),
                Err(Problems(problems)) => failures.extend(problems.into_iter().take(1)),
            }
        }
        if !failures.is_empty() {
            failures.push(
                Problem::invalid("a scenario that fails already would seem to catch every mutant")
                    .help("make `gullin test` pass first"),
            );
            return Err(Problems(failures));
        }
        runs.sort_by_key(|run| run.frames);
        Ok(Self { runner, runs })
    }
}

impl<'a> PassedRun<'a> {
    fn new(runner: &Runner, scenario: &'a Scenario, room: &AtomicUsize) -> Result<Self, Problems> {
        let project =
            runner.projects().around(Path::new(scenario.scene().document.file().name()))?;
        let (skips_pixels, started) = (runner.reason_to_skip(scenario)?.is_some(), Instant::now());
        let options =
            JudgeOptions { stops_at_failure: true, skips_pixels, ..JudgeOptions::default() };
        let mut notes = Notes::default();
        let mut host = MutantHost::new(runner, Purpose::Baseline { notes: &mut notes, room });
        let judgement = pollster::block_on(judge(Play::new(scenario)?, &mut host, options));
        if let Some(failure) = judgement.failures.into_iter().next() {
            return Err(scenario.variant().label_problem(failure.problem).into());
        }
        notes.note_reached(judgement.play.session());
        let (project_root, frames) = (project.root().to_owned(), judgement.play.frames());
        Ok(Self { scenario, project_root, skips_pixels, took: started.elapsed(), notes, frames })
    }
}

impl<'a> Notes<'a> {
    pub(super) fn offer_checkpoint(&mut self, play: &Play<'a>) {
        // Each gap is at least a third of all before it, so that a few checkpoints span a long run.
        let last = self.frames_at_last_checkpoint;
        let is_due = play.frames() >= last + LEAST_FRAMES_SKIPPED.max(last / 3);
        if is_due && self.checkpoints.len() < MOST_CHECKPOINTS {
            self.note_reached(play.session());
            self.checkpoints.push(Mutex::new(play.clone()));
            self.frames_at_last_checkpoint = play.frames();
        }
    }

    /// Notes all that a game has reached, whether it is the run's own or a rule's replay.
    pub(super) fn note_reached(&mut self, session: &Session) {
        let Some(reached) = session.reached() else { return };
        self.checkpoints_before.resize(reached.counts().len(), None);
        for (first, &count) in self.checkpoints_before.iter_mut().zip(reached.counts()) {
            if count > 0 {
                first.get_or_insert(self.checkpoints.len() as u8);
            }
        }
        for thing in reached.things() {
            if matches!(thing.kind, ThingKind::Scene | ThingKind::Prefab) {
                self.documents.insert(thing.file.clone());
            }
        }
    }

    pub(super) fn has_passed(&self, probe: usize) -> bool {
        self.checkpoints_before[probe].is_some()
    }

    /// The last checkpoint from before a probe was first passed, if there is one.
    pub(super) fn checkpoint_before(&self, probe: usize) -> Option<Play<'a>> {
        let latest = usize::from(self.checkpoints_before[probe]?).checked_sub(1)?;
        Some(self.checkpoints[latest].lock().unwrap_or_else(PoisonError::into_inner).clone())
    }
}
