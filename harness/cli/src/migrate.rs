//! `gullin migrate`.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use gullin_world::{Problem, Problems, SceneDocument, disk};

use crate::Status;
use crate::console::{aside, problem};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene of any format, or a prefab.
    scene: PathBuf,
    /// The file to write, which may be the scene itself. The default is standard output.
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let scene = disk::read_scene(&arguments.scene)?;
    save(&scene, arguments.output.as_deref())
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
