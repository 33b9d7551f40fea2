use gullin_grid::Face;
use gullin_world::components::{TileVolume, Tilemap};
use gullin_world::{MemorySource, SourceFile, check_tile_set};
use serde_json::{Value, json};

use crate::{edit, load, messages, saved, tile_set, tiles};

fn ground(cells: Value) -> Value {
    let components = json!({
        "sindri.tile_grid": { "columns": 4, "rows": 4 },
        "sindri.tile_volume": { "tileset": "a.tileset", "cells": cells },
    });
    json!([{ "id": "g", "components": components }])
}

#[test]
fn a_tile_set_that_cannot_mean_anything_is_refused_at_its_field() {
    let check = |pointer: &str, key: &str, value: Value| {
        let mut set = tile_set();
        set.pointer_mut(pointer).unwrap()[key] = value;
        let problems = check_tile_set(
            SourceFile::new("a.tileset", format!("{set:#}")),
            std::sync::Arc::new(MemorySource::default()),
        );
        assert!(
            problems.iter().all(|problem| problem
                .place()
                .unwrap()
                .to_string()
                .starts_with("a.tileset:"))
        );
        problems.iter().map(|problem| problem.summary()).collect::<String>()
    };
    let (grass, top) = ("/tiles/grass", "/tiles/grass/faces/top");
    assert_eq!(check(grass, "solid", json!(false)), "");
    for (pointer, key, value, expected) in [
        ("", "format_version", json!(2), "tile set format 1"),
        ("", "tiles", json!({}), "at least one tile"),
        (grass, "faces", json!({}), "`tiles.grass.faces`: expected at least one face"),
        (grass, "height", json!(1.5), "above 0 and at most 1"),
        (grass, "extent", json!({ "min": [0, 0.5, 0], "max": [1, 0.5, 1] }), "`max` above `min`"),
        ("/tiles/water", "extent", json!({ "min": [0, 0, 0], "max": [1, 1, 1] }), "not both"),
        (grass, "supports", json!(false), "needs `\"walkable\": false`"),
        (grass, "transitions", json!([{ "to": "watr", "faces": {} }]), "did you mean `water`?"),
        (grass, "walkabel", json!(true), "did you mean `walkable`?"),
        (top, "size", json!([0, 1]), "above 0"),
        (top, "span", json!("stretch"), "only a side of a block"),
        (top, "span", json!("strech"), "`stretch`"),
        (grass, "decoration", json!({ "sprite": "gone.png", "size": [1, 1] }), "missing asset"),
        (grass, "decoration", json!({ "sprite": "a.png", "size": [1, 0] }), "decoration.size`"),
        (top, "sprite", json!("gone.png"), "missing asset `gone.png`"),
        ("/terrains/meadow", "fill", json!("erth"), "did you mean `earth`?"),
    ] {
        let said = check(pointer, key, value);
        assert!(said.contains(expected), "{key}: {said}");
    }
}

#[test]
fn a_volume_with_a_bad_block_does_nothing_and_is_saved_as_it_was() {
    let at = |position: [i32; 3], tile: &str| json!({ "position": position, "tile": tile });
    for (cells, expected) in [
        (json!([at([0, 0, 0], "gras")]), "`a.tileset` has no tile `gras`"),
        (json!([at([4, 0, 0], "grass")]), "cell (4, 0) is outside the 4x4 grid"),
        (
            json!([at([1, 2, -3], "grass"), at([1, 2, -3], "earth")]),
            "block (1, 2, -3) is listed twice",
        ),
    ] {
        let (world, problems) = load(ground(cells.clone()), tiles()).unwrap();
        assert_eq!(messages(&problems), [format!("entity `g`: {expected}")]);
        assert_eq!((world.all::<TileVolume>().count(), saved(&world)), (0, ground(cells)));
    }
}

#[test]
fn saving_an_edited_volume_keeps_the_order_and_the_unknown_fields_of_its_blocks() {
    let cells = json!([
        { "position": [3, 3, 0], "tile": "grass", "note": "mine" },
        { "position": [2, 0, 0], "tile": "grass" },
        { "position": [1, 0, 0], "tile": "grass", "visual_override": "0" },
    ]);
    let (mut world, _) = load(ground(cells), tiles()).unwrap();
    let edits = json!([
        { "block": { "at": [[3, 3, 0], [0, 0, 5]], "tile": "earth" } },
        { "block": { "at": [2, 0], "tile": "" } },
        { "look": { "at": [1, 0], "to": "" } },
    ]);
    edit(&mut world, &mut Default::default(), edits).unwrap();
    let cells = json!([
        { "position": [3, 3, 0], "tile": "earth", "note": "mine" },
        { "position": [1, 0, 0], "tile": "grass" },
        { "position": [0, 0, 5], "tile": "earth" },
    ]);
    assert_eq!(saved(&world), ground(cells));
}

#[test]
fn a_flat_map_converts_to_blocks_of_the_same_names_and_places() {
    let map = |more: (&str, Value)| {
        let mut map = json!({
            "texture": "procedural:checkerboard", "palette": ["a", "b"], "columns": 2, "rows": 2, "tiles": [1, null, 0, 1],
            "projection": "isometric", "tile_size": [2, 1], "layer": 3,
        });
        map[more.0] = more.1;
        json!([{ "id": "m", "components": { "sindri.tilemap": map } }])
    };
    let convert = |entities: Value, options: Value| {
        let (world, _) = load(entities.clone(), MemorySource::default()).unwrap();
        let text = world
            .tile_set_for(world.by_scene_id("m").unwrap())
            .unwrap()
            .replace("#a", "")
            .replace("#b", "");
        let (mut world, _) =
            load(entities, MemorySource::default().with("m.tileset", text)).unwrap();
        edit(&mut world, &mut Default::default(), json!([{ "convert": options }])).map(|()| world)
    };
    let plain = json!({ "tileset": "m.tileset" });
    let world = convert(map(("layer", json!(3))), plain.clone()).unwrap();
    let (entity, volume) = world.all::<TileVolume>().next().unwrap();
    assert_eq!(
        world.field(entity, "sindri.tile_volume/cells"),
        Ok(json!({ "0,0": "0:b", "0,1": "0:a", "1,1": "0:b" }))
    );
    assert_eq!((volume.layer, world.all::<Tilemap>().count()), (3, 0));

    let slab = || map(("tile_overhang", json!(0.5)));
    assert!(convert(slab(), plain.clone()).unwrap_err().contains("does not say how high"));
    assert!(
        convert(slab(), json!({ "tileset": "m.tileset", "level": 1 }))
            .unwrap_err()
            .contains("give a `fill`")
    );
    assert!(convert(map(("tint", json!([1, 0, 0, 1]))), plain).unwrap_err().contains("tinted"));
    let world =
        convert(slab(), json!({ "tileset": "m.tileset", "level": 1, "fill": "a" })).unwrap();
    let (entity, volume) = world.all::<TileVolume>().next().unwrap();
    assert_eq!(world.field(entity, "sindri.tile_volume/cells.0,0"), Ok(json!("0:a 1:b")));
    let top = volume.volume().palette().tile(volume.tile("a").unwrap()).looks[0].faces
        [Face::Top as usize]
        .unwrap();
    assert_eq!((top.size.to_array(), top.offset.to_array()), ([2.0, 1.5], [0.0, -0.25]));
}
