//! Widgets under a mouse, fingers, keys and pads. The frame is 640 by 360, so a unit is 180 pixels.

use gullin_session::Session;
use gullin_sim::InputEvent;
use serde_json::{Value, json};

use crate::{control, element, fed, finger, lift, mouse, play, project, run};

fn game(entities: impl IntoIterator<Item = Value>) -> Session {
    let mut game = project(Value::from_iter(entities), &[]);
    assert_eq!(play(&mut game, 0), [""; 0]);
    game
}

fn widget(id: &str, kind: &str, [x, y]: [f64; 2], fields: Value) -> Value {
    element(id, "", [x, y, 0.5, 0.2], json!({ kind: fields }))
}

/// What a call such as `is_held(a)` answers.
fn ask(game: &mut Session, calls: &str) -> String {
    let call = |name: &str| {
        format!("print(Ui.{}\")));", name.trim_end_matches(')').replace('(', "(World.find(\""))
    };
    run(game, &calls.split(' ').map(call).collect::<String>()).replace("; ", " ")
}

fn click(game: &mut Session, x: i32, y: i32) {
    fed(game, [mouse(x, y), control("mouse.Left", true)]);
    fed(game, [control("mouse.Left", false)]);
}

/// Presses each in turn. One such as `ShiftLeft+Tab` is a chord. The last is still down for the step that has just run.
fn press(game: &mut Session, chords: &str) -> String {
    let strike = |chord: &str| {
        let said = fed(game, chord.split('+').map(|key| control(key, true)));
        for key in chord.split('+') {
            game.feed(&control(key, false)).unwrap();
        }
        said
    };
    chords.split(' ').map(strike).collect()
}

fn focused(game: &Session) -> String {
    game.sim().ui.focused.map(|entity| game.world().label(entity)).unwrap_or_default()
}

#[test]
fn a_click_goes_down_and_comes_up_on_the_same_button() {
    let game = &mut game([widget("a", "button", [0.0; 2], json!({}))]);
    let state = |game: &mut Session, events: Vec<InputEvent>| {
        fed(game, events);
        ask(game, "is_hovered(a) is_held(a) is_pressed(a)")
    };
    let [down, up] = [true, false].map(|is_down| move || control("mouse.Left", is_down));
    assert_eq!(state(game, vec![mouse(364, 197), down()]), "true true false");
    assert_eq!(state(game, vec![mouse(366, 180)]), "false false false");
    assert_eq!(run(game, "print(Pointer.over_ui);"), "true");
    assert_eq!(state(game, vec![mouse(320, 180), up()]), "true false true");
    assert_eq!(state(game, vec![down(), mouse(0, 0), up()]), "false false false");
    assert_eq!(state(game, vec![down(), mouse(320, 180), up()]), "true false false");
    assert_eq!(state(game, vec![down(), up()]), "true false true");
    assert_eq!(state(game, vec![]), "true false false");
}

