//! The Tests panel, from recording a scenario to accepting a change.

use egui::Key;
use gullin_golden::{Options, check};

use crate::driver::{Driver, Game, SCENE};
use crate::playing::basket;

/// Plays half a second to the right, expects where that leads, and saves it as the scenario `right`.
fn record(game: &Game) -> Driver {
    let mut driver = game.edit();
    driver.click("basket");
    driver.command("Show Game");
    driver.choose("Size of the game", "640×360");
    driver.key(Key::F5);
    driver.hold(&[Key::ArrowRight], 30);
    driver.key(Key::F6);
    driver.menu_of("Transform position field", "Expect this value");
    driver.menu_of("Mover speed field", "Expect this value");
    driver.click("Save as test…");
    driver.enter("right");
    driver.settle();
    driver.assert_shows("right: passed");
    driver
}

#[test]
fn play_is_recorded_with_its_expectations_and_a_failure_opens_on_its_frame() {
    let game = basket();
    let mut driver = record(&game);
    let scenario = game.read("scenarios/right.scenario.toml");
    assert!(scenario.contains("hold = \"ArrowRight\"\nframes = 30\n"), "{scenario}");
    assert!(
        scenario.contains(r#"Test.field(Test.entity("basket"), "transform_3d/position.1") == -2"#),
        "{scenario}"
    );
    assert!(scenario.contains(r#"Mover.on(Test.entity("basket")).speed == 6"#), "{scenario}");
    game.assert_passes("right");

    driver.set("Transform position x", "-1");
    driver.click("camera");
    driver.settle();
    driver.assert_shows("right: failed");
    // The full message quotes the check too, but does not begin with it.
    assert!(driver.labels().iter().any(|label| label.starts_with("expect = ")));
    driver.click("Open the failure");
    driver.settle();
    assert_eq!(driver.editor().selection(), ["basket"]);
    assert!(driver.session().frame() > 30 && (driver.position("basket").x - 2.0).abs() < 0.001);
    driver.key(Key::F5);
    driver.undo();
    driver.settle();
    driver.assert_shows("right: passed");
}

#[test]
fn an_unsaved_edit_reruns_only_what_it_affects_and_its_change_is_rejected_or_accepted() {
    let game = basket();
    game.copy(&game.path(SCENE), "assets/other.scene");
    game.write("scenarios/look.scenario.toml", "scene = \"..\"\n[[step]]\ngolden = \"first\"\n");
    game.write(
        "scenarios/other.scenario.toml",
        "scene = \"../assets/other.scene\"\n[[step]]\npixel = { at = [0, 0], is = \"#242c3c\" }\n",
    );
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.command("Run all tests");
    driver.settle();
    driver.click("Accept");
    driver.settle();
    driver.assert_shows("Tests: 2 passed");
    let golden = || std::fs::read(game.path("goldens/look/first.png")).unwrap();
    let other_started = || {
        gullin_golden::Captures::at(&game.path("captures"))
            .result("other", "scenario")
            .unwrap()
            .started
    };
    let (accepted, started) = (golden(), other_started());

    driver.click("basket");
    driver.set("Transform position x", "2");
    driver.settle();
    driver.assert_shows("look: failed");
    driver.assert_shows("basket moved");
    assert_eq!((game.read(SCENE), other_started()), (first, started));
    driver.harness.remove_cursor();
    driver.frames(20);
    check("editor/tests", &driver.screen("tests"), &Options::default());

    driver.click("Reject");
    assert!(golden() == accepted && !driver.shows("Save and accept"));
    driver.click("Undo that");
    driver.click("Save and accept");
    driver.settle();
    driver.assert_shows("look: passed");
    assert!(golden() != accepted);
    game.assert_passes("look");
}

#[test]
fn a_goal_is_searched_for_and_the_way_there_is_watched() {
    let game = basket();
    game.write(
        "scenarios/start.scenario.toml",
        "scene = \"..\"\n[[step]]\nexpect = 'Test.exists(\"basket\")'\n",
    );
    let mut driver = game.edit();
    driver.click("Tests");
    driver.settle();
    driver.set("Goal", "Game.no_such_thing");
    driver.settle();
    assert!(!driver.shows("It can be reached"));

    driver.set("Goal", r#"Test.entity("basket").transform.position.x < -2.95"#);
    driver.wait_until(|driver| driver.shows("It can be reached in 30 frames"));
    driver.wait_until(|driver| driver.session().frame() == 30);
    assert!(driver.position("basket").x < -2.95);
    game.assert_passes("start-goal-1");
}

#[test]
fn several_changes_of_one_scenario_are_accepted_at_once() {
    let game = basket();
    let steps = "[[step]]\ngolden = \"first\"\n[[step]]\ngolden = \"second\"\n";
    game.write("scenarios/look.scenario.toml", &format!("scene = \"..\"\n{steps}"));
    let mut driver = game.edit();
    driver.command("Run all tests");
    driver.settle();
    driver.click("Accept all 2");
    driver.settle();
    driver.assert_shows("look: passed");
}
