//! Adding to a false condition the last changes to whatever it read.

use gullin_scenario::Scenario;
use gullin_scenario::trace::{Moment, Trace};

use super::SuiteHost;

/// Each takes replays of its own, so only a scenario's first few failures and reads are explained.
const MOST_FAILURES: usize = 3;
const MOST_READS: usize = 3;
const MOST_FRAMES: usize = 200;

impl SuiteHost<'_> {
    /// `earlier_failures` is how many the scenario's other variants have had.
    pub(super) fn note_last_writes(&mut self, scenario: &Scenario, earlier_failures: usize) {
        let with_reads = self.failed.iter_mut().filter(|failed| !failed.reads.is_empty());
        let failures: Vec<_> =
            with_reads.take(MOST_FAILURES.saturating_sub(earlier_failures)).collect();
        if failures.is_empty() {
            return;
        }
        let runs = self
            .runner
            .counting_projects
            .scenario(scenario.path(), scenario.variant().scenario_name());
        let runs = runs.unwrap_or_default();
        let same = runs
            .iter()
            .find(|run| (run.seed(), run.viewport()) == (scenario.seed(), scenario.viewport()));
        // A file that has been saved since the run makes this another run, which would explain nothing.
        let Some(Ok((trace, _))) =
            same.filter(|_| !self.inputs.have_changed()).map(|run| Trace::of_scenario(run))
        else {
            return;
        };
        for failed in failures {
            let moment = Moment { frame: failed.frame, actions_begun: failed.actions_begun };
            let reads = std::mem::take(&mut failed.reads);
            for expression in
                reads.iter().filter_map(|read| trace.scenario().compile_read(read)).take(MOST_READS)
            {
                if let Ok(history) = trace.history(&expression, moment, MOST_FRAMES) {
                    failed.note(history.in_brief(trace.scenario().code()).join("\n"));
                }
            }
        }
    }
}
