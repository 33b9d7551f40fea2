//! A sample game, exported and played as a person would play it.

use serde_json::json;

use super::{Site, browser_for, mirrored, take_report};
use crate::Project;
use crate::chromium::Browser;

/// The number in the text that starts with a word.
fn number_after(word: &str) -> String {
    format!("Number({}.textContent.split(' ')[1])", mirrored("paragraph", word))
}

fn save_report(browser: &Browser) {
    browser.key("keyDown", "F9");
    browser.key("keyUp", "F9");
}

#[test]
#[ignore = "needs Chromium and `gullin build-player`"]
fn swarm_is_played_with_keys_a_mouse_and_a_finger_keeps_its_best_score_and_reports_what_happened() {
    let project = Project::new();
    for (path, bytes) in Project::copy_of("scenarios/swarm").files("") {
        project.write(&format!("scenarios/swarm/{path}"), bytes);
    }
    project.gullin("export web scenarios/swarm -o site").expect(0, &[]);
    let (site, browser) = (Site::serve(&project), browser_for(&project, [400, 240]));
    browser.open_game(&site);
    browser.expect("document.querySelector('canvas').dataset.backend", "webgpu");

    browser.tap(&mirrored("button", "Play"));
    browser.expect(&number_after("Best"), 0);
    browser.drag("document.querySelector('canvas')", &[[0.5, 0.6], [0.7, 0.6]]);
    browser.touch("touchStart", json!([{ "x": 100, "y": 150 }]));
    browser.touch("touchMove", json!([{ "x": 70, "y": 140 }]));
    browser.touch("touchEnd", json!([]));
    browser.key("keyDown", "Space");
    browser.expect(&format!("{} > 0", number_after("Score")), true);
    browser.key("keyUp", "Space");
    browser.key("keyDown", "Escape");
    browser.key("keyUp", "Escape");
    browser.expect(&format!("!!{}", mirrored("button", "Resume")), true);
    let best = browser.value(&number_after("Best"));
    save_report(&browser);
    let first = take_report(&project, "scenarios/first.scenario.toml");
    for input in ["touch = ", "mouse.Left", "Space", "Escape", "\nstate = \"1:"] {
        assert!(first.contains(input), "no {input} in:\n{first}");
    }

    // The page is left at once, sooner than a save is usually written.
    browser.open_game(&site);
    browser.click(&mirrored("button", "Settings"));
    browser.click(&mirrored("textbox", "Pilot"));
    browser.expect("document.activeElement.role", "textbox");
    browser.press("Zoq");
    browser.expect("document.activeElement.value", "Zoq");
    browser.click(&mirrored("button", "Back"));
    browser.expect(&format!("!!{}", mirrored("paragraph", "Good hunting, Zoq")), true);
    browser.click(&mirrored("button", "Play"));
    assert_ne!(best, 0);
    browser.expect(&number_after("Best"), best.clone());
    save_report(&browser);
    let second = take_report(&project, "scenarios/second.scenario.toml");
    assert!(second.contains(&format!("save = {{ best = {best}.0")), "{second}");
    assert!(second.contains("type = \"x") && !second.contains(['Z', 'q']), "{second}");
    browser.look_at("swarm");

    for name in ["first", "second"] {
        project.gullin(&format!("test scenarios/{name}.scenario.toml")).expect(0, &["1 passed"]);
    }
    project.gullin("why scenarios/first.scenario.toml Game.score").expect(0, &["drone.decay"]);
}
