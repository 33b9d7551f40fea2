//! `Grid`: the surface of a voxel world, and its flood.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_voxel::Surface;
use gullin_world::components::{VoxelView, VoxelWorld};

use super::cells::cell;
use super::support::{Text, narrow, refusal};
use crate::game::Game;

type Column = (Handle, f64, f64);

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    let doc = "The highest block of a voxel world's column that holds things up, or `\"\"`.";
    api.query(scope, "surface(grid, column, row)", doc, |game, column: Column| {
        let (voxels, surface) = surface(game, column)?;
        Ok(Text::from(surface.map_or("", |top| voxels.terrain().blocks().name(top.voxel))))
    });
    let doc = "The height of that block's top, or null. A full block at level 0 gives 1.";
    api.query(scope, "height(grid, column, row)", doc, |game, column: Column| {
        Ok(surface(game, column)?.1.map(|top| top.height))
    });
    let doc =
        "Draws a block's top over a voxel map's ground that is below a height. `\"\"` drains it.";
    api.command(
        scope,
        "set_flood(map, level, block)",
        doc,
        |game, (map, level, block): (Handle, f64, Text)| {
            require_map(game.component(map)?)?;
            let [level] = narrow([level])?;
            game.component_mut::<VoxelWorld>(map)?.set_flood(level, &block).map_err(refusal)
        },
    );
    let doc = "Whether a column's height is below the flood's level.";
    api.query(scope, "flooded(map, column, row)", doc, |game, column: Column| {
        let (voxels, surface) = surface(game, column)?;
        require_map(voxels)?;
        Ok(voxels.flood().zip(surface).is_some_and(|((level, _), top)| top.height < level.into()))
    });
}

fn surface(
    game: &Game,
    (grid, column, row): Column,
) -> Result<(&VoxelWorld, Option<Surface>), Fault> {
    let (voxels, cell) = (game.component::<VoxelWorld>(grid)?, cell(column, row)?);
    Ok((voxels, voxels.terrain().surface(cell.column, cell.row)))
}

fn require_map(voxels: &VoxelWorld) -> Result<(), Fault> {
    match voxels.view() {
        VoxelView::Map => Ok(()),
        VoxelView::Blocks => Err(Fault::host("only a voxel world whose `view` is `map` can flood")),
    }
}
