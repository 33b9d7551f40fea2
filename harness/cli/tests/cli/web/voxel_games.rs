//! The two games on voxel worlds, exported and played. Only one of them gets the player with 3D.

use super::{Site, browser_for, mirrored, take_report};
use crate::Project;

/// Holds a key until a text starts with some words, and replays the game's report of that natively.
fn play_until(game: &str, key: &str, words: &str) {
    let project = Project::new();
    for (path, bytes) in Project::copy_of(&format!("scenarios/{game}")).files("") {
        project.write(&format!("scenarios/{game}/{path}"), bytes);
    }
    let settings = format!("scenarios/{game}/sindri.toml");
    project.write(&settings, project.read(&settings) + "[report]\nkey = 'F9'");
    project.gullin(&format!("export web scenarios/{game} -o site")).expect(0, &[]);
    let (site, browser) = (Site::serve(&project), browser_for(&project, [320, 180]));
    browser.open_game(&site);
    browser.key("keyDown", key);
    browser.expect(&format!("!!{}", mirrored("paragraph", words)), true);
    browser.value("window.hasDrawn = false, requestAnimationFrame(() => requestAnimationFrame(() => hasDrawn = true))");
    browser.expect("hasDrawn", true);
    browser.key("keyUp", key);
    browser.key("keyDown", "F9");
    let report = take_report(&project, "scenarios/report.scenario.toml");
    let name = format!("\"{}\"", key.trim_start_matches("Key"));
    assert!(report.contains(&name) && report.contains("\nstate = "), "{report}");
    browser.look_at(game);
    project.gullin("test scenarios/report.scenario.toml").expect(0, &["1 passed"]);
}

#[test]
#[ignore = "needs Chromium and `gullin build-player`"]
fn quarry_and_wilds_play_in_a_page() {
    play_until("quarry", "KeyW", "Crates on the deck: 1");
    play_until("wilds", "ArrowRight", "Gather 3 pearls");
}
