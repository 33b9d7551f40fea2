//! Picking, gizmos, handles and brushes in the Scene view.

use egui::{Key, PointerButton, vec2};
use glam::DVec3;
use serde_json::json;

use crate::driver::{CONTROL, Game, SCENE, sample, sprite};

#[test]
fn a_click_picks_what_is_drawn_there_and_looks_through_clear_texels() {
    let game = Game::with([
        json!({ "id": "wall", "transform_3d": { "position": [3, 0, 0], "scale": [4, 8, 1] }, "components": { "sindri.shape": { "fill": [1, 0, 0, 1] } } }),
        json!({ "id": "oak", "transform_3d": { "position": [3, -2, 1] }, "components": { "sindri.sprite": { "texture": "props.png#oak", "size": [2, 4] } } }),
    ]);
    game.copy(&sample("island/assets/textures"), "assets");
    let mut driver = game.edit();
    assert_eq!(driver.colour_at(driver.at([1.5, 3.5])), [255, 0, 0]);
    for (point, picked) in [
        ([3.0, 0.0], &["oak"][..]),
        ([2.05, 1.4], &["wall"]),
        ([0.0, 0.0], &["camera"]),
        ([-4.0, 0.0], &[]),
    ] {
        driver.click_at(driver.at(point));
        assert_eq!(driver.editor().selection(), picked);
    }
    driver.drag(driver.at([-1.0, 2.0]), driver.at([6.0, -3.0]));
    assert_eq!(driver.editor().selection(), ["camera", "oak"]);
}

#[test]
fn a_drag_moves_turns_or_scales_as_one_step() {
    let game = Game::with([sprite("a", [2.0, 1.0])]);
    let mut driver = game.edit();
    driver.click("Snap");
    driver.drag(driver.at([2.3, 0.7]), driver.at([4.4, -1.35]));
    assert_eq!(driver.position("a").to_array(), [4.0, -1.0, 0.0]);

    // The X arrow keeps it on its row, however the pointer strays.
    let arrow = driver.at([4.0, -1.0]) + vec2(60.0, 0.0);
    driver.drag(arrow, arrow + (driver.at([-3.0, 2.0]) - driver.at([0.0, 0.0])));
    assert_eq!(driver.position("a").to_array(), [1.0, -1.0, 0.0]);

    let centre = driver.at([1.0, -1.0]);
    driver.key(Key::R);
    driver.drag(centre + vec2(0.0, -60.0), centre + vec2(0.0, -130.0));
    assert_eq!(driver.field("a", "transform_3d/scale"), json!([1.0, 2.0, 1.0]));
    driver.key(Key::E);
    driver.drag(centre + vec2(70.0, 0.0), centre + vec2(4.0, -70.0));
    assert_eq!(
        driver.field("a", "transform_3d/rotation"),
        json!([0.0, 0.0, 0.70710677, 0.70710677])
    );

    for _ in 0..3 {
        driver.undo();
    }
    assert_eq!(
        driver.field("a", "transform_3d"),
        json!({ "position": [4.0, -1.0, 0.0], "rotation": [0.0, 0.0, 0.0, 1.0], "scale": [1.0, 1.0, 1.0], "z_locked": false })
    );
}

#[test]
fn escape_drops_a_drag() {
    let game = Game::with([sprite("a", [2.0, 1.0])]);
    let mut driver = game.edit();
    let (from, to) = (driver.at([2.3, 0.7]), driver.at([-3.2, 2.2]));
    let empty = driver.colour_at(to);
    driver.harness.hover_at(from);
    driver.harness.drag_at(from);
    driver.harness.hover_at(to);
    driver.frames(2);
    assert_ne!(driver.colour_at(to), empty, "the view follows the drag");
    driver.key(Key::Escape);
    driver.harness.drop_at(to);
    driver.frames(2);
    assert_eq!((driver.position("a").x, driver.colour_at(to)), (2.0, empty));
}

#[test]
fn in_three_dimensions_the_view_turns_and_an_arrow_moves_along_z() {
    let cube = json!({ "id": "cube", "transform_3d": {}, "components": { "sindri.mesh": { "primitive": "cube", "texture": "procedural:checkerboard" } } });
    let game = Game::with([cube]);
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.click("3D");
    let before = driver.at([3.0, 0.0]);
    let corner = driver.rect("Scene view").left_top() + vec2(30.0, 30.0);
    driver.drag_with(corner, corner + vec2(-40.0, 10.0), PointerButton::Secondary);
    assert!(driver.at([3.0, 0.0]).distance(before) > 10.0);
    driver.save();
    assert_eq!(game.read(SCENE), first, "the view's camera is no part of the scene");

    driver.click_at(driver.at([0.2, 0.2]));
    assert_eq!(driver.editor().selection(), ["cube"]);
    let [from, to] = [1.0, 3.0].map(|z| driver.editor().scene_point(DVec3::Z * z).unwrap());
    driver.holding(CONTROL, |driver| driver.drag(from, to));
    assert_eq!(driver.position("cube").to_array(), [0.0, 0.0, 2.0]);
}

