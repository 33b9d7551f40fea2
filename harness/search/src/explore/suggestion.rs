//! A scenario that reaches something new: its name, its comments and its checks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use gullin_decay::ProbeKind;
use gullin_draw::Drawer;
use gullin_scenario::{Scenario, draw};
use gullin_session::{Codebase, Session, ThingKind};
use gullin_world::Problem;

use super::target::Items;

const MOST_LISTED: usize = 12;
const LONGEST_NAME: usize = 40;

/// A scenario that reaches what the suite does not.
#[derive(Debug)]
pub struct Suggestion {
    /// Where to save it. There was no file there.
    pub path: PathBuf,
    /// Its text.
    pub text: String,
    /// What it is the first to reach, with a line for each file or kind.
    pub reaches: Vec<String>,
    /// How many frames it adds to the scenario that was explored.
    pub frames: u32,
}

/// The steps that end a suggestion, given the game as it is by then.
pub(super) fn checks_for(session: &Session) -> Result<[String; 2], Problem> {
    let is_blank = draw(&mut Drawer::default(), session)?.batches.is_empty();
    let allowance = if is_blank { "\nallow_blank = true" } else { "" };
    Ok([format!("golden = \"end\"{allowance}"), "snapshot = \"state\"".to_owned()])
}

/// Some items in words, with a line for each script and for each kind of thing.
pub(super) fn describe(items: &Items, code: &Codebase) -> Vec<String> {
    let files: Vec<_> = code.game_files().collect();
    let mut by_file = BTreeMap::<_, BTreeSet<_>>::new();
    for probe in items.probes.iter().map(|&probe| &code.probes()[probe]) {
        let line = files[probe.file].place(probe.span.range()).line_and_column();
        by_file.entry(probe.file).or_default().extend(line.map(|(line, _)| line));
    }
    let mut described = Vec::new();
    for (file, lines) in by_file {
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let numbers = lines.iter().map(usize::to_string).collect();
        described.push(format!("{}: {noun} {}", file_name(files[file].name()), listed(numbers)));
    }
    for (kind, plural) in ThingKind::ALL {
        let things = items.things.iter().filter(|thing| thing.kind == kind);
        let names = things.map(|thing| {
            if thing.name.is_empty() { file_name(&thing.file) } else { thing.name.clone() }
        });
        let names: Vec<_> = names.map(|name| name.escape_debug().to_string()).collect();
        if !names.is_empty() {
            described.push(format!("{plural}: {}", listed(names)));
        }
    }
    described
}

/// A path in a folder for a scenario that reaches some items, which no file and none of `taken` has.
/// It is named for the scene that it is the first to enter, or else for the function that it runs most of.
pub(super) fn free_path(
    folder: &Path,
    items: &Items,
    code: &Codebase,
    taken: &[Suggestion],
) -> PathBuf {
    let scene = items.things.iter().find(|thing| thing.kind == ThingKind::Scene);
    let subject = scene
        .map(|scene| file_name(&scene.file).split('.').next().unwrap_or_default().to_owned())
        .or_else(|| main_function(items, code))
        .or_else(|| items.things.first().map(|thing| thing.name.clone()))
        .unwrap_or_default()
        .to_ascii_lowercase();
    let words: Vec<_> = subject
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let stem = format!("reach-{:.LONGEST_NAME$}", words.join("-"));
    let stem = stem.trim_end_matches('-');
    let paths = (1..=u32::MAX).map(|number| {
        let mark = if number == 1 { String::new() } else { format!("-{number}") };
        folder.join(format!("{stem}{mark}{}", Scenario::SUFFIX))
    });
    let mut free = paths.filter(|path| {
        path.symlink_metadata().is_err() && taken.iter().all(|other| other.path != *path)
    });
    free.next().unwrap_or_default()
}

/// The name of the function that has the most of the probes.
fn main_function(items: &Items, code: &Codebase) -> Option<String> {
    let mut starts = BTreeMap::new();
    for probe in code.probes() {
        if let ProbeKind::Function(name) = &probe.kind {
            starts.insert((probe.file, probe.span.range().start), name);
        }
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for probe in items.probes.iter().map(|&probe| &code.probes()[probe]) {
        if let Some((_, name)) =
            starts.range((probe.file, 0)..=(probe.file, probe.span.range().start)).next_back()
        {
            *counts.entry(*name).or_default() += 1;
        }
    }
    let (name, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some(name.trim_end_matches(".update").to_owned())
}

fn listed(mut names: Vec<String>) -> String {
    if names.len() > MOST_LISTED {
        let more = format!("and {} more", names.len() - MOST_LISTED);
        names.splice(MOST_LISTED.., [more]);
    }
    names.join(", ")
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
