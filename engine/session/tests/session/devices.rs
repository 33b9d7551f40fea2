//! The pointer, fingers, gestures, the stick and gamepads. The frame is 640 by 360.

use glam::vec2;
use gullin_session::{Inbox, Session};
use gullin_sim::{InputEvent, PadAxis, Touch};
use serde_json::{Value, json};

use crate::{control, fed, finger, lift, mouse, play, run, running, session};

/// A game that prints these expressions at every step.
fn watching(expressions: &str) -> Session {
    with(expressions, json!({}))
}

fn with(expressions: &str, components: Value) -> Session {
    let line = expressions.replace(" | ", r#" + " " + "#);
    let script = format!(r#"script Watcher {{ fn update(dt: number) {{ print("" + {line}); }} }}"#);
    session(
        json!([running("Watcher"), { "id": "other", "transform_3d": { "position": [1, 2, 10] }, "components": components }]),
        &script,
    )
}

#[test]
fn the_pointer_follows_the_first_finger_through_its_last_frame_and_then_the_mouse() {
    let game = &mut watching(
        r#"Pointer.inside | Pointer.x | Input.Pointer.is_down("left") | Pointer.just_released("Left") | Touch.count"#,
    );
    assert_eq!(fed(game, []), "false 0 false false 0");
    assert_eq!(fed(game, [mouse(5, 5)]), "true 5 false false 0");
    assert_eq!(fed(game, [finger(7, 100, 0), finger(3, 200, 0)]), "true 100 true false 2");
    assert_eq!(fed(game, [finger(7, 110, 0), lift(7)]), "true 110 true false 1");
    assert_eq!(fed(game, [lift(3)]), "true 200 false true 0");
    assert_eq!(fed(game, []), "true 5 false false 0");
    assert_eq!(fed(game, [InputEvent::Pointer(None)]), "false 0 false false 0");
    assert!(run(game, "Touch.x(0);").contains("no finger 0, because `Touch.count` is 0"));
    assert!(run(game, r#"Pointer.is_down("Lefy");"#).contains("did you mean `Left`?"));
}

#[test]
fn a_pixel_is_a_point_of_the_overlay_and_a_ray_into_the_world() {
    let camera = |lens| json!({ "sindri.camera": lens });
    let asked = "Pointer.overlay | Pointer.ray_origin | Pointer.ray_direction";
    let flat =
        camera(json!({ "projection": "orthographic", "vertical_size": 8, "near": 1, "far": 20 }));
    assert_eq!(fed(&mut with(asked, flat), [mouse(500, 90)]), "(1, 0.5) (5, 4, 9) (0, 0, -1)");
    let deep = camera(
        json!({ "projection": "perspective", "vertical_fov_degrees": 90, "near": 1, "far": 20 }),
    );
    let game = &mut with(
        "round(Pointer.ray_direction.y * 100) | round(Pointer.ray_direction.z * 100)",
        deep,
    );
    assert_eq!(fed(game, [mouse(320, 45)]), "60 -80");
    assert_eq!(fed(&mut watching(asked), [mouse(320, 180)]), "(0, 0) (0, 0, 0) (0, 0, 0)");
}

#[test]
fn arriving_and_being_captured_add_no_motion() {
    let (game, by) = (&mut watching("Pointer.delta | Pointer.locked"), |x| {
        InputEvent::PointerMotion(vec2(x, 0.0))
    });
    assert_eq!(fed(game, [mouse(10, 10), mouse(12, 10), mouse(15, 6), by(9.0)]), "(5, -4) false");
    assert_eq!(fed(game, [InputEvent::Pointer(None), mouse(99, 99)]), "(0, 0) false");
    assert_eq!(
        fed(game, [mouse(0, 0), InputEvent::PointerLocked(true), by(2.0), mouse(50, 50), by(3.0)]),
        "(5, 0) true"
    );
    assert_eq!(
        fed(game, [by(2.0), InputEvent::PointerLocked(false), mouse(300, 0), mouse(301, 0)]),
        "(1, 0) false"
    );
}

#[test]
fn the_last_request_to_capture_wins_unless_its_call_failed() {
    let script =
        "script A { fn start() { Pointer.unlock(); Pointer.lock(); print(Pointer.locked); } }
        script B { fn start() { Pointer.unlock(); Touch.x(0); } }";
    let lines = play(&mut session(json!([running("A"), running("B")]), script), 2);
    assert_eq!((&*lines[0], &lines[2..]), ("false", &["PointerLock(true)".to_owned()][..]));
}

#[test]
fn a_press_is_a_tap_or_a_hold_or_a_drag_and_never_two_of_them() {
    let game = &mut watching(
        "Gesture.tapped | Gesture.held | Gesture.dragging | Gesture.tap_x | Gesture.hold_x | Gesture.drag_x",
    );
    let idle = "false false false 0 0 0";
    // The slop is 0.04 of 180 pixels, which is 7.2.
    assert_eq!([fed(game, [finger(1, 50, 0)]), fed(game, [finger(1, 57, 0)])], [idle; 2]);
    assert_eq!(fed(game, [lift(1)]), "true false false 57 0 0");
    fed(game, [mouse(50, 0), control("mouse.Left", true)]);
    assert_eq!(fed(game, [mouse(58, 0)]), "false false true 0 0 8");
    assert_eq!(fed(game, [mouse(50, 0)]), "false false true 0 0 -8");
    assert_eq!(fed(game, [control("mouse.Left", false)]), idle);
    game.feed(&finger(1, 9, 9)).unwrap();
    let held: Vec<_> = (1..).zip(play(game, 60)).filter(|(_, line)| line != idle).collect();
    assert_eq!(held, [(30, "false true false 0 9 0".to_owned())]);
    assert_eq!(fed(game, [lift(1)]), idle);
    assert_eq!(fed(game, [finger(1, 0, 0), InputEvent::Touch(1, Touch::Cancelled)]), idle);
}

#[test]
fn two_fingers_pinch_by_the_ratio_of_each_step_and_do_not_tap() {
    let game =
        &mut watching("Gesture.pinching | Gesture.pinch | Gesture.dragging | Gesture.tapped");
    assert_eq!(fed(game, [finger(1, 100, 0), finger(2, 200, 0)]), "true 1 false false");
    assert_eq!(fed(game, [finger(2, 250, 0)]), "true 1.5 false false");
    assert_eq!(fed(game, [finger(2, 100, 75)]), "true 0.5 false false");
    assert_eq!(fed(game, [lift(1), lift(2)]), "false 1 false false");
}

#[test]
fn the_stick_anchors_rescales_clamps_and_keeps_its_thumb() {
    // Its radius is 90 pixels, of which 45 are dead.
    let thresholds = json!({ "gullin.input": { "stick_radius": 0.5, "stick_dead_zone": 0.5 } });
    let game = &mut with(
        "Stick.held | round(Stick.x * 100) | round(Stick.y * 100) | Stick.anchor_x",
        thresholds,
    );
    assert_eq!(
        [fed(game, [finger(1, 100, 100)]), fed(game, [finger(1, 144, 100)])],
        ["true 0 0 100"; 2]
    );
    assert_eq!(fed(game, [finger(1, 100, 172), finger(2, 500, 0)]), "true 0 60 100");
    assert_eq!(fed(game, [finger(1, -200, 500)]), "true -60 80 100");
    assert_eq!([fed(game, [lift(1)]), fed(game, [finger(2, 0, 0)])], ["false 0 0 0"; 2]);
}

#[test]
fn the_sticks_anchor_is_in_overlay_units_with_up_positive() {
    let game = &mut watching("Stick.anchor");
    assert_eq!(fed(game, []), "(0, 0)");
    // The middle is at (320, 180), and a unit is 180 pixels.
    assert_eq!(fed(game, [finger(1, 140, 270)]), "(-1, -0.5)");
    assert_eq!(fed(game, [finger(1, 400, 0)]), "(-1, -0.5)");
}

#[test]
fn pads_join_one_in_a_step_and_a_slot_never_sees_the_press_that_claimed_it() {
    let asked = r#"Gamepad.count() | Gamepad.joined() | Gamepad.left() | Gamepad.just_pressed(0, "south") | Gamepad.is_down(1, "south") | Gamepad.just_released(1, "south")"#;
    let game = &mut watching(asked);
    assert_eq!(fed(game, [control("gamepad5.dpad_up", true)]), "0 0 0 false false false");
    assert_eq!(
        fed(game, [control("gamepad5.south", true), control("gamepad9.start", true)]),
        "1 1 0 true false false"
    );
    assert_eq!(fed(game, [control("gamepad5.south", false)]), "2 2 0 false false false");
    assert_eq!(fed(game, [control("gamepad5.south", true)]), "2 0 0 true true false");
    let unplugged = [5, 9].map(|pad| InputEvent::PadConnected(pad, false));
    assert_eq!(
        [fed(game, unplugged), fed(game, [])],
        ["0 0 1 false false true", "0 0 2 false false false"]
    );
    assert_eq!(fed(game, [control("gamepad9.north", true)]), "1 1 0 false false false");
    assert!(run(game, "Gamepad.is_connected(9);").contains("from 0 to 8, not 9"));
}

#[test]
fn a_stick_has_a_round_dead_zone_and_every_device_can_be_bound() {
    let axis = |name, binding| json!({ "name": name, "kind": "axis", "bindings": [binding] });
    let actions = [
        axis("x", "gamepad.axis.left_x"),
        axis("fire", "gamepad.right_trigger"),
        axis("look", "pointer.dx"),
        axis("zoom", "scroll.y"),
        axis("use", "mouse.Right"),
    ];
    let components = json!({ "gullin.input": { "gamepad_dead_zone": 0.25 }, "sindri.input.actions": { "actions": actions } });
    let asked = r#"round(Action.axis("x") * 100) | round(Gamepad.axis(0, "left_y") * 100) | Action.axis("fire") | Action.axis("look") | Action.axis("zoom") | Action.axis("use") | Action.last_pressed()"#;
    let (game, push) =
        (&mut with(asked, components), |axis, value| InputEvent::PadAxis(1, axis, value));
    assert_eq!(
        fed(
            game,
            [push(PadAxis::LeftX, 0.15), push(PadAxis::LeftY, -0.15), mouse(0, 0), mouse(30, 0)]
        ),
        "0 0 0 30 0 0 "
    );
    // 0.625 long, which is half way from the dead zone to the rim.
    assert_eq!(
        fed(
            game,
            [
                push(PadAxis::LeftX, 0.375),
                push(PadAxis::LeftY, -0.5),
                push(PadAxis::RightTrigger, 0.5)
            ]
        ),
        "30 -40 1 0 0 0 gamepad.right_trigger"
    );
    assert_eq!(
        fed(
            game,
            [
                InputEvent::PadConnected(1, false),
                InputEvent::Wheel(vec2(0.0, -40.0)),
                control("mouse.Right", true)
            ]
        ),
        "0 0 0 0 -40 1 mouse.Right"
    );
}

#[test]
fn an_inbox_spreads_what_came_in_one_frame_so_that_each_click_lands_where_it_was_made() {
    let (game, mut inbox) =
        (&mut watching(r#"Pointer.x | Pointer.is_down("Left")"#), Inbox::default());
    let [down, up] = [true, false].map(|is_down| control("mouse.Left", is_down));
    for event in
        [mouse(1, 0), mouse(2, 0), down.clone(), up.clone(), mouse(3, 0), down, mouse(4, 0), up]
    {
        inbox.push(event);
    }
    let step = |_| {
        let events = inbox.take(game);
        fed(game, events)
    };
    assert_eq!([(); 5].map(step), ["2 true", "3 false", "3 true", "4 true", "4 false"]);
}
