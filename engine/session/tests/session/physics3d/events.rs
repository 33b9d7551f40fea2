//! Collisions and sensors, as a script hears of them.

use super::*;

const LISTENER: &str = r#"script Listener {
    fn say(event: String, others: List<Entity>) {
        for other in others {
            for name in ["a", "b", "floor", "gate", "zone"] {
                if other == World.find(name) { print(event + " " + name); }
            }
            if !World.exists(other) { print(event + " something that is gone"); }
        }
    }
    fn update(dt: number) {
        say("started", Physics3d.collision_started());
        say("stopped", Physics3d.collision_stopped());
        say("entered", Physics3d.sensor_entered());
        say("exited", Physics3d.sensor_exited());
    }
}"#;

/// A game in which the first entity prints its events.
fn listening(gravity: f64, listener: Value, others: impl IntoIterator<Item = Value>) -> Session {
    let script = json!({ "source": "test.decay", "script": "Listener" });
    let listener = with(listener, "/components/sindri.script", script);
    session(entities(gravity, std::iter::once(listener).chain(others)), LISTENER)
}

fn gate(position: [f64; 3]) -> Value {
    fixed("gate", position, with(cuboid([0.05, 2.0, 2.0]), "/sensor", json!(true)))
}

#[test]
fn a_ball_falls_through_a_sensor_lands_and_is_thrown_off_again() {
    let zone = fixed("zone", [0.0, 3.0, 0.0], with(cube(), "/sensor", json!(true)));
    let game = &mut listening(9.81, dynamic("ball", [0.0, 5.0, 0.0], sphere(0.5)), [zone, floor()]);
    assert_eq!(play(game, 120), ["entered zone", "exited zone", "started floor"]);
    act(game, "Physics3d.set_velocity(@ball, Vec3(0, 4, 0));");
    assert_eq!(play(game, 10), ["stopped floor"]);
}

#[test]
fn events_are_between_whole_entities_and_in_order_of_handle() {
    let legs = [-0.3, 0.3].map(|z| with(cuboid([1.0, 0.1, 0.1]), "/offset", json!([0, 0, z])));
    let table = thing(
        "table",
        [0.0, 0.6, 0.0],
        json!({ "collider": { "pieces": legs }, "rigid_body": {} }),
    );
    let ground = [fixed("b", [0.6, 0.0, 0.0], cube()), fixed("a", [-0.6, 0.0, 0.0], cube())];
    let game = &mut listening(9.81, table, ground);
    assert_eq!(play(game, 30), ["started b", "started a"]);
    // An entity that is gone is left out.
    act(game, "World.despawn(@a); World.despawn(@b);");
    step(game, 5);
}

#[test]
fn what_crosses_a_sensor_in_one_step_enters_it_and_then_exits() {
    let shot = body("shot", [0.0; 3], sphere(0.1), json!({ "linear_velocity": [300, 0, 0] }));
    let fired = listening(0.0, shot, [gate([2.0, 0.0, 0.0])]);
    let mut dashing = listening(0.0, hero([0.0; 3], capsule(), json!({})), [gate([2.0, 0.0, 0.0])]);
    act(&mut dashing, "Physics3d.move_character(@hero, Vec3(5, 0, 0), false);");
    for mut game in [fired, dashing] {
        let said: Vec<_> =
            (0..4).map(|_| play(&mut game, 1).join(", ")).filter(|said| !said.is_empty()).collect();
        assert_eq!(said, ["entered gate", "exited gate"]);
    }
}

#[test]
fn pieces_meet_only_if_each_is_in_the_filter_of_the_other() {
    let ghost = with(sphere(0.5), "/layers", json!({ "filter": 4 }));
    let ground = with(cuboid([5.0, 0.5, 5.0]), "/layers", json!({ "memberships": 1 }));
    let ghost = dynamic("ghost", [0.0, 1.0, 0.0], ghost);
    let game = &mut listening(9.81, ghost, [fixed("floor", [0.0; 3], ground)]);
    step(game, 60);
    assert!(at(game, "ghost").y < -3.0);
}
