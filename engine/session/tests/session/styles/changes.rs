//! When styles are settled, and what passes over them.

use gullin_frame::Viewport;
use gullin_session::Session;
use gullin_sim::{InputEvent, Rng};
use serde_json::Value;

use super::{assets, document, field, node, styled, styled_by};
use crate::{control, fed, mouse, play, run, running};

fn button() -> [Value; 3] {
    [node("top", "", "shape"), node("a", "top", "shape button"), node("label", "a", "text")]
}

fn resize(width: u32, height: u32) -> InputEvent {
    InputEvent::Viewport(Viewport::new(width, height).unwrap())
}

#[test]
fn hover_and_press_reach_ancestors_and_focus_does_not() {
    let sheet = ":hover { order: 1 } :active { flex-grow: 2 } :focus { flex-shrink: 3 }";
    let game = &mut styled(&button(), sheet);
    let state = |game: &Session, id| {
        ["order", "grow", "shrink"].map(|name| field(game, id, &format!("box/{name}"))).join(" ")
    };
    fed(game, [mouse(200, 100), control("mouse.Left", true)]);
    assert_eq!(
        ["top", "a", "label"].map(|id| state(game, id)),
        ["1 2 1", "1 2 3", "absent absent absent"]
    );
    fed(game, [mouse(0, 0)]);
    assert_eq!(["top", "a"].map(|id| state(game, id)), ["absent absent absent", "0 0 3"]);
}

#[test]
fn a_script_reads_the_settled_value_but_measures_and_presses_what_shows() {
    let script = r#"script Reader { fn update(dt: number) {
        let a = World.find("a");
        print(round(a.transform.position.x * 100) + " " + round(Ui.position(a).x * 100) + " " + Ui.is_hovered(a));
    } }"#;
    let entities = [node("a", "", "shape button"), running("Reader")];
    let game = &mut styled_by(&entities, &["#a { x: 10px } #a:hover { x: 40px }"], script);
    assert_eq!(fed(game, [mouse(210, 100)]), "10 10 true");
    // The button's right edge was at 260, and is now at 290.
    assert_eq!(fed(game, [mouse(280, 100)]), "10 40 true");
    assert_eq!(field(game, "a", "position"), "0.4 0 0");
}

#[test]
fn what_a_script_writes_is_hidden_while_hovered_and_stays_until_the_entity_is_settled_again() {
    let game = &mut styled(&button(), "#a { x: 10px } #a:hover { x: 20px } .on { y: 5px }");
    run(game, "World.find(\"a\").transform.position.x = 0.3;");
    fed(game, [mouse(230, 100)]);
    assert_eq!(field(game, "a", "position"), "0.2 0 0");
    fed(game, [mouse(0, 0)]);
    assert_eq!(field(game, "a", "position"), "0.3 0 0");
    run(game, "Ui.set_class(World.find(\"a\"), \"on\", true);");
    assert_eq!(field(game, "a", "position"), "0.1 0.05 0");
    // A value whose rule has stopped matching stays.
    run(game, "Ui.set_class(World.find(\"a\"), \"on\", false);");
    assert_eq!(field(game, "a", "position"), "0.1 0.05 0");
}

#[test]
fn disabling_a_button_restyles_its_label_and_bad_arguments_are_refused() {
    let game =
        &mut styled(&button(), "text { color: white } button:disabled text { color: black }");
    run(game, "Ui.set_disabled(World.find(\"a\"), true);");
    assert_eq!(field(game, "label", "text/color"), "0 0 0 1");
    assert!(run(game, "Ui.set_disabled(World.find(\"top\"), true);").contains("sindri.ui.button"));
    assert!(
        run(game, "Ui.set_class(World.find(\"a\"), \".on\", true);")
            .contains("no selector can name")
    );
    for class in ["", "a b"] {
        assert!(
            run(game, &format!("Ui.set_class(World.find(\"a\"), \"{class}\", true);"))
                .contains("one word")
        );
    }
}

#[test]
fn a_resize_settles_everything_and_pixels_are_logical() {
    let sheet = "#a { width: 50px } @media (orientation: portrait) { #a { width: 20px; y: 10px } }";
    let game = &mut styled(&button(), sheet);
    let look = |game: &Session| field(game, "a", "scale.x") + " " + &field(game, "a", "position.y");
    // Before the first step, nothing is left of the size that the game was loaded at.
    game.feed(&resize(100, 400)).unwrap();
    assert_eq!(look(game), "0.1 0.05");
    fed(game, [resize(400, 100)]);
    assert_eq!(look(game), "1 0");
    fed(game, [resize(800, 200), InputEvent::PixelRatio(2.0)]);
    assert_eq!(look(game), "1 0");
    fed(game, [resize(200, 800)]);
    assert_eq!(look(game), "0.1 0.05");
}

