//! `gullin convert`.

use std::path::PathBuf;

use gullin_golden::write_atomically;
use gullin_world::components::Tilemap;
use gullin_world::edit::{Convert, Edit, History};
use gullin_world::{AssetId, Problem, Problems, World, disk, one_of};

use crate::Status;
use crate::console::{aside, problem};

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
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let Arguments { scene: path, tileset, map, level, fill, output } = arguments;
    let scene = disk::read_scene(path)?;
    let (mut world, _) = World::load(&scene, disk::assets_for(path)?)?;
    let maps: Vec<_> =
        world.all::<Tilemap>().map(|(entity, _)| (world.label(entity), entity)).collect();
    let named: Vec<_> =
        maps.iter().filter(|(id, _)| map.as_ref().is_none_or(|it| it == id)).collect();
    let [(id, entity)] = named[..] else {
        let help = one_of(map.as_deref().unwrap_or_default(), maps.iter().map(|(id, _)| id));
        let cause = if maps.is_empty() {
            "this scene has no working `sindri.tilemap`"
        } else {
            "--map must name one of this scene's tilemaps"
        };
        return Err(Problem::invalid(cause).at(scene.file().whole()).maybe_help(help).into());
    };

    let file = disk::asset_root(path)?.join(AssetId::new(tileset).map_err(problem)?.as_str());
    let is_output = output.as_ref().is_some_and(|it| disk::absolute(it) == file);
    if is_output || !tileset.trim_end_matches(".json").ends_with(".tileset") {
        return Err(problem(
            "--tileset must end with `.tileset`, and cannot be the scene to write",
        )
        .into());
    }
    let is_new = !file.exists();
    if let Some(text) = world.tile_set_for(*entity).filter(|_| is_new) {
        write_atomically(&file, text.as_bytes()).map_err(problem)?;
    }
    let mut convert = Convert::new(id, tileset);
    (convert.level, convert.fill) = (*level, fill.clone());
    if let Err(refusal) = History::default().apply(&mut world, &[Edit::Convert(convert)]) {
        // A refusal leaves nothing behind, and what cannot be removed does no harm.
        let _ = is_new.then(|| std::fs::remove_file(&file));
        return Err(refusal.or_at(|| scene.file().whole()).into());
    }
    aside(format_args!("{} {}", if is_new { "wrote" } else { "used" }, disk::display(&file)));
    crate::migrate::save(&world.to_document(), output.as_deref())
}
