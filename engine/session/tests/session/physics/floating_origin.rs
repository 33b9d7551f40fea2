//! A shift of the origin changes nothing but coordinates.

use gullin_world::components::FloatingOrigin;

use super::*;
use crate::running;

const SCRIPT: &str = r#"
script Ferry { fn update(dt: number) { this.transform.position.x += 0.125; } }
script Rider { fn update(dt: number) {
    Physics.move_character(this.entity, Vec2(0, -0.1), true);
    for other in Physics.sensor_exited() { print("left the cabin"); }
} }"#;

/// A ferry that carries a character and a crate far to the east, and trails a wake.
fn voyage(origin: Value) -> Session {
    let script = |name| running(name)["components"]["sindri.script"].clone();
    let cabin = with(with(slab(1.0, 1.0), "/sensor", true), "/offset", json!([0, 1]));
    let ferry = json!({
        "collider": { "pieces": [slab(3.0, 0.5), cabin] }, "rigid_body": { "kind": "kinematic_position" },
        "sindri.script": script("Ferry"),
        "sindri.particles": { "texture": "procedural:checkerboard", "rate": 0, "per_distance": 2, "lifetime": 99, "max": 999 },
    });
    let rider =
        json!({ "collider": slab(0.25, 0.25), "character": {}, "sindri.script": script("Rider") });
    let cargo = with(
        dynamic("crate", [2.0, 0.25], slab(0.25, 0.25)),
        "/~p.rigid_body/linear_velocity",
        json!([7.5, 0]),
    );
    let mut game = scripted(
        10.0,
        [
            thing("ferry", [0.0, -0.5], ferry),
            thing("rider", [0.0, 0.26], rider),
            cargo,
            json!({ "id": "origin", "components": { "sindri.floating_origin": origin } }),
        ],
        SCRIPT,
    );
    step(&mut game, 200);
    game
}

fn moved(game: &Session) -> [f64; 2] {
    game.world().all::<FloatingOrigin>().next().unwrap().1.moved
}

#[test]
fn bodies_riders_and_trails_go_on_as_if_nothing_had_shifted() {
    let still = voyage(json!({}));
    let shifted = voyage(json!({ "around": " ferry ", "distance": 6, "step": 4 }));
    // The ferry goes 25 units, and is taken back by 8 as it passes 6, 14 and 22.
    assert_eq!((moved(&still), moved(&shifted)), ([0.0; 2], [-24.0, 0.0]));
    for id in ["ferry", "rider", "crate"] {
        is_at(&shifted, id, (at(&still, id) - Vec2::X * 24.0).into(), 0.01);
    }
    let trail = |game: &Session| {
        Vec::from_iter(game.sim().effects.flecks(game.world()).map(|fleck| fleck.position))
    };
    let (before, after) = (trail(&still), trail(&shifted));
    assert_eq!((before.len(), after.len()), (49, 49));
    assert!(before.iter().zip(&after).all(|(a, b)| a.abs_diff_eq(b + Vec2::X * 24.0, 0.01)));
}

#[test]
fn it_is_off_without_a_target_that_can_move_a_distance_or_a_step() {
    for origin in [
        json!({ "around": "nobody", "distance": 6, "step": 4 }),
        json!({ "around": "origin", "distance": 6, "step": 4 }),
        json!({ "around": "ferry", "distance": 0, "step": 4 }),
        json!({ "around": "ferry", "distance": 6, "step": -4 }),
    ] {
        let game = voyage(origin);
        assert_eq!((moved(&game), at(&game, "ferry").x), ([0.0; 2], 25.0));
    }
}
