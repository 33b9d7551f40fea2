//! The text beside a golden that says how it came about. It explains, and never decides.

use std::path::{Path, PathBuf};

use crate::png_file::read_bytes;
use crate::store::read_text;
use crate::{Digest, ReadError, Store, read_png};

/// What follows the golden's own file name.
pub(crate) const ENDING: &str = ".record";

/// A record's first line starts with this, and ends with the digest of what its golden holds.
pub(crate) const HEADER: &str = "# Gullin record of ";

/// It has Git keep both sides of a record when branches are merged. Each side starts with its own header.
const MERGE_RULE: &str = "*.record merge=union linguist-generated\n";

/// Why a golden's record cannot be used. Each message follows "its record".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The golden has no record.
    #[error("is missing")]
    Missing,
    /// The golden has been replaced without it.
    #[error("is of another version of the golden")]
    Stale,
    /// A merge left markers in it.
    #[error("has a merge conflict")]
    Conflicted,
    /// The file is not a record.
    #[error("cannot be read")]
    Damaged,
}

pub(crate) fn path_beside(golden: &Path) -> PathBuf {
    let mut path = golden.as_os_str().to_owned();
    path.push(ENDING);
    path.into()
}

/// The stored text of a record: a header with its golden's digest, and then the body.
pub(crate) fn bound(content: Digest, body: &str) -> String {
    format!("{HEADER}{content}\n{body}")
}

impl Store {
    /// The record beside a golden, provided that it is of what the golden now holds. After a merge, a
    /// file may have several, one after another.
    pub fn read_record(&self, golden: &Path) -> Result<String, RecordError> {
        let bytes = self.inside(path_beside(golden)).and_then(|path| read_bytes(&path)).map_err(
            |error| match error {
                ReadError::Missing => RecordError::Missing,
                _ => RecordError::Damaged,
            },
        )?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.lines().any(|line| line.starts_with("<<<<<<<")) {
            return Err(RecordError::Conflicted);
        }
        let all = text.strip_prefix(HEADER).ok_or(RecordError::Damaged)?;
        let content = content_of(golden).map_err(|_| RecordError::Stale)?.to_string();
        let separator = format!("\n{HEADER}");
        let mut records = all.split(&separator).filter_map(|record| record.split_once('\n'));
        let own = records.find(|(digest, _)| digest.trim() == content);
        own.map(|(_, body)| body.to_owned()).ok_or(RecordError::Stale)
    }

    /// Tells Git how to merge records, unless the goldens have attributes of their own already.
    pub(crate) fn add_merge_rule(&self) -> Result<(), crate::WriteError> {
        let path = self.goldens.join(".gitattributes");
        match path.symlink_metadata() {
            Ok(_) => Ok(()),
            Err(_) => crate::file::write_under(&self.goldens, &path, MERGE_RULE.as_bytes()),
        }
    }

    /// Gives a golden a new record, and says whether that differs from the one it had.
    pub fn write_record(&self, golden: &Path, body: &str) -> Result<bool, crate::WriteError> {
        let path = path_beside(golden);
        let content = content_of(golden).map_err(|error| crate::WriteError {
            path: path.clone(),
            cause: std::io::Error::other(format!("its golden {error}")),
        })?;
        let text = bound(content, body);
        if Digest::of_file(&path) == Some(Digest::of(text.as_bytes())) {
            return Ok(false);
        }
        crate::file::write_under(&self.goldens, &path, text.as_bytes())?;
        self.add_merge_rule().map(|()| true)
    }
}

fn content_of(golden: &Path) -> Result<Digest, ReadError> {
    if golden.extension().is_some_and(|ending| ending == "png") {
        read_png(golden).map(|image| Digest::of_pixels(&image))
    } else {
        read_text(golden).map(|text| Digest::of(text.as_bytes()))
    }
}
