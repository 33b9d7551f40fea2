//! Scenarios as `cargo test` and nextest see them.

use std::env;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use gullin_golden::accept_requested;
use gullin_golden::report::annotations;
use gullin_world::{Problem, disk};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::{Gpu, Mode, Runner, ScenarioFile, Suite, Verdict};

type Results = Arc<Mutex<Vec<gullin_golden::Trial>>>;

/// Runs each scenario of the suite at or above `folder` as the test `scenarios::<name>`, taking
/// the usual arguments of a test binary. Return its result from `main`.
///
/// With `GULLIN_ACCEPT=1` it accepts goldens too, unless `CI` is set.
pub fn run_as_tests(folder: impl AsRef<Path>) -> ExitCode {
    let arguments = Arguments::from_args();
    let runner = runner(folder.as_ref()).map(Arc::new);
    let results = Arc::new(Mutex::new(Vec::new()));
    // A suite that cannot be run is one failing test, so that listing works and nothing passes.
    let trials = runner
        .clone()
        .and_then(|runner| trials(&runner, &results))
        .unwrap_or_else(|problem| vec![Trial::test("scenarios", move || Err(problem.into()))]);
    let conclusion = libtest_mimic::run(&arguments, trials);
    let results = results.lock().unwrap_or_else(PoisonError::into_inner);
    if let Ok(runner) = runner
        && !results.is_empty()
    {
        report(runner.suite(), &results, conclusion.has_failed());
    }
    // The runner, and so its device, is dropped before `main` returns.
    conclusion.exit_code()
}

fn runner(folder: &Path) -> Result<Runner, Problem> {
    let suite = Suite::find(folder)?;
    // Cargo starts a test in its own crate, and paths in messages should start from the suite.
    env::set_current_dir(suite.root())
        .map_err(|error| Problem::invalid(format!("cannot enter the suite: {error}")))?;
    let command = |file: &ScenarioFile| {
        format!("GULLIN_ACCEPT=1 cargo test -- --exact '{}'", trial_name(file))
    };
    let mode = if accept_requested() == Ok(true) { Mode::Accept } else { Mode::Test };
    Ok(Runner::new(suite, Gpu::default(), mode, command))
}

fn trials(runner: &Arc<Runner>, results: &Results) -> Result<Vec<Trial>, Problem> {
    let trial = |file: ScenarioFile| {
        let (runner, results) = (runner.clone(), results.clone());
        Trial::ignorable_test(trial_name(&file), move || run(&runner, &file, &results))
    };
    Ok(runner.suite().scenarios()?.into_iter().map(trial).collect())
}

fn report(suite: &Suite, results: &[gullin_golden::Trial], has_failed: bool) {
    annotations(results, suite.root()).iter().for_each(|line| eprintln!("{line}"));
    match suite.write_report() {
        Err(problem) => eprintln!("{}", problem.into_warning()),
        Ok(()) if has_failed => {
            eprintln!("report: {}", suite.store().captures().report_path().display())
        }
        Ok(()) => {}
    }
}

fn trial_name(file: &ScenarioFile) -> String {
    format!("scenarios::{}", file.name().replace('/', "::"))
}

fn run(runner: &Runner, file: &ScenarioFile, results: &Results) -> Result<Completion, Failed> {
    accept_requested().map_err(|refusal| {
        Problem::invalid(refusal.to_string())
            .help("accept on your own machine, look at the result, and commit it")
    })?;
    let outcome = runner.run(file);
    results.lock().unwrap_or_else(PoisonError::into_inner).push(outcome.trial.clone());
    outcome.accepted.iter().for_each(|golden| eprintln!("accepted {}", disk::display(golden)));
    match outcome.verdict() {
        Verdict::Failed => Err(outcome.details().into()),
        Verdict::Skipped(reason) => Ok(Completion::ignored_with(reason)),
        Verdict::Passed => {
            outcome.warnings.iter().for_each(|warning| eprintln!("{warning}\n"));
            Ok(Completion::Completed)
        }
    }
}