#[test]
fn the_highest_layer_takes_a_press_and_a_disabled_widget_swallows_it() {
    let at = |id, layer: i32, fields| {
        element(
            id,
            "",
            [0.0, 0.0, 1.0, 1.0],
            json!({ "shape": { "layer": layer }, "button": fields }),
        )
    };
    let mut modal = at("modal", 5, json!({ "disabled": true }));
    modal["disabled"] = true.into();
    let game = &mut game([at("high", 2, json!({})), at("low", 1, json!({})), modal]);
    click(game, 320, 180);
    assert_eq!(ask(game, "is_pressed(high) is_pressed(low)"), "true false");
    run(game, r#"World.set_active(World.find("modal"), true);"#);
    press(game, "Enter");
    assert_eq!(ask(game, "is_pressed(high)"), "false", "nor do keys reach what is covered");
    click(game, 320, 180);
    assert_eq!(
        ask(game, "is_pressed(high) is_pressed(modal)") + &run(game, "print(Pointer.over_ui);"),
        "false falsetrue"
    );
}

#[test]
fn one_thumb_steers_while_another_presses() {
    let game = &mut game([widget("fire", "button", [1.0, 0.0], json!({}))]);
    fed(game, [finger(1, 500, 180)]);
    fed(game, [finger(2, 50, 50)]);
    fed(game, [finger(2, 150, 50), lift(1)]);
    assert_eq!(ask(game, "is_pressed(fire)") + &run(game, "print(Stick.x);"), "true1");
}

#[test]
fn a_radio_group_has_one_checked_and_only_a_person_makes_a_change() {
    let radio = |id, y, checked| {
        widget(id, "toggle", [0.0, y], json!({ "group": "size", "checked": checked }))
    };
    let game = &mut game([
        radio("a", 0.5, true),
        radio("b", 0.0, false),
        widget("c", "toggle", [0.0, -0.5], json!({ "checked": true })),
    ]);
    let all = "is_checked(a) is_checked(b) is_checked(c) changed(a) changed(b) changed(c)";
    let after = |game: &mut Session, y| (click(game, 320, y), ask(game, all)).1;
    assert_eq!(after(game, 180), "false true true true true false");
    assert_eq!(after(game, 180), "false true true false false false");
    assert_eq!(after(game, 270), "false true false false false true");
    fed(game, []);
    run(game, r#"Ui.set_checked(World.find("a"), true);"#);
    assert_eq!(ask(game, all), "true false false false false false");
    assert!(
        run(game, r#"Ui.slider_value(World.find("a"));"#).contains("`a` has no `sindri.ui.slider`")
    );
}

#[test]
fn a_slider_follows_a_drag_in_steps_and_is_nudged_by_keys() {
    let upright =
        element("v", "", [1.0, 0.0, 0.2, 1.0], json!({ "slider": { "orientation": "vertical" } }));
    let game = &mut game([
        element(
            "h",
            "",
            [0.0, 0.0, 1.0, 0.2],
            json!({ "slider": { "min": 10, "max": 20, "step": 2 } }),
        ),
        upright,
    ]);
    fed(game, [mouse(230 + 60, 180), control("mouse.Left", true)]);
    assert_eq!(ask(game, "slider_value(h) slider_changed(h)"), "14 true");
    fed(game, [mouse(230 + 80, 0)]);
    assert_eq!(ask(game, "slider_value(h) slider_changed(h) is_held(h)"), "14 false true");
    fed(game, [mouse(999, 0), control("mouse.Left", false)]);
    press(game, "ArrowLeft gamepad.dpad_left");
    assert_eq!(ask(game, "slider_value(h)"), "16");
    click(game, 500, 135);
    assert_eq!(ask(game, "slider_value(v)"), "0.75");
    press(game, "End ArrowUp ArrowLeft Home");
    assert_eq!(ask(game, "slider_value(v) slider_value(h)"), "1 10");
}

#[test]
fn a_dropdown_shows_its_list_only_while_it_is_open() {
    let row = |id| element(id, "list", [0.0, 0.0, 0.5, 0.2], json!({ "option": {} }));
    let list = element("list", "d", [0.0, -0.4, 1.0, 1.0], json!({ "layout": { "spacing": 0 } }));
    let game = &mut game([
        widget("d", "dropdown", [0.0; 2], json!({ "selected": 1 })),
        list,
        row("x"),
        row("y"),
        row("z"),
        widget("b", "button", [1.0, 0.0], json!({})),
    ]);
    let state = |game: &mut Session| {
        ask(game, "selected(d) is_open(d) changed(d) is_pressed(b)")
            + " "
            + &run(game, r#"print(World.is_active(World.find("z")));"#)
    };
    assert_eq!(state(game), "1 false false false false");
    click(game, 320, 180);
    assert_eq!(state(game), "1 true false false true");
    click(game, 320, 288);
    assert_eq!(state(game), "2 false true false false");
    assert_eq!(
        run(game, r#"print(Test.field(World.find("z"), "sindri.ui.option/checked"));"#),
        "true"
    );
    press(game, "Space ArrowRight ArrowUp ArrowUp ArrowUp Enter");
    assert_eq!((state(game), focused(game)), ("0 false true false false".into(), "d".into()));
    press(game, "gamepad.south gamepad.dpad_down gamepad.east");
    assert_eq!((state(game), focused(game)), ("0 false false false false".into(), "d".into()));
    click(game, 320, 180);
    click(game, 500, 180);
    assert_eq!(state(game), "0 false false false false", "a press outside only closes it");
    assert!(run(game, r#"Ui.set_selected(World.find("d"), 3);"#).contains("it has 3 options"));
}

#[test]
fn tab_goes_in_list_order_and_arrows_go_by_place_but_never_take_the_focus_unasked() {
    let button = |id, x, y| widget(id, "button", [x, y], json!({ "disabled": id == "off" }));
    let mut first = widget("first", "button", [0.0, -0.8], json!({ "autofocus": true }));
    first["disabled"] = true.into();
    let game = &mut game([
        button("a", 0.0, 0.0),
        button("off", 0.6, 0.0),
        button("b", 1.2, 0.0),
        button("c", 0.2, 0.4),
        first,
    ]);
    let after = |game: &mut Session, keys| (press(game, keys), focused(game)).1;
    for (keys, expected) in [
        ("ArrowUp Space", ""),
        ("Tab", "a"),
        ("Tab", "b"),
        ("Tab Tab", "a"),
        ("ShiftLeft+Tab", "c"),
        ("ArrowDown", "a"),
        ("ArrowRight", "b"),
        ("ArrowRight", "b"),
        ("Escape", ""),
    ] {
        assert_eq!(after(game, keys), expected, "{keys}");
    }
    run(game, r#"World.set_active(World.find("first"), true);"#);
    assert_eq!(
        [after(game, "Q"), after(game, "Escape"), after(game, "gamepad.dpad_up")],
        ["first", "", "first"]
    );
}

#[test]
fn a_field_is_edited_selected_cut_and_pasted_while_the_game_sees_no_keys() {
    let game = &mut game([widget(
        "f",
        "text_input",
        [0.0; 2],
        json!({ "value": "né", "max_length": 6, "autofocus": true }),
    )]);
    let state = |game: &mut Session| {
        ask(game, "input_text(f) selection_start(f) caret(f) selection_end(f) changed(f)")
    };
    fed(game, [InputEvent::Text("🙂x\n".into()), control("W", true)]);
    assert_eq!(state(game) + &run(game, r#"print(Input.is_down("W"));"#), "né🙂x 4 4 4 truefalse");
    for (keys, expected) in [
        ("ArrowLeft ShiftLeft+ArrowLeft ShiftLeft+ArrowLeft", "né🙂x 1 1 3 false"),
        ("ControlLeft+X", "nx 1 1 1 true"),
        ("End SuperLeft+V", "nxé🙂 4 4 4 true"),
        ("Home Delete Backspace", "xé🙂 0 0 0 false"),
        ("ControlLeft+V ControlLeft+V", "é🙂éxé🙂 3 3 3 true"),
        ("ControlLeft+A ArrowRight Backspace", "é🙂éxé 5 5 5 true"),
    ] {
        let said = press(game, keys);
        assert_eq!(
            (state(game), &*said),
            (expected.to_owned(), if keys.ends_with('X') { "Copied(\"é🙂\")" } else { "" }),
            "{keys}"
        );
    }
    press(game, "Enter");
    assert_eq!(ask(game, "submitted(f) is_pressed(f)"), "true false");
    // Held for 28 steps, it acts in the first, the 25th and the 28th.
    fed(game, [control("Backspace", true)]);
    play(game, 27);
    assert_eq!(ask(game, "input_text(f)"), "é🙂");
    press(game, "Escape");
    assert_eq!(run(game, r#"print(Input.is_down("W"));"#), "false");
    fed(game, []);
    assert_eq!(run(game, r#"print(Input.is_down("W"));"#), "true");
}

#[test]
fn a_scroll_region_clips_and_is_moved_by_the_wheel_a_drag_and_the_focus() {
    let region = element(
        "s",
        "",
        [0.0, 0.0, 1.0, 0.5],
        json!({ "scroll": { "content_height": 0 }, "layout": { "spacing": 0 } }),
    );
    let rows = ["a", "b", "c", "d", "e", "f"]
        .map(|id| element(id, "s", [0.0, 0.0, 1.0, 0.25], json!({ "button": {} })));
    let game = &mut game([region].into_iter().chain(rows));
    let offset = |game: &mut Session| {
        (ask(game, "scroll_offset(s)").parse::<f64>().unwrap() * 180.0).round()
    };
    click(game, 320, 240);
    assert_eq!(ask(game, "position(a) is_pressed(c)"), "(0, 0.125) false");
    assert!(game.aim("c", [0.5; 2]).unwrap_err().message().contains("scrolled out of view"));
    fed(game, [mouse(320, 180), InputEvent::Wheel(glam::vec2(0.0, 999.0))]);
    assert_eq!(offset(game), 180.0);
    fed(game, [finger(1, 320, 140)]);
    fed(game, [finger(1, 320, 145)]);
    assert_eq!((offset(game), ask(game, "is_held(e)")), (180.0, "true".into()));
    fed(game, [finger(1, 320, 170), lift(1)]);
    assert_eq!((offset(game), ask(game, "is_pressed(e) changed(s)")), (150.0, "false true".into()));
    press(game, "ArrowUp ArrowUp ArrowUp");
    assert_eq!((offset(game), focused(game)), (45.0, "b".into()));
    press(game, "Tab Tab");
    assert_eq!((offset(game), focused(game)), (90.0, "d".into()));
}

#[test]
fn a_flag_a_family_or_an_accented_letter_is_one_character_in_a_field() {
    for character in ["🇳🇴", "👨\u{200d}👩\u{200d}👧", "👍🏽", "e\u{301}"] {
        let (value, length) = (format!("{character}{character}"), character.chars().count());
        for (keys, left, caret) in [
            ("ArrowLeft", &*value, length),
            ("Home ArrowRight", &*value, length),
            ("Backspace", character, length),
            ("Home Delete", character, 0),
            ("ShiftLeft+ArrowLeft Delete", character, length),
        ] {
            let fields = json!({ "value": value, "autofocus": true });
            let game = &mut game([widget("f", "text_input", [0.0; 2], fields)]);
            press(game, keys);
            assert_eq!(ask(game, "input_text(f) caret(f)"), format!("{left} {caret}"), "{keys}");
        }
    }
}

#[test]
fn a_full_field_does_not_take_half_of_a_flag() {
    let game = &mut game([widget(
        "f",
        "text_input",
        [0.0; 2],
        json!({ "max_length": 3, "autofocus": true }),
    )]);
    fed(game, [InputEvent::Text("🇳🇴🇸🇪".into())]);
    assert_eq!(ask(game, "input_text(f)"), "🇳🇴");
    run(game, r#"Ui.set_input_text(World.find("f"), "ab🇸🇪");"#);
    assert_eq!(ask(game, "input_text(f)"), "ab");
}

#[test]
fn a_field_holds_back_only_the_keys_that_it_uses() {
    let seen = "AltLeft AltRight ArrowUp ArrowDown Tab Escape".split(' ').map(|key| (key, true));
    let used = "W Digit1 Space Enter ArrowLeft Home Backspace ShiftLeft ControlRight SuperLeft";
    for (key, is_seen) in seen.chain(used.split(' ').map(|key| (key, false))) {
        let script = format!(
            r#"script Keys {{ fn update(dt: number) {{
                if Input.just_pressed("{key}") && Input.is_down("{key}") {{ print("down"); }}
                if Input.just_released("{key}") {{ print("up"); }}
            }} }}"#
        );
        let field = widget("f", "text_input", [0.0; 2], json!({ "autofocus": true }));
        let game = &mut crate::session(json!([field, crate::running("Keys")]), &script);
        assert_eq!((fed(game, []), focused(game)), (String::new(), "f".to_owned()));
        let said =
            [fed(game, [control(key, true)]), fed(game, []), fed(game, [control(key, false)])];
        assert_eq!(said, if is_seen { ["down", "", "up"] } else { [""; 3] }, "{key}");
    }
}

#[test]
fn a_script_that_sets_a_character_which_the_font_lacks_is_warned_once() {
    let game = &mut game([widget("a", "text", [0.0; 2], json!({ "text": "" }))]);
    let mut set = |text: &str| run(game, &format!(r#"Ui.set_text(World.find("a"), "{text}");"#));
    assert_eq!(set("Héllo"), "");
    assert!(set("1 ♥").ends_with("the built-in font lacks `♥` (U+2665)"));
    assert_eq!(set("2 ♥"), "");
}

#[test]
fn a_key_that_is_held_comes_up_for_the_game_when_a_field_takes_the_keys() {
    let script = r#"script Walker { fn update(dt: number) { if Input.just_released("D") { print("up"); } } }"#;
    let game = &mut crate::session(
        json!([widget("a", "text_input", [0.0; 2], json!({})), crate::running("Walker")]),
        script,
    );
    assert_eq!(fed(game, [control("D", true)]), "");
    assert_eq!(fed(game, [mouse(320, 180), control("mouse.Left", true)]), "up");
    assert_eq!(fed(game, [control("D", false)]), "");
}

#[test]
fn a_slider_stops_at_every_step_and_reads_as_it_would_be_written() {
    let slider = |fields| game([widget("a", "slider", [0.0; 2], fields)]);
    let game = &mut slider(json!({ "max": 10, "step": 3, "value": 10, "autofocus": true }));
    press(game, "ArrowLeft");
    assert_eq!(ask(game, "slider_value(a)"), "9");
    let game = &mut slider(json!({ "step": 0.1, "autofocus": true }));
    press(game, "ArrowRight ArrowRight ArrowRight");
    assert_eq!(run(game, r#"print(Ui.slider_value(World.find("a")) == 0.3);"#), "true");
}

#[test]
fn the_focus_comes_back_when_a_modal_goes() {
    let button = |id| widget(id, "button", [0.0; 2], json!({ "autofocus": true }));
    let game = &mut game([button("under"), button("modal")]);
    play(game, 1);
    assert_eq!(focused(game), "modal");
    run(game, r#"World.despawn(World.find("modal"));"#);
    play(game, 1);
    assert_eq!(focused(game), "under");
}

#[test]
fn the_overlay_is_described_for_a_screen_reader_and_what_a_dialog_covers_is_left_out() {
    let mut game = game([
        element(
            "score",
            "",
            [0.0, 0.8, 1.0, 0.2],
            json!({ "text": { "text": "[b]{}[/b] points", "values": [7], "rich": true } }),
        ),
        widget("play", "button", [-1.0, 0.5], json!({ "autofocus": true })),
        element("caption", "play", [0.0, 0.0, 1.0, 1.0], json!({ "text": { "text": "Play" } })),
        widget("volume", "slider", [0.0, 0.0], json!({ "label": "Music", "max": 4, "value": 3 })),
        widget("shake", "toggle", [1.0, 0.0], json!({ "checked": true, "disabled": true })),
        widget("hidden", "button", [1.0, -0.5], json!({})),
        widget("backdrop", "button", [1.0, -0.5], json!({ "disabled": true })),
    ]);
    game.step();
    let mut cache = gullin_sim::ui::LayoutCache::default();
    let described = cache.lay_out(game.world(), game.sim().screen()).describe(&game.sim().ui);
    let mut found = json!(described);
    for description in found.as_array_mut().unwrap() {
        description.as_object_mut().unwrap().retain(|key, value| key != "id" && value != false);
    }
    // A widget is 90 by 36 pixels. The slider is three quarters along, which is 22.5 right of 320.
    let expected = json!([
        { "role": "paragraph", "label": "7 points", "area": [230.0, 18.0, 180.0, 36.0], "pixel": [320.0, 35.0] },
        { "role": "button", "label": "Play", "area": [95.0, 72.0, 90.0, 36.0], "pixel": [140.0, 90.0], "is_focused": true },
        { "role": "slider", "label": "Music", "min": 0.0, "max": 4.0, "now": 3.0, "area": [275.0, 162.0, 90.0, 36.0], "pixel": [342.0, 180.0] },
        { "role": "checkbox", "label": "shake", "is_checked": true, "is_disabled": true, "area": [455.0, 162.0, 90.0, 36.0], "pixel": [500.0, 180.0] },
    ]);
    assert_eq!(found, expected);
}
