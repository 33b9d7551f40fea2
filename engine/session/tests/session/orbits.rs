//! Cameras that orbit an entity.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use glam::{Vec3, vec3};
use gullin_session::Session;
use gullin_world::Transform;
use gullin_world::components::{CameraBehavior, CameraOrbit};
use serde_json::{Value, json};

use crate::{given, play, prefab, project, run, session};

/// A camera at (0, 0, 10) with this orbit, unless that is null, and a hero at (1, 2, 3).
fn entities(orbit: Value) -> Value {
    let lens =
        json!({ "projection": "perspective", "vertical_fov_degrees": 60, "near": 0.1, "far": 99 });
    let mut components = json!({ "sindri.camera": lens });
    if !orbit.is_null() {
        components["sindri.camera.orbit"] = orbit;
    }
    json!([
        { "id": "camera", "name": "camera", "transform_3d": { "position": [0, 0, 10] }, "components": components },
        { "id": "hero", "name": "hero", "transform_3d": { "position": [1, 2, 3] } },
        { "id": "rig", "name": "rig", "transform_3d": {} },
    ])
}

/// An orbit whose goal is (1, 2, 7), four units along +Z from the hero.
fn level_orbit(smoothing: f64) -> Value {
    json!({ "target": "hero", "pitch": 0, "distance": 4, "smoothing": smoothing })
}

fn pose(game: &Session) -> Transform {
    game.world().world_transform(game.world().by_scene_id("camera").unwrap()).unwrap()
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 1e-4), "{found} is not {expected}");
}

/// Runs statements in which `camera` and `hero` are those entities.
fn direct(game: &mut Session, statements: &str) -> String {
    let names = r#"let camera = World.find("camera"); let hero = World.find("hero");"#;
    run(game, &format!("{names} {statements}"))
}

#[test]
fn a_camera_goes_to_its_place_and_faces_the_focus_whatever_its_parent_is() {
    let orbit = json!({ "target": "hero", "offset": [0, 1, 0], "yaw": FRAC_PI_2, "pitch": FRAC_PI_6, "distance": 4, "smoothing": 0 });
    let mut carried = entities(orbit.clone());
    carried[0]["parent"] = "rig".into();
    carried[2]["transform_3d"] =
        json!({ "position": [5, -1, 2], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [2, 3, 4] });
    for entities in [entities(orbit), carried] {
        let mut game = session(entities, "");
        assert_eq!(play(&mut game, 1), [""; 0]);
        // The focus is (1, 3, 3), and the way out from it is (cos 30°, sin 30°, 0).
        let pose = pose(&game);
        assert_near(pose.position, vec3(4.464_102, 5.0, 3.0));
        assert_near(pose.rotation * Vec3::NEG_Z, vec3(-0.866_025, -0.5, 0.0));
        assert_near(pose.rotation * Vec3::Y, vec3(-0.5, 0.866_025, 0.0));
    }
}

#[test]
fn with_only_a_target_it_closes_on_the_default_place_exponentially() {
    let mut game = session(entities(json!({ "target": "hero" })), "");
    // The goal is the hero + 6 × (0, sin 0.35, cos 0.35).
    let (start, goal) = (vec3(0.0, 0.0, 10.0), vec3(1.0, 4.057_387, 8.636_236));
    play(&mut game, 1);
    // 1 − e^(−8 / 60)
    assert_near(pose(&game).position, start.lerp(goal, 0.124_827));
    play(&mut game, 14);
    // 1 − e^(−8 × 15 / 60)
    let pose = pose(&game);
    assert_near(pose.position, start.lerp(goal, 0.864_665));
    assert_near(pose.rotation * Vec3::NEG_Z, (vec3(1.0, 2.0, 3.0) - pose.position).normalize());
}

#[test]
fn a_camera_that_would_land_on_the_focus_goes_to_its_goal() {
    let mut entities = entities(level_orbit(1e-30));
    entities[0]["transform_3d"]["position"] = json!([1, 2, 3]);
    let mut game = session(entities, "");
    play(&mut game, 1);
    assert_near(pose(&game).position, vec3(1.0, 2.0, 7.0));
}

