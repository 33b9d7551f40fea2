//! `Grid`: where things are on a grid, and where they can go.

use glam::DVec2;
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::{Ground, Route};

use super::{cells, voxels};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "A grid is an entity with a `sindri.tilemap` or a `sindri.tile_grid`. Positions are in cells, and a \
               whole one is a cell's centre. See [Grids](grids.md).";
    let scope = api.scope(Scope::GLOBAL, "Grid", doc);
    positions(api, scope);
    paths(api, scope);
    cells::declare(api, scope);
    voxels::declare(api, scope);
}

fn positions(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "columns(grid)", "Cells across.", |game, (grid,): (Handle,)| {
        Ok(f64::from(ground(game, grid)?.bounds().columns()))
    });
    api.query(scope, "rows(grid)", "Cells down.", |game, (grid,): (Handle,)| {
        Ok(f64::from(ground(game, grid)?.bounds().rows()))
    });
    let column = "A walker's own column. For anything else, the column under its X and Y at height zero, or on a solid grid under its X and Z.";
    for (axis, signature, doc) in [
        (0, "position_x(entity, grid)", column),
        (1, "position_y(entity, grid)", "Its row, likewise."),
    ] {
        api.query(scope, signature, doc, move |game, (entity, grid): (Handle, Handle)| {
            Ok(ground(game, grid)?.position_of(game.entity(entity)?).map_err(Fault::host)?[axis])
        });
    }
    let doc = "The column and row that it stands on, however high that is.";
    api.query(scope, "cell(entity, grid)", doc, |game, (entity, grid): (Handle, Handle)| {
        Ok(ground(game, grid)?
            .cell_of(game.entity(entity)?)
            .map_err(Fault::host)?
            .position()
            .to_array())
    });
    let doc = "The level of the block that it stands on. With none, this is an error.";
    api.query(scope, "level(entity, grid)", doc, |game, (entity, grid): (Handle, Handle)| {
        let floor = ground(game, grid)?.floor_of(game.entity(entity)?).map_err(Fault::host)?;
        Ok(f64::from(floor.ok_or_else(|| Fault::host("it stands on no block"))?.block.level))
    });
    let doc = "Puts it there, whatever is in the way. It keeps its Z, unless the grid derives that or is solid.";
    api.command(
        scope,
        "place(entity, grid, x, y)",
        doc,
        |game, (entity, grid, x, y): (Handle, Handle, f64, f64)| {
            let (entity, grid) = (game.entity(entity)?, game.entity(grid)?);
            gullin_sim::place(&mut game.world, entity, grid, DVec2::new(x, y), None)
                .map_err(Fault::host)
        },
    );
}

fn paths(api: &mut Api<Game>, scope: Scope) {
    let doc = "Whether the point is on the grid and, with a volume or a voxel world, on a walkable surface.";
    api.query(scope, "walkable(grid, x, y)", doc, |game, (grid, x, y): (Handle, f64, f64)| {
        Ok(ground(game, grid)?.is_walkable(DVec2::new(x, y)))
    });
    let doc = "Moves a `gullin.walker`, sliding along what stops it. True if nothing did.";
    api.command(
        scope,
        "walk(walker, columns, rows)",
        doc,
        |game, (walker, x, y): (Handle, f64, f64)| {
            let walker = game.entity(walker)?;
            gullin_sim::walk(&mut game.world, walker, DVec2::new(x, y)).map_err(Fault::host)
        },
    );
    api.query(
        scope,
        "can_reach(mover, grid, target)",
        "Whether there is a path.",
        |game, entities| Ok(route(game, entities)?.is_some()),
    );
    let doc = "The next cell of the shortest path, or its own if there is none to go to.";
    api.query(scope, "next_step(mover, grid, target)", doc, |game, entities @ (mover, grid, _)| {
        let own = ground(game, grid)?.cell_of(game.entity(mover)?).map_err(Fault::host)?;
        Ok(route(game, entities)?.and_then(|route| route.next).unwrap_or(own).position().to_array())
    });
    let doc = "Puts it on that next cell. True if it moved. It stops beside a target that is an occupant.";
    api.command(
        scope,
        "step_toward(mover, grid, target)",
        doc,
        |game, (mover, grid, target): (Handle, Handle, Handle)| {
            let (mover, grid, target) =
                (game.entity(mover)?, game.entity(grid)?, game.entity(target)?);
            gullin_sim::step_toward(&mut game.world, mover, grid, target).map_err(Fault::host)
        },
    );
}

fn ground(game: &Game, grid: Handle) -> Result<Ground<'_>, Fault> {
    Ground::of(&game.world, game.entity(grid)?).map_err(Fault::host)
}

fn route(
    game: &Game,
    (mover, grid, target): (Handle, Handle, Handle),
) -> Result<Option<Route>, Fault> {
    ground(game, grid)?.route(game.entity(mover)?, game.entity(target)?).map_err(Fault::host)
}
