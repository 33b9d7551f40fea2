//! The character controller.

use super::*;

/// A round character and a square one. Each is 2 tall and 0.8 wide.
fn shapes() -> [Value; 2] {
    [capsule(), cuboid([0.4, 1.0, 0.4])]
}

/// Checks a condition on `motion`, the last move of `hero`.
#[track_caller]
fn last_move(game: &mut Session, condition: &str) {
    let test = format!(
        "let motion = Physics3d.character_motion(@hero); if motion != null {{ print({condition}); }}"
    );
    assert_eq!(call(game, &test), "true", "{condition}");
}

#[test]
fn it_lands_a_skin_above_the_floor_and_says_what_it_hit() {
    let game = &mut world(9.81, [floor(), hero([0.0, 3.0, 0.0], capsule(), json!({}))]);
    holds(game, "Physics3d.character_motion(@hero) == null");
    step(game, 10);
    is_at(game, "hero", [0.0, 3.0, 0.0], 0.0);
    last_move(game, "!motion.grounded && motion.ground == null");
    walk(game, [0.0, -5.0, 0.0], false, 1);
    is_at(game, "hero", [0.0, 1.01, 0.0], 1e-4);
    last_move(
        game,
        "motion.grounded && motion.ground_walkable && !motion.ground_started_penetrating",
    );
    last_move(game, "motion.movement.collisions[0].hit.entity == @floor");
    last_move(game, "motion.movement.collisions[0].hit.normal == Vec3(0, 1, 0)");
    last_move(game, "abs(motion.movement.collisions[0].translation_remaining.y + 3.01) < 0.0001");
    walk(game, [0.0, 0.001, 0.0], false, 1);
    last_move(game, "!motion.grounded && motion.ground_walkable");
}

#[test]
fn it_loses_no_ground_on_a_level_floor_however_that_is_turned() {
    for (shape, degrees) in shapes()
        .into_iter()
        .flat_map(|shape| [0.0, 10.0, 33.0, 71.0].map(|degrees| (shape.clone(), degrees)))
    {
        let ground = turned(floor(), Vec3::Y, degrees);
        let game = &mut world(0.0, [ground, hero([0.0, 1.0, 0.0], shape, json!({}))]);
        walk(game, [0.05, -0.16, 0.02], false, 100);
        is_at(game, "hero", [5.0, 1.01, 2.0], 2e-3);
    }
}

#[test]
fn it_slides_along_a_wall_unless_sliding_is_off() {
    for (slide, z) in [(true, 4.0), (false, 1.09)] {
        let wall = fixed("wall", [2.0, 0.0, 0.0], cuboid([0.5, 5.0, 20.0]));
        let game = &mut world(0.0, [wall, hero([0.0; 3], capsule(), json!({ "slide": slide }))]);
        walk(game, [0.1, 0.0, 0.1], false, 40);
        is_at(game, "hero", [1.09, 0.0, z], 1e-3);
    }
}

#[test]
fn it_climbs_a_gentle_slope_and_not_a_steep_one() {
    let walked_up = |degrees| {
        let start = hero([-2.0, 1.01, 0.0], capsule(), json!({ "step_height": 0.5 }));
        let mut game = world(0.0, [floor(), slope(degrees, 0.5), start]);
        walk(&mut game, [0.1, -0.16, 0.0], false, 100);
        at(&game, "hero")
    };
    let gentle = walked_up(30.0);
    assert!(gentle.x > 5.0, "{gentle}");
    // The centre of its lower end is its radius and its skin from the slope.
    let normal = Quat::from_rotation_z(30_f32.to_radians()) * Vec3::Y;
    near((gentle - Vec3::Y * 0.6).dot(normal), 0.41, 2e-3);
    near(walked_up(60.0).y, 1.01, 0.01);
}

#[test]
fn it_stands_still_on_a_gentle_slope_and_slides_down_a_steep_one() {
    for (degrees, stays) in [(30.0, true), (60.0, false)] {
        let game =
            &mut world(0.0, [slope(degrees, 0.5), hero([0.0, 2.0, 0.0], capsule(), json!({}))]);
        walk(game, [0.0, -0.1, 0.0], false, 60);
        let x = at(game, "hero").x;
        assert!(if stays { x.abs() < 1e-4 } else { x < -2.0 }, "{degrees}: {x}");
        last_move(game, &format!("motion.grounded == {stays} && motion.ground != null"));
    }
}

#[test]
fn it_steps_onto_a_ledge_that_is_no_taller_than_its_step_height() {
    for shape in shapes() {
        for (ledge, climbs) in [(0.1, true), (0.3, true), (0.6, true), (0.62, false), (0.9, false)]
        {
            let ledge_box = fixed("ledge", [7.0, 0.0, 0.0], cuboid([5.0, ledge, 5.0]));
            let start = hero([0.0, 1.01, 0.0], shape.clone(), json!({ "step_height": 0.6 }));
            let game = &mut world(0.0, [floor(), ledge_box, start]);
            walk(game, [0.08, -0.16, 0.0], false, 60);
            let found = at(game, "hero");
            near(found.y, if climbs { 1.01 + ledge as f32 } else { 1.01 }, 2e-3);
            assert_eq!(found.x > 4.0, climbs, "{found}");
        }
    }
}

