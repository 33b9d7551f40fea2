//! `gullin migrate`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_project::{Rewrite, SceneFormat};
use gullin_runner::{Checkable, files_under};
use gullin_world::{FORMAT_VERSION, FileKind, Problem, Problems, SceneDocument};

use crate::Status;
use crate::console::{aside, problem, say, say_exactly};
use crate::guard::{self, Force, Output};
use crate::selection::quoted;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene of any format, or a prefab. With `--check`, also a folder of them.
    scene: PathBuf,
    /// The file to write, which may be the scene itself. The default is standard output.
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write nothing, and fail if the file is of an older format.
    #[arg(long, conflicts_with = "output")]
    check: bool,
    #[command(flatten)]
    saving: Saving,
}

#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Saving {
    /// Sort the entities by id, even if their order could matter to the game.
    #[arg(long)]
    sort: bool,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let path = &arguments.scene;
    if !arguments.check {
        return save(&disk::read_scene(path)?, path, arguments.output.as_deref(), arguments.saving);
    }
    let mut files = if path.is_dir() {
        files_under(path)?
    } else {
        vec![(Checkable::Game(FileKind::Scene), path.clone())]
    };
    files.retain(|(kind, _)| matches!(kind, Checkable::Game(FileKind::Scene | FileKind::Prefab)));
    if files.is_empty() {
        return Err(problem(format_args!("there is no scene in {}", disk::display(path))).into());
    }
    let problems: Vec<_> = files
        .iter()
        .filter_map(|(_, file)| disk::read_scene(file).and_then(|scene| check(&scene)).err())
        .collect();
    if problems.is_empty() { Ok(Status::Success) } else { Err(Problems(problems)) }
}

fn check(scene: &SceneDocument) -> Result<(), Problem> {
    let name = scene.file().name();
    match SceneFormat::of(scene) {
        SceneFormat::Old(old) => {
            let message =
                format!("this is scene format {old}, and the current one is {FORMAT_VERSION}");
            return Err(problem(message)
                .at(scene.file().whole())
                .help(format!("run `gullin migrate {0} -o {0}`", quoted(name))));
        }
        SceneFormat::Current => {
            say(format_args!("{name} is current, though not laid out as `gullin migrate` would"));
        }
        SceneFormat::Canonical => say(format_args!("{name} is current")),
    }
    Ok(())
}

/// Writes a scene in the current format, to a file or to standard output. `source` is the file that it is made from.
pub(crate) fn save(
    scene: &SceneDocument,
    source: &Path,
    output: Option<&Path>,
    Saving { sort, force }: Saving,
) -> Result<Status, Problems> {
    let Rewrite { text, warnings } = Rewrite::of(scene, sort);
    let kind = guard::OutputKind::Document { made_from: Some(source) };
    let output =
        output.map(|path| Output::for_content(path, kind, force, text.as_bytes())).transpose()?;
    for warning in warnings {
        aside(format_args!("{warning}\n"));
    }
    match output {
        Some(output) => {
            output.write(text.as_bytes())?;
            aside(format_args!("wrote {}", disk::display(output.path())));
        }
        None => say_exactly(text),
    }
    Ok(Status::Success)
}
