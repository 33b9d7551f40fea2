//! Checking files as `gullin check` does, on a thread of its own so that no answer waits for it.
//!
//! Each change starts a new job, which replaces the one before. A job first checks the edited files
//! alone. Once typing has paused, it checks the whole of each project that has changed.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, unbounded};
use gullin_disk as disk;
use gullin_project::{CheckSound, Unsaved, remove_duplicates};
use gullin_runner::{CheckRun, Checkable, Projects};
use gullin_session::Vocabulary;
use gullin_world::{Problem, SourceFile};

use super::workspace::Workspace;
use crate::project::Home;

/// How long after the last edit a whole project is checked.
const PAUSE: Duration = Duration::from_millis(250);
/// Checking recurses as deeply as a script is nested, so it gets the stack that a main thread has.
const STACK_BYTES: usize = 8 << 20;

type Files = BTreeSet<(Checkable, PathBuf)>;

pub(super) struct Background {
    jobs: Sender<Job>,
    findings: Receiver<Findings>,
    /// The number of the latest job. What any other finds is out of date.
    latest: u64,
    /// The edited files that have yet to be checked alone.
    waiting: BTreeSet<PathBuf>,
}

struct Job {
    number: u64,
    unsaved: Unsaved,
    alone: BTreeSet<PathBuf>,
    projects: Vec<(Home, Files)>,
    /// The bots and helpers of those projects.
    test_scripts: Vec<PathBuf>,
}

pub(super) struct Findings {
    job: u64,
    pub(super) scope: Scope,
    /// Each of them has a place.
    pub(super) problems: Vec<Problem>,
}

/// What has been checked.
pub(super) enum Scope {
    File(PathBuf),
    /// A whole project, with the names that it now has.
    Project(Home, Option<Box<Vocabulary>>),
}

impl Background {
    pub(super) fn start(check_sound: CheckSound) -> io::Result<Self> {
        let ((jobs, inbox), (outbox, findings)) = (unbounded(), unbounded());
        let worker = Worker { inbox, outbox, check_sound };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || worker.run())?;
        Ok(Self { jobs, findings, latest: 0, waiting: BTreeSet::new() })
    }

    pub(super) fn findings(&self) -> Receiver<Findings> {
        self.findings.clone()
    }

    /// Has the next job check a file before it checks any project.
    pub(super) fn check_alone(&mut self, path: PathBuf) {
        self.waiting.insert(path);
    }

    pub(super) fn restart(&mut self, workspace: &Workspace) {
        self.latest += 1;
        self.waiting.retain(|path| workspace.documents.contains_key(path));
        let (mut projects, mut test_scripts) = (Vec::new(), Vec::new());
        for (home, open) in workspace.projects.iter().filter(|(_, open)| open.needs_check) {
            // An open file may never have been saved.
            let documents =
                workspace.documents.iter().filter(|(_, document)| document.home == *home);
            let mut files = open.project.files.clone();
            files.extend(
                documents.filter_map(|(path, _)| Some((Checkable::of(path)?, path.clone()))),
            );
            projects.push((home.clone(), files));
            test_scripts.extend(open.project.test_scripts().cloned());
        }
        let (number, unsaved, alone) = (self.latest, workspace.unsaved(), self.waiting.clone());
        _ = self.jobs.send(Job { number, unsaved, alone, projects, test_scripts });
    }

    /// Whether some findings are of the files as they now are.
    pub(super) fn accept(&mut self, findings: &Findings) -> bool {
        let is_current = findings.job == self.latest;
        if let (true, Scope::File(path)) = (is_current, &findings.scope) {
            self.waiting.remove(path);
        }
        is_current
    }
}

struct Worker {
    inbox: Receiver<Job>,
    outbox: Sender<Findings>,
    check_sound: CheckSound,
}

impl Worker {
    fn run(&self) {
        let mut next = self.inbox.recv().ok();
        while let Some(job) = next {
            let job = self.inbox.try_iter().last().unwrap_or(job);
            let projects = Projects::default().with_unsaved(job.unsaved.clone());
            for path in &job.alone {
                let files = Files::from_iter(Checkable::of(path).map(|kind| (kind, path.clone())));
                self.report(&job, self.check(&job, &projects, &files), || {
                    Scope::File(path.clone())
                });
            }
            next = match self.inbox.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Timeout) => {
                    for (home, files) in &job.projects {
                        self.report(&job, self.check(&job, &projects, files), || {
                            let project = projects.around(&home.manifest()).ok();
                            Scope::Project(
                                home.clone(),
                                project.map(|own| own.vocabulary().clone().into()),
                            )
                        });
                    }
                    self.inbox.recv().ok()
                }
                received => received.ok(),
            };
        }
    }

    fn report(&self, job: &Job, problems: Option<Vec<Problem>>, scope: impl FnOnce() -> Scope) {
        if let Some(problems) = problems {
            _ = self.outbox.send(Findings { job: job.number, scope: scope(), problems });
        }
    }

    /// The problems of some files. It gives up as soon as there is a newer job.
    fn check(&self, job: &Job, projects: &Projects, files: &Files) -> Option<Vec<Problem>> {
        let (mut run, mut problems) =
            (CheckRun::new(projects.clone(), self.check_sound), Vec::new());
        // A scenario that is half typed names none of them, and alone they would seem to be full of errors.
        for script in &job.test_scripts {
            run.note_test_script(script);
        }
        for (kind, path) in files {
            if !self.inbox.is_empty() {
                return None;
            }
            let found = catch_unwind(AssertUnwindSafe(|| run.problems_of(*kind, path)));
            let fault =
                |_| vec![Problem::invalid("a fault in Gullin kept this file from being checked")];
            problems.extend(
                found.unwrap_or_else(fault).into_iter().map(|problem| placed(problem, path)),
            );
        }
        remove_duplicates(&mut problems);
        Some(problems)
    }
}

/// Puts a problem on the file that was being checked, unless it is in one that an editor can open.
fn placed(problem: Problem, checked: &Path) -> Problem {
    let name = disk::display(checked);
    let is_shown = |own: &str| own == name || Path::new(own).is_file();
    if problem.place().is_some_and(|place| is_shown(place.file_name())) {
        return problem;
    }
    problem.unplaced().at(SourceFile::new(name, "").whole())
}
