use std::collections::{BTreeSet, VecDeque};
use std::path::PathBuf;

use gullin_golden::{Failure, Status, Trial};
use gullin_world::Problem;

use crate::inputs::Inputs;

/// What came of running one scenario.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Each check that failed, and whatever stopped the run.
    pub failures: Vec<Problem>,
    /// What works, but probably not as meant.
    pub warnings: Vec<Problem>,
    /// The goldens that were written.
    pub accepted: Vec<PathBuf>,
    /// For each of those, a line for each change that was taken with it.
    pub taken: Vec<Vec<String>>,
    /// Of the goldens that matched, the most that any channel was off by.
    pub largest_difference: Option<u8>,
    /// The goldens that matched, and whose records were rewritten.
    pub refreshed: Vec<PathBuf>,
    /// The whole outcome, as reports show it.
    pub trial: Trial,
    pub(crate) inputs: Inputs,
    pub(crate) printed: VecDeque<String>,
}

/// Whether a scenario passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict<'a> {
    /// Every check held.
    Passed,
    /// Something did not.
    Failed,
    /// It cannot be judged on this adapter, for this reason.
    Skipped(&'a str),
}

impl Outcome {
    const MOST_FAILURES_SHOWN: usize = 10;

    pub(crate) fn new(trial: Trial) -> Self {
        Self {
            failures: Vec::new(),
            warnings: Vec::new(),
            accepted: Vec::new(),
            taken: Vec::new(),
            largest_difference: None,
            refreshed: Vec::new(),
            trial,
            inputs: Inputs::default(),
            printed: VecDeque::new(),
        }
    }

    /// Whether the scenario passed.
    pub fn verdict(&self) -> Verdict<'_> {
        match &self.trial.skipped {
            _ if !self.failures.is_empty() => Verdict::Failed,
            Some(reason) => Verdict::Skipped(reason),
            None => Verdict::Passed,
        }
    }

    /// The warnings and failures and, after a failure, the last lines that scripts printed.
    pub fn details(&self) -> String {
        let shown = self.warnings.iter().take(Self::MOST_FAILURES_SHOWN);
        let shown = shown.chain(self.failures.iter().take(Self::MOST_FAILURES_SHOWN));
        let mut paragraphs: Vec<String> = shown.map(Problem::to_string).collect();
        if let hidden @ 1.. = self.warnings.len() + self.failures.len() - paragraphs.len() {
            paragraphs.push(format!("... and {hidden} more"));
        }
        paragraphs.extend(self.last_lines());
        paragraphs.join("\n\n")
    }

    /// Whether any file that it read, or any of its goldens, has changed since.
    pub fn is_stale(&self) -> bool {
        self.inputs.have_changed()
    }

    /// The folders in which a change could make it stale.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        self.inputs.folders()
    }

    pub(crate) fn conclude(&mut self, failures: Vec<(Problem, Failure)>) {
        (self.failures, self.trial.failures) = failures.into_iter().unzip();
        if let (Some(lines), Some(first)) = (self.last_lines(), self.trial.failures.first_mut()) {
            first.details += &format!("\n\n{lines}");
        }
        self.trial.warnings = self.warnings.iter().map(Problem::to_string).collect();
        self.trial.status = match self.verdict() {
            Verdict::Passed => Status::Passed,
            Verdict::Failed => Status::Failed,
            Verdict::Skipped(_) => Status::Skipped,
        };
    }

    fn last_lines(&self) -> Option<String> {
        let lines: String = self.printed.iter().map(|line| format!("\n  {line}")).collect();
        (!self.failures.is_empty() && !lines.is_empty())
            .then(|| format!("the last lines printed:{lines}"))
    }
}
