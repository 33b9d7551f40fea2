//! Rows, columns and grids, against figures worked out by hand.

use gullin_session::Session;
use gullin_sim::InputEvent;
use serde_json::{Value, json};

use crate::{element, play, project, run};

const FONT: &[u8] =
    include_bytes!("../../../../scenarios/lab/assets/fonts/AtkinsonHyperlegible-Regular.ttf");

/// A container of 2 by 1, and children `a`, `b` and so on, each with its size and its box.
fn holding(mut container: Value, children: &[([f64; 2], Value)]) -> Session {
    container["shape"] = json!({});
    let child = |(id, ([width, height], rules)): (char, &([f64; 2], Value))| {
        element(
            &id.to_string(),
            "top",
            [0.0, 0.0, *width, *height],
            json!({ "shape": {}, "box": rules }),
        )
    };
    project(
        Value::from_iter(
            [element("top", "", [0.0, 0.0, 2.0, 1.0], container)]
                .into_iter()
                .chain(('a'..).zip(children).map(child)),
        ),
        &[],
    )
}

/// The middle and the size of each, in thousandths.
fn rects(game: &mut Session, names: &str) -> Vec<[i32; 4]> {
    let rect = |name| {
        let said = run(
            game,
            &format!(
                r#"let it = World.find("{name}"); print(Ui.position(it) + " " + Ui.size(it));"#
            ),
        );
        let numbers = said
            .split(['(', ')', ',', ' '])
            .filter_map(|word| word.parse().ok())
            .map(|number: f64| (number * 1000.0).round() as i32);
        numbers.collect::<Vec<_>>().try_into().unwrap_or_else(|_| panic!("{said}"))
    };
    names.split(' ').map(rect).collect()
}

fn row(fields: Value) -> Value {
    let mut layout = json!({ "direction": "row", "spacing": 0.1 });
    layout.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    json!({ "layout": layout })
}

