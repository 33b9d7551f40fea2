//! Naming each single change, and telling which of the edited files could have made it.
//!
//! A run depends on nothing but its files. So whatever changed was made by the files that were edited,
//! and if that is only one, it is certain which. Otherwise a file is ruled out only where it can be.

use std::collections::BTreeSet;

use gullin_golden as golden;
use gullin_session::Session;
use gullin_world::FileKind;
use gullin_world::components::Sequences;

use super::{Change, Explained, listed};
use crate::golden_record::{Record, is_script};
use crate::inputs::Inputs;

/// Any more are counted as one change with no name.
const MOST_CHANGES: usize = 300;

/// Fields that a script can change without naming them, or that follow from play.
const FIELDS_OF_PLAY: [&str; 12] = [
    "position", "rotation", "scale", "parent", "presence", "order", "cells", "view", "look",
    "text", "disabled", "playing",
];

/// One change, before anything is known of the files behind it.
pub(crate) struct Difference {
    /// An entity's id, an asset's id, `Game` or `Save`.
    pub(super) owner: String,
    /// It is empty for an asset.
    pub(super) field: String,
    pub(super) line: String,
}

/// All that is needed to blame files for the differences of one golden.
pub(crate) struct Suspects<'a> {
    /// The files that have been edited since it was accepted. There are none if that is not known, or
    /// if Gullin itself is another version.
    edited: Vec<&'a str>,
    has_same_adapter: bool,
    session: &'a Session,
    inputs: &'a Inputs,
}

/// The field that a sort of change is said to be of.
pub(super) fn field_of(sort: &str) -> &'static str {
    match sort {
        "moved" => "position",
        "turned" => "rotation",
        "changed scale" => "scale",
        "changed parent" => "parent",
        "appeared" | "disappeared" => "presence",
        "switched off" => "disabled",
        "changed order" => "order",
        "cameras" => "view",
        _ if sort.starts_with("cells of") => "cells",
        _ => "look",
    }
}

impl Change {
    pub(super) fn differences(&self) -> Vec<Difference> {
        let difference = |field: &str, phrase: &str| Difference {
            owner: self.cause.clone(),
            field: field.to_owned(),
            line: format!("{} {phrase}", self.subject),
        };
        if self.fields.is_empty() {
            let is_asset = self.sort == self.cause;
            return vec![difference(
                if is_asset { "" } else { field_of(&self.sort) },
                &self.phrase,
            )];
        }
        self.fields.iter().map(|(name, phrase)| difference(name, phrase)).collect()
    }
}

impl<'a> Suspects<'a> {
    pub(crate) fn new(
        accepted: Option<&'a Record>,
        now: &'a Record,
        session: &'a Session,
        inputs: &'a Inputs,
    ) -> Self {
        let accepted = accepted.filter(|accepted| accepted.gullin == now.gullin);
        let edited = accepted.iter().flat_map(|accepted| accepted.edited_files(now)).collect();
        Self {
            edited,
            has_same_adapter: accepted.is_some_and(|accepted| accepted.adapter == now.adapter),
            session,
            inputs,
        }
    }

    /// Each change of an explanation, and one more for whatever those leave out.
    pub(crate) fn changes(&self, explained: &Explained) -> Vec<golden::Change> {
        let mut seen = BTreeSet::new();
        let distinct =
            explained.differences.iter().filter(|difference| seen.insert(&difference.line));
        let mut changes: Vec<_> =
            distinct.take(MOST_CHANGES + 1).map(|difference| self.change(difference)).collect();
        if !explained.explanation.is_complete || changes.len() > MOST_CHANGES {
            // Pixels that nothing accounts for may be the adapter's doing.
            let files = if self.has_same_adapter { self.edited.clone() } else { Vec::new() };
            let group = match &changes[..] {
                [first, ..] if files.is_empty() || first.files.len() == files.len() => {
                    first.group.clone()
                }
                _ => group_of_files(&files),
            };
            changes.truncate(MOST_CHANGES);
            changes.push(describe(
                ["", "", "other differences, which have no name"],
                &files,
                group,
            ));
        }
        changes
    }

