//! What the texts under a step's keys hold, for a tool that looks at a scenario without reading it.

use gullin_decay::SnippetKind;

use crate::steps::descriptors;

/// What the value of a step's key is, where that is more than plain data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyContent {
    /// Decay. That may be one text, a list of them, or a table of them by the names that they are
    /// remembered under.
    Code(SnippetKind),
    /// The names of keys, buttons or actions.
    Controls,
    /// Places on the screen, where a text is an entity's id or name. That may be one place, or a table
    /// with some under `at`, `within`, `from` and `to`.
    Targets,
}

impl KeyContent {
    /// What a step's key holds.
    pub fn of(key: &str) -> Option<Self> {
        descriptors().find(|step| step.key == key)?.content
    }
}
