//! Setting what some runs reached against all that their projects have.

mod lcov;
mod scripts;
mod summary;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gullin_disk as disk;
use gullin_golden::Trial;
use gullin_golden::coverage::{Coverage, KindCoverage, Reach, ReachedThing};
use gullin_runner::{Project, Projects, Suite};
use gullin_session::ThingKind;
use gullin_world::{Problem, SceneDocument};

pub use lcov::lcov;
use scripts::ScriptCounts;
pub use summary::{Share, lines_run, require_lines, summary};

/// All that the runs of one project reached.
struct ProjectReach {
    project: Arc<Project>,
    /// The files of the scenes that they started in.
    scenes: BTreeSet<PathBuf>,
    counts: Vec<u64>,
    things: BTreeSet<ReachedThing>,
}

/// The coverage of those results that measured it. They must be of the files that are here now, and
/// `projects` must be [counting](Projects::counting).
pub fn of_results<'a>(
    suite: &Suite,
    projects: &Projects,
    trials: impl IntoIterator<Item = &'a Trial>,
) -> Result<Coverage, Problem> {
    let mut runs = Vec::new();
    for trial in trials {
        let (Some(scene), Some(reach)) = (&trial.scene, &trial.coverage) else { continue };
        if trial.version != env!("CARGO_PKG_VERSION") {
            return Err(counted_differently(&trial.name));
        }
        runs.push((suite.root().join(scene), reach));
    }
    of_runs(suite, projects, runs)
}

/// The coverage of some runs, each given by the file of its first scene and by what it reached.
pub fn of_runs<'a>(
    suite: &Suite,
    projects: &Projects,
    runs: impl IntoIterator<Item = (PathBuf, &'a Reach)>,
) -> Result<Coverage, Problem> {
    let mut by_root = BTreeMap::new();
    for (scene, reach) in runs {
        let project = projects.around(&scene)?;
        let places = project.code().probes().len();
        if reach.places != places || reach.counts.keys().any(|&place| place >= places) {
            return Err(counted_differently(&disk::display(&scene)));
        }
        let all = by_root.entry(project.root().to_owned()).or_insert_with(|| ProjectReach {
            project,
            scenes: BTreeSet::new(),
            counts: vec![0; places],
            things: BTreeSet::new(),
        });
        all.scenes.insert(disk::absolute(&scene));
        all.things.extend(reach.things.iter().cloned());
        for (&place, &count) in &reach.counts {
            all.counts[place] = all.counts[place].saturating_add(count);
        }
    }
    let mut scripts = ScriptCounts::default();
    for all in by_root.values() {
        scripts.add(all.project.code(), &all.counts, |name| suite.relative(Path::new(name)));
    }
    Ok(Coverage { files: scripts.into_files(), kinds: kinds(suite, &by_root)? })
}

fn counted_differently(run: &str) -> Problem {
    Problem::invalid(format!("the coverage of {run} was measured by another version of Gullin"))
        .help("run every shard and the report with the same version")
}

fn kinds(
    suite: &Suite,
    projects: &BTreeMap<PathBuf, ProjectReach>,
) -> Result<Vec<KindCoverage>, Problem> {
    let mut found = BTreeMap::<ThingKind, BTreeMap<String, bool>>::new();
    for (root, all) in projects {
        let scenes = all.scenes.iter().map(|path| disk::read_scene(path));
        let scenes: Vec<SceneDocument> = scenes.collect::<Result<_, _>>()?;
        let project = &all.project;
        for thing in project.code().all_things(&project.assets(), &Vec::from_iter(&scenes)) {
            let stored = suite.stored(&thing);
            let description = match (&*stored.file, stored.name.escape_debug().to_string()) {
                (file, name) if name.is_empty() => file.to_owned(),
                ("", name) if projects.len() == 1 => name,
                ("", name) => format!("{name} in {}", suite.relative(root)),
                (file, name) => format!("{name} in {file}"),
            };
            *found.entry(thing.kind).or_default().entry(description).or_default() |=
                all.things.contains(&stored);
        }
    }
    let coverage = |(kind, mut things): (ThingKind, BTreeMap<String, bool>)| {
        let total = things.len();
        things.retain(|_, is_reached| !*is_reached);
        KindCoverage { kind: kind.plural().to_owned(), total, missed: things.into_keys().collect() }
    };
    Ok(found.into_iter().map(coverage).collect())
}
