//! Asking Git which lines of a file have changed.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::{Command, Output};

use gullin_disk as disk;
use gullin_world::{Problem, SourceFile};
use similar::{ChangeTag, TextDiff};

/// The numbers, from 1, of the lines that a file has now and did not have at a revision.
pub fn changed_since(revision: &str, file: &SourceFile) -> Result<BTreeSet<usize>, Problem> {
    let path = disk::absolute(Path::new(file.name()));
    let folder = path.with_file_name("");
    let named = git(
        &folder,
        &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")],
    )?;
    if !named.status.success() {
        return Err(Problem::invalid(format!(
            "Git has no revision `{revision}` for {}",
            file.name()
        ))
        .note(String::from_utf8_lossy(&named.stderr).trim())
        .help("name a branch, a tag or a commit; in CI, fetch it first"));
    }
    let (commit, name) =
        (String::from_utf8_lossy(&named.stdout), path.file_name().unwrap_or_default());
    // This prints nothing for a file that is new, so that all of its lines count.
    let old =
        git(&folder, &["cat-file", "blob", &format!("{}:./{}", commit.trim(), name.display())])?;
    let old = SourceFile::decode(file.name(), &old.stdout)?;
    let [old, new] = [&old, file].map(|file| file.text().lines().collect::<Vec<_>>());
    let diff = TextDiff::from_slices(&old, &new);
    let added = diff.iter_all_changes().filter(|change| change.tag() == ChangeTag::Insert);
    Ok(added.filter_map(|change| change.new_index()).map(|index| index + 1).collect())
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Output, Problem> {
    Command::new("git").current_dir(folder).args(arguments).output().map_err(|error| {
        Problem::invalid(format!("cannot run `git`: {error}"))
            .help("install Git, or leave out `--in-diff`")
    })
}
