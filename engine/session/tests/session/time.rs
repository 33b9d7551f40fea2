//! Timers, the time scale, pausing and quitting.

use gullin_session::Session;
use serde_json::{Value, json};

use crate::{control, element, fed, mouse, play, project, run, running, scene, session};

#[test]
fn a_timer_runs_down_wherever_a_field_holds_it() {
    let script = r#"struct Gun { wait: Timer } struct Ship { guns: List<Gun> }
        script A { var gun = Gun(wait: Timer(1)); var list = [Timer(1), Timer(0.25)]; var map: Map<String, Timer> = ["a": Timer(2)];
            var ship = Ship(guns: [gun, gun]); var tree = [];
            fn start() { tree = [Timer(1)]; for i in 0..60 { tree = [tree, tree]; } }
            fn update(dt: number) { if Time.elapsed > 0.51 {
                var leaf = tree; for i in 0..60 { leaf = leaf[1]; }
                let all: List<Timer> = [gun.wait, list[0], list[1], map["a"], ship.guns[1].wait, leaf[0]];
                for timer in all { print(timer.left.fixed(3)); } } } }"#;
    let mut game = session(json!([running("A")]), script);
    play(&mut game, 1);
    let mut checkpoint = game.clone();
    let expected = ["0.500", "0.500", "0.000", "1.500", "0.500", "0.500"];
    assert_eq!(play(&mut game, 30), expected);
    assert_eq!(play(&mut checkpoint, 30), expected);
}

const CLOCK: &str = r#"script Clock { var sum: number = 0; var timer = Timer(9); var tween = Tween.number(0, 9, 9, "linear");
    fn update(dt: number) { sum += dt; } }"#;

/// An entity with one of everything that time moves, each at a rate of 1 a second.
fn moving(id: &str) -> Value {
    let keys = json!([{ "time": 0, "value": 0 }, { "time": 9, "value": 9 }]);
    let tracks = json!([{ "property": "sindri.shape/count", "keys": keys }]);
    json!({ "id": id, "transform_3d": {}, "components": {
        "sindri.script": { "source": "test.decay", "script": "Clock" }, "sindri.shape": {},
        "sindri.sequence": { "playing": "a", "sequences": { "a": { "duration": 9, "tracks": tracks } } },
        "sindri.particles": { "texture": "procedural:checkerboard", "rate": 60, "lifetime": 9, "lifetime_spread": 0, "max": 999 },
        "sindri.physics2d.collider": { "shape": { "shape": "circle" }, "sensor": true },
        "sindri.physics2d.rigid_body": { "kind": "kinematic_velocity", "linear_velocity": [1, 0] } } })
}

/// The seconds that have passed for an entity's `dt`, timer, tween, sequence, body and emitter.
fn seconds(game: &mut Session, id: &str) -> Vec<f64> {
    let statements = format!(
        r#"let a = Clock.on(Test.entity("{id}")); print(a.sum); print(9 - a.timer.left); print(Tween.number_value(a.tween));
        print(a.shape.count); print(a.transform.position.x); print(Test.flecks(a) / 60);"#
    );
    run(game, &statements).split("; ").map(|number| number.parse().unwrap()).collect()
}

/// How many seconds pass for each of those in 60 steps at this scale, to two decimals.
fn passed_at(game: &mut Session, id: &str, scale: f64) -> Vec<f64> {
    run(game, &format!("Time.scale = {scale};"));
    let before = seconds(game, id);
    assert_eq!(play(game, 60), [""; 0]);
    seconds(game, id)
        .iter()
        .zip(before)
        .map(|(now, before)| ((now - before) * 100.0).round() / 100.0)
        .collect()
}

#[test]
fn the_time_scale_is_the_rate_of_scripts_timers_tweens_sequences_bodies_and_flecks() {
    let game = &mut session(json!([moving("a")]), CLOCK);
    play(game, 1);
    for scale in [0.25, 0.0, 3.0, 1.0] {
        assert_eq!(passed_at(game, "a", scale), [scale; 6]);
    }
    assert!((game.sim().seconds() - (4.25 + 1.0 / 60.0)).abs() < 1e-6);
    for wrong in ["-1", "11", "0 / 0"] {
        assert!(run(game, &format!("Time.scale = {wrong};")).contains("from 0 to 10"));
    }
}