#[test]
fn a_part_of_the_ui_is_picked_and_moved_on_the_overlay() {
    let game = Game::with([
        json!({ "id": "panel", "transform_3d": { "position": [0.5, 0.5, 0], "scale": [0.4, 0.4, 1] }, "components": { "sindri.ui.shape": { "fill": [0, 1, 0, 1] } } }),
    ]);
    let mut driver = game.edit();
    let view = driver.rect("Scene view");
    let on_overlay = |x: f32, y: f32| view.center() + vec2(x, -y) * view.height() / 2.0;
    driver.holding(CONTROL, |driver| driver.drag(on_overlay(0.4, 0.4), on_overlay(-0.6, -0.1)));
    assert_eq!(driver.field("panel", "transform_3d/position"), json!([-0.5, 0.0, 0.0]));
}

#[test]
fn handles_set_a_radius_and_a_corner_in_one_step_each() {
    let components = json!({ "sindri.light2d": { "radius": 2 }, "sindri.light2d.occluder": { "shape": "polygon", "points": [[-1, -1], [0, -2], [-2, -2]] } });
    let game = Game::with([
        json!({ "id": "lamp", "transform_3d": { "position": [1, 1, 0] }, "components": components }),
    ]);
    let mut driver = game.edit();
    driver.click("lamp");
    driver.click("Snap");
    driver.drag(driver.at([3.0, 1.0]), driver.at([4.0, 5.0]));
    driver.drag(driver.at([-1.0, -1.0]), driver.at([-3.0, -2.0]));
    assert_eq!(driver.field("lamp", "sindri.light2d/radius"), 5.0);
    assert_eq!(driver.field("lamp", "sindri.light2d.occluder/points.2"), json!([-4.0, -3.0]));
    driver.undo();
    driver.undo();
    assert_eq!(driver.field("lamp", "sindri.light2d/radius"), 2.0);
}

#[test]
fn a_flat_map_is_painted_through_its_transform_and_keeps_its_tiles_when_resized() {
    let map = json!({ "texture": "props.png", "palette": [], "columns": 3, "rows": 2, "tiles": [null, null, null, null, null, null] });
    let game = Game::with([
        json!({ "id": "map", "transform_3d": { "position": [-3, 2, 0], "scale": [2, 2, 1] }, "components": { "sindri.tilemap": map } }),
    ]);
    game.copy(&sample("island/assets/textures"), "assets");
    let mut driver = game.edit();
    driver.key(Key::B);
    driver.click("Tile rock");
    driver.drag(driver.at([-2.0, -1.0]), driver.at([2.0, -1.0]));
    driver.click("Erase");
    driver.click_at(driver.at([0.0, -1.0]));
    driver.click("map");
    driver.click("Inspector");
    driver.set("Tilemap columns", "4");
    driver.save();
    let saved = &game.saved("map")["components"]["sindri.tilemap"];
    assert_eq!(
        (&saved["palette"], &saved["tiles"]),
        (&json!(["rock"]), &json!([null, null, null, null, 0, null, 0, null]))
    );
}

