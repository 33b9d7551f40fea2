//! Distance joints.

use super::*;

fn hanging(rope: Value, weight_at: [f64; 3]) -> Session {
    let rope = with(with(rope, "/first", json!("hook")), "/second", json!("weight"));
    world(
        9.81,
        [
            scaled(fixed("hook", [0.0; 3], sphere(0.05)), [2.0; 3]),
            dynamic("weight", weight_at, sphere(0.1)),
            thing("rope", [0.0; 3], json!({ "distance_joint": rope })),
        ],
    )
}

#[test]
fn a_rope_holds_at_its_length_from_anchors_that_no_scale_moves() {
    let rope =
        json!({ "max_distance": 2, "first_anchor": [0, 0, 1], "second_anchor": [0, 0.5, 0] });
    let game = &mut hanging(rope, [0.0, -1.0, 1.0]);
    survives_checkpoints(game, 120, |_, _| {});
    is_at(game, "weight", [0.0, -2.5, 1.0], 0.01);
}

#[test]
fn a_weight_on_a_rope_swings_with_the_period_of_a_pendulum() {
    let start = [0.0, -2.0 * libm::cos(0.1), 2.0 * libm::sin(0.1)];
    let game = &mut hanging(json!({ "max_distance": 2 }), start);
    let mut crossings = Vec::new();
    for frame in 0..600 {
        let before = at(game, "weight").z;
        step(game, 1);
        if before < 0.0 && at(game, "weight").z >= 0.0 {
            crossings.push(frame as f32 * DT);
        }
    }
    let expected = std::f32::consts::TAU * (2.0_f32 / 9.81).sqrt();
    near((crossings[2] - crossings[0]) / 2.0, expected, 0.02 * expected);
}

#[test]
fn a_script_lengthens_a_rope_and_lets_it_go() {
    let game = &mut hanging(json!({}), [0.0, -1.0, 0.0]);
    step(game, 90);
    act(game, "Physics3d.set_distance(@rope, 3);");
    step(game, 90);
    is_at(game, "weight", [0.0, -3.0, 0.0], 0.01);
    act(game, "Physics3d.set_joint_enabled(@rope, false);");
    holds(game, "!Physics3d.joint_enabled(@rope)");
    step(game, 60);
    near(at(game, "weight").y, -3.0 - 9.81 / 2.0, 0.2);
}

#[test]
fn an_inactive_end_suspends_a_rope_until_it_is_back() {
    let game = &mut hanging(json!({}), [0.0, -1.0, 0.0]);
    step(game, 10);
    act(game, "World.set_active(@hook, false);");
    step(game, 20);
    assert!(at(game, "weight").y < -1.5);
    act(game, "World.set_active(@hook, true);");
    step(game, 240);
    is_at(game, "weight", [0.0, -1.0, 0.0], 0.02);
}