#[test]
fn an_orbit_suspends_the_behaviour_until_it_is_cleared() {
    let mut entities = entities(level_orbit(0.0));
    entities[0]["components"]["sindri.camera.behavior"] = json!({
        "confine": { "min": [-9, -9], "max": [0, 9] },
        "shake": { "trauma": 1, "strength": 0, "offset": [0, 0.5] },
    });
    let mut game = session(entities, "");
    play(&mut game, 2);
    assert_near(pose(&game).position, vec3(1.0, 2.0, 7.0));
    let shake = game.world().all::<CameraBehavior>().next().unwrap().1.shake;
    assert_eq!((shake.trauma, shake.offset), (1.0, [0.0; 2]));

    assert_eq!(direct(&mut game, "Camera.clear_orbit(camera); Camera.clear_orbit(camera);"), "");
    assert_near(pose(&game).position, vec3(1.0, 2.0, 7.0));
    play(&mut game, 1);
    assert_near(pose(&game).position, vec3(0.0, 2.0, 7.0));
}

#[test]
fn a_failure_is_reported_once_and_leaves_the_camera_alone() {
    type Mistake = fn(&mut Value);
    let cases: [(Mistake, &str); 10] = [
        (|all| all[1]["disabled"] = true.into(), "`hero`, which is not active"),
        (|all| all[1]["parent"] = "camera".into(), "`hero`, which moves with it"),
        (|all| all[0]["transform_3d"]["z_locked"] = true.into(), "its locked Z"),
        (|all| _ = all[0].as_object_mut().unwrap().remove("transform_3d"), "has no transform"),
        (|all| all[1]["id"] = "heroine".into(), "it orbits `hero`, which is not in the scene"),
        (|all| all[0]["components"]["sindri.camera.orbit"] = json!({}), "has no `target`"),
        (|all| all[0]["components"]["sindri.camera.orbit"]["pitch"] = 2.into(), "below π/2"),
        (|all| all[0]["components"]["sindri.camera.orbit"]["yaw"] = "left".into(), "`yaw`"),
        (
            |all| _ = all[0]["components"].as_object_mut().unwrap().remove("sindri.camera"),
            "needs a working `sindri.camera`",
        ),
        (
            |all| {
                all[0]["parent"] = "rig".into();
                all[2]["transform_3d"]["scale"] = json!([1, 0, 1]);
            },
            "its parent has a scale of 0",
        ),
    ];
    for (make_mistake, phrase) in cases {
        let mut entities = entities(level_orbit(8.0));
        make_mistake(&mut entities);
        let mut game = session(entities, "");
        let camera = game.world().by_scene_id("camera").unwrap();
        let before = game.world().transform(camera).copied();
        let said = play(&mut game, 3);
        assert!(said.len() == 1 && said[0].contains(phrase), "{phrase}: {said:?}");
        assert_eq!(game.world().transform(camera).copied(), before, "{phrase}");
    }
}

#[test]
fn a_despawned_target_is_reported() {
    let mut game = session(entities(level_orbit(0.0)), "");
    direct(&mut game, "World.despawn(hero);");
    let said = play(&mut game, 2);
    assert!(said.len() == 1 && said[0].contains("has been despawned"), "{said:?}");
}

