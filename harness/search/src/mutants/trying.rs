//! Trying one mutant on the scenarios that reach it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gullin_decay::{FaultKind, Within};
use gullin_scenario::{CostChecks, JudgeOptions, Play, Scenario, judge};
use gullin_world::Limits;
use serde::Serialize;

use super::baseline::{Baseline, PassedRun};
use super::host::{MutantHost, Purpose};
use super::mutant::{Made, Mutant, Target};
use crate::overlay::OverlaidFiles;

/// A run of a mutant may take this many times as long as that of the unchanged game, and this much more.
const MOST_SLOWDOWN: u32 = 20;
const SPARE_TIME: Duration = Duration::from_secs(10);

/// What became of a mutant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Fate {
    /// Whether a scenario noticed it.
    pub status: Status,
    /// The name of the scenario that did.
    pub caught_by: Option<String>,
    /// Whether nothing but goldens noticed it, so that accepting them would let it through.
    pub only_by_golden: bool,
}

/// Whether a scenario noticed a mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// A scenario failed.
    Caught,
    /// Scenarios reached it, and all of them passed.
    Missed,
    /// No scenario reached it.
    Uncovered,
    /// It made the game run away, which fails a scenario too.
    Timeout,
}

/// How one run went.
enum Verdict {
    Passed,
    GoldenFailed,
    Failed(Status),
}

impl Baseline<'_> {
    /// Tries a mutant. It gives `None` for one that is not [viable](Mutant::is_viable).
    pub fn try_mutant(&self, mutant: &Mutant) -> Option<Fate> {
        let made = mutant.make()?;
        let reaching: Vec<_> = self.runs.iter().filter(|run| run.reaches(mutant)).collect();
        let fate = |status, run: Option<&PassedRun<'_>>, only_by_golden| {
            let caught_by = run.map(|run| run.scenario.variant().scenario_name().to_owned());
            Some(Fate { status, caught_by, only_by_golden })
        };
        let mut first_with_failed_golden = None;
        // Costs come last, because counting them draws every frame from the first.
        for cost_checks in [CostChecks::Skipped, CostChecks::Alone] {
            for &run in &reaching {
                loop {
                    // Once a golden has failed, the only question left is whether anything else does.
                    let skips_goldens = first_with_failed_golden.is_some();
                    match self.try_run(run, mutant, &made, cost_checks, skips_goldens) {
                        Verdict::Passed => break,
                        Verdict::GoldenFailed if !skips_goldens => {
                            first_with_failed_golden = Some(run)
                        }
                        Verdict::GoldenFailed => break,
                        Verdict::Failed(status) => return fate(status, Some(run), false),
                    }
                }
            }
        }
        match first_with_failed_golden {
            Some(run) => fate(Status::Caught, Some(run), true),
            None if reaching.is_empty() => fate(Status::Uncovered, None, false),
            None => fate(Status::Missed, None, false),
        }
    }

    fn try_run(
        &self,
        run: &PassedRun<'_>,
        mutant: &Mutant,
        made: &Made,
        cost_checks: CostChecks,
        skips_goldens: bool,
    ) -> Verdict {
        if cost_checks == CostChecks::Alone && !run.scenario.checks_costs(!skips_goldens) {
            return Verdict::Passed;
        }
        let Some(scenario) = run.with(made) else { return Verdict::Failed(Status::Caught) };
        let checkpoint = match mutant.target {
            Target::Code { within: Within::Script(_), probe: Some(probe), .. }
                if cost_checks != CostChecks::Alone =>
            {
                run.notes.checkpoint_before(probe)
            }
            _ => None,
        };
        let resumed = checkpoint.map(|play| play.continued_as(&scenario));
        let Ok(play) = resumed.map_or_else(|| Play::new(&scenario), Ok) else {
            return Verdict::Failed(Status::Caught);
        };
        let deadline = Instant::now() + run.took * MOST_SLOWDOWN + SPARE_TIME;
        let mut host = MutantHost::new(
            self.runner,
            Purpose::Mutant { pictures: &run.notes.pictures, deadline },
        );
        let options = JudgeOptions {
            stops_at_failure: true,
            skips_pixels: run.skips_pixels,
            is_accepting: false,
            skips_goldens,
            cost_checks,
        };
        let failures = pollster::block_on(judge(play, &mut host, options)).failures;
        let endless_loop = format!("{:?}", FaultKind::OperationBudgetExceeded);
        match failures.first().map(|failure| failure.problem.code()) {
            None => Verdict::Passed,
            Some(_) if host.golden_failed => Verdict::GoldenFailed,
            Some(Some(code)) if code == Limits::EXCEEDED || code == endless_loop => {
                Verdict::Failed(Status::Timeout)
            }
            Some(_) => Verdict::Failed(Status::Caught),
        }
    }
}

impl PassedRun<'_> {
    fn reaches(&self, mutant: &Mutant) -> bool {
        self.project_root == mutant.project.root()
            && match mutant.target {
                Target::Code { probe: Some(probe), .. } => self.notes.has_passed(probe),
                // A constant is copied to wherever it is used, so any run may depend on it.
                Target::Code { probe: None, .. } => true,
                Target::Document { .. } => self.notes.documents.contains(mutant.file.name()),
            }
    }

    /// Its scenario for the changed game, unless that can no longer be read.
    fn with(&self, made: &Made) -> Option<Scenario> {
        let original = self.scenario;
        match made {
            Made::Script { file, script, text } => {
                Some(original.with_code(original.code().with_script_changed(*file, text, script)?))
            }
            Made::File { text, code } => {
                let files = OverlaidFiles {
                    files: original.files().clone(),
                    file: text.clone(),
                    code: code.clone(),
                };
                let runs = Scenario::read(
                    Arc::new(files),
                    original.path(),
                    original.variant().scenario_name(),
                );
                let is_same = |run: &Scenario| {
                    (run.seed(), run.viewport()) == (original.seed(), original.viewport())
                };
                runs.ok()?.into_iter().find(is_same)
            }
        }
    }
}
