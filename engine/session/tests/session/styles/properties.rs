//! What each property writes.

use gullin_weave::Property;
use serde_json::json;

use super::{field, node, styled, styled_by};
use crate::play;

/// Declarations, and the fields that they give an entity with every kind of art.
const CASES: &[(&str, &[(&str, &str)])] = &[
    ("width: 50%; height: 30px", &[("scale", "1.4 0.3 1")]),
    (
        "width: 10px; min-width: 20px; max-width: 5px",
        &[("scale", "0.2 1 1"), ("box/min_size", "0.2 0"), ("box/max_size", "0.05 0")],
    ),
    ("min-height: 10px; max-height: 25%", &[("scale", "1 0.2 1")]),
    ("width: auto", &[("box/fit_content", "true false")]),
    (
        "display: flex; height: fit-content",
        &[("layout/fit_content", "false true"), ("layout/spacing", "0.25")],
    ),
    (
        "display: grid; width: auto",
        &[("grid/fit_content", "true false"), ("grid/columns", "1fr"), ("grid/gap", "0 0")],
    ),
    ("x: 10px; y: -5vh", &[("position", "0.1 -0.1 0")]),
    (
        "anchor: top-left",
        &[("image/anchor", "top_left"), ("text/anchor", "top_left"), ("shape/anchor", "top_left")],
    ),
    ("position: absolute; order: -2", &[("box/absolute", "true"), ("box/order", "-2")]),
    ("padding: 1px 2px 3px 10%", &[("box/padding", "0.01 0.02 0.03 0.28")]),
    ("margin: 10% -2px", &[("box/margin", "0.28 -0.02 0.28 -0.02")]),
    (
        "--p: 1px 2px; padding-top: 9px; padding: var(--p); margin: var(--p)",
        &[("box/padding", "0.09 0.02 0.01 0.02"), ("box/margin", "0.01 0.02 0.01 0.02")],
    ),
    (
        "display: flex; flex-direction: row; direction: column; flex-wrap: wrap",
        &[("layout/direction", "row"), ("layout/wrap", "true")],
    ),
    (
        "display: flex; justify-content: space-evenly; align-items: flex-end",
        &[("layout/justify", "space_evenly"), ("layout/align", "end")],
    ),
    ("display: flex; gap: 3px 4px; column-gap: 5px", &[("layout/spacing", "0.03")]),
    ("display: grid; row-gap: 2px; gap: 3px 4px", &[("grid/gap", "0.04 0.02")]),
    (
        "display: grid; justify-items: left; align-items: center",
        &[("grid/justify_items", "start"), ("grid/align_items", "center")],
    ),
    (
        "display: grid; width: 200px; grid-template-columns: 25% repeat(2, 2fr); grid-template-rows: auto",
        &[("grid/columns", "0.5 2fr 2fr"), ("grid/rows", "auto")],
    ),
    (
        "flex: 2 3 50%; align-self: stretch",
        &[
            ("box/grow", "2"),
            ("box/shrink", "3"),
            ("box/basis", "0.4"),
            ("box/align_self", "stretch"),
        ],
    ),
    ("flex-basis: content", &[("box/basis", "-1")]),
    (
        "grid-column: 2 / 5; grid-row: span 2",
        &[("box/grid_column", "2 3"), ("box/grid_row", "0 2")],
    ),
    // ((128 / 255 + 0.055) / 1.055)^2.4 is 0.216, and 10 / 255 / 12.92 is 0.003.
    ("color: #800aff80", &[("text/color", "0.216 0.003 1 0.502")]),
    (
        "font-size: 20px; letter-spacing: -1px",
        &[
            ("text/font_size", "0.2"),
            ("text/line_height", "0.083"),
            ("text/letter_spacing", "-0.01"),
        ],
    ),
    (
        "line-height: 0.9; font-weight: 700; font-style: italic",
        &[("text/line_height", "0.9"), ("text/bold", "true"), ("text/italic", "true")],
    ),
    (
        "text-align: end; text-wrap: wrap; text-transform: uppercase",
        &[("text/line_align", "right"), ("text/wrap", "word"), ("text/case", "upper")],
    ),
    (
        "background: white; border-color: #f00; tint: black",
        &[("shape/fill", "1 1 1 1"), ("shape/stroke", "1 0 0 1"), ("image/tint", "0 0 0 1")],
    ),
    (
        "width: 200px; height: 40px; border-width: 2px; border-radius: 50%",
        &[("shape/stroke_width", "0.05"), ("shape/corner_radius", "0.5")],
    ),
    (
        "box-shadow: 1px 2px 3px",
        &[
            ("shape/shadow.offset", "0.01 -0.02"),
            ("shape/shadow.blur", "0.03"),
            ("shape/shadow.color", "0 0 0 0.5"),
        ],
    ),
    (
        "box-shadow: white 0 0 0 4px",
        &[("shape/shadow.spread", "0.04"), ("shape/shadow.color", "1 1 1 1")],
    ),
    ("transition: all 1s; animation: none", &[("box/grow", "absent")]),
];

