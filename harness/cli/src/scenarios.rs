//! Running scenarios and saying what came of them, for `test` and `accept` alike.

use std::collections::BTreeMap;

use gullin_disk as disk;
use gullin_golden::Standing;
use gullin_runner::{Gpu, Listing, Mode, Orphans, Outcome, Runner, ScenarioFile, Suite, Verdict};
use gullin_world::Problem;
use rayon::prelude::*;

use crate::Status;
use crate::console::{aside, count, problem, say};
use crate::selection::{Root, Selection, quoted};

const MOST_TAKEN_SHOWN: usize = 20;

pub(crate) fn runner(root: &Root, mode: Mode) -> Result<Runner, Problem> {
    let accept = root.command("accept");
    Ok(Runner::new(root.suite()?, Gpu::default(), mode, move |file| {
        format!("{accept} {}", quoted(&disk::display(file.path())))
    }))
}

/// Runs them on the files as they are now, and writes the report.
pub(crate) fn run(runner: &Runner, files: &[ScenarioFile]) -> Vec<Outcome> {
    runner.forget_files();
    let outcomes = on_every_core(runner, files);
    runner.suite().write_report().unwrap_or_else(aside);
    outcomes
}

/// Runs some scenarios of a listing, and says whether the report could be written.
pub(crate) fn run_listed(
    runner: &Runner,
    listing: &Listing,
    files: &[ScenarioFile],
) -> (Vec<Outcome>, Result<(), Problem>) {
    (on_every_core(runner, files), runner.suite().write_report_for(listing))
}

pub(crate) fn on_every_core(runner: &Runner, files: &[ScenarioFile]) -> Vec<Outcome> {
    aside(format_args!("running {}", count(files.len(), "scenario")));
    files.par_iter().with_max_len(1).map(|file| runner.run(file)).collect()
}

/// Names each scenario that the filter matches, and that is not run.
pub(crate) fn show_set_aside(selection: &Selection, listing: &Listing) {
    for file in listing.set_aside.iter().filter(|file| selection.matches(&file.name, &file.path)) {
        aside(format_args!("not run  {}: {}", disk::display(&file.path), file.reason));
    }
}

pub(crate) fn status(runner: &Runner, outcomes: &[Outcome]) -> Status {
    if let Some(Err(error)) = runner.gpu().opened() {
        aside(problem(error));
        return Status::NoAdapter;
    }
    Status::passing_if(outcomes.iter().all(|outcome| outcome.verdict() != Verdict::Failed))
}

/// A line for each, and then the details of any that have some.
pub(crate) fn show_each(outcomes: &[Outcome]) {
    for outcome in outcomes {
        say(headline(outcome));
        for (golden, taken) in outcome.accepted.iter().zip(&outcome.taken) {
            say(format_args!("  wrote  {}", disk::display(golden)));
            show_taken(taken.iter());
        }
    }
    for outcome in outcomes {
        let details = outcome.details();
        if !details.is_empty() {
            say(format_args!("\n---- {} ----\n{details}", outcome.trial.name));
        }
    }
    say("");
}

/// Lists the changes that were accepted with a golden.
pub(crate) fn show_taken<'a>(lines: impl ExactSizeIterator<Item = &'a String>) {
    let total = lines.len();
    for line in lines.take(MOST_TAKEN_SHOWN) {
        say(format_args!("           {line}"));
    }
    if total > MOST_TAKEN_SHOWN {
        say(format_args!("           and {}", count(total - MOST_TAKEN_SHOWN, "more change")));
    }
}

pub(crate) fn show_summary(root: &Root, runner: &Runner, outcomes: &[Outcome]) {
    show_shared_causes(root, outcomes);
    if let Some((adapter, _)) = runner.adapter_in_use() {
        let largest = outcomes.iter().filter_map(|outcome| outcome.largest_difference).max();
        let largest =
            largest.map(|levels| format!("; matching goldens were off by at most {levels}"));
        say(format_args!("rendered by {adapter}{}", largest.unwrap_or_default()));
    }
    let tally = |verdict| outcomes.iter().filter(|outcome| outcome.verdict() == verdict).count();
    let (passed, failed) = (tally(Verdict::Passed), tally(Verdict::Failed));
    if failed > 0 {
        let report = disk::display(&runner.suite().store().captures().report_path());
        say(format_args!("report: {report}; `{}` opens it", root.command("review")));
    }
    match outcomes.len() - passed - failed {
        0 => say(format_args!("{passed} passed, {failed} failed")),
        skipped => say(format_args!("{passed} passed, {failed} failed, {skipped} skipped")),
    }
}

/// Points out each cause that alone accounts for several goldens.
fn show_shared_causes(root: &Root, outcomes: &[Outcome]) {
    let mut counts = BTreeMap::<&str, usize>::new();
    for trial in outcomes.iter().map(|outcome| &outcome.trial) {
        let open = trial.failures.iter().filter(|failure| {
            failure.proposal.as_ref().is_some_and(|proposal| proposal.standing == Standing::Open)
        });
        for failure in open {
            // The field is named if it is the only one, and otherwise the file that was edited.
            let Some(first) = failure.changes.first() else { continue };
            let mut names = [&first.cause].into_iter().chain(&first.files);
            if let Some(name) =
                names.find(|name| trial.is_explained_by(failure, std::slice::from_ref(name)))
            {
                *counts.entry(name).or_default() += 1;
            }
        }
    }
    for (cause, goldens) in counts.into_iter().filter(|(_, goldens)| *goldens > 1) {
        let (accept, cause) = (root.command("accept"), cause.escape_debug().to_string());
        say(format_args!(
            "{cause} alone explains {goldens} goldens; `{accept} --cause {}` accepts just those",
            quoted(&cause)
        ));
    }
}

fn headline(outcome: &Outcome) -> String {
    let name = &outcome.trial.name;
    match outcome.verdict() {
        Verdict::Passed => format!("ok       {name}"),
        Verdict::Failed => format!("FAILED   {name}"),
        Verdict::Skipped(reason) => format!("skipped  {name}: {reason}"),
    }
}

pub(crate) fn show_orphans(
    root: &Root,
    suite: &Suite,
    orphans: &Orphans,
    prune: bool,
) -> Result<(), Problem> {
    let prune_command = format!("{} --prune", root.command("accept"));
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