#[test]
fn a_column_closes_up_around_its_middle_when_an_entry_is_switched_off() {
    let game = &mut holding(
        json!({ "layout": {} }),
        &[([1.0, 0.1], json!({})), ([1.0, 0.2], json!({})), ([0.5, 0.1], json!({}))],
    );
    assert_eq!(rects(game, "a b c"), [[0, 400, 1000, 100], [0, 0, 1000, 200], [0, -400, 500, 100]]);
    run(
        game,
        r#"World.set_active(World.find("b"), false); World.find("c").transform.position.x = 0.25;"#,
    );
    assert_eq!(rects(game, "a c"), [[0, 175, 1000, 100], [250, -175, 500, 100]]);
    assert!(
        run(game, r#"Ui.size(World.find("b"));"#)
            .contains("not laid out, because it is switched off")
    );
}

#[test]
fn spare_room_is_justified_and_a_line_with_none_falls_back() {
    let xs = |justify, width| {
        let children =
            [([width, 0.2], json!({ "shrink": 0 })), ([width, 0.2], json!({ "shrink": 0 }))];
        Vec::from_iter(
            rects(&mut holding(row(json!({ "justify": justify })), &children), "a b")
                .iter()
                .map(|place| place[0]),
        )
    };
    // Two of 0.35 and their gap leave 1.2. Two of 1.2 are 0.5 too long.
    for (justify, spare, short) in [
        ("start", [-825, -375], [-400, 900]),
        ("center", [-225, 225], [-650, 650]),
        ("end", [375, 825], [-900, 400]),
        ("space_between", [-825, 825], [-400, 900]),
        ("space_around", [-525, 525], [-650, 650]),
        ("space_evenly", [-425, 425], [-650, 650]),
    ] {
        assert_eq!([xs(justify, 0.35), xs(justify, 1.2)], [spare, short], "{justify}");
    }
}

#[test]
fn room_is_shared_once_so_what_a_clamped_item_cannot_take_is_left_over() {
    let children = [
        ([0.2, 0.2], json!({ "grow": 1, "max_size": [0.3, 0] })),
        ([9.0, 0.2], json!({ "grow": 2, "basis": 0.2 })),
    ];
    assert_eq!(
        rects(&mut holding(row(json!({ "justify": "start" })), &children), "a b"),
        [[-850, 0, 300, 200], [0, 0, 1200, 200]]
    );
    // They are 1.1 too long, and would lose that in the ratio of 1 to 2 times 2.
    let children = [
        ([1.0, 0.2], json!({})),
        ([2.0, 0.2], json!({ "shrink": 2, "min_size": [1.5, 0], "max_size": [0, 0.1] })),
    ];
    assert_eq!(
        rects(&mut holding(row(json!({ "justify": "start" })), &children), "a b"),
        [[-610, 0, 780, 200], [630, 0, 1500, 100]]
    );
}

#[test]
fn padding_margins_order_and_alignment_place_an_item_across_its_line() {
    let mut container = row(json!({ "justify": "start", "align": "start" }));
    container["box"] = json!({ "padding": [0.1, 0, 0.3, 0.2] });
    let size = [0.2, 0.2];
    let children = [
        (size, json!({ "order": 1, "align_self": "stretch", "margin": [0.1, 0, -5, 0.1] })),
        (size, json!({})),
        (size, json!({ "absolute": true })),
        (size, json!({ "align_self": "end" })),
    ];
    assert_eq!(
        rects(&mut holding(container, &children), "b d a c"),
        [[-700, 300, 200, 200], [-400, -100, 200, 200], [0, 50, 200, 500], [0, 0, 200, 200]]
    );
}

#[test]
fn wrapped_lines_share_the_spare_height_or_give_a_fitted_container_its_own() {
    let children = [([0.95, 0.2], json!({})), ([0.95, 0.2], json!({})), ([0.5, 0.4], json!({}))];
    let game = &mut holding(row(json!({ "wrap": true })), &children);
    assert_eq!(
        rects(game, "a b c"),
        [[-525, 325, 950, 200], [525, 325, 950, 200], [0, -225, 500, 400]]
    );
    let game = &mut holding(row(json!({ "wrap": true, "fit_content": [false, true] })), &children);
    assert_eq!(
        rects(game, "top a c"),
        [[0, 0, 2000, 700], [-525, 250, 950, 200], [0, -150, 500, 400]]
    );
}

#[test]
fn fitting_goes_from_the_inside_out_and_words_do_not_shrink() {
    let words = json!({ "text": "0000", "font": "a.ttf", "font_size": 0.25, "line_height": 0.3 });
    let entities = json!([
        element(
            "outer",
            "",
            [0.0, 0.0, 0.1, 1.0],
            json!({ "shape": {}, "layout": { "direction": "row", "fit_content": [false, true] } })
        ),
        element(
            "inner",
            "outer",
            [0.0; 4],
            json!({ "shape": {}, "layout": { "fit_content": [true, true] }, "box": { "padding": [0.1, 0.1, 0.1, 0.1] } })
        ),
        element(
            "label",
            "inner",
            [0.0; 4],
            json!({ "text": words, "box": { "fit_content": [true, true] } })
        ),
    ]);
    let scene = gullin_world::SceneDocument::parse(gullin_world::SourceFile::new(
        "a.scene",
        crate::scene(entities),
    ))
    .unwrap();
    let assets = std::sync::Arc::new(gullin_world::MemorySource::default().with("a.ttf", FONT));
    let game = &mut Session::load(&scene, assets, Default::default()).unwrap();
    let [outer, inner, label] = rects(game, "outer inner label")[..] else { unreachable!() };
    assert!((500..700).contains(&label[2]), "{label:?}");
    assert_eq!(
        [outer, inner, label],
        [[0, 0, 100, 500], [0, 0, label[2] + 200, 500], [0, 0, label[2], 300]]
    );
    run(game, r#"Ui.set_text(World.find("label"), "00");"#);
    assert!((2 * rects(game, "label")[0][2] - label[2]).abs() <= 1);
}

#[test]
fn a_grid_has_shares_lengths_spans_and_rows_of_its_own_making() {
    let grid = json!({ "grid": { "columns": ["0.3", "1fr", "2fr"], "rows": ["25%"], "gap": [0.1, 0.05] } });
    let children = [
        ([1.0, 1.0], json!({})),
        ([1.0, 1.0], json!({ "grid_column": [0, 2] })),
        ([1.0, 0.2], json!({ "grid_column": [3, 0], "align_self": "end" })),
    ];
    assert_eq!(
        rects(&mut holding(grid, &children), "a b c"),
        [[-850, 375, 300, 250], [200, 375, 1600, 250], [500, 100, 1000, 200]]
    );
    let fitted = json!({ "grid": { "columns": ["1fr", "1fr"], "gap": [0.05, 0.05], "fit_content": [true, true], "justify_items": "center" } });
    let children = [([0.2, 0.1], json!({})), ([0.4, 0.3], json!({})), ([0.2, 0.1], json!({}))];
    assert_eq!(
        rects(&mut holding(fitted, &children), "top a c"),
        [[0, 0, 650, 450], [-225, 75, 200, 300], [-225, -175, 200, 100]]
    );
    // A share is never smaller than its content, and the others do not make room for that.
    let children = [([1.5, 0.1], json!({})), ([1.0, 0.1], json!({}))];
    assert_eq!(
        rects(&mut holding(json!({ "grid": { "columns": ["1fr", "3fr"] } }), &children), "a b"),
        [[-250, 450, 1500, 100], [1250, 450, 1500, 100]]
    );
}

#[test]
fn a_safe_area_brings_anchored_elements_in_and_leaves_the_middle_alone() {
    let anchored = |anchor| element(anchor, "", [0.0; 4], json!({ "shape": { "anchor": anchor } }));
    let game = &mut project(
        Value::from_iter(["top_left", "bottom", "right", "center"].map(anchored)),
        &[],
    );
    game.feed(&InputEvent::SafeArea([18, 50, 36, 140])).unwrap();
    assert_eq!(
        rects(game, "top_left bottom right center"),
        [[-1000, 900, 0, 0], [0, -800, 0, 0], [1500, 0, 0, 0], [0; 4]]
    );
}

#[test]
fn layouts_nest_as_deeply_as_entities_can() {
    let level = |at: usize| {
        let parent = at.checked_sub(1).map(|above| format!("e{above}")).unwrap_or_default();
        let kind = ["layout", "grid"][at % 2];
        element(
            &format!("e{at}"),
            &parent,
            [0.0, 0.0, 0.5, 0.5],
            json!({ "button": {}, kind: { "fit_content": [at < 999, at < 999] } }),
        )
    };
    let game = &mut project((0..1000).map(level).collect(), &[]);
    assert_eq!(play(game, 1), [""; 0]);
    assert_eq!(rects(game, "e999")[0][3], 500);
}
