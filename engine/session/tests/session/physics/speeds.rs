//! Bodies that are very fast, or very slow.

use super::*;
use crate::running;

fn moving(
    id: &str,
    at: [f64; 2],
    collider: Value,
    velocity: [f64; 2],
    is_continuous: bool,
) -> Value {
    let body = json!({ "linear_velocity": velocity, "continuous_collision": is_continuous });
    thing(id, at, json!({ "collider": collider, "rigid_body": body }))
}

fn speed(game: &mut Session, id: &str) -> f32 {
    number(game, &format!("Physics.velocity_x(@{id})"))
}

#[test]
fn a_fast_body_hits_a_still_one_if_either_has_continuous_collision() {
    for (shot, target) in [(true, true), (true, false), (false, true)] {
        for gap in [1.25, 2.25, 2.3, 3.27] {
            let game = &mut world(
                0.0,
                [
                    moving("shot", [-gap, 0.0], ball(0.1), [30.0, 0.0], shot),
                    moving("target", [0.0; 2], ball(0.1), [0.0; 2], target),
                ],
            );
            step(game, 30);
            // Equal masses that do not bounce share the momentum.
            near(speed(game, "shot"), 15.0, 0.1);
            near(speed(game, "target"), 15.0, 0.1);
            assert!(at(game, "shot").x < at(game, "target").x, "{shot} {target} {gap}");
        }
    }
}

#[test]
fn two_continuous_bodies_meet_head_on_and_where_their_paths_cross() {
    let bouncy = || with(ball(0.1), "/restitution", 1);
    let game = &mut world(
        0.0,
        [
            moving("a", [-3.5, 0.0], bouncy(), [60.0, 0.0], true),
            moving("b", [3.5, 0.0], bouncy(), [-60.0, 0.0], true),
            moving("c", [-3.5, 50.0], bouncy(), [60.0, 0.0], true),
            moving("d", [0.0, 46.5], bouncy(), [0.0, 60.0], true),
        ],
    );
    step(game, 10);
    for (id, expected) in [("a", -60.0), ("b", 60.0), ("c", 0.0), ("d", 60.0)] {
        near(speed(game, id), expected, 0.5);
    }
}

#[test]
fn continuous_bodies_on_layers_that_do_not_meet_pass_each_other() {
    let ghost = with(ball(0.1), "/layers", json!({ "filter": 0 }));
    let game = &mut world(
        0.0,
        [
            moving("shot", [-2.25, 0.0], ghost, [30.0, 0.0], true),
            moving("target", [0.0; 2], ball(0.1), [0.0; 2], true),
        ],
    );
    step(game, 30);
    is_at(game, "shot", [12.75, 0.0], 1e-3);
}

const GATE: &str = r#"
script Gate { fn update(dt: number) {
    for other in Physics.sensor_entered() { print("entered"); }
    for other in Physics.sensor_exited() { print("exited"); }
} }
script Dasher { fn update(dt: number) { Physics.move_character(this.entity, Vec2(1, 0), false); } }"#;

fn with_script(entity: Value, name: &str) -> Value {
    with(entity, "/components/sindri.script", running(name)["components"]["sindri.script"].clone())
}

#[test]
fn whatever_crosses_a_thin_sensor_enters_it_once_and_leaves_it_once() {
    let gate =
        || with_script(fixed("gate", [0.0; 2], with(slab(0.05, 1.0), "/sensor", true)), "Gate");
    for start in [-3.5, -3.1, -3.0, -3.9] {
        let shot =
            |is_continuous| moving("shot", [start, 0.0], ball(0.1), [60.0, 0.0], is_continuous);
        let dasher = thing("shot", [start, 0.0], json!({ "collider": ball(0.1), "character": {} }));
        for crosser in [
            shot(true),
            shot(false),
            with(shot(false), "/~p.rigid_body/kind", "kinematic_velocity"),
            with_script(dasher, "Dasher"),
        ] {
            let game = &mut scripted(0.0, [gate(), crosser.clone()], GATE);
            assert_eq!(play(game, 10), ["entered", "exited"], "{crosser}");
        }
    }
}

#[test]
fn a_fast_sensor_notices_what_it_passes_but_not_what_it_misses_or_is_sent_past() {
    let sensor = with(ball(0.1), "/sensor", true);
    let probe =
        || with_script(moving("probe", [-3.5, 0.0], sensor.clone(), [60.0, 0.0], true), "Gate");
    let oncoming = |y| moving("other", [3.5, y], ball(0.1), [-60.0, 0.0], true);
    assert_eq!(
        play(&mut scripted(0.0, [probe(), oncoming(0.15)], GATE), 10),
        ["entered", "exited"]
    );
    assert_eq!(play(&mut scripted(0.0, [probe(), oncoming(0.25)], GATE), 10), [""; 0]);

    let sent = with(probe(), "/~p.rigid_body", json!({ "kind": "kinematic_position" }));
    let game = &mut scripted(0.0, [sent, dynamic("other", [0.0; 2], ball(0.1))], GATE);
    step(game, 2);
    act(game, "@probe.transform.position.x = 9;");
    step(game, 3);
}

#[test]
fn nothing_caps_the_speed_or_the_spin_of_a_real_game() {
    let wheel = with(
        moving("wheel", [0.0; 2], ball(8.0), [600.0, 0.0], false),
        "/~p.rigid_body/angular_velocity",
        100,
    );
    let game = &mut world(0.0, [wheel]);
    step(game, 60);
    is_at(game, "wheel", [600.0, 0.0], 0.01);
    assert_eq!(number(game, "Physics.angular_velocity(@wheel)"), 100.0);
}

#[test]
fn a_motor_drives_a_wheel_as_fast_as_it_is_told_to() {
    let motor = json!({
        "first": "axle", "second": "wheel", "motor_enabled": true, "motor_velocity": 90, "motor_max_torque": 10,
    });
    let game = &mut world(
        0.0,
        [
            fixed("axle", [0.0; 2], ball(0.1)),
            dynamic("wheel", [0.0; 2], ball(0.5)),
            thing("motor", [0.0; 2], json!({ "hinge_joint": motor })),
        ],
    );
    step(game, 120);
    near(number(game, "Physics.angular_velocity(@wheel)"), 90.0, 0.1);
}

#[test]
fn a_slow_body_that_nothing_is_stopping_keeps_going() {
    let spinner =
        with(dynamic("spinner", [0.0, 9.0], ball(0.5)), "/~p.rigid_body/angular_velocity", 0.04);
    let game =
        &mut world(0.0, [moving("drifter", [0.0; 2], ball(0.5), [0.04, 0.0], false), spinner]);
    step(game, 300);
    is_at(game, "drifter", [0.2, 0.0], 1e-4);
    near(angle(game, "spinner"), 0.2, 1e-3);

    let game = &mut world(0.05, [dynamic("feather", [0.0; 2], ball(0.5))]);
    step(game, 120);
    is_at(game, "feather", [0.0, -0.1], 1e-3);

    let puck = moving("puck", [0.0, 0.5], with(slab(0.5, 0.5), "/friction", 0), [0.04, 0.0], false);
    let game = &mut world(10.0, [floor(), puck]);
    step(game, 300);
    near(at(game, "puck").x, 0.2, 1e-3);
}
