//! `gullin edit`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_world::{Problem, Problems};

use crate::Status;
use crate::console::{aside, problem};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project's folder, a scene or a prefab [default: the project that you are in, or else a choice of recent ones].
    project: Option<PathBuf>,
}

pub(crate) fn run(Arguments { project }: &Arguments) -> Result<Status, Problems> {
    if let Some(path) = project.as_ref().filter(|path| !path.exists()) {
        let cause = format!("there is no {}", disk::display(path));
        return Err(Problem::invalid(cause)
            .help(
                "start a game with `gullin new`, or run `gullin edit` alone to create an empty one",
            )
            .into());
    }
    let here = disk::absolute(Path::new("."));
    let around = disk::Project::folder_around(&here);
    Ok(match gullin_editor::run(project.as_deref().or(around)) {
        Ok(()) => Status::Success,
        Err(error) => {
            aside(problem(error).help("the editor needs a display and a graphics adapter; `gullin doctor` lists the adapters"));
            Status::NoAdapter
        }
    })
}
