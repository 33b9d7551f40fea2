//! Input actions.

use gullin_session::Session;
use gullin_sim::{Control, Key};
use serde_json::{Value, json};

use crate::{play, run, running, session};

const WATCHER: &str = r#"script Watcher { fn update(dt: number) {
    if Action.pressed("jump") { print("pressed " + Action.last_pressed()); }
    if Input.Action.released("jump") { print("released"); }
} }"#;

fn declaring(actions: Value) -> Session {
    session(
        json!([running("Watcher"), { "id": "input", "components": { "sindri.input.actions": { "actions": actions } } }]),
        WATCHER,
    )
}

fn game() -> Session {
    declaring(json!([
        { "name": "jump", "kind": "button", "bindings": ["key.Space", "key.W", "gamepad.south"] },
        { "name": "run", "kind": "axis", "bindings": ["gamepad.axis.left_x", { "axis": { "negative": "key.A", "positive": "key.D" } }, "key.E"] },
        { "name": "aim", "kind": "vector", "bindings": [{ "vector": { "up": "key.I", "down": "key.K", "left": "key.J", "right": "key.L" } }] },
    ]))
}

fn after(game: &mut Session, changes: &[(Key, bool)]) -> String {
    for &(key, down) in changes {
        game.set_key(key, down);
    }
    play(game, 1).join("; ")
}

#[test]
fn a_button_is_held_while_any_binding_is_and_a_tap_is_never_lost() {
    let game = &mut game();
    assert_eq!(after(game, &[(Key::Space, true)]), "pressed key.Space");
    assert_eq!(after(game, &[(Key::W, true), (Key::Space, false)]), "");
    assert_eq!(after(game, &[(Key::W, false), (Key::W, true)]), "pressed key.W; released");
    assert_eq!(after(game, &[(Key::W, false)]), "released");
    assert_eq!(after(game, &[(Key::Space, true), (Key::Space, false)]), "pressed key.Space");
    assert_eq!([after(game, &[]), after(game, &[])], ["released", ""]);
}

#[test]
fn composites_cancel_the_first_of_the_strongest_wins_and_a_diagonal_is_no_longer() {
    let game = &mut game();
    let read = r#"let aim = Action.vector("aim"); print(Action.axis("run") + " " + round(aim.x * 1000) + " " + round(aim.y * 1000) + " " + Action.held("aim"));"#;
    for (changes, expected) in [
        (&[(Key::A, true), (Key::I, true)][..], "-1 0 1000 true"),
        (&[(Key::E, true), (Key::J, true)], "-1 -707 707 true"),
        (&[(Key::D, true), (Key::K, true), (Key::L, true)], "1 0 0 false"),
    ] {
        after(game, changes);
        assert_eq!(run(game, read), expected);
    }
}

#[test]
fn a_rebinding_is_written_into_the_scene_and_read_from_the_next_step() {
    let game = &mut game();
    let list = r#"Action.rebind("jump", 0, "key.Q"); Action.rebind("run", 3, "key.Z/key.X"); for it in Action.bindings("run") { print(it); }"#;
    assert_eq!(run(game, list), "gamepad.axis.left_x; key.A/key.D; key.E; key.Z/key.X");
    assert_eq!(
        [after(game, &[(Key::Space, true)]), after(game, &[(Key::Q, true)])],
        ["", "pressed key.Q"]
    );
    assert!(game.world().to_document().to_canonical().contains("\"negative\": \"key.Z\""));
    let before = game.exact_hash();
    for (call, phrase) in [
        (r#"held("jmup")"#, "did you mean `jump`?"),
        (r#"rebind("jump", 4, "key.Q")"#, "from 0 to 3"),
        (r#"rebind("jump", 0.5, "key.Q")"#, "whole number"),
        (r#"rebind("jump", 0, "key.A/key.D")"#, "a button takes one source"),
        (r#"rebind("aim", 0, "key.A/key.B/key.C")"#, "is not a binding"),
        (r#"rebind("jump", 0, "Q")"#, "did you mean `key.Q`?"),
    ] {
        let said = run(game, &format!("Action.{call};"));
        assert!(said.contains(phrase) && game.exact_hash() == before, "{said}");
    }
}

#[test]
fn an_action_can_be_held_by_name_whatever_it_is_bound_to() {
    let game = &mut game();
    let named = |game: &Session, name| Control::from_name(name, || game.sim().actions.controls());
    for name in ["jump", "run.negative", "action.aim.down"] {
        game.set_control(&named(game, name).unwrap(), true).unwrap();
    }
    assert_eq!(play(game, 2), ["pressed "]);
    assert_eq!(
        run(
            game,
            r#"print(Action.axis("run") + " " + Action.vector("aim").y + " " + Input.is_down("Space"));"#
        ),
        "-1 -1 false"
    );
    assert!(
        named(game, "run")
            .unwrap_err()
            .summary()
            .contains("say which way: run.negative, run.positive")
    );
    assert_eq!(named(game, "space"), Ok(Control::Key(Key::Space)));

    // It mixes with keys as a key would.
    after(game, &[(Key::L, true), (Key::D, true)]);
    let read = r#"print(Action.axis("run") + " " + round(Action.vector("aim").y * 1000) + " " + Action.last_pressed());"#;
    assert_eq!(run(game, read), "0 -707 key.D");
}

#[test]
fn a_declaration_that_does_not_read_is_reported_once_and_leaves_no_actions() {
    let jump = |kind, bindings| json!({ "name": "jump", "kind": kind, "bindings": bindings });
    for (actions, phrase) in [
        (json!([jump("button", json!(["key.Spcae"]))]), "there is no source of input `key.Spcae`"),
        (json!([jump("vector", json!(["key.A"]))]), "a vector takes"),
        (json!([jump("button", json!([]))]), "must not be empty"),
        (
            json!([jump("button", json!(["key.A"])), jump("axis", json!(["key.B"]))]),
            "no other action has",
        ),
    ] {
        let game = &mut declaring(actions);
        let said = play(game, 3);
        assert!(
            said[0].contains(phrase)
                && said.iter().filter(|line| line.contains(phrase)).count() == 1,
            "{said:?}"
        );
        assert!(run(game, r#"Action.held("jump");"#).contains("has no action"));
    }
}