#[test]
fn it_climbs_stairs_at_any_speed_and_angle_but_not_under_a_low_ceiling() {
    let stairs = || {
        (1..=5).map(|n| {
            fixed(
                &format!("stair{n}"),
                [20.0 + 0.5 * f64::from(n), 0.0, 0.0],
                cuboid([19.0, 0.25 * f64::from(n), 40.0]),
            )
        })
    };
    for shape in shapes() {
        let start = || hero([0.0, 1.01, 0.0], shape.clone(), json!({ "step_height": 0.3 }));
        for (by, steps) in
            [([0.02, -0.16, 0.0], 400), ([0.1, -0.01, 0.2], 80), ([8.0, 0.0, 0.0], 1)]
        {
            let game = &mut world(0.0, stairs().chain([floor(), start()]));
            walk(game, by, false, steps);
            let found = at(game, "hero");
            assert!(found.x > 6.5 && (2.251..2.261).contains(&found.y), "{by:?}: {found}");
        }
        let ceiling = fixed("ceiling", [0.0, 2.6, 0.0], cuboid([9.0, 0.5, 9.0]));
        let game = &mut world(0.0, stairs().chain([floor(), ceiling, start()]));
        walk(game, [0.1, -0.16, 0.0], false, 60);
        assert!(at(game, "hero").x < 1.3, "{}", at(game, "hero"));
    }
}

#[test]
fn it_steps_onto_a_dynamic_body_only_if_it_may_and_pushes_nothing() {
    for may in [false, true] {
        let settings = json!({ "step_height": 0.35, "step_dynamic_bodies": may });
        let pallet = dynamic("pallet", [4.0, 0.15, 0.0], cuboid([2.0, 0.15, 2.0]));
        let game = &mut world(
            9.81,
            [floor(), pallet, hero([0.0, 1.01, 0.0], shapes()[1].clone(), settings)],
        );
        walk(game, [0.08, -0.02, 0.0], false, 50);
        near(at(game, "hero").y, if may { 1.31 } else { 1.01 }, 0.01);
        is_at(game, "pallet", [4.0, 0.15, 0.0], 0.01);
    }
}

#[test]
fn it_snaps_down_a_drop_only_if_asked_and_never_while_rising() {
    for (by, snaps, height) in
        [(0.0, true, 1.01), (-0.001, true, 1.01), (0.0, false, 1.21), (0.001, true, 1.25)]
    {
        let ledge = fixed("ledge", [-4.0, 0.0, 0.0], cuboid([5.0, 0.2, 5.0]));
        let start = hero([0.0, 1.21, 0.0], capsule(), json!({ "snap_distance": 0.3 }));
        let game = &mut world(0.0, [floor(), ledge, start]);
        walk(game, [0.1, by, 0.0], snaps, 40);
        near(at(game, "hero").y, height, 1e-3);
    }
}

#[test]
fn a_platform_carries_it_and_does_not_turn_it() {
    for (carries, velocity, spin, expected) in [
        (true, [1.0, 2.0, 0.0], 0.0, [3.0, 3.01, 0.0]),
        (true, [0.0, -2.0, 1.0], 0.0, [2.0, -0.99, 1.0]),
        (true, [0.0; 3], std::f64::consts::FRAC_PI_2, [0.0, 1.01, -2.0]),
        (false, [1.0, 0.0, 0.0], 0.0, [2.0, 1.01, 0.0]),
    ] {
        let raft = body(
            "raft",
            [0.0, -0.5, 0.0],
            cuboid([4.0, 0.5, 4.0]),
            json!({ "kind": "kinematic_velocity" }),
        );
        let rider = hero([2.0, 1.01, 0.0], capsule(), json!({ "carry_platforms": carries }));
        let game = &mut world(0.0, [raft, rider]);
        step(game, 2);
        let [x, y, z] = velocity;
        act(
            game,
            &format!(
                "Physics3d.set_velocity(@raft, Vec3({x}, {y}, {z})); Physics3d.set_angular_velocity(@raft, Vec3(0, {spin}, 0));"
            ),
        );
        walk(game, [0.0, -0.1, 0.0], false, 60);
        is_at(game, "hero", expected, 2e-3);
        last_move(game, &format!("(motion.platform != null) == {carries}"));
        assert!(!game.observe().entities["hero"].contains_key("transform.rotation"));
    }
}

#[test]
fn a_wall_that_moves_pushes_it_and_a_crate_on_its_head_does_not() {
    let moving = json!({ "kind": "kinematic_velocity", "linear_velocity": [1, 0, 0] });
    let wall = body("wall", [-1.0, 1.0, 0.0], cube(), moving);
    let game = &mut world(0.0, [floor(), wall, hero([0.0, 1.01, 0.0], capsule(), json!({}))]);
    step(game, 120);
    is_at(game, "hero", [1.91, 1.01, 0.0], 0.01);

    let load = dynamic("crate", [0.0, 4.0, 0.0], cube());
    let game =
        &mut world(9.81, [floor(), load, hero([0.0, 1.01, 0.0], shapes()[1].clone(), json!({}))]);
    step(game, 120);
    is_at(game, "hero", [0.0, 1.01, 0.0], 0.0);
    near(at(game, "crate").y, 2.51, 0.02);
}

#[test]
fn it_passes_through_sensors_and_layers_outside_its_filter() {
    let piece = with(capsule(), "/layers", json!({ "filter": 1 }));
    let game = &mut world(
        0.0,
        [
            hero([0.0; 3], piece, json!({})),
            fixed("zone", [2.0, 0.0, 0.0], with(cube(), "/sensor", json!(true))),
            fixed("mist", [4.0, 0.0, 0.0], with(cube(), "/layers", json!({ "memberships": 2 }))),
            fixed("rock", [8.0, 0.0, 0.0], cube()),
        ],
    );
    walk(game, [1000.0, 0.0, 0.0], false, 1);
    is_at(game, "hero", [7.09, 0.0, 0.0], 0.02);
}
