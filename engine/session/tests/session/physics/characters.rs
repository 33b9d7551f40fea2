use super::*;

/// A unit square with its feet at a point, and a skin of 0.01.
fn hero([x, y]: [f64; 2], settings: Value) -> Value {
    thing("hero", [x, y + 0.5], json!({ "collider": slab(0.5, 0.5), "character": settings }))
}

fn walk(game: &mut Session, [x, y]: [f64; 2], snaps: bool, frames: u32) {
    for _ in 0..frames {
        act(game, &format!("Physics.move_character(@hero, Vec2({x}, {y}), {snaps});"));
        step(game, 1);
    }
}

fn motion(game: &mut Session, fields: &str) -> String {
    let each: String = fields.split(' ').map(|field| format!("print(m.{field});")).collect();
    call(game, &format!("let m = Physics.character_motion(@hero); if m != null {{ {each} }}"))
        .replace(';', "")
}

fn measure(game: &mut Session, field: &str) -> f32 {
    motion(game, field).parse().unwrap()
}

/// It rises to the right from the origin.
fn ramp(degrees: f64) -> Value {
    turned(fixed("ramp", [0.0; 2], with(slab(20.0, 0.5), "/offset", json!([20, -0.5]))), degrees)
}

#[test]
fn it_stops_a_skin_from_solids_slides_along_them_and_pushes_nothing() {
    let game = &mut world(
        0.0,
        [floor(), dynamic("crate", [3.0, 1.0], slab(0.5, 0.9)), hero([0.0, 1.0], json!({}))],
    );
    assert_eq!(motion(game, "grounded"), "");
    act(game, "Physics.move_character(@hero, Vec2(-9, 9), false);");
    walk(game, [4.0, -4.0], false, 1);
    is_at(game, "hero", [1.99, 0.51], 1e-6);
    assert_eq!(
        motion(
            game,
            "grounded collisions.len collisions[0].normal.y collisions[1].normal.x remaining.x"
        ),
        "true 2 1 -1 0"
    );
    near(measure(game, "collisions[1].distance"), 1.0, 1e-6);
    walk(game, [0.1, 0.0], false, 30);
    is_at(game, "crate", [3.0, 1.0], 1e-4);
    walk(game, [0.0, 0.005], true, 1);
    assert_eq!(motion(game, "grounded ground_walkable"), "false true");
}

#[test]
fn it_crosses_seams_and_squeezes_along_a_wall_that_it_touches() {
    let tiles: Vec<_> = (0..20)
        .flat_map(|n| [[n, 0], [20, n + 1]])
        .map(|at| with(slab(0.5, 0.5), "/offset", json!(at)))
        .collect();
    let game = &mut world(
        0.0,
        [fixed("tiles", [0.0, -0.5], json!({ "pieces": tiles })), hero([0.0; 2], json!({}))],
    );
    walk(game, [0.1, -0.01], true, 200);
    is_at(game, "hero", [18.99, 0.5], 1e-4);
    walk(game, [0.1, 0.1], false, 100);
    is_at(game, "hero", [18.99, 10.5], 1e-3);
}

#[test]
fn starting_inside_a_solid_blocks_the_whole_move_and_iterations_can_run_out() {
    let game = &mut world(0.0, [floor(), hero([0.0, -0.2], json!({}))]);
    walk(game, [1.0, 1.0], false, 1);
    assert_eq!(
        motion(game, "started_penetrating ground_started_penetrating grounded translation.y"),
        "true true false 0"
    );
    let game = &mut world(0.0, [floor(), hero([0.0, 1.01], json!({ "max_iterations": 1 }))]);
    walk(game, [3.0, -3.0], false, 1);
    assert_eq!(motion(game, "iteration_limit_reached"), "true");
    near(measure(game, "remaining.x"), 2.0, 1e-5);
}

#[test]
fn it_never_grazes_into_a_corner_yet_slides_over_a_seam_that_it_is_flush_with() {
    for x in [0.9995, 0.99999, 1.0] {
        let block = fixed("block", [0.0, 3.0], slab(0.5, 0.5));
        let game = &mut world(0.0, [block, hero([x, 0.0], json!({}))]);
        walk(game, [0.0, 0.5], false, 4);
        let gap = (at(game, "hero") - Vec2::new(0.0, 3.0)).abs().max_element() - 1.0;
        assert!(gap > 0.001, "from {x} it ends {gap} from the block");
    }
    let tiles = [0.0, 2.0].map(|x| fixed(&format!("tile{x}"), [x, -0.5], slab(1.0, 0.5)));
    let game = &mut world(0.0, tiles.into_iter().chain([hero([0.0, 0.0], json!({}))]));
    walk(game, [0.5, 0.0], false, 4);
    is_at(game, "hero", [2.0, 0.5], 1e-6);
}

