//! The project's scenarios, which run beside the editor and see its unsaved edits.

mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use gullin_golden::Trial;
use gullin_project::Unsaved;
use gullin_runner::{Decision, Freshness, Measurement, ScenarioFile, Suite};
use gullin_session::{RecordedPlay, Session};
use gullin_world::{OpenScene, Problem, Problems};

use crate::project::Project;
use worker::{Job, Progress, Report, Wanted, Worker};

pub(crate) struct Tests {
    pub(crate) suite: Suite,
    /// The folder of the project's own scenarios.
    pub(crate) folder: PathBuf,
    pub(crate) rows: Vec<Row>,
    /// Whether an edit reruns the scenarios that it affects.
    pub(crate) follows_edits: bool,
    pub(crate) search: Search,
    /// What the latest benchmark found.
    pub(crate) measurement: Option<Box<Measurement>>,
    /// Goes up with each result, whose pictures may replace earlier ones of the same names.
    pub(crate) revision: u64,
    jobs: Option<Sender<(Job, Unsaved)>>,
    reports: Receiver<Report>,
    jobs_left: usize,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<()>>,
}

pub(crate) struct Row {
    pub(crate) file: ScenarioFile,
    pub(crate) result: Option<Trial>,
    /// Whether a file that the result came from has changed since.
    pub(crate) is_stale: bool,
    pub(crate) is_waiting: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) enum Search {
    #[default]
    Idle,
    Running,
    /// What came of the last one.
    Ended(String),
}

/// What the tests have for the rest of the editor.
pub(crate) enum News {
    Problems(Problems),
    /// A search has written a scenario that reaches its goal.
    Found(ScenarioFile),
    /// A game on the frame that it failed on. `words` are what the failure mentions, most telling first.
    Failure {
        session: Box<Session>,
        scene: OpenScene,
        words: Vec<String>,
    },
}

impl Tests {
    pub(crate) fn new(project: &Project, context: &egui::Context) -> Self {
        // A suite further up is the project's only if the project is among its scenarios.
        let holds_project =
            |suite: &Suite| project.folder.starts_with(suite.root().join("scenarios"));
        let (suite, folder) = match Suite::find(&project.folder).ok().filter(holds_project) {
            Some(suite) => (suite, project.folder.clone()),
            None => (Suite::at(&project.folder), project.folder.join("scenarios")),
        };
        let ((jobs, inbox), (outbox, reports)) = (channel(), channel());
        let progress =
            Arc::new(Progress { latest_run: AtomicU64::new(0), searched: AtomicU32::new(0) });
        let worker = Worker {
            suite: suite.clone(),
            folder: folder.clone(),
            outbox,
            progress: progress.clone(),
            context: context.clone(),
        };
        let mut tests = Self {
            suite,
            folder,
            rows: Vec::new(),
            follows_edits: true,
            search: Search::Idle,
            measurement: None,
            revision: 0,
            jobs: Some(jobs),
            reports,
            jobs_left: 0,
            progress,
            thread: Some(std::thread::spawn(move || worker.serve(&inbox))),
        };
        tests.run(Wanted::None, Unsaved::default());
        tests
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.jobs_left > 0
    }

    fn send(&mut self, job: Job, unsaved: Unsaved) {
        if self.jobs.as_ref().is_some_and(|jobs| jobs.send((job, unsaved)).is_ok()) {
            self.jobs_left += 1;
        }
    }

    /// Any earlier run stops after the scenario that it is on.
    fn run(&mut self, wanted: Wanted, unsaved: Unsaved) {
        let number = self.progress.latest_run.fetch_add(1, Ordering::Relaxed) + 1;
        self.send(Job::Run { wanted, number }, unsaved);
    }

    pub(crate) fn run_affected(&mut self, unsaved: Unsaved) {
        self.run(if self.follows_edits { Wanted::Affected } else { Wanted::None }, unsaved);
    }

