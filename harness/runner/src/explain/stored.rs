//! Comparing the stored texts of two goldens with no run, which is how their readers are fuzzed.

use gullin_golden::{Image, Options};

use super::facts::{Facts, explain_snapshot};
use crate::golden_record::{Hashes, Record};

/// A line for each thing that differs between two records, given their texts without their headers,
/// and their images. It is `None` if either cannot be read.
pub fn record_changes([then, now]: [&str; 2], images: [&Image; 2]) -> Option<Vec<String>> {
    let (then, now) = (Record::parse(then)?, Record::parse(now)?);
    let alterations = Facts::of_record(&then).altered_in(&Facts::of_record(&now));
    let mut lines: Vec<_> = alterations.into_iter().map(|alteration| alteration.owner).collect();
    lines.push(super::golden([&then, &now], images, &Options::default()).text);
    lines.extend(then.files_changed_in(&now));
    lines.extend(then.trail.compare(&now.trail, &Hashes::new()).map(|left| format!("{left:?}")));
    Some(lines)
}

/// A line for each thing that differs between two snapshots.
pub fn snapshot_changes(texts: [&str; 2]) -> Vec<String> {
    explain_snapshot(texts).differences.into_iter().map(|difference| difference.line).collect()
}
