//! `gullin export pixelroot32`.

use std::path::PathBuf;

use gullin_disk as disk;
use gullin_maps::export_pixelroot32;
use gullin_world::components::{MapPlacement, ProjectedMap};
use gullin_world::{Problem, Problems, World};

use crate::Status;
use crate::console::{aside, count};
use crate::convert::choose_map;
use crate::guard::{Force, Output, OutputKind};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene with a projected map, or a project's folder for its main scene.
    scene: PathBuf,
    /// The folder to write the files in.
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The id of the map's entity, if the scene has several.
    #[arg(long, value_name = "ID")]
    map: Option<String>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(Arguments { scene, output, map, force }: &Arguments) -> Result<Status, Problems> {
    let scene = disk::open_scene(scene)?;
    let (world, problems) = World::load(&scene.document, scene.assets)?;
    let (mut warnings, errors): (Vec<_>, Vec<_>) =
        problems.into_iter().map(Problem::tolerating_unsupported).partition(Problem::is_warning);
    if !errors.is_empty() {
        return Err(Problems(errors));
    }
    let (entity, chosen) = choose_map::<ProjectedMap>(&world, map.as_deref())
        .map_err(|problem| problem.at(scene.document.file().whole()))?;
    let stem = scene
        .document
        .name()
        .rsplit('/')
        .next()
        .and_then(|name| name.split('.').next())
        .unwrap_or_default();
    let name = map.as_ref().map_or(stem.to_owned(), |id| format!("{stem} {id}"));
    let blame = |problem| world.blame(entity, &["id"], problem);
    let export = export_pixelroot32(chosen, world.assets(), &name).map_err(blame)?;
    warnings.extend(export.warnings.into_iter().map(blame));
    for warning in &warnings {
        aside(format_args!("{warning}\n"));
    }
    // All are guarded before any is written, so that a refusal leaves the earlier export whole.
    let guarded = export
        .files
        .iter()
        .map(|(name, _)| Output::new(&output.join(name), OutputKind::Export, *force));
    for (file, (_, text)) in guarded.collect::<Result<Vec<_>, _>>()?.iter().zip(&export.files) {
        file.write(text.as_bytes())?;
        aside(format_args!("wrote {}", disk::display(file.path())));
    }
    match world
        .all::<MapPlacement>()
        .filter(|(_, placement)| placement.map() == Some(entity))
        .count()
    {
        0 => {}
        props => aside(format_args!("left for the game to draw: {}", count(props, "prop"))),
    }
    Ok(Status::Success)
}
