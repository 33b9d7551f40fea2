//! Finding a suite's scenarios. No file that looks like one is passed over in silence.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::{check_portable, folded};
use gullin_scenario::Scenario;
use gullin_world::Problem;

use super::{ScenarioFile, Suite};

/// What is in a suite's `scenarios/`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// Its scenarios, by name. There is at least one.
    pub scenarios: Vec<ScenarioFile>,
    /// The scenarios that are set aside, by name. Their goldens are kept.
    pub set_aside: Vec<SetAside>,
}

/// A scenario that is not run, because of where it is or how its file is named.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct SetAside {
    /// The name that it would run under.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// Why it is not run.
    pub reason: &'static str,
}

impl Suite {
    /// Its scenarios, by name. Having none is an error, and so is a folder that cannot be listed.
    pub fn scenarios(&self) -> Result<Vec<ScenarioFile>, Problem> {
        Ok(self.listing()?.scenarios)
    }

    /// Its scenarios, and the files that are set aside.
    pub fn listing(&self) -> Result<Listing, Problem> {
        let (folder, mut listing) = (self.root().join("scenarios"), Listing::default());
        let is_entered = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            let is_linked_folder = entry.path_is_symlink() && entry.file_type().is_dir();
            name != ".git" && !(name.starts_with('.') && is_linked_folder)
        };
        let walk = walkdir::WalkDir::new(&folder).min_depth(1).follow_links(true).into_iter();
        let entries = folder.is_dir().then(|| walk.filter_entry(is_entered));
        for entry in entries.into_iter().flatten() {
            let (path, is_link) = match &entry {
                Ok(entry) => (entry.path(), entry.path_is_symlink()),
                Err(error) => match error.path() {
                    // A broken link with a scenario's name is that scenario, and fails when it is read.
                    Some(path) if path.is_symlink() && !path.exists() => (path, true),
                    Some(path) if is_hidden(&name_in(&folder, path)) => continue,
                    _ => {
                        return Err(Problem::invalid(format!(
                            "cannot list the scenarios: {error}"
                        )));
                    }
                },
            };
            let name = name_in(&folder, path);
            if is_link && !is_hidden(&name) && (has_suffix(&name) || path.is_dir()) {
                disk::require_inside(path, self.root())?;
            }
            listing.add(name, path)?;
        }
        listing.scenarios.sort();
        listing.set_aside.sort();
        // An editor's backup is worth naming only if it is the last copy.
        listing.set_aside.retain(|aside| {
            !aside.path.to_string_lossy().ends_with('~')
                || listing.scenarios.binary_search_by(|file| file.name.cmp(&aside.name)).is_err()
        });
        check_names(&listing.scenarios)?;
        if listing.scenarios.is_empty() {
            let mut problem =
                Problem::invalid(format!("there are no scenarios in {}", disk::display(&folder)));
            for aside in &listing.set_aside {
                problem = problem.note(format!(
                    "{} is not run: {}",
                    disk::display(&aside.path),
                    aside.reason
                ));
            }
            return Err(
                problem.help(format!("a scenario's file name ends with `{}`", Scenario::SUFFIX))
            );
        }
        Ok(listing)
    }
}

impl Listing {
    /// Sorts one file. `path_name` is its path from `scenarios/`.
    fn add(&mut self, path_name: String, path: &Path) -> Result<(), Problem> {
        let file_start = path_name.rfind('/').map_or(0, |at| at + 1);
        let file_name = path_name[file_start..].to_ascii_lowercase();
        if is_left_by_a_tool(&file_name) {
            return Ok(());
        }
        let marker = file_name.rfind(".scenario");
        let (stem, ending) =
            file_name.split_at(marker.or(file_name.find('.')).unwrap_or(file_name.len()));
        let (name, path) = (path_name[..file_start + stem.len()].to_owned(), path.to_owned());
        if ending == Scenario::SUFFIX && !is_hidden(&path_name) {
            self.scenarios.push(ScenarioFile { name, path });
            return Ok(());
        }
        // Notepad adds `.txt`, and people forget `.scenario` or `.toml`.
        let is_slip = [".scenario", ".scenario.txt", ".scenario.toml.txt", ".scenario.toml.toml"]
            .contains(&ending);
        let is_renamed = ending.starts_with(Scenario::SUFFIX) && !is_slip;
        let could_be_one =
            marker.is_some() || [".toml", ".txt", ".off"].iter().any(|end| ending.ends_with(end));
        if !could_be_one
            || path.is_dir()
            || !(is_slip || is_renamed || reads_like_a_scenario(&path))
        {
            return Ok(());
        }
        let reason = if ending.ends_with(".off") {
            "its name ends with `.off`"
        } else if is_hidden(&path_name) {
            "it is hidden, or in a hidden folder"
        } else if is_renamed {
            "its name does not end with `.scenario.toml`"
        } else {
            return Err(Problem::invalid(format!(
                "{} looks like a scenario, but would never run",
                disk::display(&path)
            ))
            .help(format!(
                "end its name with `{}`, or with `.off` to leave it out",
                Scenario::SUFFIX
            )));
        };
        self.set_aside.push(SetAside { name, path, reason });
        Ok(())
    }
}

fn name_in(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn has_suffix(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(Scenario::SUFFIX)
}

fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.'))
}

/// Whether a file is an editor's lock or swap file, or macOS's note about another file.
fn is_left_by_a_tool(file_name: &str) -> bool {
    ["._", ".#"].iter().any(|start| file_name.starts_with(start))
        || ["#", ".swp", ".swo"].iter().any(|end| file_name.ends_with(end))
}

fn reads_like_a_scenario(path: &Path) -> bool {
    let has_key = |text: &str, key: &str| {
        let mut rests = text
            .lines()
            .filter_map(|line| line.trim_start_matches([' ', '\t', '[']).strip_prefix(key));
        rests.any(|rest| rest.trim_start().starts_with(['=', ']']))
    };
    path.is_file()
        && disk::read_text(path)
            .is_ok_and(|file| has_key(file.text(), "scene") && has_key(file.text(), "step"))
}

/// Refuses names that could not be checked out on Windows or macOS, or whose goldens would share a folder.
fn check_names(scenarios: &[ScenarioFile]) -> Result<(), Problem> {
    let mut seen = BTreeMap::<String, (&str, &ScenarioFile)>::new();
    for file in scenarios {
        let shown = || disk::display(&file.path);
        if file.path.file_name().is_some_and(|name| name.to_str().is_none()) {
            return Err(Problem::invalid(format!("the name of {} is not Unicode", shown()))
                .help("rename it"));
        }
        check_portable(&file.name).map_err(|why| {
            Problem::invalid(format!("the name of {} {why}", shown()))
                .help("rename it, and its folder in goldens/")
        })?;
        let folders = file.name.match_indices('/').map(|(at, _)| &file.name[..at]);
        for part in folders.chain([file.name.as_str()]) {
            let (spelling, other) = *seen.entry(folded(part)).or_insert((part, file));
            if spelling != part || other.name == file.name && other.path != file.path {
                return Err(Problem::invalid(format!(
                    "{} and {} collide on a disk that ignores letter case, as those of Windows and macOS do",
                    disk::display(&other.path),
                    shown()
                ))
                .help("rename one of them"));
            }
        }
    }
    Ok(())
}
