use std::collections::BTreeSet;
use std::env;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Instant;

use gullin_browser::Task;
use gullin_golden::{Trial, WriteError};
use gullin_project::Unsaved;
use gullin_render::Precision;
use gullin_scenario::{JudgeOptions, Judgement, Play, Scenario, Viewer, judge};
use gullin_world::{Problem, Problems};

use super::{Failed, MatchedGolden, SuiteHost};
use crate::browser::{Browser, BrowserRun};
use crate::second_process::SecondProcess;
use crate::suite::{OWNER, as_failure, golden_path};
use crate::{Gpu, LoadedScenario, Merge, Outcome, Projects, ScenarioFile, Suite};

/// Runs the scenarios of a suite. Share one between threads, so that they share its device.
///
/// It reads and compiles each project once, and sees it as it was then until it is told to
/// [`forget_files`](Self::forget_files).
pub struct Runner {
    suite: Suite,
    projects: Projects,
    /// The same projects, compiled so that a replay can tell one statement from another.
    pub(super) counting_projects: Projects,
    gpu: Gpu,
    browser: Option<Browser>,
    pub(super) mode: Mode,
    pub(super) accept_command: Box<dyn Fn(&ScenarioFile) -> String + Send + Sync>,
    pub(super) refreshes_records: bool,
    pub(super) wanted: Wanted,
    second_process_command: Option<Box<dyn Fn() -> Command + Send + Sync>>,
    /// Whether the start of the run could be noted among the captures, once that has been tried.
    run_begun: OnceLock<Result<(), Problem>>,
}

/// What happens when a golden is missing or does not match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The scenario fails. No golden is ever written.
    Test,
    /// The golden is written, provided that every other check in its scenario passes.
    Accept,
}

/// Which of the goldens that fail are accepted.
pub(super) enum Wanted {
    All,
    /// Those that these causes fully explain.
    ExplainedBy(Vec<String>),
    /// Those whose every change was made on one side of a merge.
    Merged(Merge),
}

