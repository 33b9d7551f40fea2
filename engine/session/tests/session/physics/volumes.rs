//! Collision that is built from a tile volume.

use super::*;
use crate::project;

/// The level and the tile of each block.
type Column<'a> = &'a [(i32, &'a str)];

/// A game with one row of columns, which starts on open floor. A cell is one unit wide.
fn row(columns: &[Column<'_>], projection: &str, colliders: Value, more: &[Value]) -> Session {
    let faces = json!({ "top": { "sprite": "procedural:checkerboard", "size": [1, 1] } });
    let tiles = json!({ "format_version": 1, "tiles": {
        "rock": { "faces": faces },
        "slab": { "faces": faces, "height": 0.5 },
        "water": { "faces": faces, "walkable": false },
        "mist": { "faces": faces, "walkable": false, "supports": false },
    } });
    let all = std::iter::once(&[(0, "rock")][..]).chain(columns.iter().copied());
    let cells = (0..).zip(all).flat_map(|(column, blocks)| {
        blocks
            .iter()
            .map(move |(level, tile)| json!({ "position": [column, 0, level], "tile": tile }))
    });
    let mut ground = thing("ground", [0.0; 2], colliders);
    ground["components"]["sindri.tile_grid"] =
        json!({ "columns": 9, "rows": 1, "level_step": [0, 0], "projection": projection });
    ground["components"]["sindri.tile_volume"] =
        json!({ "tileset": "a.tileset", "cells": Value::from_iter(cells) });
    let entities = std::iter::once(ground).chain(more.iter().cloned()).collect();
    let mut game = project(entities, &[("a.tileset", &tiles.to_string())]);
    step(&mut game, 1);
    game
}

/// How far a ray goes east from the middle of the first cell, or −1 if nothing stops it.
fn free_run(game: &mut Session, mask: u32) -> f32 {
    let cast = format!("Physics.raycast(Vec2(0.5, -0.5), Vec2(1, 0), 99, {mask}, false, null)");
    let said = call(
        game,
        &format!(
            "let hit = {cast}; if hit == null {{ print(-1); }} else {{ print(hit.distance); }}"
        ),
    );
    said.parse().unwrap()
}

#[test]
fn a_column_is_in_the_way_unless_it_has_a_floor_and_headroom_within_the_limits() {
    let [blocked, open] = [0.5, 1.5];
    let cases: [(Column<'_>, Value, f32); 14] = [
        (&[(0, "rock")], json!({}), open),
        (&[(0, "rock"), (1, "rock")], json!({}), blocked),
        (&[(0, "rock"), (1, "rock")], json!({ "passable": ["rock"] }), open),
        (&[(0, "rock"), (1, "mist")], json!({}), open),
        (&[(0, "rock"), (1, "slab")], json!({}), blocked),
        (&[(0, "rock"), (1, "slab")], json!({ "climb": 0.5 }), open),
        (&[(0, "slab")], json!({}), blocked),
        (&[(0, "slab")], json!({ "drop": 0.5 }), open),
        (&[(0, "rock"), (2, "rock")], json!({}), open),
        (&[(0, "rock"), (2, "rock")], json!({ "clearance": 1.5 }), blocked),
        (&[(0, "water")], json!({}), blocked),
        (&[(-1, "rock"), (0, "water")], json!({ "drop": 1 }), blocked),
        (&[], json!({}), blocked),
        (&[], json!({ "needs_floor": false }), -1.0),
    ];
    for (column, collider, expected) in cases {
        let game =
            &mut row(&[column], "orthogonal", json!({ "gullin.volume_collider": collider }), &[]);
        assert_eq!(free_run(game, u32::MAX), expected, "{column:?} {collider}");
    }
}

#[test]
fn each_named_part_gives_one_height_its_own_layer() {
    let colliders = json!({
        "gullin.volume_collider#low": { "layers": { "memberships": 1 } },
        "gullin.volume_collider#high": { "height": 3, "needs_floor": false, "layers": { "memberships": 2 } },
    });
    let game =
        &mut row(&[&[(0, "rock"), (3, "rock")], &[(0, "rock")]], "orthogonal", colliders, &[]);
    assert_eq!([free_run(game, 1), free_run(game, 2)], [2.5, 0.5]);
}

#[test]
fn an_isometric_block_is_a_diamond_to_rays_bodies_and_characters() {
    // The block in cell (2, 0) has its middle at (1, −1), and its corners half a unit from there.
    let colliders = json!({ "gullin.volume_collider": { "needs_floor": false } });
    let puck = with(
        dynamic("puck", [1.0, 1.0], ball(0.1)),
        "/~p.rigid_body/linear_velocity",
        json!([0, -3]),
    );
    let hero = thing("hero", [3.0, -1.0], json!({ "collider": slab(0.1, 0.1), "character": {} }));
    let game = &mut row(&[&[], &[(1, "rock")]], "isometric", colliders, &[puck, hero]);
    let hit = "Physics.raycast(Vec2(0, -0.75), Vec2(1, 0), 9, 4294967295, false, null)";
    near(number(game, &format!("{hit}.distance")), 0.75, 1e-6);
    near(number(game, &format!("{hit}.normal.y")), std::f32::consts::FRAC_1_SQRT_2, 1e-6);
    act(game, "Physics.move_character(@hero, Vec2(-3, 0), false);");
    step(game, 40);
    is_at(game, "puck", [1.0, -0.4], 0.02);
    is_at(game, "hero", [1.61, -1.0], 1e-3);
}
