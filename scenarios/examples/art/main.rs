//! Draws every texture of the sample projects, and writes their tile sets, models and sounds:
//! `cargo run --example art`.

mod atlas;
mod blocks;
mod canvas;
mod cavern;
mod dungeon;
mod lab;
mod meadow;
mod models;
mod night;
mod props;
mod quarry;
mod sounds;
mod swarm;
mod terrains;
mod wilds;

use std::path::Path;

use gullin_golden::{WriteError, write_atomically, write_png};
use gullin_grid::Projection;

fn main() -> Result<(), WriteError> {
    let assets = |project| Path::new(env!("CARGO_MANIFEST_DIR")).join(project).join("assets");
    let mut island = props::textures();
    for (name, projection) in
        [("isometric", Projection::Isometric), ("orthogonal", Projection::Orthogonal)]
    {
        let blocks::Blocks { image, sheet, tile_set } = blocks::draw(name, projection);
        island.push((name, image));
        write_atomically(
            &assets("island").join(format!("textures/{name}.sheet")),
            sheet.as_bytes(),
        )?;
        write_atomically(
            &assets("island").join(format!("tiles/{name}.tileset")),
            tile_set.as_bytes(),
        )?;
    }
    let lab = [lab::textures(), terrains::textures()].concat();
    for (project, name, props) in
        [("meadow", "night", &night::PROPS[..]), ("wilds", "props", &wilds::PROPS[..])]
    {
        let path = assets(project).join(format!("textures/{name}.sheet"));
        write_atomically(&path, atlas::sheet(props).as_bytes())?;
    }
    for (project, textures) in [
        ("cavern", cavern::textures()),
        ("dungeon", dungeon::textures()),
        ("island", island),
        ("lab", lab),
        ("meadow", [meadow::textures(), night::textures()].concat()),
        ("quarry", quarry::textures()),
        ("swarm", swarm::textures()),
        ("wilds", wilds::textures()),
    ] {
        for (name, image) in textures {
            write_png(&assets(project).join(format!("textures/{name}.png")), &image)?;
        }
    }
    for (name, wav) in sounds::clips() {
        write_atomically(&assets("swarm").join(format!("sounds/{name}.wav")), &wav)?;
    }
    models::write_robot(&assets("quarry").join("models"))?;
    models::write(&assets("lab").join("models"))
}
