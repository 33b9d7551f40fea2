//! The trace viewer, and what a downloaded report has in its place, in Chromium.

use serde_json::json;

use crate::Project;
use crate::chromium::{Browser, ENTER, ESCAPE, LEFT, RIGHT, SIZES, TAB};

const HERO: &str = r#"state Game { var score = 0; }
event Scored();
script Hero {
    var steps = 0;
    fn update(dt: number) {
        if !Input.is_down("D") { return; }
        this.transform.position.x += 0.125;
        steps += 1;
        if steps % 5 == 0 {
            Game.score += 1;
            Scored.emit();
            print("<b>point</b>");
        }
    }
}"#;

/// The frame is 320 by 160, at 40 pixels to a unit. The hero walks on frames 11 to 20.
fn failing_game() -> Project {
    let others = r#", { "id": "rock", "transform_3d": { "position": [-2, 0, 0] }, "components": { "sindri.shape": { "fill": [1, 0.3, 0, 1] },
            "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 0.8 } } } },
        { "id": "menu", "transform_3d": { "position": [0, 0.75, 0], "scale": [1, 0.25, 1] }, "components": { "sindri.ui.button": {} } }"#;
    let project = Project::with_hero(HERO, others);
    project.steps("walk", "| frames = 10 | hold = 'D'\nframes = 10 | frames = 10 | expect = 'Game.score == 3' | frames = 10");
    project.replace("scenarios/walk.scenario.toml", "[16, 16]", "[320, 160]");
    project.steps("idle", "| frames = 5 | expect = 'Game.score == 0'");
    project.gullin("test").expect(1, &["1 passed, 1 failed"]);
    project
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn a_trace_is_explored_by_mouse_and_by_keyboard() {
    let project = failing_game();
    let mut server = project.start("review --no-open");
    let link = server.until("http").remove(0);
    for (size, uses_mouse) in SIZES.into_iter().flat_map(|size| [(size, true), (size, false)]) {
        let browser = Browser::of_size(size);
        browser.go_to(&link);
        let [failing, passing] =
            ["walk", "idle"].map(|name| browser.value(&format!("named('a.trace', '{name}').href")));
        let shown = "all('#screen img').map((it) => [it.alt, it.naturalWidth])[0]";
        browser.go_to(passing.as_str().unwrap());
        browser
            .expect(&format!("[texts('#tally')[0], {shown}]"), json!(["passed", ["frame 0", 16]]));
        browser.go_to(failing.as_str().unwrap());
        browser.expect(
            &format!("[texts('#tally')[0], {shown}]"),
            json!(["1 failure", ["frame 30", 320]]),
        );
        browser.expect(
            "texts('.lane small')",
            json!(["steps", "input", "prints", "events", "checks"]),
        );
        browser.expect(
            "texts('#log button').filter((it) => it.startsWith('   15'))",
            json!(["   15 print   [hero] <b>point</b>", "   15 event   Scored"]),
        );

        if uses_mouse {
            browser.click("all('#why')[0]");
        } else {
            browser.press(&format!("e{ENTER}{ESCAPE}"));
        }
        browser.expect("/frame 20: 1 -> 2, by `update` on `hero`\\s+assets.hero.decay:10/.test(texts('#answer')[0])", true);

        // On frame 15 the hero has gone 0.625, so it covers the pixels from 165 to 205.
        if uses_mouse {
            browser.drag("all('#timeline')[0]", &[[0.9, 0.5], [0.375, 0.5]]);
            browser.expect(shown, json!(["frame 15", 320]));
            browser.drag("all('#screen img')[0]", &[[0.62, 0.5]]);
        } else {
            browser.press(&format!("kk{LEFT}{RIGHT}"));
            browser.expect(shown, json!(["frame 15", 320]));
            browser.press(&format!("p{}{ENTER}{ESCAPE}", RIGHT.repeat(9)));
        }
        browser.expect("texts('#fields caption')", json!(["hero"]));
        browser.expect(
            "texts('#fields .changed td:first-of-type')",
            json!(["54", "[0.625, 0, 0][0.5, 0, 0]"]),
        );
        browser.expect(
            "[texts('#owners .changed'), texts('#held')]",
            json!([["Game •", "hero •"], ["down: D"]]),
        );

        let plain = browser.value("all('#screen img')[0].src");
        if uses_mouse {
            browser.click("named('#fields button', 'Plot fields.steps')");
        } else {
            browser.press(&format!("eHero.on(Test.entity(\"hero\")).steps{TAB}{TAB}{ENTER}"));
        }
        // The plot moves what is around it when it arrives, and a click aimed before then could miss.
        browser.expect("texts('.plotted .area small')", json!(["10", "0"]));
        if uses_mouse {
            browser.click("all('#colliders')[0]");
            browser.click("all('#boxes')[0]");
        } else {
            browser.press("cb");
        }
        browser.expect(
            "all('#colliders, #boxes').map((it) => it.ariaPressed)",
            json!(["true", "true"]),
        );
        browser.expect(
            "all('#screen polygon').map((it) => it.getAttribute('points'))",
            json!(["120,30 200,30 200,10 120,10"]),
        );
        browser.expect(&format!("all('#screen img')[0].src !== {plain}"), true);
        if uses_mouse {
            browser.click("named('#fields button', 'Why transform.position')");
            browser.expect(
                "texts('#answer')[0].includes('frames 11 to 15: [0, 0, 0] -> [0.625, 0, 0]')",
                true,
            );
            browser.value("scrollTo(0, 0)");
            browser.look_at("trace");
            browser.click("all('#play')[0]");
        } else {
            browser.press(&format!("/roc{ENTER}"));
            browser.expect("texts('#fields caption')", json!(["rock"]));
            browser.press(&format!("{ESCAPE} "));
        }
        browser.expect(shown, json!(["frame 40", 320]));
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn a_downloaded_report_has_the_frames_the_values_and_the_input_before_a_failure() {
    let project = failing_game();
    std::fs::rename(project.path("captures/report.html"), project.path("alone.html")).unwrap();
    std::fs::remove_dir_all(project.path("captures")).unwrap();
    for size in SIZES {
        let browser = Browser::of_size(size);
        browser.go_to(&format!("file://{}", project.path("alone.html").display()));
        let enlarged = "[texts('.enlarged figcaption')[0], all('.enlarged img')[0].naturalWidth]";
        browser.expect(enlarged, json!(["frame 30, which failedGame.score is 2", 320]));
        browser.expect("texts('.filmstrip code')", json!(["2", "2", "2", "2", "1", "0"]));
        browser.click("named('summary', 'Steps, input')");
        browser.expect(
            "texts('.source tr').filter((it) => it.includes('input'))",
            json!(["10inputdown = \"D\"", "20inputup = \"D\""]),
        );
        browser.value("scrollTo(0, 0)");
        browser.look_at("failure");
        browser.click("named('.filmstrip button', 'frame 15')");
        browser.expect(enlarged, json!(["frame 15Game.score is 1", 320]));
        browser.press(&format!("{TAB}{ENTER}"));
        browser.expect(enlarged, json!(["frame 0Game.score is 0", 320]));
    }
}
