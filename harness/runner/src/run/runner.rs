use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::time::Instant;

use gullin_golden::{Standing, Trial};
use gullin_render::Precision;
use gullin_world::{Problem, Problems};

use super::{Failed, Passed, Run};
use crate::inputs::Inputs;
use crate::play::{Play, unwatched};
use crate::suite::OWNER;
use crate::twin::Twin;
use crate::{Gpu, Outcome, Scenario, ScenarioFile, Screening, Suite};

/// Runs the scenarios of a suite. Share one between threads, so that they share its device.
pub struct Runner {
    suite: Suite,
    gpu: Gpu,
    mode: Mode,
    accept_command: Box<dyn Fn(&ScenarioFile) -> String + Send + Sync>,
    pub(super) refreshes_records: bool,
    causes: Vec<String>,
    twin_command: Option<Box<dyn Fn() -> Command + Send + Sync>>,
}

/// What happens when a golden is missing or does not match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The scenario fails. No golden is ever written.
    Test,
    /// The golden is written, provided that every other check in its scenario passes.
    Accept,
}

/// What has been found so far, in every variant of a scenario.
#[derive(Default)]
struct Findings {
    failed: Vec<Failed>,
    passed: Vec<Passed>,
}

impl Runner {
    /// `accept_command` gives the command that a failure suggests for accepting a scenario's goldens.
    pub fn new(
        suite: Suite,
        gpu: Gpu,
        mode: Mode,
        accept_command: impl Fn(&ScenarioFile) -> String + Send + Sync + 'static,
    ) -> Self {
        let accept_command = Box::new(accept_command);
        Self {
            suite,
            gpu,
            mode,
            accept_command,
            refreshes_records: false,
            causes: Vec::new(),
            twin_command: None,
        }
    }

    /// Also brings the records of the goldens that match up to date.
    #[must_use]
    pub fn refreshing_records(self) -> Self {
        Self { refreshes_records: true, ..self }
    }

    /// Accepts only the goldens that these causes [fully explain](gullin_golden::Trial::is_explained_by).
    #[must_use]
    pub fn accepting_only(self, causes: Vec<String>) -> Self {
        Self { causes, ..self }
    }

    /// Plays each scenario in a second process too, and fails it where the two differ. `command`
    /// starts this same program, in such a way that it calls [`serve_twin`](crate::serve_twin).
    #[must_use]
    pub fn twice(self, command: impl Fn() -> Command + Send + Sync + 'static) -> Self {
        Self { twin_command: Some(Box::new(command)), ..self }
    }

    /// Its device.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Its suite.
    pub fn suite(&self) -> &Suite {
        &self.suite
    }

    /// Runs one scenario, and leaves its result among the captures. Whatever goes wrong, even a
    /// panic, fails only that scenario.
    pub fn run(&self, file: &ScenarioFile) -> Outcome {
        let (started, mut findings) = (Instant::now(), Findings::default());
        let mut outcome = Outcome::new(Trial::new(file.name(), OWNER, Vec::new()));
        let _held = self.suite.store().captures().lock(file.name());
        let result = caught(|| self.try_run(file, &mut findings, &mut outcome));
        let problems =
            result.unwrap_or_else(|it| Err(it.into())).err().map(|it| it.0).unwrap_or_default();
        findings.failed.extend(problems.into_iter().map(Failed::from));
        outcome.trial.inputs = outcome.inputs.seen_from(self.suite.root());
        let failed = caught(|| self.settle(file, findings, &mut outcome))
            .unwrap_or_else(|it| vec![it.into()]);
        outcome.conclude(failed.into_iter().map(|it| it.finish(&self.suite)).collect());
        (outcome.trial.adapter, outcome.trial.seconds) =
            (self.gpu.adapter(), started.elapsed().as_secs_f64());
        if let Err(error) = self.suite.store().captures().put_result(&outcome.trial) {
            outcome.warnings.push(Problem::warning(error.to_string()));
        }
        outcome
    }

