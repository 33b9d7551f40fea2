//! A folder of scenarios, with their goldens and captures.

mod deciding;
mod freshness;
mod listing;
mod merging;
mod orphans;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::coverage::{Reach, ReachedThing};
use gullin_golden::{Failure, Image, Status, Store, Trial};
use gullin_scenario::{Golden, GoldenKind, Scenario};
use gullin_session::{Reached, Thing};
use gullin_world::Problem;

pub use deciding::{Decision, DecisionError};
pub use freshness::Freshness;
pub use listing::Listing;
pub(crate) use listing::SetAside;
pub use merging::results_in;
pub use orphans::Orphans;

/// What marks goldens and results as those of scenarios.
pub(crate) const OWNER: &str = "scenario";

/// A folder with `scenarios/`, `goldens/` and `captures/` in it.
#[derive(Clone, Debug)]
pub struct Suite {
    root: PathBuf,
    store: Store,
}

/// One scenario of a suite, not yet read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScenarioFile {
    name: String,
    path: PathBuf,
}

impl Suite {
    /// The suite in this folder.
    pub fn at(root: &Path) -> Self {
        let root = disk::absolute(root);
        Self { store: Store::new(&root).owned_by(OWNER), root }
    }

    /// The suite in the nearest folder, at or above `start`, that holds `scenarios/` or `goldens/`.
    pub fn find(start: &Path) -> Result<Self, Problem> {
        let start = disk::absolute(start);
        Store::root_at_or_above(&start).map(Self::at).ok_or_else(|| {
            Problem::invalid(format!(
                "no folder at or above {} holds `scenarios/` or `goldens/`",
                start.display()
            ))
            .help(format!("write a first scenario as scenarios/NAME{}", Scenario::SUFFIX))
        })
    }

    /// How a scenario that is directly in the `scenarios` folder refers to a file.
    pub fn path_from_scenarios(&self, path: &Path) -> String {
        crate::inputs::relative(path, &self.root.join("scenarios"))
    }

    /// The same scenarios, with the goldens and the captures of another folder.
    pub(crate) fn with_store_in(&self, folder: &Path) -> Self {
        Self { root: self.root.clone(), store: Store::new(folder).owned_by(OWNER) }
    }

    /// The latest result of one of its scenarios, if there is one that can be read.
    pub fn latest_result(&self, file: &ScenarioFile) -> Option<Trial> {
        self.store.captures().result(file.name(), OWNER)
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its goldens and captures.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// One of its images, as a [`Host`](gullin_scenario::Host) gives it.
    pub fn image_golden(&self, golden: &Golden) -> Result<Image, String> {
        self.store.image(&golden.name).map_err(|error| error.to_string())
    }

    /// One of its snapshots or lists of costs, in the same form.
    pub fn text_golden(&self, golden: &Golden) -> Result<String, String> {
        self.store.text(&golden.name).map_err(|error| error.to_string())
    }

    /// The way from its folder to a path, with `/` between the parts.
    pub fn relative(&self, path: &Path) -> String {
        crate::inputs::relative(path, &self.root)
    }

    /// A thing in the form that results keep, which is the same on every machine.
    pub fn stored(&self, Thing { kind, file, name }: &Thing) -> ReachedThing {
        let file = if file.is_empty() { String::new() } else { self.relative(Path::new(file)) };
        ReachedThing { kind: kind.plural().to_owned(), file, name: name.clone() }
    }

    /// Adds what a run has reached, and what it has shown, to what a result keeps.
    pub fn add_reached(&self, reach: &mut Reach, reached: &Reached, shown: &BTreeSet<Thing>) {
        reach.places = reached.counts().len();
        for (place, count) in reached.counts().iter().enumerate().filter(|(_, count)| **count > 0) {
            *reach.counts.entry(place).or_default() += count;
        }
        reach.things.extend(reached.things().iter().chain(shown).map(|thing| self.stored(thing)));
    }

    /// Writes the report of the latest result of each test, forgetting scenarios that have gone.
    pub fn write_report(&self) -> Result<(), Problem> {
        self.write_report_for(&self.listing()?)
    }

    /// Writes the report, for a caller that has listed the suite already.
    pub fn write_report_for(&self, listing: &Listing) -> Result<(), Problem> {
        let names: BTreeSet<_> = listing.scenarios.iter().map(ScenarioFile::name).collect();
        let captures = self.store.captures();
        let forgotten = captures.forget_all_but(OWNER, |name| names.contains(name));
        forgotten
            .and_then(|()| captures.write_report())
            .map_err(|error| Problem::invalid(error.to_string()))
    }

    /// A failure for each scenario that has none of these results, so that a lost shard cannot pass.
    pub fn missing_results<'a>(
        &self,
        trials: impl IntoIterator<Item = &'a Trial>,
    ) -> Result<Vec<Trial>, Problem> {
        let problem = Problem::invalid("there is no result for this scenario")
            .help("check that every shard ran and was downloaded; if some were left out on purpose, pass `--partial`");
        // A suite of goldens that are checked from Rust has no such folder.
        let files =
            if self.root.join("scenarios").is_dir() { self.scenarios()? } else { Vec::new() };
        let own = trials.into_iter().filter(|trial| trial.owner == OWNER);
        let names: BTreeSet<_> = own.map(|trial| trial.name.as_str()).collect();
        let missing = files.iter().filter(|file| !names.contains(file.name()));
        Ok(missing.map(|file| Trial::new(&file.name, OWNER, vec![as_failure(&problem)])).collect())
    }
}

/// A problem if there are results, and every one of them was skipped. Such a run has not judged the game.
pub fn all_skipped<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Option<Problem> {
    let mut reason = None;
    for trial in trials {
        if trial.status != Status::Skipped {
            return None;
        }
        reason = Some(trial.skipped.clone().unwrap_or_default());
    }
    let problem =
        Problem::invalid("every scenario of this run was skipped, so no pixel was checked");
    Some(problem.note(reason?).help(
        "run it on an adapter that blends at 32 bits; `gullin doctor` lists those that there are",
    ))
}

/// The result of a run as a whole, when that fails for a reason which is no one scenario's.
pub fn failed_run(problem: &Problem) -> Trial {
    Trial::new("the run", "suite", vec![as_failure(problem)])
}

/// Where a store keeps a golden.
pub(crate) fn golden_path(store: &Store, golden: &Golden) -> PathBuf {
    match golden.kind {
        GoldenKind::Image => store.image_path(&golden.name),
        GoldenKind::Snapshot | GoldenKind::Costs => store.text_path(&golden.name),
    }
}

pub(crate) fn as_failure(problem: &Problem) -> Failure {
    Failure::new(problem.message(), &problem.to_string())
}

impl ScenarioFile {
    /// A file, which need not exist yet, and its suite, if it has a scenario's name and is under a `scenarios/`.
    pub fn locate(path: &Path) -> Option<(Suite, Self)> {
        let path = disk::absolute(path);
        let folder = path.ancestors().find(|folder| folder.ends_with("scenarios"))?;
        let (suite, name) = (Suite::at(folder.parent()?), crate::inputs::relative(&path, folder));
        let length = name.to_ascii_lowercase().strip_suffix(Scenario::SUFFIX)?.len();
        Some((suite, Self { name: name[..length].to_owned(), path }))
    }

    /// Its path from `scenarios/`, with `/` between folders and without its suffix.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }
}
