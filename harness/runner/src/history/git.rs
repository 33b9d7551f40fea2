//! Asking Git about the files under a folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use gullin_disk as disk;
use gullin_world::Problem;

/// Git, run in one folder. Every path is from there.
pub struct Git {
    folder: PathBuf,
}

impl Git {
    /// Git for a folder that is in a repository.
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned() }
    }

    /// The commit that a revision names.
    pub fn commit(&self, revision: &str) -> Result<String, Problem> {
        match self.run(&[
            "rev-parse",
            "--verify",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ])? {
            Ok(name) => Ok(first_line(&name)),
            Err(said) => Err(Problem::invalid(format!(
                "Git has no revision `{revision}` in {}",
                disk::display(&self.folder)
            ))
            .note(said)
            .help("name a branch, a tag or a commit; in CI, fetch it first")),
        }
    }

    /// A file's content at a commit, or in a stage of the index such as `:2`, if it is there. Filters
    /// are applied, so a file that Git LFS keeps comes back whole.
    pub fn read(&self, commit: &str, path: &str) -> Result<Option<Vec<u8>>, Problem> {
        Ok(self.run(&["cat-file", "--filters", &format!("{commit}:./{path}")])?.ok())
    }

    /// The latest commit that two others share.
    pub(super) fn merge_base(&self, one: &str, other: &str) -> Result<String, Problem> {
        self.require(&["merge-base", one, other])
            .map(|name| first_line(&name))
            .map_err(|problem| problem.help("in CI, fetch the whole history first"))
    }

    /// The paths under `goldens/` that a command lists. It must take `-z`.
    pub(super) fn goldens_listed_by(&self, command: &[&str]) -> Result<Vec<String>, Problem> {
        let listed = self.require(&[command, &["-z", "--", "goldens"]].concat())?;
        let mut paths: Vec<_> =
            String::from_utf8_lossy(&listed).split_terminator('\0').map(str::to_owned).collect();
        paths.dedup();
        Ok(paths)
    }

    /// The images and the texts under `goldens/` that differ between some commits, or between one and the disk.
    pub(super) fn changed_goldens(&self, commits: &[&str]) -> Result<Vec<String>, Problem> {
        let mut paths = self.goldens_listed_by(
            &[&["diff", "--name-only", "--no-renames", "--relative"], commits].concat(),
        )?;
        paths.retain(|path| is_golden(path));
        Ok(paths)
    }

    pub(super) fn require(&self, arguments: &[&str]) -> Result<Vec<u8>, Problem> {
        self.run(arguments)?
            .map_err(|said| Problem::invalid(format!("`git {}` failed", arguments[0])).note(said))
    }

    /// What a command prints, or else its complaint.
    fn run(&self, arguments: &[&str]) -> Result<Result<Vec<u8>, String>, Problem> {
        let output = Command::new("git")
            .current_dir(&self.folder)
            .arg("--literal-pathspecs")
            .args(arguments)
            .output();
        let output = output.map_err(|error| {
            Problem::invalid(format!("cannot run `git`: {error}")).help("install Git")
        })?;
        Ok(if output.status.success() {
            Ok(output.stdout)
        } else {
            Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
        })
    }
}

pub(super) fn is_golden(path: &str) -> bool {
    path.ends_with(".png") || path.ends_with(".txt")
}

fn first_line(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).lines().next().unwrap_or_default().to_owned()
}
