//! The thread that runs scenarios and searches, one job at a time.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use gullin_disk as disk;
use gullin_golden::{Digest, Trial};
use gullin_project::Unsaved;
use gullin_runner::{
    Bench, Gpu, Measurement, Mode, Projects, Recording, Runner, ScenarioFile, Suite,
};
use gullin_scenario::Scenario;
use gullin_search::explore::{Budget, Explorer};
use gullin_session::{RecordedPlay, Session};
use gullin_world::{Problem, Problems};

use super::{News, Row};
use crate::play::scene_of;
use crate::project::write_new;

/// The longest stretch of input that a search plays in one go, in frames.
const RUN_FRAMES: u32 = 1800;

const BENCHMARK_FRAMES: u32 = 600;

pub(super) enum Job {
    /// Lists the scenarios, and runs some. It stops early once there is a run with a later number.
    Run {
        wanted: Wanted,
        number: u64,
    },
    OpenFailure(ScenarioFile),
    /// Times the next frames of a game.
    Benchmark(Box<Session>),
    WriteGoldens(Box<RecordedPlay>, ScenarioFile),
    Reach {
        from: ScenarioFile,
        goal: String,
        seconds: f64,
    },
}

pub(super) enum Wanted {
    None,
    /// Those with no result for the files as they are now.
    Affected,
    One(String),
    All,
}

pub(super) enum Report {
    Listed(Vec<Row>),
    Ran(Box<Trial>),
    Searched(String),
    Measured(Box<Measurement>),
    News(News),
    JobDone,
}

pub(super) struct Progress {
    pub(super) latest_run: AtomicU64,
    /// The bits of the share of its time that a search has used.
    pub(super) searched: AtomicU32,
}

pub(super) struct Worker {
    pub(super) suite: Suite,
    pub(super) folder: PathBuf,
    pub(super) outbox: Sender<Report>,
    pub(super) progress: Arc<Progress>,
    pub(super) context: egui::Context,
}

impl Worker {
    pub(super) fn serve(&self, jobs: &Receiver<(Job, Unsaved)>) {
        let new_runner = || {
            Runner::new(self.suite.clone(), Gpu::default(), Mode::Test, |file| {
                format!("gullin accept {}", file.name())
            })
        };
        let mut runner = new_runner();
        for (job, unsaved) in jobs {
            let is_search = matches!(job, Job::Reach { .. });
            // A search is not waited for when the editor closes, so it must hold no device.
            runner = if is_search { new_runner() } else { runner.with_unsaved(unsaved.clone()) };
            let panicked = |_| Err(Problem::invalid("Gullin panicked while it ran a test").into());
            if let Err(problems) =
                catch_unwind(AssertUnwindSafe(|| self.work(job, &runner, unsaved)))
                    .unwrap_or_else(panicked)
            {
                if is_search {
                    self.send(Report::Searched(
                        problems.0.first().map(Problem::summary).unwrap_or_default(),
                    ));
                }
                self.send(Report::News(News::Problems(problems)));
            }
            self.send(Report::JobDone);
        }
    }

    fn send(&self, report: Report) {
        _ = self.outbox.send(report);
        self.context.request_repaint();
    }

    fn work(&self, job: Job, runner: &Runner, unsaved: Unsaved) -> Result<(), Problems> {
        match job {
            Job::Run { wanted, number } => self.run(&wanted, number, runner, &unsaved),
            Job::OpenFailure(file) => self.open_failure(&file, runner),
            Job::Benchmark(session) => {
                let (measurement, _) = Bench::of_scene(*session, BENCHMARK_FRAMES).measure(None)?;
                self.send(Report::Measured(Box::new(measurement)));
                Ok(())
            }
            Job::WriteGoldens(played, file) => {
                Recording::of(&played).write_goldens(&self.suite, &file, runner.gpu())?;
                // This writes the records that later explain a change.
                let no_command = |_: &ScenarioFile| String::new();
                Runner::new(self.suite.clone(), Gpu::default(), Mode::Test, no_command)
                    .refreshing_records()
                    .run(&file);
                Ok(())
            }
            Job::Reach { from, goal, seconds } => self.reach(&from, &goal, seconds, unsaved),
        }
    }