#[test]
fn what_is_under_a_real_time_entity_goes_on_in_a_pause_except_for_bodies_and_flecks() {
    let (mut menu, mut inset) = (moving("menu"), moving("inset"));
    (menu["parent"], inset["parent"]) = ("root".into(), "root".into());
    inset["components"]["gullin.real_time"] = json!({ "enabled": false });
    let game = &mut session(
        json!([{ "id": "root", "components": { "gullin.real_time": {} } }, menu, inset]),
        CLOCK,
    );
    play(game, 1);
    assert_eq!(passed_at(game, "menu", 0.0), [1.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
    assert_eq!(passed_at(game, "inset", 0.0), [0.0; 6]);
}

#[test]
fn a_pause_neither_repeats_a_collision_nor_saves_up_forces() {
    let script = "script A { fn update(dt: number) { Physics.apply_force(this.entity, Vec2(1, 0));
        if Physics.sensor_entered().length > 0 { print(\"entered\"); Time.scale = 0; } } }";
    let mut ball = running("A");
    ball["components"]["sindri.physics2d.collider"] = json!({ "shape": { "shape": "box" } });
    ball["components"]["sindri.physics2d.rigid_body"] = json!({});
    let zone = json!({ "id": "zone", "components": { "sindri.physics2d.collider": { "shape": { "shape": "box" }, "sensor": true } } });
    let game = &mut session(json!([ball, zone]), script);
    assert_eq!(play(game, 30), ["entered"]);
    run(game, "Time.scale = 1;");
    assert_eq!(play(game, 1), [""; 0]);
    // A force of 1 on a mass of 1, for one step.
    assert_eq!(
        run(game, r#"print((Physics.velocity_x(Test.entity("A")) * 60).fixed(3));"#),
        "1.000"
    );
}

#[test]
fn a_resting_bodys_contact_force_is_its_weight_at_any_time_scale() {
    let solid = json!({ "shape": { "shape": "box" } });
    let entities = json!([
        { "id": "floor", "components": { "sindri.physics2d.collider": solid, "sindri.physics2d.world": { "gravity": [0, -10] } } },
        { "id": "a", "transform_3d": { "position": [0, 1, 0] }, "components": { "sindri.physics2d.collider": solid, "sindri.physics2d.rigid_body": {} } },
    ]);
    for scale in [0.5, 1.0] {
        let game = &mut session(entities.clone(), "");
        run(game, &format!("Time.scale = {scale};"));
        play(game, 25);
        let sum = r#"var sum = 0; for contact in Physics.contacts(Test.entity("a")) { sum += contact.force.y; } print(sum.fixed(0));"#;
        assert_eq!(run(game, sum), "10", "{scale}");
    }
}

#[test]
fn a_button_is_pressed_in_a_pause() {
    let script = r#"script A { fn start() { Time.scale = 0; }
        fn update(dt: number) { if Ui.is_pressed(World.find("resume")) { print(dt + " " + (Time.real_delta * 60).fixed(3)); } } }"#;
    let button = element("resume", "", [0.0, 0.0, 1.0, 1.0], json!({ "button": {} }));
    let game = &mut session(json!([running("A"), button]), script);
    fed(game, [mouse(320, 180)]);
    fed(game, [control("mouse.Left", true)]);
    assert_eq!(fed(game, [control("mouse.Left", false)]), "0 1.000");
}

#[test]
fn each_scene_has_its_own_time_scale() {
    let game = &mut project(json!([]), &[("other.scene", &scene(json!([])))]);
    let mut scale_after = |statements: &str| {
        run(game, statements);
        play(game, 1);
        run(game, "print(Time.scale);")
    };
    assert_eq!(scale_after(r#"Time.scale = 0; Scene.go("other.scene");"#), "1");
    assert_eq!(scale_after(r#"Scene.go("test.scene");"#), "0");
    assert_eq!(scale_after(r#"Scene.restart("test.scene");"#), "1");
}

#[test]
fn a_game_that_quits_finishes_its_step_and_then_stands_still() {
    let script = "script A { fn update(dt: number) { if Time.elapsed > 0.02 { Game.quit(); } } } script B { fn update(dt: number) { print(\"B\"); } }";
    let game = &mut session(json!([running("A"), running("B")]), script);
    play(game, 1);
    let before = game.clone();
    assert_eq!(play(game, 5), ["B"]);
    assert_eq!((run(game, "print(Test.has_quit());").as_str(), game.frame()), ("true", 6));
    assert!(!before.has_quit() && game.observe().board.contains_key("Game.quit"));
}

#[test]
fn the_animated_tiles_of_a_projected_map_follow_the_time_scale() {
    let frames = [1, 2].map(|tile| json!({ "tile": tile, "milliseconds": 100 }));
    let tiles = json!([{}, { "texture": "procedural:checkerboard", "frames": frames }, { "texture": "procedural:checkerboard", "offset_x": 1 }]);
    let map = json!({ "projection": [0, 0, 1, 0, 0, 1], "columns": 1, "rows": 1, "tile_size": [1, 1], "order": "right_down",
        "tiles": tiles, "layers": [{ "name": "floor", "indices": [1] }] });
    let camera =
        json!({ "projection": "orthographic", "vertical_size": 500, "near": -9, "far": 9 });
    let game = &mut session(
        json!([{ "id": "a", "components": { "gullin.projected_map": map, "sindri.camera": camera } }]),
        "",
    );
    let mut corner_after = |scale: f64, steps| {
        run(game, &format!("Time.scale = {scale};"));
        assert_eq!(play(game, steps), [""; 0]);
        let mut drawer = gullin_draw::Drawer::default();
        drawer.draw(game.world(), game.sim(), Default::default()).unwrap().quads[0].corner
    };
    // The second frame comes after 100 ms, which is 12 steps at half speed.
    let first = corner_after(0.0, 6);
    assert_eq!(corner_after(0.5, 11), first);
    assert_ne!(corner_after(0.5, 1), first);
}
