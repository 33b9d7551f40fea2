//! The Inspector panel, and the forms that it makes.

use egui::Modifiers;
use egui_kittest::kittest::NodeT;
use gullin_world::components::ComponentType;
use serde_json::json;

use crate::driver::{Driver, Game, SCENE, sprite};

fn add(driver: &mut Driver, component: &str) {
    driver.click("Add component");
    driver.enter(component);
}

#[test]
fn a_drag_of_a_number_is_one_step_and_stays_within_its_range() {
    let game = Game::with([
        json!({ "id": "lamp", "components": { "sindri.light2d": { "intensity": 1 } } }),
    ]);
    let mut driver = game.edit();
    driver.click("lamp");
    driver.drag_by("Light 2D intensity", [-300.0, 0.0]);
    assert_eq!(driver.field("lamp", "sindri.light2d/intensity"), 0.0);
    driver.undo();
    assert_eq!(driver.field("lamp", "sindri.light2d/intensity"), 1.0);
}

#[test]
fn a_rotation_is_in_degrees_and_a_locked_z_holds() {
    let game = Game::with([sprite("a", [0.0, 0.0])]);
    let mut driver = game.edit();
    driver.click("a");
    driver.set("Transform rotation z", "90");
    assert_eq!(
        driver.field("a", "transform_3d/rotation"),
        json!([0.0, 0.0, 0.70710677, 0.70710677])
    );
    driver.click("Transform z_locked");
    driver.set("Transform position z", "5");
    driver.assert_shows("its Z is locked");
    driver.undo();
    assert_eq!(driver.field("a", "transform_3d/z_locked"), false, "a refusal leaves no step");
}

#[test]
fn a_refused_change_is_kept_as_a_draft_until_a_second_makes_it_right() {
    let game = Game::with([]);
    let mut driver = game.edit();
    driver.click("camera");
    driver.choose("Camera projection", "perspective");
    driver.assert_shows("Not applied");
    driver.set("Transform position x", "1");
    assert_eq!(
        (driver.field("camera", "sindri.camera/projection"), driver.position("camera").x),
        (json!("orthographic"), 1.0)
    );
    driver.set("Camera vertical_fov_degrees", "50");
    assert_eq!(driver.field("camera", "sindri.camera/projection"), "perspective");
    assert!(!driver.shows("Not applied"));
}

#[test]
fn a_change_goes_to_every_selected_entity_and_leaves_the_rest_of_each_alone() {
    let game = Game::with([sprite("a", [-3.0, 1.0]), sprite("b", [1.0, 2.0])]);
    let mut driver = game.edit();
    driver.click("a");
    driver.holding(Modifiers::SHIFT, |driver| driver.click("b"));
    driver.set("Transform position y", "4");
    driver.set("Sprite tint w", "0.5");
    assert_eq!(
        ["a", "b"].map(|id| driver.position(id).to_array()),
        [[-3.0, 4.0, 0.0], [1.0, 4.0, 0.0]]
    );
    assert_eq!(["a", "b"].map(|id| driver.field(id, "sindri.sprite/tint.a")), [0.5, 0.5]);
}

#[test]
fn a_scripts_exported_fields_are_edited_by_their_types_and_follow_a_new_id() {
    let game = Game::with([sprite("guard", [0.0, 0.0]), sprite("door", [2.0, 0.0])]);
    game.write(
        "assets/guard.decay",
        "enum Mood { Calm, Angry }\nstruct Stop { at: Vec2, wait: number }\nconst LIMIT: number = 3;\n\
         script Guard {\n@export let mood: Mood = Mood.Calm;\n@export let post: Entity;\n@export let pace: number = 2 * LIMIT;\n@export let stops: List<Stop> = [];\nvar secret = 1;\n}\n",
    );
    let mut driver = game.edit();
    driver.click("guard");
    add(&mut driver, "Script");
    assert!(!driver.shows("secret") && !driver.shows("LIMIT"));
    assert_eq!(driver.node("Script properties pace").accesskit_node().numeric_value(), Some(6.0));
    driver.choose("Script properties mood", "Angry");

    driver.click("Script properties post");
    driver.enter("doo");
    driver.click("Set Script properties stops");
    driver.click("Add to Script properties stops");
    driver.click("Add to Script properties stops");
    driver.click("Set Script properties stops 1 wait");
    driver.set("Script properties stops 1 wait", "2.5");
    driver.click("Move Script properties stops 1 up");
    assert_eq!(
        driver.field("guard", "sindri.script/properties"),
        json!({ "mood": "Angry", "post": "door", "stops": [{ "wait": 2.5 }, {}] })
    );
    driver.click("Remove Script properties stops 0");
    assert_eq!(driver.field("guard", "sindri.script/properties.stops"), json!([{}]));

    driver.click("door");
    driver.set("Entity id", "gate");
    assert_eq!(driver.field("guard", "sindri.script/properties.post"), "gate");
    assert_eq!(driver.editor().selection(), ["gate"]);
}

