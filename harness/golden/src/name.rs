use std::fmt;
use std::path::{Path, PathBuf};

/// Which golden: a label within a group, such as one frame of one test. It cannot lead outside
/// the store's folders.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    group: String,
    label: String,
}

/// Why some text cannot name a golden.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// The label is not a plain word.
    #[error("`{0}` cannot be a label: use 1 to 100 letters, digits, `-` and `_`")]
    Label(String),
    /// The group is not a plain relative path.
    #[error(
        "`{0}` cannot be a folder of goldens: use names separated by `/`, with no `.`, `..`, `\\` or `:`"
    )]
    Group(String),
}

impl Name {
    /// Checks a name. The group may have `/` in it.
    pub fn new(group: &str, label: &str) -> Result<Self, NameError> {
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        if !(1..=100).contains(&label.chars().count()) || !label.chars().all(is_plain) {
            return Err(NameError::Label(label.to_owned()));
        }
        if !is_group(group) {
            return Err(NameError::Group(group.to_owned()));
        }
        Ok(Self { group: group.to_owned(), label: label.to_owned() })
    }

    /// Its label.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn path(&self, folder: &Path, extension: &str) -> PathBuf {
        folder.join(&self.group).join(format!("{}.{extension}", self.label))
    }
}

pub(crate) fn is_group(group: &str) -> bool {
    !group.contains(['\\', ':'])
        && !group.split('/').any(|segment| matches!(segment, "" | "." | ".."))
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.group, self.label)
    }
}