#[test]
fn a_voxel_world_is_dug_and_built_on() {
    let generator = json!({ "base_height": 0, "height_variation": 0, "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "stone" });
    let game = Game::with([
        json!({ "id": "land", "components": { "sindri.voxel_world": { "blocks": "builtin:blocks", "generator": generator, "render_radius": 1 } } }),
    ]);
    let mut driver = game.edit();
    driver.click("3D");
    let top_of = |driver: &crate::driver::Driver, x: f64| {
        driver.editor().scene_point(DVec3::new(x + 0.5, 1.0, 2.5)).unwrap()
    };
    driver.command("Tool: Add block");
    driver.click("Tile sand");
    driver.click_at(top_of(&driver, -2.0));
    driver.click("Remove block");
    driver.click_at(top_of(&driver, 2.0));
    let land = driver
        .world()
        .get::<gullin_world::components::VoxelWorld>(driver.world().by_scene_id("land").unwrap())
        .unwrap()
        .terrain();
    let edits: Vec<_> =
        land.edits().map(|(cell, voxel)| (cell.to_array(), land.blocks().name(voxel))).collect();
    assert_eq!(edits, [([-2, 1, 2], "sand"), ([2, 0, 2], "")]);
}

#[test]
fn a_slice_hides_levels_without_changing_the_scene_and_the_ordering_view_counts_floors() {
    let cells: Vec<_> = [[0, 0, 0], [0, 0, 1], [0, 0, 2], [1, 0, 0]]
        .map(|position| json!({ "position": position, "tile": "sand" }))
        .into();
    let grid = json!({ "sindri.tile_grid": { "columns": 2, "rows": 2, "projection": "isometric", "cell_size": [2, 1], "depth_step": 0.01 },
        "sindri.tile_volume": { "tileset": "tiles/isometric.tileset", "cells": cells } });
    let game = Game::with([
        json!({ "id": "ground", "transform_3d": { "position": [-3, 0, 0] }, "components": grid }),
    ]);
    for folder in ["tiles", "textures"] {
        game.copy(&sample("island/assets").join(folder), &format!("assets/{folder}"));
    }
    let mut driver = game.edit();
    driver.command("Tool: Remove block");
    let (high, sky) = (driver.at([-3.1, 1.6]), driver.at([-3.1, 3.3]));
    assert_ne!(driver.colour_at(high), driver.colour_at(sky));
    driver.click("Hide above");
    assert_eq!(driver.colour_at(high), driver.colour_at(sky));
    driver.click("Show ordering");
    driver.assert_shows("Ordering: 2 floors, 0 wall corners, 0 faults");
    driver.screen("ordering");

    // The block that was hidden under the others can now be picked.
    driver.click_at(driver.at([-3.0, 0.5]));
    driver.save();
    let saved = game.saved("ground")["components"]["sindri.tile_volume"]["cells"].clone();
    let left: Vec<_> =
        saved.as_array().unwrap().iter().map(|cell| cell["position"].clone()).collect();
    assert!(left.len() == 3 && !left.contains(&json!([0, 0, 0])), "{left:?}");
}

#[test]
fn only_the_selected_emitter_runs_outside_play() {
    let emitter = |id, x| {
        let particles = json!({ "texture": "procedural:checkerboard", "rate": 200, "speed": 0, "size": 2, "size_end": 2, "colors": [[1, 1, 1, 1]] });
        json!({ "id": id, "transform_3d": { "position": [x, 0, 0] }, "components": { "sindri.particles": particles } })
    };
    let game = Game::with([emitter("left", -3), emitter("right", 3)]);
    let mut driver = game.edit();
    let spots = [-3.7, 2.3].map(|x| driver.at([x, -0.7]));
    let empty = driver.colour_at(spots[0]);
    for (id, shown) in
        [("left", [true, false]), ("right", [false, true]), ("camera", [false, false])]
    {
        driver.click(id);
        driver.frames(3);
        assert_eq!(spots.map(|spot| driver.colour_at(spot) != empty), shown, "with {id} selected");
    }
}

#[test]
fn walls_are_added_and_removed_and_the_overlay_shows_the_steps_that_paths_cannot_take() {
    // Three columns in a row, of which the last is two levels higher than the others.
    let cells: Vec<_> = [[0, 0, 0], [1, 0, 0], [2, 0, 2]]
        .map(|position| json!({ "position": position, "tile": "sand" }))
        .into();
    let grid = json!({ "sindri.tile_grid": { "columns": 3, "rows": 1, "projection": "isometric", "cell_size": [2, 1], "depth_step": 0.01 },
        "sindri.tile_volume": { "tileset": "tiles/isometric.tileset", "cells": cells } });
    let game = Game::with([
        json!({ "id": "ground", "transform_3d": { "position": [-3, 0, 0] }, "components": grid }),
    ]);
    for folder in ["tiles", "textures"] {
        game.copy(&sample("island/assets").join(folder), &format!("assets/{folder}"));
    }
    let mut driver = game.edit();
    driver.command("Tool: Wall");
    driver.assert_shows("Navigation: 2 closed steps");
    // The tops of the first two columns meet at (−2.5, 0.25).
    driver.click_at(driver.at([-2.7, 0.35]));
    assert_eq!(
        driver.field("ground", "sindri.grid.navigation/walls"),
        json!([{ "first": [0, 0], "second": [1, 0] }])
    );
    driver.assert_shows("Navigation: 4 closed steps");
    driver.screen("navigation");
    driver.click_at(driver.at([-2.3, 0.15]));
    assert_eq!(driver.field("ground", "sindri.grid.navigation/walls"), json!([]));
}

#[test]
fn a_size_that_a_stylesheet_sets_is_named_and_is_not_dragged() {
    let game = Game::with([
        json!({ "id": "panel", "transform_3d": {}, "components": { "sindri.ui.shape": { "fill": [0, 1, 0, 1] } } }),
    ]);
    game.write(
        "sindri.toml",
        &format!("{}\n[assets]\ninclude = [\"ui.weave\"]\n", game.read("sindri.toml")),
    );
    game.write("assets/ui.weave", "#panel { width: 200px; height: 100px; }");
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.click("panel");
    driver.click("A stylesheet covers some of these");
    driver.assert_shows("#panel { width: 200px }");
    driver.key(Key::R);
    driver.drag_by("Scene view", [40.0, -40.0]);
    driver.assert_shows("the scale of panel is set by");
    driver.save();
    assert_eq!(game.read(SCENE), first);
}
