//! Reviewing many failures at once, in Chromium.

use serde_json::json;

use crate::Project;
use crate::chromium::{Browser, ENTER, LEFT, SIZES, TAB};
use crate::ci::changed;

/// A hundred failures: 40 from a texture, 35 from a prefab's colour and 25 from a script. Four more
/// scenarios of the first kind show the second too.
fn hundred_failures() -> Project {
    let others = r#", { "id": "tree", "transform_3d": { "position": [-1.5, 1, 0] }, "components": { "sindri.sprite": { "texture": "tree.png" } } },
        { "id": "guard", "prefab": { "source": "guard.prefab" } }"#;
    let project = Project::with_hero(
        r#"script Hero { fn update(dt: number) { this.transform.position.x += Input.axis("A", "D") * 0.5; } }"#,
        others,
    );
    let paint = |green| {
        image::RgbaImage::from_pixel(1, 1, [20, green, 60, 255].into())
            .save(project.path("assets/tree.png"))
            .unwrap()
    };
    paint(120);
    project.write(
        "assets/guard.prefab",
        r#"{ "format_version": 1, "entities": [{ "id": "guard", "transform_3d": { "position": [1.5, 1, 0] }, "components": { "sindri.shape": { "fill": [1, 0, 0, 1] } } }] }"#,
    );
    for number in 0..100 {
        let (hidden, key): (&[&str], _) = match number {
            0..4 => (&[], "W"),
            4..40 => (&["guard"], "W"),
            40..75 => (&["tree"], "W"),
            _ => (&["guard", "tree"], "D"),
        };
        let hide: String = hidden
            .iter()
            .map(|id| format!("| do = 'World.despawn(Test.entity(\"{id}\"));' "))
            .collect();
        project.steps(
            &format!("level-{number:02}"),
            &format!("{hide}| press = '{key}' | golden = 'frame'"),
        );
    }
    project.gullin("accept").expect(0, &[]);
    paint(220);
    project.replace("assets/guard.prefab", "[1, 0, 0, 1]", "[0, 0, 1, 1]");
    project.replace("assets/hero.decay", "0.5", "0.25");
    project.gullin("test").expect(1, &["0 passed, 100 failed"]);
    project
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn two_of_three_causes_are_accepted_in_four_clicks_and_can_be_undone() {
    let project = hundred_failures();
    let before = project.files("goldens");
    let mut server = project.start("review --no-open");
    let link = server.until("http").remove(0);
    for size in SIZES {
        let browser = Browser::of_size(size);
        browser.go_to(&link);
        browser.expect(
            "texts('#causes .about button')",
            json!(["tree.png", "fill in guard.prefab", "hero.decay and guard.prefab"]),
        );
        browser.expect("all('#causes li').every((it) => it.getBoundingClientRect().bottom <= innerHeight) && scrollY === 0", true);
        browser.expect(
            "[texts('#left')[0], texts('#causes li > button')]",
            json!(["100 decisions left", ["Accept 36…", "Accept 35…", "Accept 25…"]]),
        );
        browser.look_at("overview");

        browser.click("named('#causes li > button', 'tree.png')");
        browser.expect("all('dialog figure').length", 36);
        browser.look_at("confirm");
        browser.click("named('dialog button', 'Accept')");
        // The four that have both causes go with the second.
        browser.click("named('#causes li > button', '39 goldens')");
        browser.click("named('dialog button', 'Accept')");
        browser.expect("texts('#left')", json!(["25 decisions left"]));
        assert_ne!(project.files("goldens"), before);
        for left in ["64 decisions left", "100 decisions left"] {
            browser.click("all('#undo')[0]");
            browser.expect("texts('#left')", json!([left]));
        }
        assert_eq!(project.files("goldens"), before);

        browser.press(&format!("c{TAB}{ENTER}"));
        browser.expect("document.activeElement.textContent", "Accept 36 goldens");
        browser.press(ENTER);
        browser.expect("texts('#left')", json!(["64 decisions left"]));
        browser.press(&format!("{TAB}{TAB}{ENTER}"));
        browser.expect("document.activeElement.textContent", "Accept 39 goldens");
        browser.press(ENTER);
        browser.expect("texts('#left')", json!(["25 decisions left"]));
        if size == SIZES[0] {
            browser.press("u");
            browser.expect("texts('#left')", json!(["64 decisions left"]));
            browser.press("u");
            browser.expect("texts('#left')", json!(["100 decisions left"]));
        }
    }
    project.gullin("test").expect(1, &["75 passed, 25 failed", "FAILED   level-75"]);
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn a_pixel_is_pinned_a_divider_is_dragged_and_a_button_keeps_the_keyboards_place() {
    for size in SIZES {
        let project = changed();
        project.gullin("test").expect(1, &[]);
        let (mut server, browser) = (project.start("review --no-open"), Browser::of_size(size));
        browser.go_to(&server.until("http")[0]);
        let stage = "all('.stage')[0]";
        browser.drag(stage, &[[0.28, 0.53]]);
        browser.hover(stage, [0.9, 0.9]);
        browser.expect("texts('.pixel')[0].replace(/ golden.*ff/, '')", "(4, 8) · pinned");
        browser.expect("all('.pixel')[0].getBoundingClientRect().bottom <= all('.stage')[0].getBoundingClientRect().top", true);

        browser.click("named('button', 'Slider')");
        browser.drag(stage, &[[0.5, 0.5], [0.25, 0.5]]);
        browser.expect("all('.divider')[0].ariaValueNow", "25");
        browser.value("all('.divider')[0].focus()");
        browser.press(LEFT);
        browser.expect(
            "all('.stage img')[1].style.clipPath.includes(all('.divider')[0].style.left)",
            true,
        );
        browser.expect("all('.divider')[0].ariaValueNow", "23");
        browser.look_at("card");

        browser.click("named('article button', 'Accept')");
        browser.expect("texts('article:focus [role=status]')", json!(["accepted"]));
        browser.press("jr");
        browser.expect("texts('[role=status]')", json!(["accepted", "rejected"]));
        browser.click("all('article button').filter((it) => it.textContent === 'Undo')[1]");
        browser.expect("texts('[role=status]')", json!(["accepted", ""]));
        browser.press("/d.scenario.toml");
        browser.expect("texts('h3')", json!(["d"]));
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn review_runs_a_scenario_again_and_follows_any_other_run() {
    for size in SIZES {
        let project = changed();
        project.gullin("test").expect(1, &[]);
        let (mut server, browser) = (project.start("review --no-open"), Browser::of_size(size));
        browser.go_to(&server.until("http")[0]);
        project.scene("b", 0.25);
        if size == SIZES[0] {
            browser.click("named('article button', 'Run again')");
        } else {
            browser.press("jg");
        }
        browser.expect("texts('h3')", json!(["d"]));
        let mut watch = project.start("test --watch");
        watch.until("watching");
        project.scene("a", 0.5);
        browser.expect("texts('h3')", json!(["a", "d"]));
    }
}
