//! The Hierarchy panel, and what it does to whole entities.

use egui::{Event, Key, Modifiers, vec2};
use serde_json::json;

use crate::driver::{CONTROL, Game, sprite};

fn three() -> Game {
    Game::with([sprite("a", [-3.0, 1.0]), sprite("b", [1.0, 2.0]), sprite("c", [3.0, 0.0])])
}

#[test]
fn a_drag_onto_a_row_makes_a_child_that_stays_where_it_was() {
    let game = three();
    let mut driver = game.edit();
    let (from, to) = (driver.rect("c").center(), driver.rect("b").center());
    driver.drag(from, to);
    assert_eq!(driver.field("c", "parent"), "b");
    assert_eq!(driver.field("c", "transform_3d/position"), json!([2.0, -2.0, 0.0]));
    assert_eq!(driver.position("c").to_array(), [3.0, 0.0, 0.0]);

    driver.click("a");
    driver.click("Fold b");
    assert!(!driver.labels().contains(&"c".to_owned()));
    driver.click("Unfold b");
    let (from, to) = (driver.rect("b").center(), driver.rect("c").center());
    driver.drag(from, to);
    driver.assert_shows("its own ancestor");
}

#[test]
fn a_drag_to_the_edge_of_a_row_reorders_the_list() {
    let game = three();
    let mut driver = game.edit();
    let (from, to) = (driver.rect("c").center(), driver.rect("a").center_top() + vec2(0.0, 2.0));
    driver.drag(from, to);
    driver.save();
    let saved: Vec<_> = game.json("assets/main.scene")["entities"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entity| entity["id"].clone())
        .collect();
    assert_eq!(saved, ["camera", "c", "a", "b"]);
    driver.undo();
    assert_eq!(driver.ids(), ["camera", "a", "b", "c"]);
}

#[test]
fn rows_are_selected_together_duplicated_deleted_and_brought_back() {
    let game = three();
    let mut driver = game.edit();
    driver.click("a");
    driver.holding(Modifiers::SHIFT, |driver| driver.click("c"));
    driver.holding(CONTROL, |driver| driver.click("b"));
    assert_eq!(driver.editor().selection(), ["c", "a"]);
    driver.press(CONTROL, Key::D);
    assert_eq!(driver.editor().selection(), ["a-2", "c-2"]);
    assert_eq!(driver.position("c-2"), driver.position("c"));
    driver.key(Key::Delete);
    assert_eq!(driver.ids().len(), 4);
    driver.undo();
    driver.assert_shows("2 entities are selected");
}

#[test]
fn a_copy_is_pasted_into_another_scene_with_the_fields_that_join_its_parts() {
    let body = |id: &str| json!({ "id": id, "parent": "lamp", "components": { "sindri.physics2d.rigid_body": {} } });
    let joint = json!({ "sindri.physics2d.distance_joint": { "first": "hook", "second": "bulb", "max_distance": 2 } });
    let game =
        Game::with([body("hook"), json!({ "id": "lamp", "components": joint }), body("bulb")]);
    let mut driver = game.edit();
    driver.click("lamp");
    driver.harness.event(Event::Copy);
    driver.frames(1);
    let [egui::OutputCommand::CopyText(text)] =
        &driver.harness.output().platform_output.commands[..]
    else {
        panic!("nothing was copied")
    };
    let text = text.clone();
    driver.press(CONTROL, Key::N);
    driver.enter("other");
    for _ in 0..2 {
        driver.harness.event(Event::Paste(text.clone()));
        driver.frames(2);
    }
    assert_eq!(driver.field("lamp-2", "sindri.physics2d.distance_joint/first"), "hook-2");
    assert_eq!(driver.field("bulb-2", "parent"), "lamp-2");
    driver.harness.event(Event::Paste("a shopping list".to_owned()));
    driver.frames(2);
    driver.assert_shows("the clipboard holds no entities");
}

#[test]
fn rows_are_renamed_switched_off_and_found() {
    let game = Game::with([
        sprite("a", [0.0, 0.0]),
        json!({ "id": "score", "components": { "sindri.ui.text": { "text": "0" } } }),
    ]);
    let mut driver = game.edit();
    driver.click("a");
    driver.key(Key::F2);
    driver.enter("Apple");
    assert_eq!(driver.field("a", "name"), "Apple");
    driver.click("Switch off Apple");
    assert_eq!(driver.field("a", "disabled"), true);

    let top = |driver: &mut crate::driver::Driver, name| driver.rect(name).top();
    assert_eq!(
        top(&mut driver, "score") - top(&mut driver, "Apple"),
        40.0,
        "the UI has a heading of its own"
    );
    driver.set("Find entities", "ui.text");
    assert!(driver.labels().contains(&"score".to_owned()) && !driver.shows("Switch on Apple"));
}

#[test]
fn an_entity_becomes_a_prefab_whose_instances_have_overrides() {
    let game = three();
    let mut driver = game.edit();
    driver.menu_of("b", "Make a prefab…");
    driver.set("File name", "box");
    assert_eq!(driver.ids(), ["camera", "a", "b", "c"]);
    driver.set("Sprite layer", "2");
    driver.save();
    assert_eq!(
        game.saved("b")["prefab"],
        json!({ "source": "box.prefab", "overrides": { "b": { "components": { "sindri.sprite": { "layer": 2 } } } } })
    );
    driver.menu_of("Sprite layer field", "Revert to prefab");
    driver.save();
    assert_eq!(game.saved("b")["prefab"], json!({ "source": "box.prefab" }));

    driver.click("Open the prefab");
    driver.set("Sprite layer", "7");
    driver.key(Key::Delete);
    driver.assert_shows("a prefab has exactly one root");
    driver.save();
    driver.click("Open scene main.scene");
    assert_eq!(driver.field("b", "sindri.sprite/layer"), 7);

    let from = driver.rect("box.prefab").center();
    driver.drag(from, driver.at([-2.0, -3.0]));
    assert_eq!(driver.position("box").to_array(), [-2.0, -3.0, 0.0]);
}

#[test]
fn a_prefabs_part_keeps_its_id_while_a_scene_overrides_it() {
    let overrides = json!({ "flag": { "name": "Banner" } });
    let game = Game::with([
        json!({ "id": "gate", "prefab": { "source": "arch.prefab", "overrides": overrides } }),
    ]);
    let parts = json!([{ "id": "arch" }, { "id": "flag", "parent": "arch" }, { "id": "ivy", "parent": "arch" }]);
    game.write(
        "assets/arch.prefab",
        &json!({ "format_version": 1, "entities": parts }).to_string(),
    );
    let mut driver = game.edit();
    driver.command("Open arch.prefab");
    driver.click("flag");
    driver.set("Entity id", "pennant");
    driver.assert_shows("main.scene names this part");
    driver.click("ivy");
    driver.set("Entity id", "vine");
    assert_eq!(driver.ids(), ["arch", "flag", "vine"]);
}
