//! Asking Git which lines of a file have changed.

use std::collections::BTreeSet;
use std::path::Path;

use gullin_disk as disk;
use gullin_runner::history::Git;
use gullin_world::{Problem, SourceFile};
use similar::{ChangeTag, TextDiff};

/// The numbers, from 1, of the lines that a file has now and did not have at a revision.
pub fn changed_since(revision: &str, file: &SourceFile) -> Result<BTreeSet<usize>, Problem> {
    let path = disk::absolute(Path::new(file.name()));
    let (git, name) = (Git::at(&path.with_file_name("")), path.file_name().unwrap_or_default());
    // Every line of a new file counts.
    let old = git.read(&git.commit(revision)?, &name.to_string_lossy())?.unwrap_or_default();
    let old = SourceFile::decode(file.name(), &old)?;
    let [old, new] = [&old, file].map(|file| file.text().lines().collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let added = diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Insert);
    Ok(added.filter_map(|change| change.new_index()).map(|index| index + 1).collect())
}
