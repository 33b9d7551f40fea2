//! Every golden that a branch changes, before and after, for those who review it.
//!
//! The pictures are the files themselves. The explanations come of running the scenarios as they are
//! now against the goldens as they were, which needs an adapter.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use gullin_golden::{
    Failure, Name, Options, Store, Tolerance, Trial, compare, read_png, write_atomically,
};
use gullin_world::Problem;

use super::Git;
use super::git::is_golden;
use crate::suite::OWNER;
use crate::{Gpu, Mode, Runner, ScenarioFile, Suite};

/// A result for each folder of goldens that differ from those of the commit that this branch shares with
/// a revision, with a failure for each golden. Their pictures are left in the captures of `scratch`, an empty
/// folder. `run` runs some scenarios.
pub fn changed_since(
    suite: &Suite,
    revision: &str,
    scratch: &Path,
    run: impl FnOnce(&Runner, &[ScenarioFile]) -> Vec<Trial>,
) -> Result<Vec<Trial>, Problem> {
    let git = Git::at(suite.root());
    let base = git.merge_base(&git.commit(revision)?, &git.commit("HEAD")?)?;
    let mut paths = git.changed_goldens(&[&base])?;
    let untracked = git.goldens_listed_by(&["ls-files", "--others", "--exclude-standard"])?;
    paths.extend(untracked.into_iter().filter(|path| is_golden(path)));
    let mut by_group = BTreeMap::<_, Vec<_>>::new();
    for path in &paths {
        copy_from(&git, &base, path, scratch)?;
        by_group.entry(group_of(path)).or_default().push(path);
    }

    let mut scenarios = suite.scenarios().unwrap_or_default();
    scenarios.retain(|file| by_group.contains_key(file.name()));
    for file in &scenarios {
        // The scenario's other goldens are as they are now, so that they still match.
        for entry in fs::read_dir(suite.root().join("goldens").join(file.name()))
            .into_iter()
            .flatten()
            .flatten()
        {
            let path = suite.relative(&entry.path());
            if is_golden(&path)
                && !paths.contains(&path)
                && let Ok(bytes) = fs::read(entry.path())
            {
                write(&scratch.join(path), &bytes)?;
            }
        }
    }
    let runner =
        Runner::new(suite.with_store_in(scratch), Gpu::default(), Mode::Test, |_| String::new());
    let explained = run(&runner, &scenarios);

    let mut trials = Vec::new();
    for (group, paths) in by_group {
        let of_run =
            explained.iter().filter(|trial| trial.name == group).flat_map(|trial| &trial.failures);
        let describe = |path: &String| {
            let is_of_it = |failure: &&Failure| {
                failure.proposal.as_ref().is_some_and(|proposal| path.ends_with(&proposal.golden))
            };
            describe(path, [scratch, suite.root()], of_run.clone().find(is_of_it))
        };
        trials.push(Trial::new(group, OWNER, paths.into_iter().map(describe).collect()));
    }
    Ok(trials)
}

/// Copies a golden and its record, as a commit has them, to the same path in another folder.
pub(super) fn copy_from(git: &Git, commit: &str, path: &str, folder: &Path) -> Result<(), Problem> {
    for path in [path.to_owned(), format!("{path}.record")] {
        if let Some(bytes) = git.read(commit, &path)? {
            write(&folder.join(path), &bytes)?;
        }
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_atomically(path, bytes).map_err(|error| Problem::invalid(error.to_string()))
}

/// The name of the test that a golden belongs to.
fn group_of(path: &str) -> &str {
    path.trim_start_matches("goldens/").rsplit_once('/').map_or("goldens", |(group, _)| group)
}

/// One golden, as it is under the first folder and under the second. `of_run` is how it failed against the first.
fn describe(path: &str, [scratch, root]: [&Path; 2], of_run: Option<&Failure>) -> Failure {
    let files = [scratch.join(path), root.join(path)];
    let verb = match files.each_ref().map(|file| file.exists()) {
        [false, _] => "is new",
        [_, false] => "was removed",
        _ => "changed",
    };
    let message = format!("{path} {verb}");
    let (mut failure, captures) =
        (Failure::new(&message, &message), Store::new(scratch).captures().clone());
    let capture = of_run
        .and_then(|failure| failure.proposal.as_ref())
        .map(|proposal| captures.folder().join(&proposal.capture));
    // An explanation is of what the scenario sees, which the committed golden may not be.
    let is_what_the_run_saw;
    if path.ends_with(".txt") {
        let [before, after, seen] = [Some(&files[0]), Some(&files[1]), capture.as_ref()]
            .map(|file| file.and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default());
        failure.details = gullin_golden::unified_diff(&before, &after);
        is_what_the_run_saw = after.lines().eq(seen.lines());
    } else {
        let [before, after, seen] =
            [Some(&files[0]), Some(&files[1]), capture.as_ref()].map(|file| read_png(file?).ok());
        let matches = |(after, seen)| {
            compare(after, seen, &Options::default())
                .is_ok_and(|difference| difference.is_tolerated())
        };
        is_what_the_run_saw = after.as_ref().zip(seen.as_ref()).is_some_and(matches);
        let label = gullin_golden::Digest::of(path.as_bytes()).to_string();
        if let Ok(name) = Name::new("since", &label) {
            let exact = Options::within(Tolerance::EXACT);
            let difference = before.as_ref().zip(after.as_ref()).and_then(|(before, after)| {
                captures
                    .put_comparison(
                        &name,
                        [before, after],
                        &exact,
                        &compare(before, after, &exact).ok()?,
                    )
                    .ok()
            });
            failure.pictures = difference.unwrap_or_default();
            for (role, image) in [("expected", &before), ("actual", &after)] {
                if !failure.pictures.files.contains_key(role) {
                    let file =
                        image.as_ref().and_then(|image| captures.put(&name, role, image).ok());
                    failure.pictures.files.extend(file.map(|file| (role.to_owned(), file)));
                }
            }
        }
    }
    if let Some(of_run) = of_run.filter(|_| is_what_the_run_saw && verb == "changed") {
        (failure.explanation, failure.changes) =
            (of_run.explanation.clone(), of_run.changes.clone());
    }
    failure
}