    /// Judges a scenario as far as its first failure, in order to show it.
    pub fn screen<'a>(&self, scenario: &'a Scenario) -> Result<Screening<'a>, Problems> {
        let inputs = Inputs::default();
        let mut run =
            Run { stops_at_failure: true, ..Run::new(self, &inputs, Play::new(scenario)?) };
        run.judge(&mut unwatched);
        let failure = run.failed.into_iter().next().map(|it| it.problem);
        Screening::new(scenario, run.play.tape, failure)
    }

    /// Whether a mismatch is about to be accepted, so that nobody will look at it.
    pub(super) fn accepts_all(&self) -> bool {
        self.mode == Mode::Accept && self.causes.is_empty()
    }

    fn try_run(
        &self,
        file: &ScenarioFile,
        findings: &mut Findings,
        outcome: &mut Outcome,
    ) -> Result<(), Problems> {
        let captures = self.suite.store().captures();
        let cleared =
            captures.forget(file.name(), OWNER).and_then(|()| captures.clear(file.name()));
        cleared.map_err(|error| Problem::invalid(error.to_string()))?;
        let inputs = outcome.inputs.clone();
        for (variant, scenario) in file.load(&inputs)?.iter().enumerate() {
            scenario.goldens(self.suite.store()).for_each(|it| inputs.note_golden(&it));
            let play = Play::new(scenario)?;
            outcome.trial.skipped = self.reason_to_skip(scenario)?;
            if outcome.trial.skipped.is_some() {
                break;
            }
            let twin =
                self.twin_command.as_ref().map(|command| Twin::start(command(), file, variant));
            self.run_variant(Run::new(self, &inputs, play), twin.transpose()?, findings, outcome);
        }
        Ok(())
    }

    fn run_variant(
        &self,
        mut run: Run<'_, '_>,
        twin: Option<Twin>,
        findings: &mut Findings,
        outcome: &mut Outcome,
    ) {
        match twin {
            Some(mut twin) => run.judge(&mut |session| twin.compare(session)),
            None => run.judge(&mut unwatched),
        }
        run.look_back(findings.failed.len());
        let variant = &run.play.scenario.variant;
        if findings.failed.is_empty() {
            outcome.printed = run.play.printed;
        }
        let blamed = |it: Failed| Failed { problem: variant.blame(it.problem), ..it };
        findings.failed.extend(run.failed.into_iter().map(blamed));
        findings.passed.extend(run.passed);
        run.play.warnings.retain(|it| !outcome.warnings.contains(it));
        outcome.warnings.extend(run.play.warnings);
        outcome.largest_difference = outcome.largest_difference.max(run.largest_difference);
    }

    fn reason_to_skip(&self, scenario: &Scenario) -> Result<Option<String>, Problem> {
        if !scenario.needs_full_precision {
            return Ok(None);
        }
        let renderer = self.gpu.renderer();
        let adapter = renderer
            .map_err(|it| Problem::invalid(it.to_string()).at(scenario.file.whole()))?
            .adapter();
        Ok((adapter.precision < Precision::Full)
            .then(|| format!("it needs full precision, and {adapter} blends at 16 bits")))
    }

    /// Accepts what can be, now that it is known whether the rest of the scenario passed, and
    /// returns the failures that remain.
    fn settle(
        &self,
        file: &ScenarioFile,
        findings: Findings,
        outcome: &mut Outcome,
    ) -> Vec<Failed> {
        let Findings { mut failed, passed } = findings;
        failed.sort_by_key(|it| it.golden.is_some());
        let (command, is_sound) =
            ((self.accept_command)(file), failed.iter().all(|it| it.golden.is_some()));
        failed.retain_mut(|Failed { golden, shown, help, .. }| {
            let Some(mismatch) = golden.as_ref().map(|it| &it.mismatch) else { return true };
            shown.proposal = mismatch.failure().proposal;
            let is_wanted =
                self.causes.is_empty() || outcome.trial.is_explained_by(shown, &self.causes);
            *help = Some(match mismatch.obstacle() {
                Some(obstacle) => obstacle.to_owned(),
                None if !is_sound => {
                    shown.proposal.iter_mut().for_each(|it| it.standing = Standing::Blocked);
                    "it can be accepted once the scenario's other checks pass".to_owned()
                }
                None if self.mode == Mode::Test => mismatch.advice(&command),
                None if !is_wanted => {
                    format!(
                        "`--cause` does not account for all of this; {}",
                        mismatch.advice(&command)
                    )
                }
                None => match mismatch.accept() {
                    Ok(()) => {
                        outcome.accepted.push(mismatch.golden().to_owned());
                        return false;
                    }
                    Err(error) => error.to_string(),
                },
            });
            true
        });
        for Passed { golden, record } in passed.into_iter().filter(|_| is_sound) {
            match self.suite.store().write_record(&golden, &record.to_text()) {
                Ok(is_new) => outcome.refreshed.extend(is_new.then_some(golden)),
                Err(error) => failed.push(Problem::invalid(error.to_string()).into()),
            }
        }
        if failed.is_empty() && !outcome.accepted.is_empty() {
            let cleared = self.suite.store().captures().clear(file.name());
            outcome.warnings.extend(cleared.err().map(|error| Problem::warning(error.to_string())));
        }
        failed
    }
}

fn caught<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        Problem::invalid(format!("Gullin panicked: {}", message.unwrap_or("it gave no message")))
            .help("this is a fault in Gullin; please report it, with this scenario")
    })
}
