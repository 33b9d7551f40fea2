//! Nothing is lost: saving, recovery, and files that change behind the editor.

use std::fs;

use egui::Key;
use gullin_world::{SceneDocument, SourceFile};
use serde_json::json;

use crate::driver::{CONTROL, Driver, Game, SCENE, sprite};

fn with_a_moved_crate() -> (Game, Driver) {
    let game = Game::with([sprite("crate", [2.0, 0.0])]);
    let mut driver = game.edit();
    driver.click("crate");
    driver.set("Transform position x", "3");
    (game, driver)
}

#[test]
fn saving_changes_only_the_text_of_what_was_edited() {
    let mut odd = sprite("odd", [-2.0, 0.0]);
    odd["components"]["studio.loot"] = json!({ "coins": [1, 2.50] });
    odd["components"]["sindri.sprite"]["from_the_future"] = true.into();
    let game = Game::with([odd, sprite("crate", [2.0, 0.0])]);
    let first = format!("\u{feff}{}", game.read(SCENE).replace('\n', "\r\n"));
    game.write(SCENE, &first);
    let mut driver = game.edit();
    driver.click("odd");
    driver.set("Sprite layer", "4");
    driver.save();

    let saved = game.read(SCENE);
    let untouched = first.lines().filter(|line| !line.contains("odd"));
    assert!(
        untouched.clone().count() == 7
            && untouched.into_iter().all(|line| saved.lines().any(|kept| kept == line)),
        "{saved}"
    );
    assert_eq!(saved.matches('\n').count(), saved.matches("\r\n").count());
    let odd = &serde_json::from_str::<serde_json::Value>(&saved[3..]).unwrap()["entities"][1]["components"];
    assert_eq!(odd["studio.loot"], json!({ "coins": [1, 2.5] }));
    assert_eq!(
        odd["sindri.sprite"],
        json!({ "texture": "procedural:checkerboard", "from_the_future": true, "layer": 4 })
    );

    driver.undo();
    driver.save();
    assert_eq!(game.read(SCENE), first);
}

#[test]
fn a_canonical_file_stays_canonical() {
    let game = Game::with([sprite("crate", [2.0, 0.0]), sprite("wall", [-2.0, 0.0])]);
    let canonical =
        |text: String| SceneDocument::parse(SourceFile::new("", text)).unwrap().to_canonical();
    game.write(SCENE, &canonical(game.read(SCENE)));
    let mut driver = game.edit();
    driver.command("Create Sprite");
    driver.menu_of("crate", "Delete");
    driver.save();
    assert_eq!(driver.ids(), ["camera", "sprite", "wall"]);
    assert_eq!(game.read(SCENE), canonical(game.read(SCENE)));
}

#[test]
fn unsaved_work_is_recovered_after_a_kill() {
    let (game, mut driver) = with_a_moved_crate();
    let first = game.read(SCENE);
    driver.settle();
    // A process that is killed drops nothing, so only what is on disk now survives.
    let survivor = game.state().with_file_name("after the kill");
    fs::rename(game.state(), &survivor).unwrap();
    drop(driver);

    let mut driver = Driver::start([1280.0, 800.0], &survivor, Some(&game.folder()));
    driver.assert_shows("Recovered unsaved work on main.scene");
    assert_eq!((driver.position("crate").x, game.read(SCENE)), (3.0, first));
    driver.save();
    assert_eq!(game.saved("crate")["transform_3d"]["position"][0], 3.0);
    assert_eq!(fs::read_dir(survivor.join("recovery")).unwrap().count(), 0);
}

#[test]
fn recovered_work_is_asked_about_if_its_file_has_changed_since() {
    let (game, driver) = with_a_moved_crate();
    drop(driver);
    game.write(SCENE, &game.read(SCENE).replace("crate", "barrel"));
    let mut driver = game.edit();
    driver.assert_shows("has changed on disk");
    driver.click("Load the file");
    assert_eq!(driver.ids(), ["camera", "barrel"]);
    drop(driver);
    assert!(!game.edit().shows("Recovered"));
}