    /// The one change of a list of costs.
    pub(crate) fn costs(&self, line: &str) -> golden::Change {
        let group =
            if self.edited.is_empty() { "costs".to_owned() } else { group_of_files(&self.edited) };
        describe(["costs", "", line], &self.edited, group)
    }

    fn change(&self, Difference { owner, field, line }: &Difference) -> golden::Change {
        if field.is_empty() {
            return describe([owner, owner, line], &[owner], owner.clone());
        }
        // The copies of a prefab are numbered, and a change to one is likely to be a change to all.
        let (kind, field) = (owner.split('#').next().unwrap_or(owner), field.replace(' ', "."));
        let (cause, mut files) = (format!("{kind}.{field}"), self.edited.clone());
        files.retain(|file| !is_art(file));
        let (likely, is_certain) =
            self.authors_of(owner, &field, &files).unwrap_or((files.clone(), false));
        if is_certain {
            files.clone_from(&likely);
        }
        let group = match likely[..] {
            _ if likely.iter().any(|file| is_script(file)) => group_of_files(&likely),
            [only] if FileKind::of(only) == Some(FileKind::Prefab) => format!("{field} in {only}"),
            _ => cause.clone(),
        };
        describe([&cause, owner, line], &files, group)
    }

    /// Of some edited files, those that an entity is written in, if no script names its field. It also says
    /// whether it is certain that no script had a part. One could have, by spawning another prefab, by
    /// going to another scene, or by playing a sequence.
    fn authors_of(
        &self,
        owner: &str,
        field: &str,
        files: &[&'a str],
    ) -> Option<(Vec<&'a str>, bool)> {
        let (world, word) = (self.session.world(), field.split('.').next_back().unwrap_or(field));
        if FIELDS_OF_PLAY.contains(&word)
            || ["animation", "physics", "sequence"].iter().any(|start| field.starts_with(start))
            || self.session.code().game_files().any(|script| script.text().contains(word))
        {
            return None;
        }
        let entity = world.entities().find(|&entity| world.label(entity) == owner)?;
        let origins: Vec<_> =
            world.origins(entity).iter().map(|(file, _)| self.inputs.id_of(file.name())).collect();
        let is_origin = |file: &str| origins.iter().any(|own| own == file);
        let is_ruled_out = |file: &str| {
            is_script(file) || FileKind::of(file) == Some(FileKind::Prefab) && !is_origin(file)
        };
        let authors = files.iter().copied().filter(|file| !is_ruled_out(file)).collect();
        let is_certain = world.scene_id(entity).is_some()
            && self.session.scene_changes() == 0
            && world.all::<Sequences>().next().is_none();
        files.iter().any(|file| is_origin(file)).then_some((authors, is_certain))
    }
}

/// Whether a file can change only how things look, and never the game's state. An Aseprite file can
/// change that too, because it times its clips.
fn is_art(id: &str) -> bool {
    matches!(FileKind::of(id), Some(FileKind::Image | FileKind::Shader))
}

/// A heading that names every one of some files, with the scripts first. Accepting by it takes whatever
/// any of them did, so it must leave none out.
fn group_of_files(files: &[&str]) -> String {
    let mut names: Vec<_> = files.iter().map(|id| id.trim_start_matches("../")).collect();
    names.sort_by_key(|name| !is_script(name));
    listed(&names, 2)
}

fn describe([cause, owner, line]: [&str; 3], files: &[&str], group: String) -> golden::Change {
    let mut change = golden::Change::default();
    (change.cause, change.owner, change.line, change.group) =
        (cause.to_owned(), owner.to_owned(), line.to_owned(), group);
    change.files = files.iter().map(|id| id.trim_start_matches("../").to_owned()).collect();
    change
}
