//! Voxel worlds that are solid.

use gullin_sim::physics::Role;

use super::*;
use crate::project;

/// A voxel world of `rock` whose top is level at Y = 4, with some edits.
pub(super) fn land(edits: impl IntoIterator<Item = ([i32; 3], &'static str)>) -> Value {
    let generator = json!({
        "kind": "layered_terrain", "base_height": 3, "height_variation": 0,
        "surface_voxel": "rock", "subsurface_voxel": "rock", "deep_voxel": "rock",
    });
    let edits: Vec<_> =
        edits.into_iter().map(|(at, block)| json!({ "at": at, "block": block })).collect();
    let blocks = json!({ "blocks": "a.tileset", "generator": generator, "edits": edits });
    thing("land", [0.0; 3], json!({ "sindri.voxel_world": blocks, "voxel_collider": {} }))
}

fn slippery(land: Value) -> Value {
    with(land, "/components/sindri.physics3d.voxel_collider/friction", json!(0))
}

#[track_caller]
pub(super) fn game(all: impl IntoIterator<Item = Value>) -> Session {
    let face = json!({ "sprite": "procedural:checkerboard", "size": [1, 1] });
    let faces = json!({ "top": face, "south": face, "east": face });
    let tiles = json!({
        "rock": { "faces": faces },
        "slab": { "faces": faces, "height": 0.5 },
        "mist": { "faces": faces, "collides": false },
    });
    let tiles = json!({ "format_version": 1, "tiles": tiles }).to_string();
    let mut game = project(entities(9.81, all), &[("a.tileset", &tiles)]);
    step(&mut game, 0);
    game
}

#[track_caller]
pub(super) fn set_block(game: &mut Session, [x, y, z]: [i32; 3], block: &str) {
    act(game, &format!("Grid.set_block(@land, {x}, {z}, {y}, \"{block}\");"));
}

/// How many boxes of blocks are in the solver.
fn boxes(game: &Session) -> usize {
    let (land, simulation) =
        (game.world().by_scene_id("land"), game.sim().physics3d.get().unwrap());
    let all = simulation.wireframes(game.world());
    all.iter()
        .filter(|wireframe| Some(wireframe.entity) == land && wireframe.role == Role::Static)
        .count()
}

#[test]
fn each_block_is_its_own_box_unless_it_does_not_collide() {
    let balls = [("a", 0.5), ("b", 3.5), ("c", 6.5)]
        .map(|(id, x)| dynamic(id, [x, 7.0, 0.5], sphere(0.25)));
    let game = &mut game(balls.into_iter().chain([land([
        ([0, 4, 0], "rock"),
        ([3, 4, 0], "slab"),
        ([6, 4, 0], "mist"),
    ])]));
    step(game, 120);
    is_at(game, "a", [0.5, 5.25, 0.5], 0.01);
    is_at(game, "b", [3.5, 4.75, 0.5], 0.01);
    is_at(game, "c", [6.5, 4.25, 0.5], 0.01);
}

#[test]
fn the_blocks_follow_their_entity_and_its_scale() {
    let moved =
        with(scaled(land([]), [2.0, 0.5, 3.0]), "/transform_3d/position", json!([0, 10, 0]));
    let game =
        &mut game([turned(moved, Vec3::Y, 30.0), dynamic("crate", [7.0, 14.0, 3.0], cube())]);
    step(game, 120);
    is_at(game, "crate", [7.0, 12.5, 3.0], 0.01);
    act(game, "@land.transform.position.y = 8;");
    step(game, 120);
    is_at(game, "crate", [7.0, 10.5, 3.0], 0.03);
}

#[test]
fn on_a_solid_grid_the_blocks_are_its_cells() {
    let grid = json!({ "columns": 4, "rows": 4, "space": "solid", "cell_size": [2, 3], "cell_height": 0.5 });
    let game = &mut game([with(land([([1, 4, 0], "rock")]), "/components/sindri.tile_grid", grid)]);
    step(game, 1);
    // Cell (1, 4, 0) is centred on an X of 2 and a Z of 0, and is from 2 to 2.5 high.
    let hit = format!("Physics3d.raycast(Vec3(0, 2.4, 1.4), Vec3(1, 0, 0), 9, {SOLIDS})");
    is_vector(game, &format!("{hit}.point"), [1.0, 2.4, 1.4], 1e-5);
    let hit = format!("Physics3d.cast_sphere(Vec3(2, 9, 0), 0.5, Vec3(0, -1, 0), 9, {SOLIDS})");
    is_vector(game, &format!("{hit}.point"), [2.0, 2.5, 0.0], 1e-4);
}

#[test]
fn nothing_catches_on_the_seams_at_any_speed() {
    // The pits beside the track cut its chunks into many boxes.
    let pits = || {
        (0..200).step_by(2).flat_map(|x| [([x, 3, 2], ""), ([x, 3, 0], ""), ([x + 1, 3, 7], "")])
    };
    for (piece, degrees) in [(cube(), 0.0), (cube(), 30.0), (sphere(0.5), 0.0)] {
        for speed in [1.0, 8.0, 40.0, 300.0] {
            let puck = turned(dynamic("puck", [6.3, 4.5, 4.0], piece.clone()), Vec3::Y, degrees);
            let game = &mut game([slippery(land(pits())), puck]);
            step(game, 20);
            act(game, &format!("Physics3d.set_velocity(@puck, Vec3({speed}, 0, 0));"));
            for _ in 0..120 {
                step(game, 1);
                near(at(game, "puck").y, 4.5, 0.01);
            }
            is_at(game, "puck", [6.3 + 2.0 * speed, 4.5, 4.0], 0.02 + speed * 1e-3);
        }
    }
}

#[test]
fn a_crate_slides_along_a_wall_of_blocks_and_stops_at_its_corner() {
    let wall = (0..30).map(|x| ([x, 4, 0], "rock")).chain([([29, 4, 1], "rock")]);
    let puck = body("puck", [2.0, 4.5, 1.5], cube(), json!({ "linear_velocity": [6, 0, -0.5] }));
    let game = &mut game([slippery(land(wall)), puck]);
    step(game, 240);
    is_at(game, "puck", [26.0, 4.5, 1.5], 0.1);
    step(game, 60);
    near(at(game, "puck").x, 28.5, 0.15);
}

#[test]
fn a_character_crosses_seams_climbs_a_slab_and_stops_at_a_wall() {
    for shape in [capsule(), cuboid([0.4, 1.0, 0.4])] {
        let slabs = (20..40).map(|x| ([x, 4, 0], "slab"));
        let land = land(slabs.chain([([40, 4, 0], "rock"), ([40, 5, 0], "rock")]));
        let game =
            &mut game([land, hero([-10.0, 5.0, 0.5], shape, json!({ "step_height": 0.55 }))]);
        walk(game, [0.1, -0.16, 0.0], false, 200);
        is_at(game, "hero", [10.0, 5.01, 0.5], 2e-3);
        walk(game, [0.2, -0.16, 0.0], false, 200);
        is_at(game, "hero", [39.59, 5.51, 0.5], 2e-3);
    }
}

#[test]
fn nothing_falls_through_a_roof_one_block_thick_at_any_speed() {
    let roof = || land((-3..3).flat_map(|x| (-3..3).map(move |z| ([x, 40, z], "slab"))));
    for (radius, speed) in [(0.05, 30.0), (0.05, 400.0), (0.5, 1e6)] {
        let shot = body(
            "shot",
            [0.0, 77.7, 0.0],
            sphere(radius),
            json!({ "linear_velocity": [0, -speed, 0] }),
        );
        let land = with(roof(), "/components/sindri.physics3d.voxel_collider/margin", json!(0));
        let game = &mut game([land, shot]);
        step(game, 120);
        near(at(game, "shot").y, 40.5 + radius as f32, 0.02);
    }
    let game = &mut game([roof(), hero([0.0, 500.0, 0.0], capsule(), json!({}))]);
    walk(game, [0.0, -900.0, 0.0], false, 1);
    is_at(game, "hero", [0.0, 41.51, 0.0], 1e-3);
}

#[test]
fn digging_under_a_sleeping_crate_drops_it() {
    let game = &mut game([land([]), dynamic("crate", [0.5, 4.4, 0.5], cuboid([0.4; 3]))]);
    step(game, 120);
    assert!(!game.observe().entities["crate"].contains_key("physics3d.velocity"));
    set_block(game, [0, 3, 0], "");
    step(game, 60);
    is_at(game, "crate", [0.5, 3.4, 0.5], 0.01);
}

#[test]
fn a_block_that_is_built_inside_something_moves_it_out_by_the_shortest_way_but_never_down() {
    let small = || dynamic("hero", [0.5, 4.2, 0.5], cuboid([0.4, 0.2, 0.4]));
    let tall = || hero([0.7, 5.01, 0.5], capsule(), json!({}));
    let ring = || (-1..=1).flat_map(|x| (-1..=1).map(move |z| [x, 4, z]));
    for (thing, built, expected) in [
        (small(), vec![[0, 4, 0]], [1.4, 4.2, 0.5]),
        (small(), ring().collect(), [0.5, 5.2, 0.5]),
        (tall(), vec![[0, 5, 0]], [1.41, 5.01, 0.5]),
        (tall(), ring().collect(), [0.7, 6.01, 0.5]),
    ] {
        let game = &mut game([land([]), thing]);
        step(game, 90);
        for cell in built {
            set_block(game, cell, "rock");
        }
        step(game, 60);
        is_at(game, "hero", expected, 0.02);
    }
    let game = &mut game([land([]), dynamic("seed", [3.0, -50.0, 3.0], sphere(0.1))]);
    step(game, 30);
    is_at(game, "seed", [3.0, 4.1, 3.0], 0.01);
}

#[test]
fn only_the_blocks_near_a_body_are_held() {
    let game = &mut game([land([]), dynamic("ball", [4.0, 4.5, 4.0], sphere(0.5))]);
    step(game, 5);
    assert_eq!(boxes(game), 1);
    act(game, "@ball.transform.position = Vec3(1000, 4.5, 1000);");
    step(game, 5);
    assert_eq!(boxes(game), 4);
    act(game, "World.despawn(@ball);");
    step(game, 1);
    assert_eq!(boxes(game), 0);
}

#[test]
fn queries_meet_blocks_far_from_any_body_and_see_a_change_at_once() {
    let game = &mut game([land([([700, 4, 0], "mist"), ([900, 4, 0], "rock")])]);
    step(game, 1);
    let (from, ahead) = ("Vec3(0, 4.6, 0.5)", format!("Vec3(1, 0, 0), 2000, {SOLIDS}"));
    let (ray, ball) = (
        format!("Physics3d.raycast({from}, {ahead})"),
        format!("Physics3d.cast_sphere({from}, 0.25, {ahead})"),
    );
    is_vector(game, &format!("{ray}.point"), [900.0, 4.6, 0.5], 1e-4);
    is_vector(game, &format!("{ray}.normal"), [-1.0, 0.0, 0.0], 0.0);
    near(number(game, &format!("{ball}.distance")), 899.75, 1e-3);
    set_block(game, [900, 4, 0], "");
    holds(game, &format!("{ray} == null && {ball} == null"));
    holds(
        game,
        &format!("Physics3d.overlap_sphere(Vec3(-5000, 4.4, 77), 0.5, {SOLIDS})[0] == @land"),
    );
    holds(game, &format!("Physics3d.overlap_sphere(Vec3(-5000, 4.6, 77), 0.5, {SOLIDS}).len == 0"));
    holds(
        game,
        "Physics3d.raycast(Vec3(0, 9, 0), Vec3(0, -1, 0), 9, 4294967295, false, @land) == null",
    );
}

#[test]
fn a_wide_shape_meets_the_ground_at_the_end_of_a_long_cast() {
    let game = &mut game([land([])]);
    step(game, 1);
    let cast =
        format!("Physics3d.cast_sphere(Vec3(5, 1000, 5), 50, Vec3(1, -1, 0), 3000, {SOLIDS})");
    // Its centre comes down to 50 above the ground, whose top is at 4.
    near(number(game, &format!("{cast}.distance")), 946.0 * std::f32::consts::SQRT_2, 0.1);
}

#[test]
fn an_orbiting_camera_stays_above_the_ground() {
    let lens =
        json!({ "projection": "perspective", "vertical_fov_degrees": 60, "near": 0.1, "far": 99 });
    let orbit = json!({ "target": "focus", "pitch": -std::f64::consts::FRAC_PI_6, "smoothing": 0 });
    let camera =
        thing("camera", [0.0; 3], json!({ "sindri.camera": lens, "sindri.camera.orbit": orbit }));
    let game = &mut game([land([]), camera, thing("focus", [0.0, 5.0, 0.0], json!({}))]);
    step(game, 1);
    // The ground is 2 along the ray, and the padding is 0.2.
    is_at(game, "camera", [0.0, 5.0 - 0.9, 1.8 * 0.75_f32.sqrt()], 1e-4);
}

#[test]
fn a_voxel_collider_needs_a_voxel_world_that_stands_still_and_has_a_usable_size() {
    let moving = with(land([]), "/components/sindri.physics3d.rigid_body", json!({}));
    let plain = |entity| with(entity, "/components/sindri.voxel_world", json!({}));
    for (entity, expected) in [
        (
            thing("land", [0.0; 3], json!({ "voxel_collider": {} })),
            "needs a working `sindri.voxel_world`",
        ),
        (plain(moving), "must be static"),
        (plain(scaled(land([]), [1e-6; 3])), "from 0.01 to 10,000 units"),
    ] {
        let said = play(&mut session(json!([entity]), ""), 2);
        assert!(said.len() == 1 && said[0].contains(expected), "{said:?}");
    }
}
