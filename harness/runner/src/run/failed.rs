//! A failed check, as it gathers what there is to say about it.

use std::collections::VecDeque;
use std::path::Path;

use gullin_disk as disk;
use gullin_golden::{Failure, Location, Mismatch};
use gullin_scenario::Read;
use gullin_world::Problem;

use crate::Suite;
use crate::golden_record::{Record, Trail};
use crate::inputs::relative;

pub(super) struct Failed {
    pub(super) problem: Problem,
    /// How many frames had run.
    pub(super) frame: u64,
    /// How many of the scenario's actions had begun.
    pub(super) actions_begun: usize,
    /// What its condition read of the game, if it is of one that was false.
    pub(super) reads: Vec<Read>,
    /// The last lines that had been printed.
    pub(super) printed: VecDeque<String>,
    /// Whether a script is known to have been edited since its scenario was accepted.
    pub(super) has_edited_script: bool,
    /// What a report shows beside the problem.
    pub(super) shown: Failure,
    pub(super) golden: Option<Box<FailedGolden>>,
    /// Advice for the user. It is kept apart so that it follows every note.
    pub(super) help: Option<String>,
}

/// A golden that did not match.
pub(super) struct FailedGolden {
    pub(super) mismatch: Mismatch,
    /// What to keep beside it, should it be accepted.
    pub(super) record: Record,
    /// The trail of the run that it was accepted from.
    pub(super) accepted_trail: Option<Trail>,
}

impl From<Problem> for Failed {
    fn from(problem: Problem) -> Self {
        let (reads, printed, shown) = Default::default();
        Self {
            problem,
            frame: 0,
            actions_begun: 0,
            reads,
            printed,
            has_edited_script: false,
            shown,
            golden: None,
            help: None,
        }
    }
}

impl Failed {
    pub(super) fn note(&mut self, note: impl Into<String>) {
        self.problem = self.problem.clone().note(note);
    }

    /// Replaces the problem with a fuller one, at the same place.
    pub(super) fn reword(&mut self, problem: Problem) {
        self.problem = match self.problem.place() {
            Some(place) => problem.at(place.clone()),
            None => problem,
        };
    }

    /// The failure as a terminal shows it, and as a report does.
    pub(super) fn finish(self, suite: &Suite) -> (Problem, Failure) {
        let Self { mut problem, mut shown, golden, help, .. } = self;
        let folder = suite.store().captures().folder();
        for (role, file) in &shown.pictures.files {
            problem = problem.note(format!("{role}: {}", disk::display(&folder.join(file))));
        }
        match golden.as_ref().map(|golden| golden.mismatch.capture()) {
            Some(Err(error)) => problem = problem.note(error.to_string()),
            Some(Ok(path)) if shown.pictures.files.is_empty() => {
                problem = problem.note(format!("actual: {}", disk::display(&path)))
            }
            _ => {}
        }
        let problem = problem.maybe_help(help);
        shown.location = problem.place().map(|place| {
            let (line, column) = place.line_and_column().unwrap_or((1, 1));
            Location { file: relative(Path::new(place.file_name()), suite.root()), line, column }
        });
        (shown.message, shown.details) = (problem.message().to_owned(), problem.to_string());
        (problem, shown)
    }
}
