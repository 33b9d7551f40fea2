//! `ProjectedMap`: what a projected map's cells hold, and where they are.

use glam::{DVec2, Vec2};
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::PosedMap;
use gullin_world::components::{MapFlag, MapPlacement, ProjectedMap};
use gullin_world::{Problem, one_of};

use super::cells::{cell, whole};
use super::support::{Text, narrow, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "`map` is an entity with a `gullin.projected_map`. See [Projected maps](projected-maps.md).";
    let scope = api.scope(Scope::GLOBAL, "ProjectedMap", doc);
    contents(api, scope);
    places(api, scope);
}

fn contents(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "size(map)", "Its columns and rows.", |game, (map,): (Handle,)| {
        let bounds = game.component::<ProjectedMap>(map)?.bounds();
        Ok([bounds.columns(), bounds.rows()].map(f64::from))
    });
    let doc = "The id in a layer's cell, or 0 if that is empty or outside.";
    api.query(
        scope,
        "tile(map, layer, column, row)",
        doc,
        |game, (map, layer, column, row): (Handle, Text, f64, f64)| {
            let map = game.component::<ProjectedMap>(map)?;
            Ok(f64::from(map.id(map.layer_named(&layer).map_err(refusal)?, cell(column, row)?)))
        },
    );
    api.command(
        scope,
        "set_tile(map, layer, column, row, id)",
        "Sets that id.",
        |game, (map, layer, column, row, id): (Handle, Text, f64, f64, f64)| {
            game.component_mut::<ProjectedMap>(map)?
                .set_id(&layer, cell(column, row)?, whole("id", id)?)
                .map_err(refusal)
        },
    );
    let doc = "Whether a cell is `solid`, `sensor`, `damage`, `collectible`, `one_way` or `trigger`, in any layer.";
    api.query(
        scope,
        "has_flag(map, column, row, flag)",
        doc,
        |game, (map, column, row, name): (Handle, f64, f64, Text)| {
            let unknown = || {
                Problem::invalid(format!("there is no flag `{name}`"))
                    .maybe_help(one_of(&name, MapFlag::ALL.iter().map(|flag| flag.0)))
            };
            let (_, flag) = MapFlag::ALL
                .into_iter()
                .find(|flag| *flag.0 == *name)
                .ok_or_else(|| refusal(unknown()))?;
            Ok(game.component::<ProjectedMap>(map)?.all_flags(cell(column, row)?) & flag as u8 != 0)
        },
    );
    let doc = "Whether a tile in the cell has this tag, or its layer does.";
    api.query(
        scope,
        "tagged(map, column, row, tag)",
        doc,
        |game, (map, column, row, tag): (Handle, f64, f64, Text)| {
            let (map, cell) = (game.component::<ProjectedMap>(map)?, cell(column, row)?);
            let tiles = map
                .layers()
                .map(|(layer, _)| (layer, usize::from(map.id(layer, cell))))
                .filter(|(_, id)| *id != 0);
            Ok(tiles
                .flat_map(|(layer, id)| layer.tags.iter().chain(&map.tiles()[id].tags))
                .any(|own| **own == *tag))
        },
    );
}

fn places(api: &mut Api<Game>, scope: Scope) {
    api.query(
        scope,
        "anchor(map, column, row)",
        "Where a cell is in the world.",
        |game, (map, column, row): (Handle, f64, f64)| {
            Ok(posed(game, map)?.anchor(DVec2::new(column, row)).truncate().as_dvec2().to_array())
        },
    );
    let doc = "The column and row that hold a point of the world. They may be outside the map.";
    api.query(scope, "cell_at(map, point)", doc, |game, (map, point): (Handle, [f64; 2])| {
        Ok(posed(game, map)?.cell_at(Vec2::from(narrow(point)?).extend(0.0)).position().to_array())
    });
    let doc = "Puts it on a cell's anchor, or between cells, whatever is in the way.";
    api.command(
        scope,
        "place(entity, map, column, row)",
        doc,
        |game, (entity, map, column, row): (Handle, Handle, f64, f64)| {
            let (entity, cells) = (game.entity(entity)?, narrow([column, row])?);
            let to = game
                .world
                .local_position(entity, posed(game, map)?.anchor(DVec2::new(column, row)));
            let mut transform = game.world.transform(entity).copied().unwrap_or_default();
            transform.set_position_2d(to.truncate());
            game.world.set_transform(entity, Some(transform)).map_err(Fault::host)?;
            let map = game.entity(map)?;
            if let Some(placement) = game.world.get_mut::<MapPlacement>(entity) {
                placement.cell =
                    placement.cell.filter(|_| placement.map() == Some(map)).and(Some(cells));
            }
            Ok(())
        },
    );
}

fn posed(game: &Game, map: Handle) -> Result<PosedMap<'_>, Fault> {
    PosedMap::of(&game.world, game.entity(map)?)
        .ok_or_else(|| game.lacks(map, "gullin.projected_map"))
}
