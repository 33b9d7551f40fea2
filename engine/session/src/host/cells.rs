//! `Grid`: what a flat map's cells, and a volume's blocks, hold.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_grid::{Block, Cell};
use gullin_world::components::{TileVolume, Tilemap};

use super::support::{Text, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    flat_maps(api, scope);
    volumes(api, scope);
}

fn flat_maps(api: &mut Api<Game>, scope: Scope) {
    let doc = "A flat map's palette index there, or -1 if the cell is empty or outside.";
    api.query(
        scope,
        "tile(grid, column, row)",
        doc,
        |game, (map, column, row): (Handle, f64, f64)| {
            Ok(game.component::<Tilemap>(map)?.tile(cell(column, row)?).map_or(-1.0, f64::from))
        },
    );
    let doc = "Sets that index. A negative one empties the cell.";
    api.command(
        scope,
        "set_tile(grid, column, row, index)",
        doc,
        |game, (map, column, row, index): (Handle, f64, f64, f64)| {
            let tile = if index < 0.0 { None } else { Some(whole("index", index)?.unsigned_abs()) };
            game.component_mut::<Tilemap>(map)?.set_tile(cell(column, row)?, tile).map_err(refusal)
        },
    );
    let doc = "Paints a terrain of a flat map's sheet, and redraws the neighbours. `\"\"` empties the cell.";
    api.command(
        scope,
        "set_terrain(grid, column, row, terrain)",
        doc,
        |game, (map, column, row, terrain): (Handle, f64, f64, Text)| {
            game.component_mut::<Tilemap>(map)?
                .set_terrain(cell(column, row)?, &terrain)
                .map_err(refusal)
        },
    );
    let doc =
        "Makes a crossing of the grid's lines a `corners` terrain, or gives it back to the ground.";
    api.command(
        scope,
        "set_terrain_corner(map, column, row, terrain, set)",
        doc,
        |game, (map, column, row, terrain, set): (Handle, f64, f64, Text, bool)| {
            game.component_mut::<Tilemap>(map)?
                .set_terrain_corner(cell(column, row)?, &terrain, set)
                .map_err(refusal)
        },
    );
}

fn volumes(api: &mut Api<Game>, scope: Scope) {
    let doc = "The tile in a volume's block, or `\"\"`.";
    api.query(
        scope,
        "block(grid, column, row, level)",
        doc,
        |game, (grid, column, row, level): (Handle, f64, f64, f64)| {
            let volume = game.component::<TileVolume>(grid)?.volume();
            let content = volume.get(block(column, row, level)?);
            Ok(Text::from(content.map_or("", |content| volume.palette().name(content.tile))))
        },
    );
    let doc = "Fills it with a tile of the volume's tile set. `\"\"` empties it.";
    api.command(
        scope,
        "set_block(grid, column, row, level, tile)",
        doc,
        |game, (grid, column, row, level, tile): (Handle, f64, f64, f64, Text)| {
            let volume = game.component_mut::<TileVolume>(grid)?;
            let tile =
                (!tile.is_empty()).then(|| volume.tile(&tile)).transpose().map_err(refusal)?;
            volume.set(block(column, row, level)?, tile.map(Into::into)).map(drop).map_err(refusal)
        },
    );
    let doc = "Whether the tile there has this tag.";
    api.query(
        scope,
        "tagged(grid, column, row, level, tag)",
        doc,
        |game, (grid, column, row, level, tag): (Handle, f64, f64, f64, Text)| {
            let volume = game.component::<TileVolume>(grid)?.volume();
            let content = volume.get(block(column, row, level)?);
            Ok(content.is_some_and(|content| {
                volume.palette().tile(content.tile).tags.iter().any(|own| **own == *tag)
            }))
        },
    );
}

pub(super) fn cell(column: f64, row: f64) -> Result<Cell, Fault> {
    Ok(Cell::new(whole("column", column)?, whole("row", row)?))
}

fn block(column: f64, row: f64, level: f64) -> Result<Block, Fault> {
    Ok(Block::new(cell(column, row)?, whole("level", level)?))
}

pub(super) fn whole(name: &str, number: f64) -> Result<i32, Fault> {
    let wrong = || {
        Fault::host(format!("the {name} must be a whole number that fits in 32 bits, not {number}"))
    };
    Some(number as i32).filter(|&whole| f64::from(whole) == number).ok_or_else(wrong)
}