    pub(crate) fn run_all(&mut self, unsaved: Unsaved) {
        self.run(Wanted::All, unsaved);
    }

    pub(crate) fn run_one(&mut self, file: &ScenarioFile, unsaved: Unsaved) {
        self.run(Wanted::One(file.name().to_owned()), unsaved);
    }

    pub(crate) fn open_failure(&mut self, file: &ScenarioFile, unsaved: Unsaved) {
        self.send(Job::OpenFailure(file.clone()), unsaved);
    }

    /// Times a copy of a game as `gullin bench` would, as fast as it will go and with no input.
    pub(crate) fn benchmark(&mut self, session: Session) {
        self.measurement = None;
        self.send(Job::Benchmark(Box::new(session)), Unsaved::default());
    }

    /// Writes the goldens of a scenario that has just been recorded, and then runs it.
    pub(crate) fn finish_recording(
        &mut self,
        played: RecordedPlay,
        file: ScenarioFile,
        unsaved: Unsaved,
    ) {
        self.send(Job::WriteGoldens(Box::new(played), file.clone()), unsaved.clone());
        self.run_one(&file, unsaved);
    }

    /// Searches on from the end of a scenario for input that makes a condition true.
    pub(crate) fn reach(
        &mut self,
        from: &ScenarioFile,
        goal: &str,
        seconds: f64,
        unsaved: Unsaved,
    ) {
        self.search = Search::Running;
        self.progress.searched.store(0, Ordering::Relaxed);
        self.send(Job::Reach { from: from.clone(), goal: goal.to_owned(), seconds }, unsaved);
    }

    /// What share of its time the search has used.
    pub(crate) fn searched(&self) -> f32 {
        f32::from_bits(self.progress.searched.load(Ordering::Relaxed))
    }

    /// Accepts or rejects the capture of one of a scenario's failures, or takes that back.
    pub(crate) fn decide(
        &mut self,
        row: usize,
        failure: usize,
        decision: Decision,
    ) -> Result<(), Problem> {
        let as_problem = |error: &dyn std::fmt::Display| Problem::invalid(error.to_string());
        let Some(trial) = &mut self.rows[row].result else { return Ok(()) };
        let Some(mut proposal) = trial.failures[failure].proposal.clone() else { return Ok(()) };
        let captures = self.suite.store().captures();
        let _turn = captures.lock(&trial.name).map_err(|error| as_problem(&error))?;
        let standing =
            self.suite.decide(&mut Freshness::of(&self.suite), decision, trial, &proposal);
        proposal.standing = standing.map_err(|error| as_problem(&error))?;
        trial.failures[failure].proposal = Some(proposal);
        captures.put_result(trial).map_err(|error| as_problem(&error))
    }

    pub(crate) fn receive(&mut self) -> Vec<News> {
        let mut all = Vec::new();
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Report::Listed(rows) => {
                    self.rows = rows;
                    self.revision += 1;
                }
                Report::Ran(trial) => {
                    if let Some(row) =
                        self.rows.iter_mut().find(|row| row.file.name() == trial.name)
                    {
                        (row.result, row.is_stale, row.is_waiting) = (Some(*trial), false, false);
                    }
                    self.revision += 1;
                }
                Report::Searched(outcome) => self.search = Search::Ended(outcome),
                Report::Measured(measurement) => self.measurement = Some(measurement),
                Report::News(news) => all.push(news),
                Report::JobDone => self.jobs_left -= 1,
            }
        }
        all
    }
}

/// The worker's graphics device must be gone before the process ends. A search holds no device,
/// and may have long to go, so it is not waited for.
impl Drop for Tests {
    fn drop(&mut self) {
        self.progress.latest_run.store(u64::MAX, Ordering::Relaxed);
        self.jobs = None;
        if let Some(thread) = self.thread.take().filter(|_| self.search != Search::Running) {
            _ = thread.join();
        }
    }
}
