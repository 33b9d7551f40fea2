//! `gullin check`.

use std::path::PathBuf;

use gullin_player::check_clip;
use gullin_runner::{CheckRun, Projects, files_at};
use gullin_world::Problem;

use crate::Status;
use crate::console::{count, say};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files, or folders to search.
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also list, as errors, whatever the game uses that Gullin has and Sindri lacks.
    #[arg(long)]
    sindri: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Status {
    let (files, problems) = problems_in(&arguments.paths, arguments.sindri);
    for problem in &problems {
        say(format_args!("{problem}\n"));
    }
    let warnings = problems.iter().filter(|problem| problem.is_warning()).count();
    let errors = problems.len() - warnings;
    say(format_args!(
        "checked {}: {}, {}",
        count(files, "file"),
        count(errors, "error"),
        count(warnings, "warning")
    ));
    Status::passing_if(errors == 0)
}

/// How many files there are at some paths, and what is wrong with them.
pub(crate) fn problems_in(paths: &[PathBuf], lists_additions: bool) -> (usize, Vec<Problem>) {
    let (files, mut problems) = files_at(paths);
    let mut run = CheckRun::new(Projects::default(), check_clip);
    for (kind, path) in &files {
        problems.extend(run.problems_of(*kind, path));
    }
    for (kind, path) in files.iter().filter(|_| lists_additions) {
        // A file that cannot be read has been reported already.
        problems.extend(run.additions_in(*kind, path).unwrap_or_default());
    }
    gullin_project::remove_duplicates(&mut problems);
    (files.len(), problems)
}
