//! The pieces of a collider: their names, and how they are mirrored.

use super::*;
use crate::running;

fn piece(shape: Value, name: &str, offset: [f64; 2]) -> Value {
    with(with(shape, "/name", name), "/offset", json!(offset))
}

fn mirrored(entity: Value, [x, y]: [f64; 2]) -> Value {
    with(entity, "/transform_3d/scale", json!([x, y, 1]))
}

fn is_solid_at(game: &mut Session, [x, y]: [f64; 2]) -> bool {
    let cast = format!(
        "print(Physics.raycast(Vec2({x}, {y}), Vec2(0, 1), 0.001, 4294967295, true, null) != null);"
    );
    call(game, &cast).parse().unwrap()
}

const FEELER: &str = r#"script Feeler { fn update(dt: number) {
    for name in ["nose", "tail"] {
        for other in Physics.sensor_entered_at(name) { print(name + " entered"); }
        for other in Physics.sensor_exited_at(name) { print(name + " exited"); }
        for other in Physics.collision_started_at(name) { print(name + " started"); }
        for other in Physics.collision_stopped_at(name) { print(name + " stopped"); }
    }
    for other in Physics.sensor_entered() { print("entered"); }
    for other in Physics.sensor_exited() { print("exited"); }
} }"#;

fn feeler(at: [f64; 2], tail: &str, body: Value) -> Value {
    let pieces = [piece(ball(0.25), "nose", [0.5, 0.0]), piece(ball(0.25), tail, [-0.5, 0.0])];
    let script = running("Feeler")["components"]["sindri.script"].clone();
    thing(
        "feeler",
        at,
        json!({ "collider": { "pieces": pieces }, "rigid_body": body, "sindri.script": script }),
    )
}

#[test]
fn a_named_piece_has_its_own_sensor_events_while_the_entity_has_one_of_each() {
    let zone = fixed("zone", [0.0; 2], with(slab(1.0, 1.0), "/sensor", true));
    let game = &mut scripted(
        0.0,
        [zone, feeler([-3.0, 0.0], "tail", json!({ "linear_velocity": [3, 0] }))],
        FEELER,
    );
    assert_eq!(
        play(game, 120),
        ["nose entered", "entered", "tail entered", "nose exited", "tail exited", "exited"]
    );
}

#[test]
fn a_collision_and_its_contacts_name_the_pieces_that_touch() {
    let wall = fixed("wall", [2.0, 0.0], with(slab(0.5, 1.0), "/name", "face"));
    let body = json!({ "linear_velocity": [3, 0], "lock_rotation": true });
    let game = &mut scripted(0.0, [wall, feeler([0.0; 2], "tail", body)], FEELER);
    assert_eq!(play(game, 30), ["nose started"]);
    let names = |id| {
        format!("for it in Physics.contacts(@{id}) {{ print(it.piece + \"/\" + it.other_piece); }}")
    };
    assert_eq!(call(game, &names("feeler")), "nose/face");
    assert_eq!(call(game, &names("wall")), "face/nose");
    act(game, "World.despawn(@wall);");
    assert_eq!(play(game, 2), ["nose stopped"]);

    let game = &mut world(10.0, [floor(), dynamic("a", [0.0, 0.5], ball(0.5))]);
    step(game, 2);
    assert_eq!(call(game, &names("a")), "/");
}

#[test]
fn a_name_that_no_piece_has_is_one_warning() {
    let game = &mut scripted(0.0, [feeler([0.0; 2], "tial", json!({}))], FEELER);
    assert_eq!(
        play(game, 3),
        ["! entity `feeler`: its collider has no piece named `tail`, so that has no events"]
    );
}

#[test]
fn a_negative_scale_mirrors_a_pieces_offset_and_turn_but_never_resizes_it() {
    // A rod from (1.3, 0.3) to (2.7, 1.7).
    let rod = with(piece(slab(1.0, 0.1), "", [2.0, 1.0]), "/rotation", std::f64::consts::FRAC_PI_4);
    for [x, y] in [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-3.0, -3.0]] {
        let game = &mut world(0.0, [mirrored(fixed("rod", [0.0; 2], rod.clone()), [x, y])]);
        step(game, 1);
        let [x, y] = [x, y].map(f64::signum);
        assert!(is_solid_at(game, [2.5 * x, 1.5 * y]) && is_solid_at(game, [1.5 * x, 0.5 * y]));
        assert!(!is_solid_at(game, [2.5 * x, 0.5 * y]) && !is_solid_at(game, [-2.0 * x, y]));
    }
}

#[test]
fn a_collider_follows_a_parent_that_turns_to_face_the_other_way() {
    let sword = with(fixed("sword", [0.0; 2], piece(ball(0.5), "", [2.0, 0.0])), "/parent", "hero");
    let game = &mut world(0.0, [thing("hero", [0.0; 2], json!({})), sword]);
    step(game, 1);
    assert!(is_solid_at(game, [2.0, 0.0]));
    act(game, "@hero.transform.scale.x = -1;");
    step(game, 1);
    assert!(is_solid_at(game, [-2.0, 0.0]) && !is_solid_at(game, [2.0, 0.0]));
}

#[test]
fn a_one_way_platform_that_is_upside_down_lets_things_fall_through() {
    for (scale, rests) in [(1.0, true), (-1.0, false)] {
        let platform = mirrored(with(floor(), "/~p.one_way", json!({})), [1.0, scale]);
        let game = &mut world(10.0, [platform, dynamic("a", [0.0, 1.0], ball(0.5))]);
        step(game, 90);
        assert_eq!(at(game, "a").y > 0.0, rests);
    }
}

#[test]
fn a_mirrored_hinge_moves_as_its_mirror_image() {
    let [plain, flipped] = [1.0, -1.0].map(|side| {
        let hinge = json!({
            "first": "post", "second": "arm", "first_anchor": [1, 0], "second_anchor": [-1, 0],
            "limits_enabled": true, "lower_angle": -0.5, "upper_angle": 0,
        });
        let game = &mut world(
            10.0,
            [
                mirrored(fixed("post", [0.0; 2], ball(0.1)), [side, 1.0]),
                mirrored(dynamic("arm", [2.0 * side, 0.0], ball(0.1)), [side, 1.0]),
                thing("hinge", [0.0; 2], json!({ "hinge_joint": hinge })),
            ],
        );
        step(game, 120);
        at(game, "arm")
    });
    // It hangs at its limit, one unit from (1, 0).
    assert!(plain.distance(Vec2::new(1.878, -0.479)) < 0.02, "{plain}");
    assert!(flipped.distance(Vec2::new(-1.878, -0.479)) < 0.02, "{flipped}");
}
