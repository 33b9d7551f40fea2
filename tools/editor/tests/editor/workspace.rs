//! What is around the panels: the welcome page, docking, the console, the history and the board.

use egui::vec2;
use serde_json::json;

use crate::driver::{Driver, Game, sprite};

#[test]
fn a_project_is_created_from_the_welcome_page_and_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let (state, project) = (folder.path().join("editor"), folder.path().join("my games/Orchard"));
    let mut driver = Driver::start([1280.0, 800.0], &state, None);
    driver.set("Project folder", project.to_str().unwrap());
    driver.assert_shows("there is no");
    driver.click("Create a project here");
    driver.settle();
    driver.assert_shows("No problems");
    drop(driver);

    let mut driver = Driver::start([1280.0, 800.0], &state, None);
    driver.screen("welcome");
    driver.click("Open Orchard");
    assert_eq!(driver.ids(), ["camera"]);
}

#[test]
fn a_panel_is_docked_elsewhere_and_the_layout_is_remembered() {
    let game = Game::with([]);
    let mut driver = game.edit();
    let (tab, view) = (driver.rect("Game").center(), driver.rect("Scene view"));
    driver.drag(tab, view.right_center() - vec2(20.0, 0.0));
    driver.frames(10);
    drop(driver);

    let mut driver = game.edit();
    assert!(driver.rect("Game view").left() > driver.rect("Scene view").right());
    driver.command("Reset the layout");
    assert_eq!(driver.rect("Scene view"), view);

    std::fs::write(game.state().join("preferences.json"), "{ \"layout\": 7").unwrap();
    assert_eq!(game.edit().rect("Scene view"), view);
}

#[test]
fn the_console_leads_to_the_entity_or_the_line_of_a_problem() {
    let game = Game::with([]);
    let lost =
        json!({ "id": "lost", "components": { "sindri.sprite": { "texture": "gone.png" } } });
    game.write(
        "assets/other.scene",
        &json!({ "format_version": 10, "entities": [game.saved("camera"), lost] }).to_string(),
    );
    game.write(
        "assets/bad.decay",
        "script Bad {\n    fn start() {\n        nonsense();\n    }\n}\n",
    );
    let mut driver = game.edit();
    driver.settle();
    driver.assert_shows("2 errors");
    driver.screen("console");
    driver.click_on("missing asset `gone.png`");
    assert_eq!(driver.editor().selection(), ["lost"]);
    driver.choose("Sprite texture", "procedural:checkerboard");
    driver.settle();
    driver.assert_shows("1 error,");

    driver.click_on("bad.decay:3:");
    driver.assert_shows("   3          nonsense();");
    driver.click("Errors");
    assert!(!driver.shows("bad.decay:3:"));
}

#[test]
fn a_click_in_the_history_goes_to_that_step() {
    let game = Game::with([sprite("a", [0.0, 0.0])]);
    let mut driver = game.edit();
    driver.click("a");
    for x in ["1", "2", "3"] {
        driver.set("Transform position x", x);
    }
    driver.click("History");
    for (step, x) in
        [("1. Set position", 1.0), ("3. Set position", 3.0), ("0. Open main.scene", 0.0)]
    {
        driver.click(step);
        assert_eq!(driver.position("a").x, x);
    }
    driver.screen("history");
}

#[test]
fn the_board_joins_scenes_by_the_calls_in_their_own_scripts() {
    let runs = |script: &str| json!({ "id": "logic", "components": { "sindri.script": { "source": "flow.decay", "script": script } } });
    let game = Game::with([runs("Menu")]);
    game.write(
        "assets/level.scene",
        &json!({ "format_version": 10, "entities": [runs("Level")] }).to_string(),
    );
    game.write("assets/credits.scene", "{ \"format_version\": 10 }");
    game.write(
        "assets/flow.decay",
        "script Menu { fn start() { Scene.restart(\"level.scene\"); print(\"credits.scene\"); } }\nscript Level { fn start() { Scene.go(\"credits.scene\"); Scene.go(\"main.scene\"); } }\n",
    );
    let mut driver = game.edit();
    driver.command("Show Scene board");
    driver.screen("board");
    driver.node("main.scene leads to level.scene");
    driver.node("credits.scene leads to no other scene");
    driver.click("level.scene leads to credits.scene, main.scene");
    assert_eq!(driver.ids(), ["logic"]);
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let game = Game::with([sprite("a", [0.0, 0.0])]);
    let mut driver = game.edit();
    driver.click("a");
    driver.set("Transform position x", "1");
    driver.click("Entity name");
    driver.settle();
    driver.frames(90);
    let delay = driver.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(delay, std::time::Duration::MAX, "{:?}", driver.harness.ctx.repaint_causes());
}
