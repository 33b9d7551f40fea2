use std::collections::VecDeque;
use std::path::PathBuf;

use gullin_world::Problem;

/// What came of running one scenario.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Outcome {
    /// Each check that failed, and whatever stopped the run.
    pub failures: Vec<Problem>,
    /// What works, but probably not as meant.
    pub warnings: Vec<Problem>,
    /// The goldens that were written.
    pub accepted: Vec<PathBuf>,
    /// Of the goldens that matched, the most that any channel was off by.
    pub largest_difference: Option<u8>,
    pub(crate) skipped: Option<String>,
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
    const MOST_LINES_KEPT: usize = 12;

    /// Whether the scenario passed.
    pub fn verdict(&self) -> Verdict<'_> {
        match &self.skipped {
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
        if !self.failures.is_empty() && !self.printed.is_empty() {
            let lines: String = self.printed.iter().map(|line| format!("\n  {line}")).collect();
            paragraphs.push(format!("the last lines printed:{lines}"));
        }
        paragraphs.join("\n\n")
    }

    pub(crate) fn print(&mut self, line: String) {
        if self.printed.len() == Self::MOST_LINES_KEPT {
            self.printed.pop_front();
        }
        self.printed.push_back(line);
    }
}