#[test]
fn a_mask_shows_the_names_of_its_layers() {
    let world = json!({ "id": "physics", "components": { "sindri.physics2d.world": { "layers": ["ground", "hero", "enemy"] } } });
    let game = Game::with([world, json!({ "id": "body" })]);
    let mut driver = game.edit();
    driver.click("body");
    add(&mut driver, "Physics 2D collider");
    driver.click("Physics 2D collider layers");
    driver.choose("Physics 2D collider layers filter", "None");
    driver.click("enemy");
    driver.click("ground");
    driver.save();
    assert_eq!(
        game.saved("body")["components"]["sindri.physics2d.collider"]["layers"],
        json!({ "filter": 0b101 })
    );
}

#[test]
fn the_menu_offers_only_what_suits_the_entity() {
    let game = Game::with([sprite("a", [0.0, 0.0])]);
    let mut driver = game.edit();
    driver.click("a");
    driver.click("Add component");
    let is_offered =
        |title: &str| !driver.node(&format!("Add {title}")).accesskit_node().is_disabled();
    assert_eq!(
        ["Light 2D", "Sprite", "UI text", "Camera orbit"].map(is_offered),
        [true, false, false, false]
    );
    driver.enter("Light 2D");
    add(&mut driver, "Light 2D");
    driver.choose("Sprite menu", "Remove component");
    driver.save();
    let saved = game.saved("a");
    assert_eq!(
        saved["components"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["sindri.light2d", "sindri.light2d#2"]
    );
}

#[test]
fn an_unknown_component_is_edited_by_what_it_holds() {
    let game = Game::with([
        json!({ "id": "chest", "components": { "studio.loot": { "coins": 3, "rare": false } } }),
    ]);
    let mut driver = game.edit();
    driver.click("chest");
    driver.set("studio.loot coins", "12");
    driver.click("studio.loot rare");
    driver.save();
    assert_eq!(
        game.saved("chest")["components"]["studio.loot"],
        json!({ "coins": 12, "rare": true })
    );
}

/// No component has code of its own in the inspector, so each must work from its row of the field table.
#[test]
fn every_component_has_a_form_that_changes_nothing_by_being_shown() {
    let with_defaults = |kind: &ComponentType| {
        let mut fields = json!(kind.defaults());
        for field in kind.fields().iter().filter(|field| field.is_bulk) {
            fields[field.name] = json!([]);
        }
        json!({ "id": kind.key, "disabled": true, "components": { kind.key: fields } })
    };
    let game = Game::with(ComponentType::all().iter().map(with_defaults));
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.assert_shows("camera");
    for kind in ComponentType::all() {
        let entity = driver.world().by_scene_id(kind.key).unwrap();
        assert!(driver.world().exists(entity));
        driver.command(&format!("Select {}", kind.key));
        let labels = driver.labels();
        for field in kind.fields().iter().filter(|field| !field.is_bulk) {
            let is_its_row = |label: &String| {
                label.ends_with(&format!(" {}", field.name))
                    || label.ends_with(&format!(" {} field", field.name))
            };
            assert!(labels.iter().any(is_its_row), "{} has no row for {}", kind.key, field.name);
        }
        assert_eq!(driver.harness.unnamed_widgets(), [""; 0], "in {}", kind.key);
    }
    driver.save();
    assert_eq!(game.read(SCENE), first);
}

#[test]
fn everything_in_the_create_menu_can_be_created() {
    let game = Game::copy_of("island");
    let mut driver = game.edit();
    driver.command("Open empty.scene");
    driver.click("Create");
    let entries: Vec<_> = driver
        .labels()
        .into_iter()
        .filter(|label| label.starts_with("Create ") && !label.starts_with("Create a"))
        .collect();
    driver.key(egui::Key::Escape);
    assert_eq!(entries.len(), 17);
    for (count, entry) in entries.iter().enumerate() {
        driver.command(entry);
        assert_eq!(driver.ids().len(), count + 1, "{entry}: {:?}", driver.labels());
    }
}

#[test]
fn what_is_being_typed_is_applied_by_a_tap_on_another_entity() {
    let game = Game::with([sprite("a", [0.0, 0.0]), sprite("b", [3.0, 0.0])]);
    let mut driver = game.edit();
    for (field, text) in [("Transform position y", "2"), ("Entity name", "First")] {
        driver.click_at(
            driver.at(driver.position("a").truncate().as_dvec2().into()) + egui::vec2(-12.0, 12.0),
        );
        driver.click(field);
        driver.harness.event(egui::Event::Text(text.to_owned()));
        let pos = driver.rect("b").center();
        driver.harness.hover_at(pos);
        driver.frames(3);
        // The button goes down and comes up within one frame.
        for pressed in [true, false] {
            let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
            let event = egui::Event::PointerButton { pos, button, pressed, modifiers };
            driver.harness.input_mut().events.push(event);
        }
        driver.frames(4);
        assert_eq!(driver.editor().selection(), ["b"]);
    }
    assert_eq!((driver.position("a").y, driver.field("a", "name")), (2.0, json!("First")));
    assert_eq!(driver.position("b").y, 0.0);
}

#[test]
fn a_long_number_neither_widens_the_form_nor_loses_digits() {
    let game = Game::with([sprite("a", [1.0666667, 1e30])]);
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.click("a");
    assert!(driver.rect("Transform position z").right() < 1280.0);
    driver.click("Transform position x");
    driver.key(egui::Key::Enter);
    driver.save();
    assert_eq!(game.read(SCENE), first);
    driver.click("Transform position x");
    driver.enter("4");
    assert_eq!(driver.position("a").x, 4.0);
}
