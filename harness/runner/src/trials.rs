//! Scenarios as `cargo test` and nextest see them.

use std::env;
use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use clap::Parser;
use gullin_disk as disk;
use gullin_golden::accept_requested;
use gullin_golden::report::annotations;
use gullin_world::Problem;
use libtest_mimic::{Arguments, Completion, Failed, Trial};

use crate::suite::SetAside;
use crate::{Gpu, Listing, Mode, Runner, ScenarioFile, Suite, Verdict, all_skipped};

type Results = Arc<Mutex<Vec<gullin_golden::Trial>>>;

/// Runs scenarios, with the arguments of any Rust test binary.
#[derive(Parser)]
struct CommandLine {
    #[command(flatten)]
    usual: Arguments,
    /// More filters. A test runs if it matches any.
    #[arg(value_name = "FILTERS")]
    more_filters: Vec<String>,
    /// The same as --nocapture.
    #[arg(long = "no-capture")]
    _no_capture: bool,
}

/// Runs each scenario of the suite at or above `folder` as the test `scenarios::<name>`, taking
/// the usual arguments of a test binary. Return its result from `main`.
///
/// With `GULLIN_ACCEPT=1` it accepts goldens too, unless `CI` is set.
pub fn run_as_tests(folder: impl AsRef<Path>) -> ExitCode {
    let command_line = CommandLine::parse();
    let opened = runner(folder.as_ref()).and_then(|runner| Ok((runner.suite().listing()?, runner)));
    let (listing, runner) = match opened {
        Ok((listing, runner)) => (listing, Arc::new(runner)),
        Err(problem) => return refuse(command_line.usual, problem),
    };
    let results = Results::default();
    let trials = trials(&runner, &listing, &results);
    let conclusion = libtest_mimic::run(&command_line.selecting_from(&trials), trials);
    let results = results.lock().unwrap_or_else(PoisonError::into_inner);
    // The runner, and so its device, is dropped before `main` returns.
    match conclude(runner.suite(), &listing, &results, conclusion.has_failed()) {
        Ok(()) => conclusion.exit_code(),
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::from(101)
        }
    }
}

impl CommandLine {
    /// libtest-mimic takes one filter. So several become a list of the tests to skip.
    fn selecting_from(self, trials: &[Trial]) -> Arguments {
        let Self { usual, mut more_filters, .. } = self;
        if more_filters.is_empty() {
            return usual;
        }
        more_filters.extend(usual.filter.clone());
        let matches = |name: &str, filters: &[String]| {
            filters
                .iter()
                .any(|filter| if usual.exact { name == filter } else { name.contains(filter) })
        };
        let names = trials.iter().map(Trial::name);
        let skip = names.filter(|name| !matches(name, &more_filters) || matches(name, &usual.skip));
        Arguments { filter: None, exact: true, skip: skip.map(str::to_owned).collect(), ..usual }
    }
}

/// A suite that cannot be run is one failing test, so that listing works. No filter leaves that test
/// out, because there is no telling which scenarios the filter would have matched.
fn refuse(arguments: Arguments, problem: Problem) -> ExitCode {
    let trial = Trial::test("scenarios", move || Err(problem.into()));
    libtest_mimic::run(&Arguments { filter: None, ..arguments }, vec![trial]).exit_code()
}

fn runner(folder: &Path) -> Result<Runner, Problem> {
    let suite = Suite::find(folder)?;
    // Cargo starts a test in its own crate, and paths in messages should start from the suite.
    env::set_current_dir(suite.root())
        .map_err(|error| Problem::invalid(format!("cannot enter the suite: {error}")))?;
    let command = |file: &ScenarioFile| {
        let name = trial_name(file.name()).replace('\'', r"'\''");
        format!("GULLIN_ACCEPT=1 cargo test -- --exact '{name}'")
    };
    let mode = if accept_requested() == Ok(true) { Mode::Accept } else { Mode::Test };
    Ok(Runner::new(suite, Gpu::default(), mode, command))
}

fn trials(runner: &Arc<Runner>, listing: &Listing, results: &Results) -> Vec<Trial> {
    let mut trials = Vec::new();
    for file in &listing.scenarios {
        let (file, runner, results) = (file.clone(), runner.clone(), results.clone());
        trials.push(Trial::ignorable_test(trial_name(file.name()), move || {
            run(&runner, &file, &results)
        }));
    }
    // One that is set aside is an ignored test, under its file's whole name so that no two are alike.
    for SetAside { path, reason, .. } in &listing.set_aside {
        let name = crate::inputs::relative(path, &runner.suite().root().join("scenarios"));
        let refusal = format!("{} is not run: {reason}", disk::display(path));
        trials.push(
            Trial::test(trial_name(&name), move || Err(refusal.into())).with_ignored_flag(true),
        );
    }
    trials
}

/// Reports on the scenarios that ran, and fails the run if they judged nothing.
fn conclude(
    suite: &Suite,
    listing: &Listing,
    results: &[gullin_golden::Trial],
    has_failed: bool,
) -> Result<(), Problem> {
    if results.is_empty() {
        return Ok(());
    }
    for line in annotations(results, suite.root()) {
        eprintln!("{line}");
    }
    suite.write_report_for(listing)?;
    if has_failed {
        eprintln!("report: {}", suite.store().captures().report_path().display());
    }
    // Nextest runs each test in a process of its own, and takes any success for a pass.
    all_skipped(results).map_or(Ok(()), Err)
}

fn trial_name(scenario: &str) -> String {
    format!("scenarios::{}", scenario.replace('/', "::"))
}

fn run(runner: &Runner, file: &ScenarioFile, results: &Results) -> Result<Completion, Failed> {
    accept_requested().map_err(|refusal| {
        Problem::invalid(refusal.to_string())
            .help("accept on your own machine, look at the result, and commit it")
    })?;
    let outcome = runner.run(file);
    results.lock().unwrap_or_else(PoisonError::into_inner).push(outcome.trial.clone());
    for golden in &outcome.accepted {
        eprintln!("accepted {}", disk::display(golden));
    }
    match outcome.verdict() {
        Verdict::Failed => Err(outcome.details().into()),
        Verdict::Skipped(reason) => Ok(Completion::ignored_with(reason)),
        Verdict::Passed => {
            for warning in &outcome.warnings {
                eprintln!("{warning}\n");
            }
            Ok(Completion::Completed)
        }
    }
}
