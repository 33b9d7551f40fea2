//! `gullin export` and `gullin build-player`.

mod pixelroot32;

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_export::{BrowserBuild, Export, Game};
use gullin_runner::Suite;
use gullin_world::{Problem, Problems, ProjectDocument};

use crate::console::{aside, count, say};
use crate::{Status, check};

#[derive(clap::Subcommand)]
pub(crate) enum Target {
    /// Write a game as a static web site.
    Web(GameArguments),
    /// Write a game as a folder with a program for this system.
    Desktop(GameArguments),
    /// Write the Particle Lab as a static web site.
    ParticleLab {
        /// The folder to write: a new one, an empty one, or an earlier export.
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Write a scene's projected map as a header, a source file and a palette header, in C++17.
    Pixelroot32(pixelroot32::Arguments),
}

#[derive(clap::Args)]
pub(crate) struct GameArguments {
    /// The project's folder.
    #[arg(default_value = ".")]
    project: PathBuf,
    /// The folder to write: a new one, an empty one, or an earlier export.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

#[derive(clap::Args)]
pub(crate) struct BuildArguments {
    /// Also build the runner that `gullin test --browser` uses.
    #[arg(long)]
    tests: bool,
}

pub(crate) fn run(target: &Target) -> Result<Status, Problems> {
    match target {
        Target::Web(arguments) => export(arguments, gullin_export::web),
        Target::Desktop(arguments) => export(arguments, gullin_export::desktop),
        Target::ParticleLab { output } => {
            let output = disk::absolute(output);
            gullin_export::particle_lab()?.write(&output)?;
            say(format_args!("wrote {}", disk::display(&output)));
            aside("to use it, serve that folder with any web server");
            Ok(Status::Success)
        }
        Target::Pixelroot32(arguments) => pixelroot32::run(arguments),
    }
}

pub(crate) fn build_player(arguments: &BuildArguments) -> Result<Status, Problems> {
    let mut wanted = BrowserBuild::ALL.to_vec();
    wanted.retain(|&build| arguments.tests || build != BrowserBuild::Tests);
    BrowserBuild::build(&wanted)?;
    for build in wanted {
        say(format_args!("ready in {}", disk::display(&build.find()?)));
    }
    Ok(Status::Success)
}

fn export(
    GameArguments { project, output }: &GameArguments,
    make: fn(&Game) -> Result<Export, Problems>,
) -> Result<Status, Problems> {
    let (folder, output) = (project_folder(project)?, disk::absolute(output));
    Export::check_folder(&output)?;
    let (_, mut problems) = check::problems_in(std::slice::from_ref(&folder), false);
    if !problems.iter().all(Problem::is_warning) {
        problems.push(Problem::invalid("nothing was exported, because `gullin check` fails"));
        return Err(Problems(problems));
    }
    for warning in problems {
        aside(format_args!("{warning}\n"));
    }
    // A project with no suite yet will have one in its own folder.
    let suite = Suite::find(&folder).unwrap_or_else(|_| Suite::at(&folder));
    let game = Game::gather(&folder, suite.path_from_scenarios(&folder))?;
    let export = make(&game)?;
    export.write(&output)?;

    for id in &game.left_out {
        aside(format_args!("left out {id}, which nothing names"));
    }
    let ((files, bytes), name) = (export.size(), disk::display(&output));
    say(format_args!("wrote {name}: {}, {:.1} MB", count(files, "file"), bytes as f64 / 1e6));
    match export.program() {
        Some(program) => {
            aside(format_args!("to play it, run {}", disk::display(&output.join(program))))
        }
        None => aside("to play it, serve that folder with any web server"),
    }
    Ok(Status::Success)
}

fn project_folder(given: &Path) -> Result<PathBuf, Problem> {
    let mut folder = disk::absolute(given);
    if folder.ends_with(ProjectDocument::FILE_NAME) {
        folder.pop();
    }
    if folder.join(ProjectDocument::FILE_NAME).is_file() {
        return Ok(folder);
    }
    Err(Problem::invalid(format!("{} is not a project's folder", given.display()))
        .help(format!("name the folder that has the game's {}", ProjectDocument::FILE_NAME)))
}