#[test]
fn it_climbs_a_gentle_slope_and_not_a_steep_one() {
    let game =
        &mut world(0.0, [floor(), ramp(30.0), hero([-0.6, 0.01], json!({ "snap_distance": 0.3 }))]);
    walk(game, [0.1, 0.0], true, 60);
    // Its corner is on the slope, a skin away along the normal.
    let on_slope = |game: &Session| {
        at(game, "hero").y - 0.5 - (at(game, "hero").x + 0.5) * libm::tanf(30f32.to_radians())
    };
    assert!(at(game, "hero").x > 3.5 && motion(game, "grounded") == "true");
    near(on_slope(game), 0.01 / libm::cosf(30f32.to_radians()), 1e-4);
    walk(game, [-0.2, 0.0], true, 5);
    near(measure(game, "snap_translation.y"), -0.2 * libm::tanf(30f32.to_radians()), 1e-4);
    let before = at(game, "hero");
    step(game, 60);
    is_at(game, "hero", before.into(), 1e-5);
    walk(game, [-0.2, 0.0], false, 1);
    assert_eq!(motion(game, "grounded snap_translation.y"), "false 0");

    let game = &mut world(0.0, [floor(), ramp(60.0), hero([-1.0, 0.01], json!({}))]);
    walk(game, [0.1, -0.01], false, 60);
    near(at(game, "hero").y, 0.51, 1e-5);
    assert_eq!(motion(game, "grounded"), "true");
    walk(game, [0.5, 0.1], false, 1);
    near(measure(game, "translation.y"), 0.1, 1e-5);
    assert_eq!(motion(game, "grounded"), "false");
}

#[test]
fn it_steps_onto_a_low_ledge_if_there_is_room_above() {
    let ledge = |height: f64| fixed("ledge", [6.0, height / 2.0], slab(5.0, height / 2.0));
    let roof = fixed("roof", [0.0, 1.8], slab(9.0, 0.5));
    for (scenery, end) in [
        (vec![ledge(0.25)], [2.0, 0.76]),
        (vec![ledge(0.5)], [0.49, 0.51]),
        (vec![ledge(0.25), roof], [0.49, 0.51]),
    ] {
        let game = &mut world(
            0.0,
            scenery.into_iter().chain([floor(), hero([0.0, 0.01], json!({ "step_height": 0.4 }))]),
        );
        walk(game, [1.0, 0.0], false, 1);
        near(measure(game, "step_translation.y"), if end[0] == 2.0 { 0.4 } else { 0.0 }, 1e-6);
        walk(game, [1.0, 0.0], false, 1);
        is_at(game, "hero", end, 1e-5);
        assert_eq!(motion(game, "grounded"), "true");
    }
}

#[test]
fn a_platform_carries_it_until_a_wall_is_in_the_way() {
    let lift = |velocity: [f64; 2]| {
        thing(
            "lift",
            [0.0, -0.5],
            json!({ "collider": slab(4.0, 0.5), "rigid_body": { "kind": "kinematic_velocity", "linear_velocity": velocity } }),
        )
    };
    for velocity in [[1.0, 3.0], [-1.0, -3.0]] {
        let game =
            &mut world(0.0, [lift(velocity), hero([0.0, 0.01 + velocity[1] / 60.0], json!({}))]);
        step(game, 61);
        near((at(game, "hero") - at(game, "lift")).y, 1.01, 1e-4);
        near(at(game, "hero").x, velocity[0] as f32, 1e-4);
        assert_eq!(motion(game, "grounded platform==@lift"), "true true");
    }
    let game = &mut world(
        0.0,
        [lift([1.0, 0.0]), fixed("wall", [1.5, 2.0], slab(0.5, 1.9)), hero([0.0, 0.01], json!({}))],
    );
    step(game, 60);
    is_at(game, "hero", [0.49, 0.51], 1e-5);
    assert_eq!(
        motion(game, "carry_collisions.len carry_translation.x carry_requested.x>0.016"),
        "1 0 true"
    );
    let game =
        &mut world(0.0, [lift([1.0, 0.0]), hero([0.0, 0.01], json!({ "carry_platforms": false }))]);
    step(game, 60);
    is_at(game, "hero", [0.0, 0.51], 1e-5);
}

#[test]
fn it_jumps_through_a_one_way_platform_lands_on_it_and_drops_through_it() {
    let plank = thing("plank", [0.0, 1.9], json!({ "collider": slab(2.0, 0.1), "one_way": {} }));
    let game = &mut world(0.0, [floor(), plank, hero([0.0, 0.01], json!({}))]);
    walk(game, [0.0, 0.3], false, 5);
    walk(game, [0.0, -0.3], false, 9);
    is_at(game, "hero", [0.0, 0.51], 1e-5);
    walk(game, [0.0, 0.3], false, 9);
    walk(game, [0.0, -5.0], false, 2);
    is_at(game, "hero", [0.0, 2.51], 1e-5);
    // One step's worth.
    act(game, "Physics.drop_through(@hero, 1 / 60);");
    walk(game, [0.0, -0.03], false, 3);
    is_at(game, "hero", [0.0, 2.48], 1e-5);
    act(game, "Physics.drop_through(@hero, 0.1);");
    walk(game, [0.0, -0.1], false, 30);
    is_at(game, "hero", [0.0, 0.51], 1e-5);
}

#[test]
fn characters_block_each_other_and_sensors_see_a_move_at_the_next_solve() {
    let other = with(with(hero([3.0, 0.0], json!({})), "/id", "other"), "/name", "other");
    let listener = "script Gate { fn update(dt: number) { for it in Physics.sensor_entered() { print(it == World.find(\"hero\")); } } }";
    let gate = thing(
        "gate",
        [1.5, 0.5],
        json!({ "collider": with(ball(0.1), "/sensor", true), "sindri.script": { "source": "test.decay", "script": "Gate" } }),
    );
    let game = &mut scripted(0.0, [hero([-9.0, 0.0], json!({})), other, gate], listener);
    step(game, 1);
    act(game, "Physics.move_character(@other, Vec2(-9, 0), false);");
    walk(game, [10.5, 0.0], false, 1);
    is_at(game, "other", [2.51, 0.5], 1e-5);
    assert_eq!(play(game, 1), ["true"]);
}
