use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use gullin_golden::{Failure, Orphan, Store, Trial};
use gullin_world::{Problem, Problems, disk};

use crate::Scenario;
use crate::inputs::Inputs;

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

/// The goldens that no scenario names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Orphans {
    /// The files.
    pub files: Vec<Orphan>,
    /// The scenarios that could not be read. Whatever is in their folders counts as named.
    pub unreadable: Vec<ScenarioFile>,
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

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its goldens and captures.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// Its scenarios, by name. Having none is an error, and so is a folder that cannot be listed.
    pub fn scenarios(&self) -> Result<Vec<ScenarioFile>, Problem> {
        let folder = self.root.join("scenarios");
        let walk = walkdir::WalkDir::new(&folder).follow_links(true).into_iter();
        let is_visible =
            |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
        let mut files = Vec::new();
        for entry in walk.filter_entry(is_visible).filter(|_| folder.is_dir()) {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                // A broken link with a scenario's name is that scenario, and fails when it is read.
                Err(error) => match error.path().filter(|path| path.is_symlink() && !path.exists())
                {
                    Some(path) => path.to_owned(),
                    None => {
                        return Err(Problem::invalid(format!(
                            "cannot list the scenarios: {error}"
                        )));
                    }
                },
            };
            let relative = path
                .strip_prefix(&folder)
                .unwrap_or(&path)
                .iter()
                .map(|part| part.to_string_lossy());
            let name = relative.collect::<Vec<_>>().join("/");
            let is_scenario = name.to_ascii_lowercase().ends_with(Scenario::SUFFIX);
            if path.is_symlink() && (is_scenario || path.is_dir()) {
                disk::require_inside(&path, &self.root)?;
            }
            if !is_scenario && looks_like_a_scenario(&path, &name) {
                return Err(Problem::invalid(format!(
                    "{} looks like a scenario, but would never run",
                    disk::display(&path)
                ))
                .help(format!(
                    "end its name with `{}`, or with `.off` to leave it out",
                    Scenario::SUFFIX
                )));
            }
            if is_scenario {
                files.push(ScenarioFile {
                    name: name[..name.len() - Scenario::SUFFIX.len()].to_owned(),
                    path,
                });
            }
        }
        files.sort();
        if files.is_empty() {
            return Err(Problem::invalid(format!(
                "there are no scenarios in {}",
                disk::display(&folder)
            ))
            .help(format!("a scenario's file name ends with `{}`", Scenario::SUFFIX)));
        }
        Ok(files)
    }

    /// Writes the report of the latest result of each test, forgetting scenarios that have gone.
    pub fn write_report(&self) -> Result<(), Problem> {
        let (files, captures) = (self.scenarios()?, self.store.captures());
        let forgotten =
            captures.forget_all_but(OWNER, |name| files.iter().any(|it| it.name == name));
        forgotten
            .and_then(|()| captures.write_report())
            .map_err(|it| Problem::invalid(it.to_string()))
    }

    /// A failure for each scenario that has none of these results, so that a lost shard cannot pass.
    pub fn missing_results(&self, trials: &[Trial]) -> Result<Vec<Trial>, Problem> {
        let mut failure = Failure::default();
        failure.message = "there is no result for this scenario".to_owned();
        failure.details = Problem::invalid(&failure.message)
            .help("check that every shard ran and was downloaded; if some were left out on purpose, pass `--partial`")
            .to_string();
        // A suite of goldens that are checked from Rust has no such folder.
        let files =
            if self.root.join("scenarios").is_dir() { self.scenarios()? } else { Vec::new() };
        let missing = files
            .into_iter()
            .filter(|file| !trials.iter().any(|it| it.owner == OWNER && it.name == file.name));
        Ok(missing.map(|it| Trial::new(&it.name, OWNER, vec![failure.clone()])).collect())
    }

    /// Looks at every scenario in the suite, whichever are being run, so that a filter or a
    /// shard can never make a golden look unwanted.
    pub fn orphans(&self) -> Result<Orphans, Problem> {
        let (mut named, mut unreadable) = (BTreeSet::new(), Vec::new());
        // Without case, because on some file systems a renamed golden is still the same file.
        let key =
            |path: &Path| path.components().collect::<PathBuf>().to_string_lossy().to_lowercase();
        for file in self.scenarios()? {
            match file.load(&Inputs::default()) {
                Ok(all) => named
                    .extend(all.iter().flat_map(|it| it.goldens(&self.store)).map(|it| key(&it))),
                Err(_) => unreadable.push(file),
            }
        }
        let spared: BTreeSet<_> = unreadable
            .iter()
            .map(|file| key(&self.root.join("goldens").join(&file.name)))
            .collect();
        let is_named = |path: &Path| {
            named.contains(&key(path)) || path.parent().is_some_and(|it| spared.contains(&key(it)))
        };
        Ok(Orphans { files: self.store.orphans(is_named), unreadable })
    }
}

/// Notepad adds `.txt`, and people forget `.scenario`.
fn looks_like_a_scenario(path: &Path, name: &str) -> bool {
    let has_key =
        |text: &str, key: &str| text.lines().any(|it| it.trim_start_matches('[').starts_with(key));
    name.to_ascii_lowercase().trim_end_matches(".txt").ends_with(".toml")
        && disk::read_text(path)
            .is_ok_and(|it| has_key(it.text(), "scene") && has_key(it.text(), "step"))
}

impl ScenarioFile {
    /// A file, which need not exist yet, and its suite, if it has a scenario's name and is under a `scenarios/`.
    pub fn locate(path: &Path) -> Option<(Suite, Self)> {
        let path = disk::absolute(path);
        let folder = path.ancestors().find(|it| it.ends_with("scenarios"))?;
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

    pub(crate) fn load(&self, inputs: &Inputs) -> Result<Vec<Scenario>, Problems> {
        Scenario::load_all(&self.path, &self.name, inputs)
    }
}
