//! What the main screens look like.

use egui::Key;
use gullin_golden::{Options, check};

use crate::driver::{Driver, Game};

fn check_screen(driver: &mut Driver, name: &str) {
    driver.harness.remove_cursor();
    driver.settle();
    driver.frames(20);
    driver.harness.check_accessibility();
    check(&format!("editor/{name}"), &driver.screen(name), &Options::default());
}

#[test]
fn building_an_island() {
    let game = Game::copy_of("island");
    let mut driver = game.edit();
    driver.click("Hero");
    check_screen(&mut driver, "inspecting");
    driver.command("Tool: Paint");
    driver.click("Terrain path");
    check_screen(&mut driver, "building");
    driver.command("Open tiles/isometric.tileset");
    check_screen(&mut driver, "tile-set");
    driver.command("Open textures/props.png");
    driver.click("Sprite oak");
    check_screen(&mut driver, "sheet");
}

#[test]
fn a_scene_in_three_dimensions_on_a_large_screen() {
    let game = Game::copy_of("quarry");
    let mut driver = Driver::start([1920.0, 1080.0], &game.state(), Some(&game.folder()));
    driver.command("Select robot");
    driver.key(Key::F);
    check_screen(&mut driver, "three-d");
}
