//! Results in the forms that people and CI systems read.

mod document;
mod github;
mod junit;
mod markdown;
mod page;

#[doc(hidden)]
pub use document::document;
pub use github::annotations;
pub use junit::junit;
#[doc(hidden)]
pub use markdown::markdown;
#[doc(hidden)]
pub use page::page_since;
pub(crate) use page::page_with_coverage;
pub use page::{page, page_of};

use serde::Serialize;

use crate::{Status, Trial};

#[derive(Serialize)]
struct Summary<'a> {
    format: u32,
    passed: usize,
    failed: usize,
    skipped: usize,
    trials: &'a [Trial],
}

/// The results, and how many there are of each kind, as JSON.
pub fn json(trials: &[Trial]) -> String {
    let [passed, failed, skipped] = [Status::Passed, Status::Failed, Status::Skipped]
        .map(|status| trials.iter().filter(|trial| trial.status == status).count());
    let summary = Summary { format: 1, passed, failed, skipped, trials };
    serde_json::to_string_pretty(&summary).expect("a result has only text for keys")
}
