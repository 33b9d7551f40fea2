//! Choosing mutants by their file, or by the lines that Git says have changed.

use std::collections::BTreeSet;
use std::path::Path;

use gullin_disk as disk;
use gullin_runner::history::Git;
use gullin_world::{Problem, SourceFile};
use similar::{ChangeTag, TextDiff};

use super::Mutant;

/// The positions of the mutants that are at or under the path `within`, and on lines that have changed
/// since `revision`. It is an error if that path has no mutant at all.
pub fn choose(
    all: &[Mutant],
    within: Option<&Path>,
    revision: Option<&str>,
) -> Result<Vec<usize>, Problem> {
    let within = within.map(disk::absolute);
    let positions = Vec::from_iter(0..all.len());
    let mut by_file: Vec<_> = positions
        .chunk_by(|&one, &next| all[one].file().name() == all[next].file().name())
        .collect();
    if let Some(within) = &within {
        by_file
            .retain(|own| disk::absolute(Path::new(all[own[0]].file().name())).starts_with(within));
    }
    if by_file.is_empty() {
        let place = within.map_or("the projects that these scenarios play".to_owned(), |path| {
            disk::display(&path)
        });
        return Err(Problem::invalid(format!("there is nothing to change in {place}"))
            .help("mutants are made in the scripts, scenes and prefabs of the projects that the chosen scenarios play"));
    }
    let Some(revision) = revision else { return Ok(by_file.concat()) };
    let mut chosen = Vec::new();
    for own in by_file {
        let changed = lines_changed_since(revision, all[own[0]].file())?;
        let is_changed = |&&position: &&usize| changed.contains(&all[position].line_and_column().0);
        chosen.extend(own.iter().filter(is_changed));
    }
    Ok(chosen)
}

/// The numbers, from 1, of the lines that a file has now and did not have at a revision.
fn lines_changed_since(revision: &str, file: &SourceFile) -> Result<BTreeSet<usize>, Problem> {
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
