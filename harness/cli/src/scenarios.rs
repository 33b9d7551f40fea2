//! `gullin test` and `gullin accept`.

use gullin_runner::{Gpu, Mode, Outcome, Runner, ScenarioFile, Suite, Verdict};
use gullin_world::{Problem, Problems, disk};
use rayon::prelude::*;

use crate::Status;
use crate::console::{aside, count, problem, say};
use crate::selection::{Selection, quoted};

pub(crate) fn run(selection: &Selection, mode: Mode, prune: bool) -> Result<Status, Problems> {
    let suite = selection.suite()?;
    let files = selection.scenarios(&suite)?;
    let accept = selection.accept_command();
    let prune_command = format!("{accept} --prune");
    let runner = Runner::new(suite.clone(), Gpu::default(), mode, move |file| {
        format!("{accept} {}", quoted(&disk::display(file.path())))
    });

    aside(format_args!("running {}", count(files.len(), "scenario")));
    let outcomes: Vec<Outcome> = files.par_iter().map(|file| runner.run(file)).collect();
    let adapter = runner.gpu().opened().transpose();
    let adapter = match adapter {
        Ok(renderer) => renderer.map(|renderer| renderer.adapter()),
        Err(error) => {
            aside(problem(error));
            return Ok(Status::NoAdapter);
        }
    };

    files.iter().zip(&outcomes).for_each(|(file, outcome)| say(headline(file, outcome)));
    for (file, details) in files.iter().zip(outcomes.iter().map(Outcome::details)) {
        if !details.is_empty() {
            say(format_args!("\n---- {} ----\n{details}", file.name()));
        }
    }
    say("");
    report_orphans(&suite, prune, &prune_command)?;
    if let Some(adapter) = adapter {
        let largest = outcomes.iter().filter_map(|outcome| outcome.largest_difference).max();
        let largest =
            largest.map(|levels| format!("; matching goldens were off by at most {levels}"));
        say(format_args!("rendered by {adapter}{}", largest.unwrap_or_default()));
    }
    if mode == Mode::Accept {
        say(format_args!(
            "wrote {}",
            count(outcomes.iter().map(|it| it.accepted.len()).sum(), "golden")
        ));
    }
    let tally = |verdict| outcomes.iter().filter(|outcome| outcome.verdict() == verdict).count();
    let (passed, failed) = (tally(Verdict::Passed), tally(Verdict::Failed));
    match outcomes.len() - passed - failed {
        0 => say(format_args!("{passed} passed, {failed} failed")),
        skipped => say(format_args!("{passed} passed, {failed} failed, {skipped} skipped")),
    }
    Ok(Status::passing_if(failed == 0))
}

fn headline(file: &ScenarioFile, outcome: &Outcome) -> String {
    let name = file.name();
    let line = match outcome.verdict() {
        Verdict::Passed => format!("ok       {name}"),
        Verdict::Failed => format!("FAILED   {name}"),
        Verdict::Skipped(reason) => format!("skipped  {name}: {reason}"),
    };
    outcome
        .accepted
        .iter()
        .fold(line, |line, golden| format!("{line}\n  wrote  {}", disk::display(golden)))
}

fn report_orphans(suite: &Suite, prune: bool, prune_command: &str) -> Result<(), Problem> {
    let orphans = suite.orphans()?;
    for orphan in &orphans.files {
        let path = disk::display(&orphan.path);
        if prune && suite.store().prune(orphan).map_err(problem)? {
            say(format_args!("removed orphan {path}"));
        } else if orphan.is_ours {
            say(format_args!("orphan {path}: no scenario names it; `{prune_command}` removes it"));
        } else {
            say(format_args!(
                "orphan {path}: no scenario names it, and it has no scenario's mark, so pruning leaves it"
            ));
        }
    }
    for file in orphans.unreadable.iter().filter(|_| prune) {
        say(format_args!("kept the goldens of {}, which could not be read", file.name()));
    }
    Ok(())
}
