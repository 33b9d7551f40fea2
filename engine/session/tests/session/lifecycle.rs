use serde_json::json;

use crate::{play, run, running, session};

#[test]
fn initializers_see_defaults_then_properties_apply_then_start_and_update_run_back_to_back() {
    let script = r#"
        script A { @export let n: number = 1; let seen = n;
            fn start() { print("start " + seen + " " + n + " " + (Time.elapsed == Time.delta)); }
            fn update(dt: number) { print("a " + dt); } }
        script B { fn start() { print("b"); } }"#;
    let mut a = running("A");
    a["components"]["sindri.script"]["properties"] = json!({ "n": 5 });
    let lines = play(&mut session(json!([a, running("B")]), script), 2);
    assert_eq!(lines, ["start 1 5 true", "a 0.016666668", "b", "a 0.016666668"]);
}

#[test]
fn a_failed_start_skips_one_update_and_a_failed_initializer_is_tried_again() {
    let script = r#"
        script A { fn start() { print("start"); Random.int(2, 1); } fn update(dt) { print("update"); } }
        script B { let n = Random.range(1, Game.get("top", 0)); fn start() { print("at last"); } }"#;
    let mut session = session(json!([running("A"), running("B")]), script);
    let lines = play(&mut session, 2);
    assert!(
        matches!(&lines[..], [start, a, b, update]
        if start == "start" && a.starts_with("! `Random.int`") && b.starts_with("! `Random.range`") && update == "update"),
        "{lines:?}"
    );
    run(&mut session, r#"Game.set("top", 2)"#);
    assert_eq!(play(&mut session, 1), ["update", "at last"]);
}

#[test]
fn a_runtime_error_names_script_line_entity_and_frame_once() {
    let script = "script A {\n  fn update(dt: number) { if Time.elapsed > 0.04 { this.sprite.layer = 1; } } }";
    let mut session = session(json!([running("A")]), script);
    for _ in 0..9 {
        session.step();
    }
    let [problem] = &session.take_problems()[..] else { panic!("expected one problem") };
    assert_eq!(problem.message(), "`sprite.layer`: entity `A` has no `sindri.sprite`");
    assert_eq!(problem.place().unwrap().to_string(), "test.decay:2:52");
    assert!(problem.to_string().ends_with("in script `A`, on entity `A`, in frame 3"), "{problem}");
}

#[test]
fn a_script_runs_only_while_its_entity_is_active_and_counts_only_that_time() {
    let script = r#"script A { fn update(dt: number) { print(round(Time.elapsed * 60)); }}
        script B { fn update(dt: number) { World.despawn(this.entity); print("ran to its end"); } }"#;
    let mut session = session(json!([running("A"), running("B")]), script);
    assert_eq!(play(&mut session, 1), ["1", "ran to its end"]);
    run(&mut session, r#"World.set_active(World.find("A"), false)"#);
    assert_eq!(play(&mut session, 5), [""; 0]);
    run(&mut session, r#"World.set_active(World.find("A"), true)"#);
    assert_eq!(play(&mut session, 1), ["2"]);
}

#[test]
fn a_property_that_would_go_nowhere_is_refused_and_its_script_does_not_run() {
    let script = "script A { @export let speed: number = 1; let private = 1; @export let who: Entity; fn start() { print(1); } }";
    for (properties, cause) in [
        (json!({ "sped": 2 }), "script `A` has no field `sped`"),
        (json!({ "private": 2 }), "field `private` of script `A` cannot be authored"),
        (
            json!({ "speed": "fast" }),
            "field `speed` of script `A`: it has type `number`, and cannot hold \"fast\"",
        ),
        (json!({ "who": "B" }), "field `who` of script `A`: the scene has no entity `B`"),
    ] {
        let mut entity = running("A");
        entity["components"]["sindri.script"]["properties"] = properties;
        assert_eq!(
            play(&mut session(json!([entity]), script), 1),
            [format!("! entity `A`: {cause}")]
        );
    }
    assert_eq!(
        play(&mut session(json!([running("B")]), script), 1),
        ["! entity `B`: `test.decay` has no script `B`"]
    );
}

#[test]
fn sprite_on_a_ui_image_is_an_error_that_says_what_to_write_instead() {
    let image = json!({ "sindri.ui.image": { "texture": "procedural:checkerboard" } });
    let mut session = session(json!([{ "id": "bar", "name": "bar", "components": image }]), "");
    for statement in [
        "bar.sprite.tint.a = 0.5",
        "print(bar.sprite.tint)",
        "bar.sprite.layer = 2",
        "print(bar.sprite.layer)",
    ] {
        let error = run(&mut session, &format!(r#"let bar = World.find("bar"); {statement};"#));
        assert!(error.ends_with("write `ui_image.tint` or `ui_image.layer`"), "{error}");
    }
    let unchanged =
        r#"let image = World.find("bar").ui_image; print(image.tint.a); print(image.layer)"#;
    assert_eq!(run(&mut session, unchanged), "1; 0");
}
