//! The `layout` step. Its frame is 200 pixels tall, so a unit of the overlay is 100 pixels.

use std::fs;

use crate::{Project, Ran, in_repository};

fn button(id: &str, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> String {
    format!(
        r#", {{ "id": "{id}", "transform_3d": {{ "position": [{x}, {y}, 0], "scale": [{width}, {height}, 1] }},
            "components": {{ "sindri.ui.button": {{}} }} }}"#
    )
}

fn label(parent: &str, fields: &str) -> String {
    format!(
        r#", {{ "id": "label", "parent": "{parent}",
            "components": {{ "sindri.ui.text": {{ "font": "a.ttf", "font_size": 0.2, "line_height": 0.2, {fields} }} }} }}"#
    )
}

fn check(entities: &[String], header: &str) -> Ran {
    let project = Project::with_hero("script Hero {}", &entities.concat());
    project.write(
        "assets/a.ttf",
        fs::read(in_repository("scenarios/lab/assets/fonts/AtkinsonHyperlegible-Bold.ttf"))
            .unwrap(),
    );
    let size = if header.contains("viewports") { "" } else { "viewport = [400, 200]" };
    project.write(
        "scenarios/a.scenario.toml",
        format!("scene = '..'\n{size}\n{header}\n[[step]]\nlayout = true"),
    );
    project.gullin("test")
}

#[test]
fn widgets_that_only_touch_each_other_and_the_edge_pass() {
    let row = [button("a", [0.5, 0.0], [1.0, 0.5]), button("b", [1.5, 0.0], [1.0, 0.5])];
    check(&[&row[..], &[label("a", r#""text": "Go""#)]].concat(), "").expect(0, &["1 passed"]);
}

#[test]
fn each_misplaced_widget_is_named_with_its_distance() {
    let widgets = [
        button("a", [0.0, 0.0], [1.0, 0.5]),
        button("b", [0.75, 0.25], [1.0, 0.5]),
        button("off", [-1.75, 0.0], [1.0, 0.5]),
        button("high", [0.0, 0.75], [0.5, 0.25]),
    ];
    check(&widgets, "")
        .expect(1, &["`a` and `b` overlap by 25x25 px", "`off` goes 25 px off screen"]);
    // Insets that are alike on both sides leave the middle where it is.
    check(&widgets[3..], "safe_area = [20, 0, 20, 0]")
        .expect(1, &["`high` goes 8 px outside the safe area"]);
}

#[test]
fn text_that_does_not_fit_is_named() {
    // Three lines are 0.6 tall.
    let lines = r#""text": "a\nb\nc""#;
    let small = button("a", [0.0, 0.0], [1.0, 0.5]);
    check(&[small.clone(), label("a", lines)], "")
        .expect(1, &["the text of `label` overflows `a` by 5 px"]);
    let sibling = label("a", lines).replace(r#""parent": "a","#, "");
    check(&[small.clone(), sibling], "").expect(1, &["the text of `label` overflows `a` by 5 px"]);
    check(&[small, label("a", &format!(r#"{lines}, "bounds": [1, 0.375]"#))], "")
        .expect(1, &["the text of `label` overflows its `bounds` by 6"]);

    let list = r#", { "id": "list", "components": { "sindri.ui.scroll": {} } }"#.to_owned();
    let row = |y| {
        button("row", [0.0, y], [1.5, 0.25]).replace(r#""row","#, r#""row", "parent": "list","#)
    };
    check(&[list.clone(), row(0.0)], "").expect(1, &["`row` is cut off by 25 px"]);
    check(&[list, row(-3.0).replace("1.5", "1")], "").expect(0, &[]);
}

#[test]
fn a_phone_is_checked_with_no_golden() {
    // A frame of 100 by 200 shows from -0.5 to 0.5.
    let ran =
        check(&[button("wide", [0.0, 0.0], [1.5, 0.5])], "viewports = [[400, 200], [100, 200]]");
    let ran = ran.expect(1, &["the layout is wrong at 100x200: `wide` goes 25 px off screen"]);
    assert!(!ran.out.contains("wrong at 400x200"));
}

#[test]
fn a_frame_with_no_ui_proves_nothing() {
    check(&[], "").expect(1, &["no text or widget is showing"]);
}
