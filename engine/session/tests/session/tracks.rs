//! A sequence track drives any number of any component, and the running game follows it.

use gullin_session::Session;
use serde_json::{Value, json};

use crate::{run, session};

/// A `sindri.sequence` that holds each of some numbers at a value.
fn holding(values: &[(&str, f64)]) -> Value {
    let track = |(property, value): &(&str, f64)| json!({ "property": property, "keys": [{ "time": 0, "value": value }] });
    let tracks: Vec<_> = values.iter().map(track).collect();
    json!({ "playing": "hold", "sequences": { "hold": { "duration": 9, "tracks": tracks } } })
}

fn played(components: Value, script: &str, frames: u32) -> Session {
    let entity = json!({ "id": "e", "name": "e", "transform_3d": {}, "components": components });
    let mut session = session(json!([entity]), script);
    for _ in 0..frames {
        session.step();
    }
    assert_eq!(session.take_problems(), []);
    session
}

#[test]
fn a_track_sets_gravity_and_resizes_a_collider() {
    let components = json!({
        "sindri.physics2d.world": { "gravity": [0, 0] },
        "sindri.physics2d.rigid_body": {},
        "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 1 } },
        "sindri.sequence": holding(&[
            ("sindri.physics2d.world/gravity.y", -60.0),
            ("sindri.physics2d.collider/shape.radius", 3.0),
        ]),
    });
    let session = played(components, "", 4);
    let entity = session.world().by_scene_id("e").unwrap();
    // The track writes at the end of the first step, so three steps each add 60 / 60.
    let (velocity, _) = session.sim().physics.live_motion(entity).unwrap();
    assert!((velocity.y + 3.0).abs() < 1e-4, "{velocity}");
    let collider = session.world().get::<gullin_world::components::Collider>(entity).unwrap();
    assert_eq!(collider.pieces()[0].shape(), gullin_world::components::PieceShape::Circle(3.0));
}

#[test]
fn a_track_on_a_property_reaches_the_running_script_without_restarting_it() {
    let script = "script A { @export let speed: number = 1; @export var aim: Vec2 = Vec2(0, 0);
        var total = 0; fn update(dt: number) { total += speed; } }";
    let components = json!({
        "sindri.script": { "source": "test.decay", "script": "A", "properties": { "speed": 2, "aim": [1, 1] } },
        "sindri.sequence": holding(&[("sindri.script/properties.speed", 10.0), ("sindri.script/properties.aim.y", 5.0)]),
    });
    let mut session = played(components, script, 3);
    // Linking scripts again, as any edit does, must not start this one afresh.
    session.add_hook(std::sync::Arc::new(crate::hooks::Reversed)).unwrap();
    let printed =
        run(&mut session, r#"let a = A.on(World.find("e")); print(a.total); print(a.aim.y);"#);
    assert_eq!(printed, "22; 5");
}

#[test]
fn a_track_on_an_emitters_colour_is_for_the_flecks_still_to_come() {
    let components = json!({
        "sindri.particles": { "texture": "procedural:checkerboard" },
        "sindri.sequence": holding(&[("sindri.particles/colors.0.g", 0.25), ("sindri.particles/layer", 3.0)]),
    });
    let session = played(components, "", 1);
    let entity = session.world().by_scene_id("e").unwrap();
    let look = session.world().get::<gullin_world::components::Particles>(entity).unwrap().look();
    assert_eq!((look.colour_at(0.0), look.layer), ([1.0, 0.25, 1.0, 1.0], 3));
}
