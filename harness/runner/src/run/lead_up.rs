//! What led up to a failure: the last things that happened, and the last changes to whatever a false
//! condition read.

use gullin_golden::LeadUp;
use gullin_scenario::trace::{Mark, MarkKind, Moment, Trace, spell_value};
use gullin_scenario::{Expression, Play, Scenario};
use gullin_session::Observed;

use super::failure_replay::frames_before;
use super::{Failed, SuiteHost};
use crate::LoadedScenario;

/// Each takes replays of its own, so only a scenario's first few failures and reads are explained.
const MOST_FAILURES: usize = 3;
const MOST_READS: usize = 3;
/// Writers are sought on this many of the last frames that changed a value.
const MOST_FRAMES: usize = 200;
const MOST_HAPPENINGS: usize = 30;

impl SuiteHost<'_> {
    /// `run` says which of its scenario's runs this is, and `earlier_failures` how many the others have had.
    pub(super) fn add_lead_ups(&mut self, play: &Play<'_>, run: usize, earlier_failures: usize) {
        for failed in &mut self.failed {
            let lead_up = failed.shown.lead_up.insert(LeadUp::default());
            (lead_up.frame, lead_up.actions_begun, lead_up.run) =
                (failed.frame, failed.actions_begun, run);
        }
        let looked_at = (0..self.failed.len())
            .filter(|&position| self.will_be_looked_at(&self.failed[position]));
        let chosen: Vec<_> =
            looked_at.take(MOST_FAILURES.saturating_sub(earlier_failures)).collect();
        // Playing again what ran out of time or memory would take as long again.
        if chosen.is_empty()
            || self
                .failed
                .iter()
                .any(|failed| failed.problem.code() == Some(gullin_world::Limits::EXCEEDED))
        {
            return;
        }
        let has_reads = chosen.iter().any(|&position| !self.failed[position].reads.is_empty());
        let counting = if has_reads { self.with_counting_code(play.scenario(), run) } else { None };
        let trace = match &counting {
            Some(scenario) => Trace::of_scenario(scenario).map(|(trace, _)| trace),
            None => Trace::of(play),
        };
        let Ok(trace) = trace else { return };
        for position in chosen {
            let failed = &mut self.failed[position];
            let reads = failed.reads.iter().filter(|_| counting.is_some());
            let reads: Vec<_> = reads
                .filter_map(|read| trace.scenario().compile_read(read))
                .take(MOST_READS)
                .collect();
            add_lead_up(failed, &trace, &reads);
        }
    }

    /// The same run with code whose statements can be told apart, unless a file has been saved since.
    fn with_counting_code(&self, scenario: &Scenario, run: usize) -> Option<LoadedScenario> {
        let runs = self
            .runner
            .counting_projects
            .scenario(scenario.path(), scenario.variant().scenario_name());
        runs.ok()?.into_iter().nth(run).filter(|_| !self.inputs.have_changed())
    }
}

fn add_lead_up(failed: &mut Failed, trace: &Trace<'_>, reads: &[Expression]) {
    let moment = Moment { frame: failed.frame, actions_begun: failed.actions_begun };
    let mut values = Vec::new();
    for expression in reads {
        let Ok(history) = trace.history(expression, moment, MOST_FRAMES) else { continue };
        failed.note(history.in_brief(trace.scenario().code()).join("\n"));
        let value_at = |frame| -> &Option<Observed> {
            history
                .changes
                .iter()
                .find(|change| change.frame > frame)
                .map_or(&history.value, |next| &next.before)
        };
        let by_frame =
            frames_before(failed.frame).map(|frame| (frame, spell_value(value_at(frame))));
        values.push((expression.text().to_owned(), by_frame.collect()));
    }
    let is_earlier = |mark: &&Mark| match mark.kind {
        MarkKind::Step | MarkKind::Check => mark.actions_begun <= moment.actions_begun,
        MarkKind::Input => mark.frame < moment.frame,
        _ => mark.frame <= moment.frame,
    };
    let earlier: Vec<_> = trace.marks().iter().filter(is_earlier).collect();
    let last = earlier[earlier.len().saturating_sub(MOST_HAPPENINGS)..].iter();
    if let Some(lead_up) = &mut failed.shown.lead_up {
        lead_up.happenings = last
            .map(|mark| (mark.frame, format!("{:?}", mark.kind).to_lowercase(), mark.text.clone()))
            .collect();
        lead_up.values = values;
    }
}
