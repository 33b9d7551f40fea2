//! Nothing that a stylesheet writes is saved.

use gullin_world::edit::{Edit, History, Set};
use serde_json::{Value, json};

use super::{document, field, node, styled};
use crate::{fed, mouse, run};

const SHEET: &str = "#top { display: grid; gap: 3px; padding: 4px; color: #f00 } #top.flex { display: flex; gap: 5px }
    button { width: 100px; height: 40px; background: #123; border-radius: 4px; min-width: 1px }
    button:hover { background: white; x: 2px; display: flex } text { font-size: 9px; width: auto }";

fn entities() -> [Value; 3] {
    let mut all = [
        node("top", "", "layout .panel"),
        node("a", "top", "shape button"),
        node("label", "a", "text"),
    ];
    all[0]["components"]["sindri.ui.layout"] = json!({ "spacing": 0.5 });
    all
}

#[test]
fn a_styled_scene_is_saved_as_it_was_written() {
    let game = &mut styled(&entities(), SHEET);
    for is_flex in [true, false, true, false] {
        run(game, &format!("Ui.set_class(World.find(\"top\"), \"flex\", {is_flex});"));
    }
    fed(game, [mouse(200, 70)]);
    assert_eq!(field(game, "a", "shape/fill"), "1 1 1 1");
    assert_eq!(game.world().to_document().to_canonical(), document(&entities()).to_canonical());
}

#[test]
fn what_a_script_or_an_edit_writes_over_a_style_is_saved() {
    let game = &mut styled(&entities(), SHEET);
    run(game, "World.find(\"a\").transform.scale.x = 3;");
    let fill = Edit::Set(Set::new("a", "sindri.ui.shape/fill", json!([0, 1, 0, 1])));
    game.edit(&mut History::default(), &[fill]).unwrap();
    assert_eq!(field(game, "a", "scale"), "3 0.4 1");
    assert_eq!(field(game, "a", "shape/fill"), "0.006 0.016 0.033 1");

    let saved: Value = serde_json::from_str(&game.world().to_document().to_canonical()).unwrap();
    let button =
        saved["entities"].as_array().unwrap().iter().find(|entity| entity["id"] == "a").unwrap();
    let numbers = |list: &Value| {
        list.as_array().unwrap().iter().map(|one| one.as_f64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(numbers(&button["transform_3d"]["scale"]), [3.0, 1.0, 1.0]);
    assert_eq!(
        button["components"],
        json!({ "sindri.ui.button": {}, "sindri.ui.shape": { "fill": [0, 1, 0, 1] } })
    );
}

#[test]
fn an_edit_of_the_classes_restyles_at_once() {
    let game = &mut styled(&entities(), SHEET);
    let classes = Edit::Set(Set::new("top", "weave.style/classes", json!(["flex"])));
    game.edit(&mut History::default(), &[classes]).unwrap();
    assert_eq!(field(game, "top", "layout/spacing"), "0.05");
}
