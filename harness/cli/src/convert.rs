//! `gullin convert`.

use std::path::PathBuf;

use gullin_disk as disk;
use gullin_golden::write_atomically;
use gullin_world::components::{Component, Tilemap};
use gullin_world::edit::{Convert, Edit, History};
use gullin_world::{AssetId, EntityId, FileKind, Problem, Problems, World, one_of};

use crate::Status;
use crate::console::{aside, problem};
use crate::migrate::Saving;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A scene with a flat tilemap.
    scene: PathBuf,
    /// The asset id of the tile set to use. It is written unless it exists.
    #[arg(long, value_name = "ID")]
    tileset: String,
    /// The id of the map's entity, if the scene has several.
    #[arg(long, value_name = "ID")]
    map: Option<String>,
    /// The level of its tiles. It is needed if their art overhangs.
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// The tile for the levels beneath them.
    #[arg(long, value_name = "TILE", requires = "level")]
    fill: Option<String>,
    /// The scene file to write, which may be the scene itself. The default is standard output.
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    saving: Saving,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { scene: path, tileset, map, level, fill, output, saving } = arguments;
    let scene = disk::read_scene(path)?;
    let (mut world, _) = World::load(&scene, disk::assets_for(path)?)?;
    let (entity, _) = choose_map::<Tilemap>(&world, map.as_deref())
        .map_err(|problem| problem.at(scene.file().whole()))?;
    let file = disk::asset_root(path)?.join(AssetId::new(tileset).map_err(problem)?.as_str());
    let is_output = output.as_ref().is_some_and(|output| disk::absolute(output) == file);
    if is_output || FileKind::of(tileset) != Some(FileKind::TileSet) {
        return Err(problem(
            "--tileset must end with `.tileset`, and cannot be the scene to write",
        )
        .into());
    }
    let is_new = !file.exists();
    if let Some(text) = world.tile_set_for(entity).filter(|_| is_new) {
        write_atomically(&file, text.as_bytes()).map_err(problem)?;
    }
    let mut convert = Convert::new(&world.label(entity), tileset);
    (convert.level, convert.fill) = (*level, fill.clone());
    let saved = History::default()
        .apply(&mut world, &[Edit::Convert(convert)])
        .map_err(|refusal| refusal.or_at(|| scene.file().whole()).into())
        .and_then(|_| crate::migrate::save(&world.to_document(), path, output.as_deref(), *saving));
    if saved.is_ok() {
        aside(format_args!("{} {}", if is_new { "wrote" } else { "used" }, disk::display(&file)));
    } else if is_new {
        // A refusal leaves nothing behind, and what cannot be removed does no harm.
        _ = std::fs::remove_file(&file);
    }
    saved
}

/// The map that `--map` names, or else the only one.
pub(crate) fn choose_map<'w, T: Component>(
    world: &'w World,
    id: Option<&str>,
) -> Result<(EntityId, &'w T), Problem> {
    let ids: Vec<_> = world.all::<T>().map(|(entity, _)| world.label(entity)).collect();
    let mut named =
        world.all::<T>().filter(|(entity, _)| id.is_none_or(|id| id == world.label(*entity)));
    match (named.next(), named.next()) {
        (Some(only), None) => Ok(only),
        _ if ids.is_empty() => Err(problem(format_args!("this scene has no working `{}`", T::KEY))),
        _ => Err(problem("--map must name one of this scene's tilemaps")
            .maybe_help(one_of(id.unwrap_or_default(), ids.iter()))),
    }
}
