//! Accepting, after a merge, only what one branch or the other has accepted already.
//!
//! Each side's goldens are compared with those of the merge base, which gives the facts that the side
//! altered. A golden that fails now is taken if all that it alters is among those.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use gullin_golden::{Cause, Failure, Mismatch, Store, write_atomically};
use gullin_world::{Problem, SourceFile};

use super::Git;
use crate::explain::facts::{Alteration, Facts};
use crate::golden_record::Record;
use crate::{Outcome, Suite, Verdict};

/// What the two sides of a merge did to the goldens.
pub struct Merge {
    alterations: BTreeSet<Alteration>,
}

impl Merge {
    /// Reads the merge of `HEAD` with another revision. With none, that is the merge, the rebase or the
    /// cherry-pick that is in progress, or else the last commit. A golden or a record that has conflict
    /// markers is put back as this side has it.
    pub fn read(suite: &Suite, other: Option<&str>) -> Result<Self, Problem> {
        let git = Git::at(suite.root());
        let (base, sides) = commits(&git, other)?;
        let mut alterations = BTreeSet::new();
        for side in &sides {
            for path in git.changed_goldens(&[&base, side])? {
                if let (Some(before), Some(after)) =
                    (facts_at(&git, &base, &path)?, facts_at(&git, side, &path)?)
                {
                    alterations.extend(before.altered_in(&after));
                }
            }
        }
        for path in conflicts(&git)? {
            let file = suite.root().join(&path);
            if has_markers(&file)
                && let Some(own) = git.read(":2", &path)?
            {
                write_atomically(&file, &own)
                    .map_err(|error| Problem::invalid(error.to_string()))?;
            }
        }
        Ok(Self { alterations })
    }

    /// Tells Git that the conflicts in the goldens of the scenarios that passed are resolved, and stages
    /// what was written for them. It gives the paths that are still in conflict.
    pub fn finish(suite: &Suite, outcomes: &[Outcome]) -> Result<Vec<String>, Problem> {
        let git = Git::at(suite.root());
        let left = conflicts(&git)?;
        for outcome in outcomes.iter().filter(|outcome| outcome.verdict() == Verdict::Passed) {
            let own = outcome
                .trial
                .goldens
                .keys()
                .flat_map(|golden| [golden.clone(), format!("{golden}.record")]);
            let is_written = !outcome.accepted.is_empty() || !outcome.refreshed.is_empty();
            let paths: Vec<_> = own
                .filter(|path| {
                    left.contains(path) || is_written && suite.root().join(path).exists()
                })
                .collect();
            if !paths.is_empty() {
                git.require(
                    &["add", "--"]
                        .into_iter()
                        .chain(paths.iter().map(String::as_str))
                        .collect::<Vec<_>>(),
                )?;
            }
        }
        conflicts(&git)
    }

    /// The first thing in a failed golden that neither side accounts for, if there is one.
    pub(crate) fn unexplained(
        &self,
        store: &Store,
        mismatch: &Mismatch,
        now: &Record,
        shown: &Failure,
    ) -> Option<String> {
        let alterations = match mismatch.cause() {
            Cause::Text(_) => {
                let texts = [Some(mismatch.golden().to_owned()), mismatch.capture().ok()]
                    .map(|path| text_facts(&fs::read(path?).ok()?));
                let [Some(before), Some(after)] = texts else {
                    return Some("this text".to_owned());
                };
                let unknown = before
                    .altered_in(&after)
                    .into_iter()
                    .find(|one| !self.alterations.contains(one))?;
                return Some(format!(
                    "this change to {}",
                    if unknown.owner.is_empty() { "the costs" } else { &unknown.owner }
                ));
            }
            Cause::Pixels(_) if let Ok(before) = Record::beside(store, mismatch.golden()) => {
                Facts::of_record(&before).altered_in(&Facts::of_record(now))
            }
            _ => return Some("a golden that this can be compared with".to_owned()),
        };
        let is_explained = |owner: &String| {
            let mut own = alterations.iter().filter(|one| one.owner == *owner).peekable();
            own.peek().is_some() && own.all(|one| self.alterations.contains(one))
        };
        match shown.changes.iter().find(|change| !is_explained(&change.owner)) {
            Some(change) => Some(format!("this: {}", change.line)),
            None => shown.changes.is_empty().then(|| "this picture".to_owned()),
        }
    }
}

/// The merge base, and the two sides.
fn commits(git: &Git, other: Option<&str>) -> Result<(String, [String; 2]), Problem> {
    let head = git.commit("HEAD")?;
    let other = other.map(|named| git.commit(named)).transpose()?;
    if let Some(other) = other.or_else(|| git.commit("MERGE_HEAD").ok()) {
        return Ok((git.merge_base(&head, &other)?, [head, other]));
    }
    if let Ok(picked) = git.commit("CHERRY_PICK_HEAD").or_else(|_| git.commit("REBASE_HEAD")) {
        return Ok((git.commit(&format!("{picked}^"))?, [head, picked]));
    }
    let (Ok(first), Ok(second)) = (git.commit("HEAD^1"), git.commit("HEAD^2")) else {
        return Err(Problem::invalid("no merge is in progress, and the last commit is not one")
            .help("name the other side: `--merge=BRANCH` after a squash, or `--merge=ORIG_HEAD` after a rebase"));
    };
    Ok((git.merge_base(&first, &second)?, [first, second]))
}

fn conflicts(git: &Git) -> Result<Vec<String>, Problem> {
    git.goldens_listed_by(&["diff", "--name-only", "--relative", "--diff-filter=U"])
}

fn has_markers(file: &Path) -> bool {
    !file.is_symlink()
        && fs::read_to_string(file)
            .is_ok_and(|text| text.lines().any(|line| line.starts_with("<<<<<<<")))
}

/// The facts of a golden as a commit has it, unless it lacks the golden or an image's record.
fn facts_at(git: &Git, commit: &str, path: &str) -> Result<Option<Facts>, Problem> {
    if path.ends_with(".txt") {
        return Ok(git.read(commit, path)?.and_then(|bytes| text_facts(&bytes)));
    }
    let Ok(folder) = tempfile::tempdir() else { return Ok(None) };
    super::since::copy_from(git, commit, path, folder.path())?;
    let record = Record::beside(&Store::new(folder.path()), &folder.path().join(path));
    Ok(record.ok().map(|record| Facts::of_record(&record)))
}

fn text_facts(bytes: &[u8]) -> Option<Facts> {
    Some(Facts::of_text(SourceFile::decode("", bytes).ok()?.text()))
}
