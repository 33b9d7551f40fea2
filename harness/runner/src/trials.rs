//! Scenarios as `cargo test` and nextest see them.

use std::env;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use gullin_world::{Problem, disk};
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::{Gpu, Mode, Runner, ScenarioFile, Suite, Verdict};

/// Runs each scenario of the suite at or above `folder` as the test `scenarios::<name>`, taking
/// the usual arguments of a test binary. Return its result from `main`.
///
/// With `GULLIN_ACCEPT=1` it accepts goldens too, unless `CI` is set.
pub fn run_as_tests(folder: impl AsRef<Path>) -> ExitCode {
    let arguments = Arguments::from_args();
    // A suite that cannot be found is one failing test, so that listing works and nothing passes.
    let trials = trials(folder.as_ref())
        .unwrap_or_else(|problem| vec![Trial::test("scenarios", move || Err(problem.into()))]);
    // The trials own the runner, so its device is dropped by the time that this returns.
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn trials(folder: &Path) -> Result<Vec<Trial>, Problem> {
    let suite = Suite::find(folder)?;
    // Cargo starts a test in its own crate, and paths in messages should start from the suite.
    env::set_current_dir(suite.root())
        .map_err(|error| Problem::invalid(format!("cannot enter the suite: {error}")))?;
    let (files, mode) = (suite.scenarios()?, mode());
    let command = |file: &ScenarioFile| {
        format!("GULLIN_ACCEPT=1 cargo test -- --exact '{}'", trial_name(file))
    };
    let runner = mode.map(|mode| Arc::new(Runner::new(suite, Gpu::default(), mode, command)));
    let trial = |file: ScenarioFile| {
        let runner = runner.clone();
        Trial::ignorable_test(trial_name(&file), move || run(&*runner?, &file))
    };
    Ok(files.into_iter().map(trial).collect())
}

fn mode() -> Result<Mode, Problem> {
    let is_set = |name| {
        env::var_os(name).is_some_and(|value| !matches!(value.to_str(), Some("" | "0" | "false")))
    };
    match (is_set("GULLIN_ACCEPT"), is_set("CI")) {
        (false, _) => Ok(Mode::Test),
        (true, false) => Ok(Mode::Accept),
        (true, true) => Err(Problem::invalid(
            "GULLIN_ACCEPT is refused when CI is set: every golden would pass",
        )
        .help("accept on your own machine, look at the result, and commit it")),
    }
}

fn trial_name(file: &ScenarioFile) -> String {
    format!("scenarios::{}", file.name().replace('/', "::"))
}

fn run(runner: &Runner, file: &ScenarioFile) -> Result<Completion, Failed> {
    let outcome = runner.run(file);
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