#[test]
fn a_script_starts_an_orbit_and_a_second_call_keeps_its_other_settings() {
    let mut game = session(entities(Value::Null), "");
    let statements = "Camera.orbit(camera, hero, 0, 0, 4); Camera.orbit_smoothing(camera, 0);
        Camera.orbit_offset(camera, Vec3(0, 1, 0)); Camera.orbit_collision(camera, 5, 0.5);
        Camera.orbit(camera, hero, PI, 0, 2);";
    assert_eq!(direct(&mut game, statements), "");
    assert_eq!(play(&mut game, 1), [""; 0]);
    assert_near(pose(&game).position, vec3(1.0, 3.0, 1.0));

    let saved: Value = serde_json::from_str(&game.world().to_document().to_canonical()).unwrap();
    let reopened = session(saved["entities"].clone(), "");
    assert_eq!(reopened.observe(), game.observe());
    let (_, orbit) = reopened.world().all::<CameraOrbit>().next().unwrap();
    assert_eq!(
        (orbit.target_id(), orbit.collision_mask, orbit.collision_padding),
        ("hero", 5, 0.5)
    );
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut game = session(entities(level_orbit(8.0)), "");
    let before = game.exact_hash();
    for (statement, phrase) in [
        ("Camera.orbit(hero, camera, 0, 0, 4);", "has no `sindri.camera`"),
        ("Camera.orbit(camera, camera, 0, 0, 4);", "which moves with it"),
        ("Camera.orbit(camera, hero, 1, PI / 2, 4);", "below π/2"),
        ("Camera.orbit(camera, hero, 1, 0, 0);", "`distance` must be above 0"),
        ("Camera.orbit(camera, hero, exp(100), 0, 4);", "fits in 32 bits"),
        ("Camera.orbit_offset(hero, Vec3(0, 1, 0));", "has no `sindri.camera.orbit`"),
        ("Camera.orbit_smoothing(camera, -1);", "must not be negative"),
        ("Camera.orbit_collision(camera, 1.5, 0);", "a mask is a whole number"),
        ("Camera.orbit_collision(camera, 1, 4);", "must be less than `distance`"),
        ("Camera.clear_orbit(hero);", "has no `sindri.camera`"),
    ] {
        let said = direct(&mut game, statement);
        assert!(said.contains(phrase), "{statement} {said}");
        assert_eq!(game.exact_hash(), before, "{statement}");
    }
}

#[test]
fn a_checkpoint_keeps_an_orbit_and_both_hashes_cover_it() {
    let hashes = |game: &Session| (game.exact_hash(), game.trail_hash());
    let mut game = session(entities(Value::Null), "");
    for statement in [
        "Camera.orbit(camera, hero, 1, 0.5, 4);",
        "Camera.orbit(camera, World.find(\"rig\"), 1, 0.5, 4);",
        "Camera.orbit_collision(camera, 0, 0.2);",
    ] {
        let before = hashes(&game);
        direct(&mut game, statement);
        assert!(hashes(&game).0 != before.0 && hashes(&game).1 != before.1, "{statement}");
    }
    play(&mut game, 5);
    let (mut checkpoint, at_checkpoint) = (game.clone(), pose(&game));
    play(&mut game, 5);
    let expected = hashes(&game);
    direct(&mut game, "Camera.clear_orbit(camera);");
    play(&mut checkpoint, 5);
    assert_eq!(hashes(&checkpoint), expected);
    assert_ne!(pose(&checkpoint), at_checkpoint);
}

#[test]
fn a_spawned_entity_can_be_the_target_and_the_exact_hash_tells_two_apart() {
    let mut entities = entities(level_orbit(0.0));
    entities.as_array_mut().unwrap().push(given("A", json!({ "made": "ball.prefab" })));
    let ball = prefab(json!([{ "id": "ball", "transform_3d": { "position": [9, 0, 0] },
        "components": { "sindri.tags": { "tags": ["ball"] } } }]));
    let script = "script A { @export let made: Prefab; fn start() { World.spawn(made); World.spawn(made); } }";
    let mut game = project(entities, &[("test.decay", script), ("ball.prefab", &ball)]);
    play(&mut game, 1);
    let [mut first, second] = [0, 1].map(|nth| {
        let mut copy = game.clone();
        let call = format!("Camera.orbit(camera, World.with_tag(\"ball\")[{nth}], 0, 0, 4);");
        assert_eq!(direct(&mut copy, &call), "");
        copy
    });
    assert_ne!(first.exact_hash(), second.exact_hash());
    assert_eq!(play(&mut first, 1), [""; 0]);
    assert_near(pose(&first).position, vec3(9.0, 0.0, 4.0));
}
