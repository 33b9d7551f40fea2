//! Giving something another name, in every script, scene, prefab and scenario that has it.
//!
//! A rename is made whole or not at all. It is first tried on a copy of the project, and is refused
//! unless every name there still means what it did.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gullin_decay::{Origin, SymbolKind, is_name};
use gullin_world::SourceFile;
use lsp_types::{Position, TextEdit, WorkspaceEdit};

use super::Subject;
use super::navigation::locations;
use crate::names::{Name, Names, Spot};
use crate::project::Project;

/// Why something is not renamed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("there is nothing to rename here")]
    NoName,
    #[error("`{0}` is a name that the engine knows it by, so it cannot change")]
    OfEngine(String),
    #[error(
        "`{0}` cannot be a name: use letters, digits and `_`, do not start with a digit, and avoid keywords"
    )]
    NotAName(String),
    #[error(
        "only running the game could tell whether {place} means this `{name}`: give the value there a type, or change that place by hand first"
    )]
    Uncertain { name: String, place: String },
    #[error(
        "{place} may mean this `{name}`, but has a mistake that hides what it means: correct that first"
    )]
    Unread { name: String, place: String },
    #[error("that name would cause an error, so choose another: {0}")]
    Error(String),
    #[error("that name would change what {0} means, so choose another")]
    Captured(String),
}

/// The name that a rename at a position would change.
pub(crate) fn prepare(
    subject: &Subject<'_>,
    position: Position,
) -> Result<lsp_types::Range, Refusal> {
    let names = subject.names_at(position);
    let name = names.first().ok_or(Refusal::NoName)?;
    require_free(name)?;
    Ok(subject.lines.range(&name.spot.bytes))
}

pub(crate) fn rename(
    subject: &Subject<'_>,
    position: Position,
    new: &str,
) -> Result<WorkspaceEdit, Refusal> {
    let before = Names::in_project(subject.project, subject.path);
    let target =
        before.at(subject.file, subject.lines.offset(position)).next().ok_or(Refusal::NoName)?;
    require_free(target)?;
    if !is_name(new) {
        return Err(Refusal::NotAName(new.to_owned()));
    }
    if is_of_engine(target.symbol.kind, new) {
        return Err(Refusal::Captured(target.spot.describe()));
    }
    let spots = spots_to_change(&before, target)?;

    let project = subject.project;
    let changed =
        Project::open(project.home.clone(), project.unsaved.with(edited_files(&spots, new)));
    require_same_meanings(&before, &Names::in_project(&changed, subject.path))?;

    let mut changes = HashMap::<_, Vec<_>>::new();
    for location in locations(spots.into_iter()) {
        changes
            .entry(location.uri)
            .or_default()
            .push(TextEdit::new(location.range, new.to_owned()));
    }
    Ok(WorkspaceEdit::new(changes))
}

fn require_free(Name { symbol, declared, .. }: &Name) -> Result<(), Refusal> {
    if declared.is_none() || is_of_engine(symbol.kind, &symbol.name) {
        return Err(Refusal::OfEngine(symbol.name.to_string()));
    }
    Ok(())
}

/// Whether a name that a project declares has a meaning for the engine too.
fn is_of_engine(kind: SymbolKind, name: &str) -> bool {
    matches!(
        (kind, name),
        (SymbolKind::Function, "start" | "update") | (SymbolKind::Namespace, "Game")
    )
}

fn spots_to_change<'a>(names: &'a Names, target: &Name) -> Result<Vec<&'a Spot>, Refusal> {
    let old = &*target.symbol.name;
    let has_word = |spot: &&Spot| {
        spot.text()
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|word| word == old)
    };
    // A local cannot be named from another file.
    let is_local = matches!(target.symbol.kind, SymbolKind::Parameter | SymbolKind::Variable);
    let mut unread = names.unread.iter().filter(|spot| !is_local || spot.file == target.spot.file);
    if let Some(spot) = unread.find(has_word) {
        return Err(Refusal::Unread { name: old.to_owned(), place: spot.describe() });
    }
    let same: Vec<_> = names.found.iter().filter(|name| name.means_the_same_as(target)).collect();
    if let Some(name) = same.iter().find(|name| !name.is_certain) {
        return Err(Refusal::Uncertain { name: old.to_owned(), place: name.spot.describe() });
    }
    Ok(same.into_iter().map(|name| &name.spot).collect())
}

fn edited_files(spots: &[&Spot], new: &str) -> Vec<SourceFile> {
    let mut by_file = BTreeMap::<_, (&str, BTreeSet<_>)>::new();
    for Spot { file, bytes } in spots {
        let (_, ranges) = by_file.entry(file.name()).or_insert((file.text(), BTreeSet::new()));
        ranges.insert((bytes.start, bytes.end));
    }
    let mut files = Vec::new();
    for (name, (text, ranges)) in by_file {
        let (mut edited, mut done) = (String::new(), 0);
        for (start, end) in ranges {
            edited.extend([&text[done..start], new]);
            done = end;
        }
        files.push(SourceFile::new(name, edited + &text[done..]));
    }
    files
}

fn require_same_meanings(before: &Names, after: &Names) -> Result<(), Refusal> {
    if after.errors.len() > before.errors.len() {
        let is_old = |message| before.errors.iter().any(|error| error.message() == message);
        let error =
            after.errors.iter().find(|error| !is_old(error.message())).unwrap_or(&after.errors[0]);
        let place = error.place().map(|place| format!(", at {place}")).unwrap_or_default();
        return Err(Refusal::Error(format!("{}{place}", error.message())));
    }
    let (old, new) = (meanings(before), meanings(after));
    match (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at)) {
        Some(at) => Err(Refusal::Captured(
            before.found.get(at).unwrap_or_else(|| &after.found[at]).spot.describe(),
        )),
        None => Ok(()),
    }
}

/// For each name, the position of the first that means the same. A rename must leave these as they are.
fn meanings(names: &Names) -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    let mut positions = Vec::new();
    for (at, Name { declared, symbol, .. }) in names.found.iter().enumerate() {
        let identity = match (declared, &symbol.origin) {
            (Some(spot), _) => (spot.file.name(), Some(spot.bytes.start)),
            (None, Origin::Provided(provided)) => (provided.path.as_str(), None),
            (None, Origin::Source(_)) => (&*symbol.name, None),
        };
        positions.push(*firsts.entry(identity).or_insert(at));
    }
    positions
}
