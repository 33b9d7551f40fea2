//! `Grid`: what a flat map's cells, and the blocks of a volume or a voxel world, hold.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_grid::{Block, Cell, Tile};
use gullin_voxel::cell_of;
use gullin_world::components::{TileVolume, Tilemap, VoxelWorld};

use super::support::{Text, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    flat_maps(api, scope);
    blocks(api, scope);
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

fn blocks(api: &mut Api<Game>, scope: Scope) {
    let doc = "The tile in a block of a volume or a voxel world, or `\"\"`.";
    api.query(
        scope,
        "block(grid, column, row, level)",
        doc,
        |game, (grid, column, row, level): (Handle, f64, f64, f64)| {
            let found = tile_in(game, grid, block(column, row, level)?)?;
            Ok(Text::from(found.map_or("", |(name, _)| name)))
        },
    );
    let doc = "Fills it with a tile of the grid's tile set. `\"\"` empties it.";
    api.command(
        scope,
        "set_block(grid, column, row, level, tile)",
        doc,
        |game, (grid, column, row, level, tile): (Handle, f64, f64, f64, Text)| {
            let block = block(column, row, level)?;
            if let Some(voxels) = voxels_of(game, grid)? {
                let voxel = voxels.voxel(&tile).map_err(refusal)?;
                let voxels = game.component_mut::<VoxelWorld>(grid)?;
                return voxels.set(cell_of(block), voxel).map_err(refusal);
            }
            let volume = game.component_mut::<TileVolume>(grid)?;
            let tile =
                (!tile.is_empty()).then(|| volume.tile(&tile)).transpose().map_err(refusal)?;
            volume.set(block, tile.map(Into::into)).map(drop).map_err(refusal)
        },
    );
    let doc = "Whether the tile there has this tag.";
    api.query(
        scope,
        "tagged(grid, column, row, level, tag)",
        doc,
        |game, (grid, column, row, level, tag): (Handle, f64, f64, f64, Text)| {
            let found = tile_in(game, grid, block(column, row, level)?)?;
            Ok(found.is_some_and(|(_, tile)| tile.tags.iter().any(|own| **own == *tag)))
        },
    );
}

/// A grid's voxel world, which is used in place of any volume that it has.
fn voxels_of(game: &Game, grid: Handle) -> Result<Option<&VoxelWorld>, Fault> {
    Ok(game.world.get(game.entity(grid)?))
}

/// The tile in a block, with its name.
fn tile_in(game: &Game, grid: Handle, block: Block) -> Result<Option<(&str, &Tile)>, Fault> {
    if let Some(terrain) = voxels_of(game, grid)?.map(VoxelWorld::terrain) {
        let (blocks, voxel) = (terrain.blocks(), terrain.voxel(cell_of(block)));
        return Ok(blocks.tile(voxel).map(|tile| (blocks.name(voxel), tile)));
    }
    let volume = game.component::<TileVolume>(grid)?.volume();
    let palette = volume.palette();
    Ok(volume.get(block).map(|content| (palette.name(content.tile), palette.tile(content.tile))))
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
