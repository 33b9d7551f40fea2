use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::Problem;

/// The path of an asset from its project's asset root. It cannot lead outside that root.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AssetId(String);

/// Why some text is not an [`AssetId`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{}` is not an asset id: {reason}", .text.escape_debug())]
pub struct AssetIdError {
    text: String,
    reason: &'static str,
}

impl AssetId {
    /// Checks an id. Either kind of slash separates folders, and an accent is the same however it is encoded.
    pub fn new(written: &str) -> Result<Self, AssetIdError> {
        let text: String = written.replace('\\', "/").nfc().collect();
        let reason = if text.is_empty() {
            "it is empty"
        } else if text.starts_with('/') {
            "ids start at the asset root, so leave out the first `/`"
        } else if text.contains(|c: char| matches!(c, ':' | '?' | '#') || c.is_control()) {
            "it cannot contain `:`, `?`, `#` or a control character"
        } else if text.split('/').any(|segment| matches!(segment, "" | "." | "..")) {
            "ids start at the asset root, and cannot contain `.`, `..` or an empty folder name"
        } else {
            return Ok(Self(text));
        };
        Err(AssetIdError { text: written.to_owned(), reason })
    }

    /// Like [`new`](Self::new), for an id that a user's file gives. A problem has no place yet.
    pub(crate) fn parse(written: &str) -> Result<Self, Problem> {
        Self::new(written).map_err(|error| Problem::invalid(error.to_string()))
    }

    /// The id, with `/` between folders.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Everything up to and including the last `/`.
    pub fn folder(&self) -> &str {
        self.0.rfind('/').map_or("", |at| &self.0[..=at])
    }

    /// Everything after the last `/`.
    pub fn file_name(&self) -> &str {
        &self.0[self.folder().len()..]
    }

    /// The kind of file that it names, going by its ending.
    pub fn kind(&self) -> Option<crate::FileKind> {
        crate::FileKind::of(self.file_name())
    }

    /// Whether it ends with this text, in any case.
    pub fn has_ending(&self, ending: &str) -> bool {
        let start = self.0.len().saturating_sub(ending.len());
        self.0.as_bytes()[start..].eq_ignore_ascii_case(ending.as_bytes())
    }

    /// The same id with its last extension replaced.
    pub(crate) fn with_extension(&self, extension: &str) -> Self {
        let (folder, name) = self.0.split_at(self.folder().len());
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        Self(format!("{folder}{stem}.{extension}"))
    }
}

impl fmt::Display for AssetId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_cannot_leave_the_root() {
        for bad in [
            "", "/a", "a\\..\\b", "\\a", "c:/a", "a?b", "a#b", "a\nb", "a//b", "./a", "a/../b",
            "a/",
        ] {
            assert!(AssetId::new(bad).is_err(), "{bad:?}");
        }
        assert!(AssetId::new("my art/héros..png").is_ok());
    }

    #[test]
    fn only_the_last_extension_of_the_file_is_replaced() {
        let sheet = |id| AssetId::new(id).unwrap().with_extension("sheet").to_string();
        assert_eq!(sheet("a.b/hero.v2.PNG"), "a.b/hero.v2.sheet");
        assert_eq!(sheet("a.b/hero"), "a.b/hero.sheet");
    }
}