    fn run(
        &self,
        wanted: &Wanted,
        number: u64,
        runner: &Runner,
        unsaved: &Unsaved,
    ) -> Result<(), Problems> {
        let is_current = || self.progress.latest_run.load(Ordering::Relaxed) == number;
        if !is_current() {
            return Ok(());
        }
        let rows = self.list(wanted, unsaved);
        let files: Vec<_> =
            rows.iter().filter(|row| row.is_waiting).map(|row| row.file.clone()).collect();
        self.send(Report::Listed(rows));
        for file in files.iter().take_while(|_| is_current()) {
            self.send(Report::Ran(Box::new(runner.run(file).trial)));
        }
        if !files.is_empty() {
            self.suite.write_report()?;
        }
        Ok(())
    }

    fn list(&self, wanted: &Wanted, unsaved: &Unsaved) -> Vec<Row> {
        let mut digests = std::collections::BTreeMap::new();
        let mut digest_now = |name: &String| {
            *digests.entry(name.clone()).or_insert_with(|| {
                let path = disk::absolute(&self.suite.root().join(name));
                match unsaved.get(&disk::display(&path)) {
                    Some(file) => Some(Digest::of(file.text().as_bytes())),
                    None => Digest::of_file(&path),
                }
            })
        };
        let files = self.suite.scenarios().unwrap_or_default().into_iter();
        let row = |file: ScenarioFile| {
            let result = self.suite.latest_result(&file);
            let mut seen =
                result.iter().flat_map(|trial| trial.inputs.iter().chain(&trial.goldens));
            let is_stale = seen.any(|(name, digest)| digest_now(name) != *digest);
            let is_waiting = match wanted {
                Wanted::None => false,
                Wanted::Affected => is_stale || result.is_none(),
                Wanted::One(name) => name == file.name(),
                Wanted::All => true,
            };
            Row { file, result, is_stale, is_waiting }
        };
        files
            .filter(|file| disk::absolute(file.path()).starts_with(&self.folder))
            .map(row)
            .collect()
    }

    fn open_failure(&self, file: &ScenarioFile, runner: &Runner) -> Result<(), Problems> {
        let trial = self.suite.latest_result(file);
        let runs = runner.projects().scenario(file.path(), file.name())?;
        let mut viewer = runner.view(&runs)?;
        let mut session = viewer.start();
        while viewer.advance(&mut session) {}
        let mut words = Vec::new();
        for failure in trial.iter().flat_map(|trial| trial.failures.first()) {
            words.extend(failure.changes.iter().map(|change| change.owner.clone()));
            words.extend(
                failure.explanation.reasons.iter().flat_map(|reason| reason.causes.clone()),
            );
            words.extend(failure.details.split(['"', '`']).map(str::to_owned));
        }
        let (session, scene) = (Box::new(session), scene_of(viewer.scenario()));
        self.send(Report::News(News::Failure { session, scene, words }));
        Ok(())
    }

    fn reach(
        &self,
        from: &ScenarioFile,
        goal: &str,
        seconds: f64,
        unsaved: Unsaved,
    ) -> Result<(), Problems> {
        let runs =
            Projects::counting().with_unsaved(unsaved.clone()).scenario(from.path(), "explored")?;
        let explorer = Explorer::new(&runs[0])?;
        let stem = from.name().rsplit('/').next().unwrap_or_default();
        let paths = (1..u32::MAX).map(|number| {
            from.path().with_file_name(format!("{stem}-goal-{number}{}", Scenario::SUFFIX))
        });
        let path =
            disk::absolute(&paths.into_iter().find(|path| !path.exists()).unwrap_or_default());
        let budget = Budget {
            time: Some(Duration::from_secs_f64(seconds)),
            ..Budget::of_runs(u32::MAX, RUN_FRAMES)
        };
        let progress = |share: f64| {
            self.progress.searched.store((share as f32).to_bits(), Ordering::Relaxed);
            self.context.request_repaint();
        };
        let explored = explorer.reach(&explorer.goal(goal, None)?, &path, budget, &progress)?;
        let Some(solution) = explored.found else {
            self.send(Report::Searched(format!(
                "No way there was found in {} frames of play.",
                explored.frames
            )));
            return Ok(());
        };
        write_new(&path, solution.text.as_bytes())?;
        self.send(Report::Listed(self.list(&Wanted::None, &unsaved)));
        if let Some((_, file)) = ScenarioFile::locate(&path) {
            self.send(Report::Searched(format!(
                "It can be reached in {} frames. The way is the scenario {}.",
                solution.frames[1],
                file.name()
            )));
            self.send(Report::News(News::Found(file)));
        }
        Ok(())
    }
}