#[test]
fn every_property_writes_its_field() {
    // The parent is a column whose inside is 280 by 80 pixels.
    let parent = "#top { display: flex; width: 300px; height: 100px; padding: 10px }";
    let entities = [node("top", "", ""), node("a", "top", "image shape text")];
    let mut unused = Property::ALL.to_vec();
    for (declarations, fields) in CASES {
        let game = &mut styled(&entities, &format!("{parent} #a {{ {declarations} }}"));
        assert_eq!(play(game, 1), [""; 0], "{declarations}");
        for (path, expected) in *fields {
            assert_eq!(field(game, "a", path), *expected, "{declarations}: {path}");
        }
        let sheet = gullin_weave::Stylesheet::compose("a", &mut |_| {
            Some(format!("a {{ {declarations} }}").into())
        });
        for declaration in sheet.unwrap().rules()[0].declarations() {
            unused.retain(|property| *property != declaration.property);
        }
    }
    assert_eq!(unused, []);
}

#[test]
fn a_size_replaces_bounds_only_where_the_scene_wrote_some_and_display_swaps_the_container() {
    let mut bounded = node("a", "", "text layout");
    bounded["components"]["sindri.ui.text"]["bounds"] = json!([1, 1]);
    let game =
        &styled(&[bounded, node("b", "", "text")], "text { width: 50vw } #a { display: grid }");
    assert_eq!([field(game, "a", "text/bounds"), field(game, "b", "text/bounds")], ["2 1", "0 0"]);
    assert!(
        game.world()
            .get::<gullin_world::components::UiLayout>(game.world().by_scene_id("a").unwrap())
            .is_none()
    );
}

#[test]
fn a_later_sheet_beats_an_earlier_one_whatever_the_specificity_and_shares_no_variable() {
    let sheets =
        ["#a { --x: 5px; x: 1px; y: 1px } #a:hover { x: 3px }", "* { x: 2px; y: var(--x, 4px) }"];
    let game = &mut styled_by(&[node("a", "", "button")], &sheets, "");
    crate::fed(game, [crate::mouse(200, 100)]);
    assert_eq!(field(game, "a", "position"), "0.02 0.04 0");
}

#[test]
fn an_invalid_value_is_reported_once_it_applies_and_the_rest_is_still_styled() {
    let sheet = "button { x: 1px }\nbutton:hover { width: red; y: 2px }";
    let game = &mut styled(&[node("a", "", "button")], sheet);
    assert_eq!(play(game, 1), [""; 0]);
    game.feed(&crate::mouse(200, 100)).unwrap();
    game.step();
    let problems = game.take_problems();
    assert_eq!(problems[0].message(), "`width` cannot be `red`");
    assert_eq!(problems[0].place().unwrap().to_string(), "0.weave:2:16");
    assert_eq!((play(game, 3).len(), field(game, "a", "position")), (0, "0.01 0.02 0".to_owned()));
}

#[test]
fn a_malformed_list_of_classes_means_none_and_a_game_s_own_component_can_be_disabled() {
    let mut entities = [node("a", "", ""), node("b", "", "")];
    entities[0]["components"] =
        json!({ "weave.style": { "classes": "on" }, "lock": { "disabled": true } });
    entities[1]["components"] = json!({ "weave.style": { "classes": [1, "on"] } });
    let game = &mut styled(&entities, ".on { x: 1 } lock:disabled { y: 1 }");
    assert_eq!(play(game, 1), [""; 0]);
    assert_eq!([field(game, "a", "position"), field(game, "b", "position")], ["0 1 0", "1 0 0"]);
}
