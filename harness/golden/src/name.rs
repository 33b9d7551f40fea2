use std::fmt;

use crate::{Unportable, check_portable};

/// Which golden: a label within a group, such as one frame of one test. It cannot lead outside
/// the store's folders.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    group: String,
    label: String,
    /// The variants, each after a dot. It is empty if there are none.
    variants: String,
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
    /// Its golden could not be checked out on every system.
    #[error("`{0}` {1}; choose another name")]
    Unportable(String, Unportable),
}

impl Name {
    /// Checks a name. The group may have `/` in it, or be empty.
    pub fn new(group: &str, label: &str) -> Result<Self, NameError> {
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        if !(1..=100).contains(&label.chars().count()) || !label.chars().all(is_plain) {
            return Err(NameError::Label(label.to_owned()));
        }
        if !group.is_empty() && !is_plain_path(group) {
            return Err(NameError::Group(group.to_owned()));
        }
        for part in [group, label] {
            check_portable(part).map_err(|why| NameError::Unportable(part.to_owned(), why))?;
        }
        Ok(Self { group: group.to_owned(), label: label.to_owned(), variants: String::new() })
    }

    /// Checks a name such as `label` or `group/label`.
    #[cfg(feature = "store")]
    pub(crate) fn parse(name: &str) -> Result<Self, NameError> {
        match name.rsplit_once('/') {
            Some(("", _)) => Err(NameError::Group("/".to_owned())),
            Some((group, label)) => Self::new(group, label),
            None => Self::new("", name),
        }
    }

    /// The name of a separate golden for one adapter, seed or size: `label.variant`, with the
    /// variant in lower case and `-` for all but its letters and digits.
    #[must_use]
    pub fn variant(mut self, variant: &str) -> Self {
        let words = variant.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        self.variants += &format!(".{:.60}", words.collect::<Vec<_>>().join("-").to_lowercase());
        self
    }

    /// Its label.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its path from a store's folders.
    #[cfg(feature = "store")]
    pub(crate) fn file(&self, extension: &str) -> String {
        format!("{self}.{extension}")
    }
}

/// Whether a path is relative, and stays below where it starts on every system.
pub(crate) fn is_plain_path(path: &str) -> bool {
    !path.contains(['\\', ':'])
        && !path.split('/').any(|segment| matches!(segment, "" | "." | ".."))
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slash = if self.group.is_empty() { "" } else { "/" };
        write!(f, "{}{slash}{}{}", self.group, self.label, self.variants)
    }
}
