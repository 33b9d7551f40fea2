//! The single changes that a failure is made of. They are what can be accepted one at a time.

use serde::{Deserialize, Serialize};

use crate::{Failure, Trial};

/// One way in which a capture differs from its golden.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// Its name: an asset's id, or an entity's id and a field, such as `guard.fill`. It is empty for
    /// whatever no named change accounts for.
    pub cause: String,
    /// The entity or the asset.
    pub owner: String,
    /// A sentence that says what changed.
    pub line: String,
    /// The edited files that, between them, must have made it. It is empty if that is not known.
    pub files: Vec<String>,
    /// What a report lists it under. Changes that probably come of one edit share this.
    pub group: String,
}

impl Trial {
    /// Whether these causes, and no others, account for all that differs in one of its failures. A
    /// cause is a [change's](Change::cause) name, an entity, or a file. A file is named by its id or,
    /// to tell projects apart, by its path from the suite.
    pub fn is_explained_by(&self, failure: &Failure, given: &[String]) -> bool {
        let is_given = |name: &String| {
            let is_its_path = |path: &String| {
                self.inputs.contains_key(path) && path.ends_with(&format!("/{name}"))
            };
            !name.is_empty() && given.iter().any(|cause| cause == name || is_its_path(cause))
        };
        if failure.changes.is_empty() {
            // A result of version 0.1 has only its explanation.
            let mut causes =
                failure.explanation.reasons.iter().flat_map(|reason| &reason.causes).peekable();
            return failure.explanation.is_complete
                && causes.peek().is_some()
                && causes.all(is_given);
        }
        failure.changes.iter().all(|change| {
            is_given(&change.cause)
                || is_given(&change.owner)
                || !change.files.is_empty() && change.files.iter().all(is_given)
        })
    }
}
