use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::time::Instant;

use gullin_golden::{Standing, Trial};
use gullin_render::Precision;
use gullin_world::{Problem, Problems};

use super::{Failed, Passed, Run};
use crate::play::{Play, unwatched};
use crate::suite::{OWNER, as_failure};
use crate::twin::Twin;
use crate::{Gpu, Outcome, Projects, Scenario, ScenarioFile, Screening, Suite};

/// Runs the scenarios of a suite. Share one between threads, so that they share its device.
///
/// It reads and compiles each project once, and sees it as it was then until it is told to
/// [`forget_files`](Self::forget_files).
pub struct Runner {
    suite: Suite,
    projects: Projects,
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
            projects: Projects::default(),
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

    /// Makes the next run read its project again.
    pub fn forget_files(&self) {
        self.projects.forget();
    }

    /// Runs one scenario, and leaves its result among the captures. Whatever goes wrong, even a
    /// panic, fails only that scenario.
    pub fn run(&self, file: &ScenarioFile) -> Outcome {
        let (captures, mut findings) = (self.suite.store().captures(), Findings::default());
        let turn = captures.lock(file.name()).map_err(|error| Problem::invalid(error.to_string()));
        let started = Instant::now();
        let mut outcome = Outcome::new(Trial::new(file.name(), OWNER, Vec::new()));
        let result = match &turn {
            Ok(_) => caught(|| self.try_run(file, &mut findings, &mut outcome)),
            Err(problem) => Err(problem.clone()),
        };
        if let Err(Problems(problems)) = result.unwrap_or_else(|problem| Err(problem.into())) {
            findings.failed.extend(problems.into_iter().map(Failed::from));
        }
        outcome.inputs.write_into(&mut outcome.trial, self.suite.root());
        let failed = caught(|| self.settle(file, findings, &mut outcome))
            .unwrap_or_else(|problem| vec![problem.into()]);
        if !outcome.accepted.is_empty() {
            outcome.accepted.iter().for_each(|golden| outcome.inputs.note_golden(golden));
            outcome.inputs.write_into(&mut outcome.trial, self.suite.root());
        }
        outcome.conclude(failed.into_iter().map(|failed| failed.finish(&self.suite)).collect());
        (outcome.trial.adapter, outcome.trial.seconds) =
            (self.gpu.adapter(), started.elapsed().as_secs_f64());
        // Without its result, a report would show an older one, or none.
        if let (Ok(_), Err(error)) = (&turn, captures.put_result(&outcome.trial)) {
            let problem =
                Problem::invalid(error.to_string()).help("a run needs to write in `captures/`");
            outcome.trial.fail(as_failure(&problem));
            outcome.failures.insert(0, problem);
        }
        outcome
    }

    /// Judges the runs of a scenario, each as far as its first failure, in order to show one: the
    /// first that fails, or else the first of all. There must be at least one.
    pub fn screen<'a>(&self, runs: &'a [Scenario]) -> Result<Screening<'a>, Problems> {
        let mut first = None;
        for scenario in runs {
            let mut run = Run::new(self, &scenario.inputs, Play::new(scenario)?);
            run.stops_at_failure = true;
            run.skips_pixels = self.reason_to_skip(scenario)?.is_some();
            run.judge(&mut unwatched);
            if let Some(failed) = run.failed.into_iter().next() {
                return Screening::new(
                    scenario,
                    run.play.tape,
                    Some(scenario.variant.blame(failed.problem)),
                );
            }
            first.get_or_insert(run.play.tape);
        }
        Screening::new(&runs[0], first.unwrap_or_default(), None)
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
        for (variant, scenario) in
            Scenario::load_all(file.path(), file.name(), &self.projects, &inputs)?
                .iter()
                .enumerate()
        {
            scenario.goldens(self.suite.store()).for_each(|it| inputs.note_golden(&it));
            let play = Play::new(scenario)?;
            outcome.trial.skipped = self.reason_to_skip(scenario)?;
            let run = Run {
                skips_pixels: outcome.trial.skipped.is_some(),
                ..Run::new(self, &inputs, play)
            };
            let twin = self
                .twin_command
                .as_ref()
                .map(|command| Twin::start(command(), &self.suite, file, variant));
            self.run_variant(run, twin.transpose()?, findings, outcome);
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
        if !outcome.warnings.is_empty() {
            let said: BTreeSet<_> = outcome.warnings.iter().map(Problem::to_string).collect();
            run.play.warnings.retain(|warning| !said.contains(&warning.to_string()));
        }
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
            let mut block = |reason: &str| {
                shown
                    .proposal
                    .iter_mut()
                    .for_each(|proposal| proposal.standing = Standing::Blocked);
                *help = Some(reason.to_owned());
            };
            if mismatch.obstacle().is_none() && !is_sound {
                block("it can be accepted once the scenario's other checks pass");
                return true;
            }
            if mismatch.obstacle().is_none() && outcome.trial.skipped.is_some() {
                block("it can be accepted on an adapter that can make the scenario's other checks");
                return true;
            }
            let is_wanted =
                self.causes.is_empty() || outcome.trial.is_explained_by(shown, &self.causes);
            *help = Some(match mismatch.obstacle() {
                Some(obstacle) => obstacle.to_owned(),
                None if self.mode == Mode::Test || mismatch.is_rejected() => {
                    mismatch.advice(&command)
                }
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
        for Passed { golden, record } in
            passed.into_iter().filter(|_| is_sound && outcome.trial.skipped.is_none())
        {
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
