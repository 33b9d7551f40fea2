//! Each kind of input and output that a browser has, as a game sees it.

use serde_json::json;

use super::{Site, browser_for, mirrored, take_report};
use crate::Project;
use crate::chromium::Browser;

const SCRIPT: &str = r#"script Hero { var moved = 0; var presses = 0;
    fn start() { Audio.loop_on("music", "a 100%.wav", 0.5); Audio.set_volume("music", 0.5); }
    fn update(dt: number) {
        if Input.just_pressed("L") { Pointer.lock(); }
        if Input.just_pressed("R") { Game.save_report(); }
        if Input.just_pressed("Q") { Save.set_number("left", 1); Game.quit(); }
        if Pointer.locked { moved += Pointer.delta.x; }
        if Ui.is_pressed(World.find("Go")) { presses += 1; }
        Ui.set_text(World.find("Out"), "presses " + presses + ", locked " + Pointer.locked + ", moved " + (moved != 0)
            + ", pad " + Gamepad.is_down(0, "east") + " " + Gamepad.axis(0, "left_y") + ", name " + Ui.input_text(World.find("Name")) + ".");
    } }"#;

const WIDGETS: &str = r#",
    { "id": "out", "name": "Out", "components": { "sindri.ui.text": { "text": "" } } },
    { "id": "go", "name": "Go", "transform_3d": { "position": [0.25, -0.25, 0], "scale": [0.5, 0.5, 1] },
      "components": { "sindri.ui.button": {}, "sindri.ui.image": { "texture": "procedural:checkerboard", "anchor": "top_left" } } },
    { "id": "name", "name": "Name", "transform_3d": { "position": [0, -0.6, 0], "scale": [1, 0.3, 1] },
      "components": { "sindri.ui.text_input": {} } }"#;

/// Lets the page hear what goes to the speakers.
const LISTENING: &str = "const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) connect.call(this, (window.ear = new AnalyserNode(this.context)));
        return connect.call(this, target);
    };
    window.loudness = () => {
        const samples = new Float32Array(2048);
        ear.getFloatTimeDomainData(samples);
        return Math.round(Math.max(...samples) * 40) / 40;
    };";

#[track_caller]
fn expect_shown(browser: &Browser, words: &str) {
    let shown = "texts('#mirror [role=paragraph]').join()";
    browser.expect(&format!("{shown}.includes('{words}') || {shown}"), true);
}

fn strike(browser: &Browser, code: &str) {
    browser.key("keyDown", code);
    browser.key("keyUp", code);
}

#[test]
#[ignore = "needs Chromium and `gullin build-player`"]
fn sound_the_screen_a_reader_typing_pads_and_pointer_lock_all_reach_the_game_and_its_report() {
    let project = Project::with_hero(SCRIPT, WIDGETS);
    project.replace("sindri.toml", "[project]", "[report]\ntyped_text = true\n[project]");
    // This is ADPCM, which no browser reads as it is. It is a tone at half of full scale.
    let tone = std::fs::read(crate::in_repository("engine/player/tests/clips/tone-ima.wav"));
    project.write("assets/a 100%.wav", tone.unwrap());
    project.gullin("export web -o site").expect(0, &[]);
    let (site, browser) = (Site::serve(&project), browser_for(&project, [200, 100]));
    browser.before_each_page(LISTENING);
    browser.open_game(&site);

    // A screen reader's click is no gesture. Half of a half of a half is heard after one.
    browser.value(&format!("{}.click()", mirrored("button", "Go")));
    expect_shown(&browser, "presses 1");
    browser.expect("ear.context.state", "suspended");
    strike(&browser, "Space");
    browser.expect("loudness()", 0.125);

    let dense = json!({ "width": 150, "height": 200, "deviceScaleFactor": 2, "mobile": false });
    browser.devtools("Emulation.setDeviceMetricsOverride", dense);
    browser.expect("((it) => [it.width, it.height])(all('canvas')[0])", json!([300, 400]));
    browser.devtools(
        "Emulation.setSafeAreaInsetsOverride",
        json!({ "insets": { "top": 20, "left": 5 } }),
    );
    let area = format!(
        "((it) => [it.left, it.top, it.width])({}.getBoundingClientRect())",
        mirrored("button", "Go")
    );
    browser.expect(&area, json!([5, 20, 50]));

    browser.tap(&mirrored("textbox", "Name"));
    browser.expect("document.activeElement.role", "textbox");
    browser.press("ab");
    expect_shown(&browser, "name ab.");
    let composing = json!({ "text": "ni", "selectionStart": 2, "selectionEnd": 2 });
    browser.devtools("Input.imeSetComposition", composing);
    browser.expect("document.activeElement.value", "abni");
    expect_shown(&browser, "name ab.");
    browser.devtools("Input.insertText", json!({ "text": "é" }));
    expect_shown(&browser, "name abé.");
    browser.with_control('a');
    browser.expect("document.activeElement.selectionStart", 0);
    browser.devtools(
        "Browser.grantPermissions",
        json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] }),
    );
    browser.with_control('x');
    expect_shown(&browser, "name .");
    browser.with_control('v');
    browser.with_control('v');
    expect_shown(&browser, "name abéabé.");
    strike(&browser, "Backspace");
    expect_shown(&browser, "name abéab.");
    strike(&browser, "Escape");
    browser.expect("document.activeElement.role !== 'textbox'", true);

    // A headless browser has no way to plug a gamepad in.
    browser.value("void (navigator.getGamepads = () => [null, { buttons: [{ value: 0 }, { value: 1 }], axes: [0, -1] }])");
    expect_shown(&browser, "-1, name");
    strike(&browser, "KeyL");
    expect_shown(&browser, "locked true");
    for x in [40, 60] {
        browser
            .devtools("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": x, "y": 90 }));
    }
    expect_shown(&browser, "moved true");
    browser.value("document.exitPointerLock()");
    expect_shown(&browser, "locked false");
    browser.click("document.getElementById('full-screen')");
    browser.expect("!!document.fullscreenElement", true);

    strike(&browser, "KeyR");
    let report = take_report(&project, "scenarios/report.scenario.toml");
    for line in [
        "safe_area = [40, 0, 0, 10]",
        "pixel_ratio = 2",
        "type = \"é\"",
        "gamepad2.east",
        "\nstate = ",
    ] {
        assert!(report.contains(line), "no {line} in:\n{report}");
    }
    project.gullin("test").expect(0, &["1 passed"]);
    strike(&browser, "KeyQ");
    browser.expect("texts('#message')", json!(["The game has ended."]));
    browser.expect("localStorage['gullin/a.save'].includes('left') && loudness()", 0);
    browser.look_at("ended");
}