/// What has been found so far, in every variant of a scenario.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) failed: Vec<Failed>,
    pub(super) matched: Vec<MatchedGolden>,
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
            counting_projects: Projects::counting(),
            gpu,
            browser: None,
            mode,
            accept_command,
            refreshes_records: false,
            wanted: Wanted::All,
            second_process_command: None,
            run_begun: OnceLock::new(),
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
        Self {
            wanted: if causes.is_empty() { Wanted::All } else { Wanted::ExplainedBy(causes) },
            ..self
        }
    }

    /// Accepts only the goldens whose every change was made on one side of a merge or the other.
    #[must_use]
    pub fn accepting_merged(self, merge: Merge) -> Self {
        Self { wanted: Wanted::Merged(merge), ..self }
    }

    /// Plays each scenario in a second process too, and fails it where the two differ. `command`
    /// starts this same program, in such a way that it calls [`serve_second_process`](crate::serve_second_process).
    #[must_use]
    pub fn twice(self, command: impl Fn() -> Command + Send + Sync + 'static) -> Self {
        Self { second_process_command: Some(Box::new(command)), ..self }
    }

    /// Plays each scenario in a browser too, judges the pictures that are rendered there, and fails
    /// it where the two states differ.
    #[must_use]
    pub fn in_browser(self, browser: Browser) -> Self {
        Self { browser: Some(browser), ..self }
    }

    /// What has rendered the frames that were judged, if anything has, and its precision.
    pub fn adapter_in_use(&self) -> Option<(String, Precision)> {
        if let Some(browser) = &self.browser {
            let is_full = browser.has_full_precision();
            return Some((
                browser.adapter(),
                if is_full { Precision::Full } else { Precision::Half },
            ));
        }
        let adapter = self.gpu.opened()?.ok()?.adapter();
        Some((adapter.to_string(), adapter.precision))
    }

    /// Also records in each result what its scenario reached.
    #[must_use]
    pub fn measuring_coverage(self) -> Self {
        Self { projects: self.counting_projects.clone(), ..self }
    }

    /// Reads every project afresh, and sees these texts in place of their files.
    #[must_use]
    pub fn with_unsaved(self, unsaved: Unsaved) -> Self {
        Self {
            projects: self.projects.with_unsaved(unsaved.clone()),
            counting_projects: self.counting_projects.with_unsaved(unsaved),
            run_begun: OnceLock::new(),
            ..self
        }
    }

    /// The projects that it has read.
    pub fn projects(&self) -> &Projects {
        &self.projects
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
        self.counting_projects.forget();
    }

    /// Runs one scenario, and leaves its result among the captures. Whatever goes wrong, even a
    /// panic, fails only that scenario.
    pub fn run(&self, file: &ScenarioFile) -> Outcome {
        let (captures, mut findings) = (self.suite.store().captures(), Findings::default());
        let as_problem = |error: WriteError| Problem::invalid(error.to_string());
        // Nextest starts a process for each scenario, and gives them all one id.
        let begin = || captures.begin_run(OWNER, env::var("NEXTEST_RUN_ID").ok());
        let begun = self.run_begun.get_or_init(|| begin().map_err(as_problem)).clone();
        let turn = begun.and_then(|()| captures.lock(file.name()).map_err(as_problem));
        let started = Instant::now();
        let mut outcome = Outcome::new(Trial::new(file.name(), OWNER, Vec::new()));
        let result = match &turn {
            Ok(_) => catch_panic(|| self.try_run(file, &mut findings, &mut outcome)),
            Err(problem) => Err(problem.clone()),
        };
        if let Err(Problems(problems)) = result.unwrap_or_else(|problem| Err(problem.into())) {
            findings.failed.extend(problems.into_iter().map(Failed::from));
        }
        outcome.inputs.write_into(&mut outcome.trial, self.suite.root());
        let failed = catch_panic(|| self.accept_goldens(file, findings, &mut outcome))
            .unwrap_or_else(|problem| vec![problem.into()]);
        if !outcome.accepted.is_empty() {
            for golden in &outcome.accepted {
                outcome.inputs.note_golden(golden);
            }
            outcome.inputs.write_into(&mut outcome.trial, self.suite.root());
        }
        outcome.printed = failed.first().map(|first| first.printed.clone()).unwrap_or_default();
        outcome.conclude(failed.into_iter().map(|failed| failed.finish(&self.suite)).collect());
        outcome.trial.adapter = self.browser.as_ref().map(Browser::adapter).or(self.gpu.adapter());
        outcome.trial.seconds = started.elapsed().as_secs_f64();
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
    /// first that fails, or else the first of all.
    pub fn view<'a>(&self, runs: &'a [LoadedScenario]) -> Result<Viewer<'a>, Problems> {
        let mut first_tape = None;
        for scenario in runs {
            let play = Play::new(scenario)?;
            let skips_pixels = self.reason_to_skip(scenario)?.is_some();
            let options =
                JudgeOptions { stops_at_failure: true, skips_pixels, ..JudgeOptions::default() };
            let mut host = SuiteHost::new(self, &scenario.inputs);
            let tape = pollster::block_on(judge(play, &mut host, options)).play.tape().clone();
            if let Some(failed) = host.failed.into_iter().next() {
                return Viewer::new(tape, Some(scenario.variant().label_problem(failed.problem)));
            }
            first_tape.get_or_insert(tape);
        }
        Viewer::new(first_tape.ok_or_else(|| Problem::invalid("there is no run to show"))?, None)
    }

    /// Whether a mismatch is about to be accepted, so that nobody will look at it.
    pub(super) fn accepts_all(&self) -> bool {
        self.mode == Mode::Accept && matches!(self.wanted, Wanted::All)
    }

    pub(super) fn renews_outdated_records(&self) -> bool {
        self.mode == Mode::Accept && !matches!(self.wanted, Wanted::ExplainedBy(_))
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
        let runs = LoadedScenario::load_all(file.path(), file.name(), &self.projects, &inputs)?;
        for (variant, scenario) in runs.iter().enumerate() {
            for golden in scenario.goldens() {
                inputs.note_golden(&golden_path(self.suite.store(), golden));
            }
            let play = Play::new(scenario)?;
            outcome.trial.skipped = self.reason_to_skip(scenario)?;
            let mut host = SuiteHost::new(self, &inputs);
            if let Some(command) = &self.second_process_command {
                host.second_process =
                    Some(SecondProcess::start(command(), &self.suite, file, variant)?);
            }
            if let Some(browser) = &self.browser {
                let task = Task::Judge { skips_pixels: outcome.trial.skipped.is_some() };
                let (identity, store) = ((file.name(), variant), Some(self.suite.store()));
                host.in_browser =
                    Some(BrowserRun::start(browser, scenario, identity, store, task)?);
            }
            self.run_variant(play, variant, host, findings, outcome);
        }
        Ok(())
    }

    fn run_variant(
        &self,
        play: Play<'_>,
        run: usize,
        mut host: SuiteHost<'_>,
        findings: &mut Findings,
        outcome: &mut Outcome,
    ) {
        let options = JudgeOptions {
            skips_pixels: outcome.trial.skipped.is_some(),
            is_accepting: self.accepts_all(),
            ..JudgeOptions::default()
        };
        let Judgement { play, largest_difference, .. } =
            pollster::block_on(judge(play, &mut host, options));
        host.second_process = None;
        // A check that fails in both places is better explained here.
        if let Some(run) = host.in_browser.take().filter(|_| host.failed.is_empty()) {
            host.failed.extend(run.failures().into_iter().map(Failed::from));
        }
        host.add_lead_ups(&play, run, findings.failed.len());
        host.replay_for_failures(&play, findings.failed.len());

        if let Some(reached) = play.session().reached() {
            let reach = outcome.trial.coverage.get_or_insert_default();
            self.suite.add_reached(reach, reached, &host.shown);
        }

        for failed in host.failed {
            let problem = play.scenario().variant().label_problem(failed.problem);
            findings.failed.push(Failed { problem, ..failed });
        }
        findings.matched.extend(host.matched);
        // Each variant plays the same game, so most of its warnings have been given already.
        let mut warnings = [play.warnings(), &host.warnings].concat();
        if !outcome.warnings.is_empty() {
            let given: BTreeSet<_> = outcome.warnings.iter().map(Problem::to_string).collect();
            warnings.retain(|warning| !given.contains(&warning.to_string()));
        }
        outcome.warnings.extend(warnings);
        outcome.largest_difference = outcome.largest_difference.max(largest_difference);
    }

    /// Why a scenario's pixels cannot be judged on its device, if they cannot.
    pub fn reason_to_skip(&self, scenario: &Scenario) -> Result<Option<String>, Problem> {
        if !scenario.needs_full_precision() {
            return Ok(None);
        }
        if self.browser.is_none()
            && let Err(error) = self.gpu.renderer()
        {
            return Err(Problem::invalid(error.to_string()).at(scenario.file().whole()));
        }
        let Some((adapter, precision)) = self.adapter_in_use() else { return Ok(None) };
        Ok((precision < Precision::Full)
            .then(|| format!("it needs full precision, and {adapter} blends at 16 bits")))
    }
}

fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref().copied());
        Problem::invalid(format!("Gullin panicked: {}", message.unwrap_or("it gave no message")))
            .help("this is a fault in Gullin; please report it, with this scenario")
    })
}
