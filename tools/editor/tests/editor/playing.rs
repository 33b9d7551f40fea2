//! Play, and the panels that watch it.

use egui::{Event, Key, vec2};
use serde_json::json;

use crate::driver::{Driver, Game, SCENE, sample, sprite};

const MOVER: &str = r#"script Mover {
    @export let speed: number = 6;
    var steps = 0;

    fn update(dt: number) {
        steps += 1;
        this.transform.position.x += Input.axis("ArrowLeft", "ArrowRight") * speed * dt;
    }
}
"#;

/// A basket that the arrow keys move by a tenth of a unit in each frame.
pub(crate) fn basket() -> Game {
    with_script(MOVER)
}

fn with_script(text: &str) -> Game {
    let mut basket = sprite("basket", [0.0, -2.0]);
    basket["components"]["sindri.script"] = json!({ "source": "mover.decay", "script": "Mover" });
    let game = Game::with([basket]);
    game.write("assets/mover.decay", text);
    game
}

fn x_of_basket(driver: &Driver) -> f32 {
    (driver.position("basket").x * 1000.0).round() / 1000.0
}

#[test]
fn play_has_the_unsaved_edits_and_stop_restores_the_scene() {
    let game = basket();
    let mut driver = game.edit();
    driver.click("basket");
    driver.set("Transform position x", "-1");
    driver.click("Play or stop");
    driver.hold(&[Key::ArrowRight], 30);
    driver.key(Key::Delete);
    assert_eq!(x_of_basket(&driver), 2.0, "the game has the keyboard");
    driver.click("Play or stop");
    assert_eq!(x_of_basket(&driver), -1.0);
    driver.undo();
    assert_eq!(x_of_basket(&driver), 0.0, "what scripts did is not in the history");
}

#[test]
fn a_game_is_paused_stepped_and_scrubbed_both_ways() {
    let game = basket();
    let mut driver = game.edit();
    driver.key(Key::F5);
    let first = driver.session().frame();
    driver.hold(&[Key::ArrowRight], 30);
    driver.key(Key::F6);
    let last = driver.session().frame();
    driver.key(Key::F7);
    assert_eq!(driver.session().frame(), last + 1);

    driver.set("Frame", &(first + 10).to_string());
    assert_eq!(x_of_basket(&driver), 1.0);
    driver.set("Frame", &(first + 25).to_string());
    driver.key(Key::F7);
    assert_eq!(x_of_basket(&driver), 2.6);
    driver.key(Key::F6);
    driver.frames(20);
    assert_eq!(x_of_basket(&driver), 2.6, "going on from there forgets the rest");
}

#[test]
fn an_edit_in_play_acts_at_once_and_can_be_kept_or_dropped() {
    let game = basket();
    let (first, mut driver) = (game.read(SCENE), game.edit());
    driver.click("basket");
    for (answer, kept) in [("Drop them", -2.0), ("Keep them", 3.0)] {
        driver.key(Key::F5);
        driver.hold(&[Key::ArrowRight], 5);
        driver.set("Sprite layer", "1");
        driver.set("Transform position y", "3");
        assert_eq!(driver.position("basket").y, 3.0);
        driver.save();
        assert_eq!(game.read(SCENE), first);
        driver.key(Key::F5);
        driver.click(answer);
        assert_eq!(
            driver.position("basket").to_array(),
            [0.0, kept, 0.0],
            "only what was typed is kept"
        );
    }
}

#[test]
fn a_script_that_changes_in_play_keeps_its_fields_and_prints_to_the_console() {
    let game = basket();
    let mut driver = game.edit();
    driver.key(Key::F5);
    driver.frames(30);
    game.write(
        "assets/mover.decay",
        &MOVER
            .replace("steps += 1;", "if steps > 30 { print(\"kept\"); } else { print(\"lost\"); }"),
    );
    driver.wait_until(|driver| driver.shows("kept") || driver.shows("lost"));
    assert!(!driver.shows("lost"));
}

#[test]
fn the_pointer_is_in_the_games_own_pixels_and_is_freed_by_escape_or_pause() {
    let game = with_script(
        "script Mover { fn update(dt: number) { if Pointer.just_pressed(\"left\") { print(Pointer.position); Pointer.lock(); } } }",
    );
    let mut driver = game.edit();
    driver.command("Show Game");
    driver.choose("Size of the game", "360×640");
    driver.key(Key::F5);
    let view = driver.rect("Game view");
    let is_locked = |driver: &Driver| driver.session().sim().input.pointer.is_locked();
    for key in [Key::Escape, Key::F6] {
        driver.click_at(view.min + view.size() * vec2(90.5 / 360.0, 480.5 / 640.0));
        driver.assert_shows("90, 480");
        assert!(is_locked(&driver));
        driver.key(key);
        driver.key(if key == Key::F6 { Key::F6 } else { Key::Space });
        assert!(!is_locked(&driver), "after {key:?}");
    }
    driver.harness.event(Event::WindowFocused(false));
}

#[test]
fn a_save_lasts_from_one_play_to_the_next_and_is_never_written() {
    let game = with_script(
        "script Mover { fn start() { Save.set_number(\"runs\", Save.number(\"runs\", 0) + 1); print(\"run \" + Save.number(\"runs\", 0)); } }",
    );
    let mut driver = game.edit();
    for _ in 0..4 {
        driver.key(Key::F5);
    }
    driver.assert_shows("run 2");
    let mut driver = game.edit();
    driver.key(Key::F5);
    assert!(driver.shows("run 1") && !driver.shows("run 3"));
}

#[test]
fn the_profiler_lists_scripts_and_the_mixer_lists_buses() {
    let game = with_script(
        "script Mover { fn start() { Audio.set_volume(\"music\", 0.25); } fn update(dt: number) {} }",
    );
    game.copy(&sample("swarm/assets/sounds"), "assets");
    let mut driver = game.edit();
    driver.key(Key::F5);
    driver.click("Profiler");
    driver.assert_shows("Script Mover");
    driver.settle();
    driver.click("Benchmark");
    driver.wait_until(|driver| driver.shows("Over 600 frames: step"));
    driver.screen("profiler");
    driver.click("Mixer");
    driver.click("Mute music");
    driver.assert_shows("The game has it at 0.25.");
    driver.screen("mixer");
}

#[test]
fn closing_goes_on_after_the_question_about_edits_in_play() {
    let game = basket();
    let mut driver = game.edit();
    driver.click("basket");
    driver.key(Key::F5);
    driver.set("Sprite layer", "1");
    driver.command("Close project");
    driver.assert_shows("basket: Set Sprite layer");
    driver.click("Keep them");
    driver.click("Save and close");
    assert!(driver.editor().session().is_none());
    assert_eq!(game.saved("basket")["components"]["sindri.sprite"]["layer"], 1);
}
