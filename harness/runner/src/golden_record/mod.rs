//! What is kept beside a golden: what was drawn, from which files, and the trail that led there.
//! Users store it, so its layout is a format.

mod layout;
mod trail;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use gullin_golden::{Digest, RecordError, Store};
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
    files: BTreeMap<String, Digest>,
    pub(crate) trail: Trail,
    /// What the frame drew. The record of a snapshot has none.
    #[serde(flatten)]
    pub(crate) sketch: Option<Sketch>,
}

impl Record {
    pub(crate) fn new(
        adapter: Option<String>,
        files: BTreeMap<String, Digest>,
        trail: Trail,
        sketch: Option<Sketch>,
    ) -> Self {
        Self {
            format: FORMAT,
            gullin: env!("CARGO_PKG_VERSION").to_owned(),
            adapter,
            files,
            trail,
            sketch,
        }
    }

    pub(crate) fn beside(store: &Store, golden: &Path) -> Result<Self, RecordError> {
        let record = serde_json::from_str::<Self>(&store.read_record(golden)?).ok();
        let is_image = golden.extension().is_some_and(|ending| ending == "png");
        record
            .filter(|record| record.format == FORMAT && record.sketch.is_some() == is_image)
            .ok_or(RecordError::Damaged)
    }

    /// Drops what only an explanation needs, because a run keeps its records until it ends.
    pub(crate) fn into_stored(mut self) -> Self {
        if let Some(sketch) = &mut self.sketch {
            sketch.keep_only_what_is_stored();
        }
        self
    }

    pub(crate) fn to_text(&self) -> String {
        layout::write(self)
    }

    /// The files that both runs read, and that differ.
    pub(crate) fn changed_files<'a>(&'a self, now: &Self) -> BTreeSet<&'a str> {
        let changed = self
            .files
            .iter()
            .filter(|(id, digest)| now.files.get(*id).is_some_and(|new| new != *digest));
        changed.map(|(id, _)| id.as_str()).collect()
    }

    /// A note that lists those files, if there are any.
    pub(crate) fn files_changed_in(&self, now: &Self) -> Option<String> {
        let names: Vec<_> =
            self.changed_files(now).into_iter().map(|id| id.trim_start_matches("../")).collect();
        (!names.is_empty()).then(|| format!("edited since it was accepted: {}", listed(&names, 5)))
    }
}
