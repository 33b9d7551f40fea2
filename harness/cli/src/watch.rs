//! `gullin test --watch`.
//!
//! An event only wakes it. What runs is decided by content, so a file that was merely touched, or
//! an editor's scratch file, runs nothing. Content is compared only once its folders are watched,
//! so a change is never lost in between, even one that is made during a run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gullin_disk::{self as disk, FolderWatch, WatchDepth};
use gullin_runner::{LoadedScenario, Outcome, Runner, ScenarioFile, Verdict};
use gullin_world::{Problems, ProjectDocument};

use crate::console::{aside, say};
use crate::selection::Selection;
use crate::{Status, scenarios};

/// The latest run of a scenario.
struct LatestRun {
    outcome: Outcome,
    /// A new script anywhere under this is compiled with the rest.
    asset_root: Option<PathBuf>,
}

pub(crate) fn run(selection: &Selection, runner: &Runner) -> Result<Status, Problems> {
    let mut watch = FolderWatch::default();
    let mut latest = BTreeMap::<ScenarioFile, LatestRun>::new();
    let mut said_problem = None;
    loop {
        // A missing file is watched through the nearest folder above it, which can change meanwhile.
        while watch.follow(folders_to_watch(runner, &latest)) {}
        let selected = selection.scenarios(runner.suite());
        let problem = selected.as_ref().err().cloned();
        if let Some(problem) = &problem
            && said_problem.as_ref() != Some(problem)
        {
            aside(problem);
        }
        said_problem = problem;
        let mut files = selected.unwrap_or_default();
        files.sort();

        let count_before = latest.len();
        latest.retain(|file, run| files.binary_search(file).is_ok() && !run.outcome.is_stale());
        // A save that began meanwhile has made only some of them stale.
        if latest.len() < count_before && watch.is_settling() {
            watch.wait();
            latest.retain(|_, run| !run.outcome.is_stale());
        }
        let due: Vec<_> = files.into_iter().filter(|file| !latest.contains_key(file)).collect();
        if due.is_empty() {
            if !latest.is_empty() && latest.len() < count_before {
                say_total(&latest);
            } else {
                watch.wait();
            }
            continue;
        }

        let outcomes = scenarios::run(runner, &due);
        if scenarios::status(runner, &outcomes) == Status::NoAdapter {
            return Ok(Status::NoAdapter);
        }
        scenarios::show_each(&outcomes);
        scenarios::show_summary(&selection.root, runner, &outcomes);
        for (file, outcome) in due.into_iter().zip(outcomes) {
            let asset_root = asset_root_of(&file);
            latest.insert(file, LatestRun { outcome, asset_root });
        }
        say_total(&latest);
    }
}

fn say_total(latest: &BTreeMap<ScenarioFile, LatestRun>) {
    let failing = latest.values().filter(|run| run.outcome.verdict() == Verdict::Failed).count();
    say(format_args!("watching; {failing} of {} failing\n", latest.len()));
}

fn folders_to_watch(
    runner: &Runner,
    latest: &BTreeMap<ScenarioFile, LatestRun>,
) -> BTreeMap<PathBuf, WatchDepth> {
    let mut folders = BTreeMap::new();
    for folder in latest.values().flat_map(|run| run.outcome.folders()) {
        folders.insert(folder, WatchDepth::Entries);
    }
    for root in latest.values().filter_map(|run| run.asset_root.clone()) {
        folders.insert(root, WatchDepth::Tree);
    }
    folders.insert(runner.suite().root().join("scenarios"), WatchDepth::Tree);
    folders
}

/// The folder of a scenario's assets. Where its scene or its project is missing, the path that it names.
fn asset_root_of(file: &ScenarioFile) -> Option<PathBuf> {
    let scenario = LoadedScenario::load(file.path(), file.name()).ok()?;
    let named = disk::absolute(scenario.scene_path());
    let in_project =
        if named.is_dir() { named.join(ProjectDocument::FILE_NAME) } else { named.clone() };
    match disk::asset_root(&in_project) {
        Ok(root) if in_project.is_file() => Some(root),
        _ => Some(named),
    }
}
