//! `gullin migrate`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gullin_world::{FORMAT_VERSION, Problem, Problems, SceneDocument, disk};

use crate::Status;
use crate::check::{Kind, files_under};
use crate::console::{aside, problem, say};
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
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let path = &arguments.scene;
    if !arguments.check {
        return save(&disk::read_scene(path)?, arguments.output.as_deref());
    }
    let mut files =
        if path.is_dir() { files_under(path)? } else { vec![(Kind::Scene, path.clone())] };
    files.retain(|(kind, _)| matches!(kind, Kind::Scene | Kind::Prefab));
    if files.is_empty() {
        return Err(problem(format_args!("there is no scene in {}", disk::display(path))).into());
    }
    let problems: Vec<_> = files
        .iter()
        .filter_map(|(_, file)| disk::read_scene(file).and_then(|it| check(&it)).err())
        .collect();
    if problems.is_empty() { Ok(Status::Success) } else { Err(Problems(problems)) }
}

fn check(scene: &SceneDocument) -> Result<(), Problem> {
    let name = scene.file().name();
    if let Some(old) = scene.migrated_from() {
        return Err(problem(format_args!(
            "this is scene format {old}, and the current one is {FORMAT_VERSION}"
        ))
        .at(scene.file().whole())
        .help(format!("run `gullin migrate {0} -o {0}`", quoted(name))));
    }
    let is_canonical = scene.to_canonical().lines().eq(scene.file().text().lines());
    say(format_args!(
        "{name} is current{}",
        if is_canonical { "" } else { ", though not laid out as `gullin migrate` would" }
    ));
    Ok(())
}

/// Writes a scene in canonical form, to a file or to standard output.
pub(crate) fn save(scene: &SceneDocument, output: Option<&Path>) -> Result<Status, Problems> {
    scene.migration_notes().iter().for_each(|note| aside(format_args!("{note}\n")));
    if !scene.entities.is_sorted_by_key(|entity| &entity.id) {
        aside(Problem::warning("the entities are now sorted by id, and their order settles ties in drawing and running")
            .at(scene.file().whole())
            .help("a scenario step `unchanged = \"save-reload\"` on the original shows whether that matters"));
    }
    let text = scene.to_canonical();
    match output {
        Some(path) => {
            gullin_golden::write_atomically(path, text.as_bytes()).map_err(problem)?;
            aside(format_args!("wrote {}", disk::display(path)));
        }
        None => match io::stdout().write_all(text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                return Err(
                    problem(format_args!("cannot write to standard output: {error}")).into()
                );
            }
            _ => {}
        },
    }
    Ok(Status::Success)
}
