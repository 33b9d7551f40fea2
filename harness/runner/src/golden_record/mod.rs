//! What is kept beside a golden: what was drawn, from which files, and the trail that led there.
//! Users store it, so its layout is a format.

mod lines;
mod trail;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use gullin_golden::{Digest, RecordError, Store};
use gullin_world::FileKind;
use serde::{Deserialize, Serialize};

use crate::explain::{Sketch, listed};
pub(crate) use trail::{Divergence, Hashes, Trail};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Record {
    format: u32,
    pub(crate) gullin: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) adapter: Option<String>,
    /// The digest of each file that the run read, by its path from the assets.
    pub(crate) files: BTreeMap<String, Digest>,
    /// For each of the game's scripts among those, a mark for each line.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    lines: BTreeMap<String, String>,
    pub(crate) trail: Trail,
    /// What the frame drew. The record of a snapshot has none.
    #[serde(flatten)]
    pub(crate) sketch: Option<Sketch>,
}

pub(crate) fn is_script(id: &str) -> bool {
    FileKind::of(id) == Some(FileKind::Script)
}

impl Record {
    /// `scripts` has the id and the text of each of the game's scripts.
    pub(crate) fn new<'t>(
        adapter: Option<String>,
        files: BTreeMap<String, Digest>,
        scripts: impl Iterator<Item = (String, &'t str)>,
        trail: Trail,
        sketch: Option<Sketch>,
    ) -> Self {
        Self {
            format: FORMAT,
            gullin: env!("CARGO_PKG_VERSION").to_owned(),
            adapter,
            files,
            lines: scripts.map(|(id, text)| (id, lines::marks_of(text))).collect(),
            trail,
            sketch,
        }
    }

    pub(crate) fn beside(store: &Store, golden: &Path) -> Result<Self, RecordError> {
        let record = Self::parse(&store.read_record(golden)?);
        let is_image = golden.extension().is_some_and(|ending| ending == "png");
        record.filter(|record| record.sketch.is_some() == is_image).ok_or(RecordError::Damaged)
    }

    /// Reads what follows a record's header.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        // A merge may have left the other side's text after the first.
        let record = serde_json::Deserializer::from_str(text).into_iter::<Self>().next()?.ok()?;
        (record.format == FORMAT).then_some(record)
    }

    /// Drops what only an explanation needs, because a run keeps its records until it ends.
    pub(crate) fn into_stored(mut self) -> Self {
        if let Some(sketch) = &mut self.sketch {
            sketch.keep_only_what_is_stored();
        }
        self
    }

    /// It is one line, so that a merge keeps each side whole.
    pub(crate) fn to_text(&self) -> String {
        serde_json::to_string(self).expect("a record has only text for keys") + "\n"
    }

    /// The files that both runs read, and that differ.
    pub(crate) fn changed_files<'a>(&'a self, now: &Self) -> BTreeSet<&'a str> {
        let changed = self
            .files
            .iter()
            .filter(|(id, digest)| now.files.get(*id).is_some_and(|new| new != *digest));
        changed.map(|(id, _)| id.as_str()).collect()
    }

    /// Those files, and the scripts that only one of the runs had. Every script of a project is
    /// compiled, so one can change a run without being named.
    pub(crate) fn edited_files<'a>(&'a self, now: &'a Self) -> BTreeSet<&'a str> {
        let only_in = |one: &'a Self, other: &'a Self| {
            one.files
                .keys()
                .filter(|id| is_script(id) && !other.files.contains_key(*id))
                .map(String::as_str)
        };
        self.changed_files(now)
            .into_iter()
            .chain(only_in(self, now))
            .chain(only_in(now, self))
            .collect()
    }

    /// A note that lists the edited files, if there are any, with the edited lines of each script.
    pub(crate) fn files_changed_in(&self, now: &Self) -> Option<String> {
        let describe = |id: &str| {
            let lines = self
                .lines
                .get(id)
                .zip(now.lines.get(id))
                .and_then(|(then, now)| lines::edited(then, now));
            format!(
                "{}{}",
                id.trim_start_matches("../"),
                lines.map(|lines| format!(":{lines}")).unwrap_or_default()
            )
        };
        let names: Vec<_> = self.edited_files(now).into_iter().map(describe).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        (!names.is_empty()).then(|| format!("edited since it was accepted: {}", listed(&names, 5)))
    }
}
