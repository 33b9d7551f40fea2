//! `gullin test`.

use std::process::Command;

use gullin_runner::{Mode, Outcome, Runner};
use gullin_world::Problems;

use crate::console::problem;
use crate::outputs::Outputs;
use crate::selection::{Root, Selection};
use crate::{Status, scenarios, watch};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    outputs: Outputs,
    /// Play each scenario in a second process too, and fail it where the two first differ.
    #[arg(long)]
    twice: bool,
    /// Keep going, and run again the scenarios that a changed file affects.
    #[arg(long, conflicts_with_all = ["junit", "json"])]
    watch: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { selection, outputs, .. } = arguments;
    let mut runner = scenarios::runner(&selection.root, Mode::Test)?;
    if arguments.twice {
        let (program, root) =
            (std::env::current_exe().map_err(problem)?, runner.suite().root().to_owned());
        runner = runner.twice(move || {
            let mut command = Command::new(&program);
            command.args(["twin", "--root"]).arg(&root);
            command
        });
    }
    let files = selection.scenarios(runner.suite())?;
    if arguments.watch {
        return watch::run(selection, &runner);
    }
    let outcomes = scenarios::run(&runner, &files);
    let status = scenarios::status(&runner, &outcomes);
    if !outputs.json && status != Status::NoAdapter {
        show(&selection.root, &runner, &outcomes)?;
    }
    outputs.write(
        &outcomes.into_iter().map(|it| it.trial).collect::<Vec<_>>(),
        runner.suite().root(),
    )?;
    Ok(status)
}

pub(crate) fn serve_twin(root: &Root) -> Result<Status, Problems> {
    gullin_runner::serve_twin(&root.suite()?)?;
    Ok(Status::Success)
}

fn show(root: &Root, runner: &Runner, outcomes: &[Outcome]) -> Result<(), Problems> {
    scenarios::show_each(outcomes);
    scenarios::show_orphans(root, runner.suite(), false)?;
    scenarios::show_summary(root, runner, outcomes);
    Ok(())
}