#[test]
fn a_transition_runs_on_the_steps_clock_and_the_test_can_tell_when_it_has_ended() {
    let sheet = "#a { x: 0px; transition: x 100ms linear } #a:hover { x: 6px }
        #top { y: 0px; animation: bob 1s infinite } @keyframes bob { 50% { y: 1px } }";
    let game = &mut styled(&button(), sheet);
    fed(game, [mouse(200, 100)]);
    let mut seen = Vec::new();
    while run(game, "print(Test.styles_settled());") == "false" {
        seen.push(field(game, "a", "position.x"));
        game.step();
    }
    assert_eq!(seen, ["0", "0.01", "0.02", "0.03", "0.04", "0.05"]);
    assert_eq!(field(game, "a", "position.x"), "0.06");
}

#[test]
fn a_changed_sheet_is_reloaded_and_what_it_no_longer_says_is_gone() {
    let game = styled(&button(), "#a { x: 10px; y: 10px }");
    let reload =
        |game: &Session, sheet| game.reloaded(&document(&button()), assets(&[sheet], "")).unwrap();
    let game = &mut reload(&game, "#a { x: 20px }");
    assert_eq!(field(game, "a", "position"), "0.2 0 0");
    run(game, "World.find(\"a\").transform.position.x = 3;");
    assert_eq!(field(&reload(game, "#a { x: 20px }"), "a", "position"), "3 0 0");
    assert!(reload(game, "#a { x").take_problems()[0].message().contains("never closed"));
}

#[test]
fn a_drag_is_reported_in_overlay_units_with_y_up() {
    let game = &mut styled(&button(), "");
    let drag = |game: &mut Session| run(game, "print(Ui.drag(World.find(\"a\")));");
    fed(game, [mouse(200, 100), control("mouse.Left", true)]);
    let at_rest = drag(game);
    fed(game, [mouse(300, 150)]);
    assert_eq!(drag(game), run(game, "print(Vec2(1, -0.5));"));
    play(game, 1);
    assert_eq!([drag(game), at_rest], [(); 2].map(|()| run(game, "print(Vec2(0, 0));")));
}

/// Every rule sets `order` or `color` over a default, so no value can be left by a rule that has
/// stopped matching. Then styling only what changed must give what styling everything afresh does.
#[test]
fn restyling_only_what_changed_gives_what_restyling_everything_does() {
    let sheet = "* { order: 0 } :root { color: black } #list { display: flex; gap: 0 } .row { height: 20px }
        .row:nth-child(2n) { order: 0; color: #111 } .row:last-child > * { order: 1 } .on + .row * { order: 2 }
        .row:hover ~ .row > * { order: 3 } #list:hover > .on { color: #222 } :not(:focus) + :disabled * { order: 4 }
        :is(#other > *) > * { order: 5 } .row:not(#list *) { color: #333 } .row:focus shape { color: #444 }
        :disabled ~ :not(.on) { color: #555 }";
    let script = "script Maker { @export var row: Prefab = null; }";
    let maker = crate::given("Maker", serde_json::json!({ "row": "row.prefab" }));
    let mut entities = vec![node("list", "", ""), node("other", "", ""), maker];
    for at in 0..6 {
        entities.push(node(&format!("r{at}"), "list", "shape button .row"));
        entities.push(node(&format!("t{at}"), &format!("r{at}"), "shape text"));
    }
    let (game, mut random) = (&mut styled_by(&entities, &[sheet], script), Rng::gameplay(3));
    let mut below = |count: u32| random.next_u32() % count;
    let mut looks = std::collections::BTreeSet::new();
    for _ in 0..400 {
        let (row, flag) = (format!("World.find(\"r{}\")", below(6)), below(2) == 0);
        let parent =
            ["World.find(\"list\")", "World.find(\"list\")", "World.find(\"other\")", "null"]
                [below(4) as usize];
        let statements = match below(7) {
            0 => format!("Ui.set_class({row}, \"on\", {flag});"),
            1 => format!("Ui.set_disabled({row}, {flag});"),
            2 => format!("World.set_parent({row}, {parent});"),
            3 if flag => format!(
                "World.set_parent(World.spawn(Maker.on(World.find(\"Maker\")).row), {parent});"
            ),
            3 => "let row = World.find(\"row\"); if row != null { World.despawn(row); }".to_owned(),
            _ => String::new(),
        };
        assert_eq!(run(game, &statements), "", "{statements}");
        assert_eq!(fed(game, [mouse(200, below(200) as i32), control("mouse.Left", flag)]), "");
        let afresh =
            game.reloaded(&document(&entities), assets(&[&format!("{sheet} ")], script)).unwrap();
        let [kept, afresh] = [&*game, &afresh].map(|game| {
            let look = |at| {
                field(game, &format!("t{at}"), "box/order")
                    + &field(game, &format!("t{at}"), "text/color")
            };
            (0..6).map(look).collect::<Vec<_>>()
        });
        assert_eq!(kept, afresh, "after {statements}");
        looks.insert(kept);
    }
    assert!(looks.len() > 100, "{}", looks.len());
}
