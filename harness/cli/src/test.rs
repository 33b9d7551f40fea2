//! `gullin test`.

use std::process::Command;

use gullin_export::BrowserBuild;
use gullin_runner::{Backend, Browser, Mode, all_skipped};
use gullin_world::Problems;

use crate::console::problem;
use crate::coverage::{self, Gate};
use crate::outputs::{Outputs, Results};
use crate::selection::{Root, Selection};
use crate::{Status, scenarios, watch};

// One shard reaches only part of a game, so a gate belongs on the report that merges them.
#[derive(clap::Args)]
#[command(mut_arg("min_coverage", |gate| gate.conflicts_with("shard")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    outputs: Outputs,
    /// Play each scenario in a second process too, and fail it where the two first differ.
    #[arg(long)]
    twice: bool,
    /// Play each scenario in headless Chromium too. Its pictures are judged, and its state must match on every frame.
    #[arg(long, conflicts_with = "watch")]
    browser: bool,
    /// How the browser renders.
    #[arg(long, value_enum, default_value_t, requires = "browser")]
    backend: Backend,
    /// Also say which lines, branches, scenes, widgets and textures the scenarios never reach.
    #[arg(long)]
    coverage: bool,
    #[command(flatten)]
    gate: Gate,
    /// Keep going, and run again the scenarios that a changed file affects.
    #[arg(long, conflicts_with_all = ["junit", "json", "coverage", "min_coverage"])]
    watch: bool,
}

impl Arguments {
    fn measures_coverage(&self) -> bool {
        self.coverage || self.gate.min_coverage.is_some()
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    if arguments.watch {
        let runner = runner(arguments)?;
        arguments.selection.scenarios(runner.suite())?;
        return watch::run(&arguments.selection, &runner);
    }
    arguments.outputs.around(|| run_once(arguments))
}

fn run_once(arguments: &Arguments) -> Result<Results, Problems> {
    let (selection, runner) = (&arguments.selection, runner(arguments)?);
    let (suite, listing) = (runner.suite(), runner.suite().listing()?);
    let files = selection.among(&listing)?;
    let outcomes = scenarios::on_every_core(&runner, &files);
    let trials = outcomes.iter().map(|outcome| &outcome.trial);
    let measured =
        arguments.measures_coverage().then(|| coverage::write(suite, runner.projects(), trials));
    let report = suite.write_report_for(&listing);
    let status = scenarios::status(&runner, &outcomes);
    if !arguments.outputs.json && status != Status::NoAdapter {
        scenarios::show_each(&outcomes);
        scenarios::show_orphans(
            &selection.root,
            suite,
            &suite.orphans_of(&listing, &files),
            false,
        )?;
        if let Some(Ok(measured)) = &measured {
            coverage::show(suite, measured);
        }
        scenarios::show_summary(&selection.root, &runner, &outcomes);
    }
    scenarios::show_set_aside(selection, &listing);
    let trials: Vec<_> = outcomes.into_iter().map(|outcome| outcome.trial).collect();
    let gate =
        measured.and_then(|measured| measured.and_then(|all| arguments.gate.check(&all)).err());
    let problems: Vec<_> =
        [all_skipped(&trials), report.err(), gate].into_iter().flatten().collect();
    let mut results = Results { status, trials, root: suite.root().to_owned() };
    for problem in &problems {
        results.fail(problem);
    }
    Ok(results)
}

fn runner(arguments: &Arguments) -> Result<gullin_runner::Runner, Problems> {
    let mut runner = scenarios::runner(&arguments.selection.root, Mode::Test)?;
    if arguments.measures_coverage() {
        runner = runner.measuring_coverage();
    }
    if arguments.browser {
        runner =
            runner.in_browser(Browser::start(&BrowserBuild::Tests.find()?, arguments.backend)?);
    }
    if arguments.twice {
        let (program, root) =
            (std::env::current_exe().map_err(problem)?, runner.suite().root().to_owned());
        runner = runner.twice(move || {
            let mut command = Command::new(&program);
            command.args(["second-process", "--root"]).arg(&root);
            command
        });
    }
    Ok(runner)
}

pub(crate) fn serve_second_process(root: &Root) -> Result<Status, Problems> {
    gullin_runner::serve_second_process(&root.suite()?)?;
    Ok(Status::Success)
}