#[test]
fn a_file_that_changes_on_disk_is_reloaded_or_else_asked_about() {
    let (game, mut driver) = with_a_moved_crate();
    let theirs = game.read(SCENE).replace("crate", "barrel");
    game.write(SCENE, &theirs);
    // Even before the change has been noticed, saving does not write over it.
    driver.save();
    assert_eq!(game.read(SCENE), theirs);
    driver.click("Keep mine");
    driver.save();
    assert_eq!(game.saved("crate")["transform_3d"]["position"][0], 3.0);

    game.write(SCENE, &theirs);
    driver.wait_until(|driver| driver.ids() == ["camera", "barrel"]);
    driver.assert_shows("Reloaded main.scene");
}

#[test]
fn a_deleted_file_is_asked_about_since_the_editor_may_have_its_only_copy() {
    let game = Game::with([sprite("crate", [2.0, 0.0])]);
    let (first, mut driver) = (game.read(SCENE), game.edit());
    fs::remove_file(game.path(SCENE)).unwrap();
    driver.wait_until(|driver| driver.shows("has been deleted"));
    driver.click("Keep mine");
    driver.save();
    assert_eq!(game.read(SCENE), first);
}

#[test]
fn a_scene_that_does_not_open_shows_why_and_is_never_written_over() {
    let game = Game::with([sprite("crate", [2.0, 0.0])]);
    let whole = game.read(SCENE);
    let broken = whole.replace("]\n}", "\n}");
    game.write(SCENE, &broken);
    let mut driver = game.edit();
    driver.assert_shows("This scene did not open");
    driver.assert_shows("main.scene:7");
    driver.save();
    driver.key(Key::F5);
    driver.settle();
    assert_eq!(game.read(SCENE), broken);

    game.write(SCENE, &whole);
    driver.wait_until(|driver| driver.editor().session().is_some());
}

#[test]
fn closing_asks_before_losing_edits() {
    let (game, mut driver) = with_a_moved_crate();
    let first = game.read(SCENE);
    driver.press(CONTROL, Key::W);
    driver.click("Cancel");
    assert_eq!(driver.position("crate").x, 3.0);

    driver.command("Close project");
    driver.click("Discard the edits");
    assert_eq!(game.read(SCENE), first);
    driver.click("Open game");
    assert_eq!(driver.position("crate").x, 2.0);

    driver.menu_of("crate", "Delete");
    driver.command("Quit");
    driver.click("Save and close");
    assert!(game.saved("crate").is_null());
}

#[test]
fn saving_takes_in_what_is_still_being_typed() {
    let (game, mut driver) = with_a_moved_crate();
    driver.click("Entity name");
    driver.harness.event(egui::Event::Text("Half typed".to_owned()));
    driver.save();
    assert_eq!(game.saved("crate")["name"], "Half typed");
}

#[test]
fn several_scenes_are_open_and_a_new_file_replaces_none() {
    let (game, mut driver) = with_a_moved_crate();
    driver.press(CONTROL, Key::N);
    driver.enter("main");
    driver.assert_shows("exists already");
    driver.set("File name", "../outside");
    assert!(!game.path("outside.scene").exists());
    driver.set("File name", "levels/second");
    assert_eq!(driver.ids(), ["camera"]);

    driver.click("Open scene main.scene");
    driver.command("Save as");
    driver.enter("copy");
    assert_eq!(game.json("assets/copy.scene")["entities"][1]["transform_3d"]["position"][0], 3.0);
    assert_eq!(game.saved("crate")["transform_3d"]["position"][0], 2.0);
}

#[test]
fn a_changed_asset_is_taken_up_and_the_history_is_kept() {
    let game = Game::with([json!({ "id": "one", "prefab": { "source": "pair.prefab" } })]);
    let prefab = |x: f64| {
        let mut child = sprite("child", [x, 0.0]);
        child["parent"] = "root".into();
        json!({ "format_version": 1, "entities": [sprite("root", [0.0, 2.0]), child] }).to_string()
    };
    game.write("assets/pair.prefab", &prefab(1.0));
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.menu_of("one/child", "Delete");
    game.write("assets/pair.prefab", &prefab(1.0).replace("[0.0,2.0,0]", "[0.0,3.0,0]"));
    driver.wait_until(|driver| driver.position("one").y == 3.0);
    driver.save();
    assert_eq!(game.saved("one")["prefab"]["removed"], json!(["child"]));
    driver.undo();
    driver.save();
    assert_eq!(game.read(SCENE), first);
}
