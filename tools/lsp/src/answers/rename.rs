//! Giving something another name, in every script, scene, prefab and scenario that has it.
//!
//! A rename is made whole or not at all. It is first tried on a copy of the project, and is refused
//! unless every name there still means what it did.

use std::collections::{BTreeMap, BTreeSet};

use gullin_decay::{Origin, SymbolKind, is_name};
use gullin_world::SourceFile;
use lsp_types::{Position, TextEdit, Url};

use super::Subject;
use super::navigation::locations;
use super::words::whole_words;
use crate::names::{Name, Names, Spot};

/// Why something is not renamed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("there is nothing to rename here")]
    NoName,
    #[error("`{0}` is a name that the engine knows it by, so it cannot change")]
    OfEngine(String),
    #[error(
        "`{0}` cannot be a name: use ASCII letters, digits and `_`, do not start with a digit, and avoid keywords"
    )]
    NotAName(String),
    #[error(
        "only running the game could tell whether {place} means this `{name}`: write the type of the value there, or spell the name out in the call that uses it"
    )]
    Uncertain { name: String, place: String },
    #[error(
        "{place} may mean this `{name}`, but has a mistake that hides what it means: correct that first"
    )]
    Unread { name: String, place: String },
    #[error("the engine gives `{0}` a meaning of its own, so choose another name")]
    Reserved(String),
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
) -> Result<BTreeMap<Url, Vec<TextEdit>>, Refusal> {
    let before = Names::in_project(subject.project, subject.path);
    let target =
        before.at(subject.file, subject.lines.offset(position)).next().ok_or(Refusal::NoName)?;
    require_free(target)?;
    if !is_name(new) {
        return Err(Refusal::NotAName(new.to_owned()));
    }
    if is_of_engine(target.symbol.kind, new) {
        return Err(Refusal::Reserved(new.to_owned()));
    }
    let spots = spots_to_change(&before, target)?;

    let project = subject.project;
    let changed = project.read_again(project.unsaved.with(edited_files(&spots, new)));
    require_same_meanings(&before, &Names::in_project(&changed, subject.path))?;

    let mut changes = BTreeMap::<_, Vec<_>>::new();
    for location in locations(spots.into_iter()) {
        changes
            .entry(location.uri)
            .or_default()
            .push(TextEdit::new(location.range, new.to_owned()));
    }
    Ok(changes)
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
    // A local cannot be named from another file.
    let is_local = matches!(target.symbol.kind, SymbolKind::Parameter | SymbolKind::Variable);
    let mut unread = names.unread.iter().filter(|spot| !is_local || spot.file == target.spot.file);
    if let Some(spot) = unread.find_map(|spot| word_in(spot, old)) {
        return Err(Refusal::Unread { name: old.to_owned(), place: spot.describe() });
    }
    if target.symbol.kind == SymbolKind::Field
        && names.has_computed_lookup
        && let Some(spot) =
            names.loose_texts.iter().find(|spot| spot.text().rsplit('.').next() == Some(old))
    {
        return Err(Refusal::Uncertain { name: old.to_owned(), place: spot.describe() });
    }
    let same: Vec<_> = names.found.iter().filter(|name| name.means_the_same_as(target)).collect();
    if let Some(name) = same.iter().find(|name| !name.is_certain) {
        return Err(Refusal::Uncertain { name: old.to_owned(), place: name.spot.describe() });
    }
    Ok(same.into_iter().map(|name| &name.spot).collect())
}

/// The first place in a stretch of text that has a word.
fn word_in(spot: &Spot, word: &str) -> Option<Spot> {
    let start = whole_words(spot.file.text(), spot.bytes.clone(), word).next()?;
    Some(Spot { file: spot.file.clone(), bytes: start..start + word.len() })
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
    // If a text has become a name or has stopped being one, only one of the two lists has it.
    let longer = if new.len() > old.len() { after } else { before };
    match (0..old.len().max(new.len())).find(|&at| old.get(at) != new.get(at)) {
        Some(at) => Err(Refusal::Captured(longer.found[at].spot.describe())),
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
