//! Finding a path, keeping it in bounds, and naming it.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use gullin_world::{Problem, did_you_mean};
use unicode_normalization::UnicodeNormalization;

/// A path as messages show it: from the current folder, if it is inside that.
pub fn display(path: &Path) -> String {
    let path = absolute(path);
    let relative = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    match relative {
        Some(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        relative => relative.unwrap_or(&path).display().to_string(),
    }
}

/// A path from the root, with no `.` or `..` in it. Links are not followed.
pub fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match component {
            Component::ParentDir => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    clean
}

/// A path with its accents encoded as the disk has them. macOS stores them apart from their letters.
pub fn as_on_disk(path: PathBuf) -> PathBuf {
    let (Some(folder), Some(name)) =
        (path.parent(), path.file_name().and_then(|name| name.to_str()))
    else {
        return path;
    };
    if path.as_os_str().is_ascii() || path.exists() {
        return path;
    }
    let folder = as_on_disk(folder.to_owned());
    let found = file_names(&folder).into_iter().find(|stored| stored.nfc().eq(name.nfc()));
    folder.join(found.as_deref().unwrap_or(name))
}

/// Refuses a path that a link takes out of a folder. One that does not exist leads nowhere.
pub fn require_inside(path: &Path, folder: &Path) -> Result<(), Problem> {
    match (fs::canonicalize(path), fs::canonicalize(absolute(folder))) {
        (Ok(real), Ok(top)) if !real.starts_with(&top) => Err(Problem::invalid(format!(
            "{} leads outside the project, through a link",
            display(path)
        ))
        .help("copy what it leads to into the project")),
        _ => Ok(()),
    }
}

pub(crate) fn not_found(path: &Path) -> Problem {
    let whole = absolute(path);
    // The first part that is not there is the one that was misspelt.
    let missing = whole.ancestors().take_while(|part| !part.exists()).last().unwrap_or(&whole);
    let name = missing.file_name().unwrap_or_default().to_string_lossy();
    let neighbours = missing.parent().map(file_names).unwrap_or_default();
    Problem::invalid(format!("there is no file {}", display(path)))
        .maybe_help(similar_name(&name, neighbours.iter()))
}

/// "did you mean" for a name that is not among those of a folder.
pub(crate) fn similar_name<'a>(
    name: &str,
    neighbours: impl Iterator<Item = &'a String> + Clone,
) -> Option<String> {
    let stem = name.trim_end_matches(".json");
    match neighbours.clone().find(|other| other.trim_end_matches(".json") == stem) {
        Some(renamed) => Some(format!("did you mean `{renamed}`?")),
        None => did_you_mean(name, neighbours),
    }
}

pub(crate) fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    names
}
