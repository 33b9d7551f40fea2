//! `gullin test --watch`.
//!
//! An event only wakes it. What runs is decided by content, so a file that was merely touched, or
//! an editor's scratch file, runs nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use gullin_runner::{Outcome, Runner, ScenarioFile, Verdict};
use gullin_world::Problems;
use notify::{Event, RecursiveMode, Watcher};

use crate::console::{aside, problem, say};
use crate::selection::Selection;
use crate::{Status, scenarios};

/// Saving one file is often several events.
const SETTLING: Duration = Duration::from_millis(100);

pub(crate) fn run(selection: &Selection, runner: &Runner) -> Result<Status, Problems> {
    let (sender, changes) = mpsc::channel();
    let wake = move |event: notify::Result<Event>| {
        if !event.is_ok_and(|it| it.kind.is_access()) {
            _ = sender.send(());
        }
    };
    let (mut watcher, root) =
        (notify::recommended_watcher(wake).map_err(problem)?, runner.suite().root());
    let scenarios = root.join("scenarios");
    watcher.watch(&scenarios, RecursiveMode::Recursive).map_err(problem)?;
    let mut latest = BTreeMap::<ScenarioFile, Outcome>::new();
    loop {
        while changes.recv_timeout(SETTLING).is_ok() {}
        let files = selection.scenarios(runner.suite()).map_err(aside).unwrap_or_default();
        latest.retain(|file, outcome| files.contains(file) && !outcome.is_stale());
        // A save that began meanwhile has made only some of them stale.
        if changes.try_recv().is_ok() {
            continue;
        }
        let due: Vec<_> = files.into_iter().filter(|it| !latest.contains_key(it)).collect();
        if due.is_empty() {
            changes.recv().map_err(problem)?;
            continue;
        }
        let outcomes = scenarios::run(runner, &due);
        if scenarios::status(runner, &outcomes) == Status::NoAdapter {
            return Ok(Status::NoAdapter);
        }
        scenarios::show_each(&outcomes);
        scenarios::show_summary(&selection.root, runner, &outcomes);
        let folders: BTreeSet<PathBuf> = outcomes.iter().flat_map(Outcome::folders).collect();
        for folder in folders.iter().filter(|it| !it.starts_with(&scenarios)) {
            watcher
                .watch(folder, RecursiveMode::NonRecursive)
                .unwrap_or_else(|it| aside(problem(it).into_warning()));
        }
        latest.extend(due.into_iter().zip(outcomes));
        let failing = latest.values().filter(|it| it.verdict() == Verdict::Failed).count();
        say(format_args!("watching; {failing} of {} failing\n", latest.len()));
    }
}
