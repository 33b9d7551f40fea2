//! The report, in headless Chromium.

use std::fs;

use serde_json::json;

use crate::chromium::{Browser, ENTER, RIGHT};
use crate::ci::changed;

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn the_report_works_by_keyboard_and_shows_names_as_text() {
    let project = changed();
    let hostile = "</script><img src=x onerror=document.title=1>";
    let scenario = format!(
        "scene = 'a.scene'\nviewport = [16, 16]\nstep = [{{ frames = 9 }}, {{ expect = 'Test.non_finite() == \"{hostile}\"' }}]"
    );
    project.write("scenarios/e.scenario.toml", scenario);
    project.gullin("test").expect(1, &[]);
    // On its own, it can only be self-contained.
    fs::rename(project.path("captures/report.html"), project.path("alone.html")).unwrap();
    let browser = Browser::open();
    browser
        .call("url", json!({ "url": format!("file://{}", project.path("alone.html").display()) }));

    browser.expect(
        "texts('h2')",
        json!(["a.color_transform.offset 2 failures", "Other failures 1 failure", "Passed"]),
    );
    browser.expect(
        &format!("[texts('pre')[0].includes('{hostile}'), document.title]"),
        json!([true, "Gullin report"]),
    );
    browser.value("all('article').at(-1).focus()");
    browser.expect(
        "all('.filmstrip img').map((it) => [it.alt, it.naturalWidth])",
        json!([["frame 9", 16], ["frame 8", 16], ["frame 5", 16], ["frame 1", 16]]),
    );
    browser.value("document.activeElement.blur()");
    browser.expect("texts('button').includes('Accept')", false);
    browser.press("j");
    // The square is 8 pixels wide, and linear 0.25 and 0.5 are 137 and 188.
    browser.expect(
        "texts('article:focus .pixel')",
        json!(["(4, 4) golden #898989ff actual #bcbcbcff"]),
    );
    browser.expect("texts('article:focus figcaption')", json!(["golden", "actual", "diff"]));
    browser.expect("/similarity 0\\.\\d{5}/.test(texts('article:focus .quiet')[0])", true);
    browser.expect(
        "all('article:focus .outline').map((it) => it.style.left + it.style.width)",
        vec!["25%50%"; 3],
    );
    browser.press(&format!("o{}", RIGHT.repeat(8)));
    browser.expect(
        "[all('article:focus .outline').length, texts('article:focus .pixel')[0]]",
        json!([0, "(12, 4) golden #242c3cff actual #242c3cff"]),
    );
    browser.press("+");
    browser.expect(
        "all('article:focus img').map((it) => [it.width, getComputedStyle(it).imageRendering])[0]",
        json!([512, "pixelated"]),
    );
    browser.press("2");
    browser.expect(
        "all('article:focus img').map((it) => it.style.clipPath)",
        json!(["", "inset(0px 0px 0px 50%)"]),
    );
    browser.press("3");
    browser.expect("texts('article:focus figcaption')", json!(["golden"]));
    browser.expect("texts('article:focus figcaption')", json!(["actual"]));
    browser.press("t");
    browser.expect("getComputedStyle(document.body).backgroundColor", "rgb(22, 24, 29)");
    browser.press(&format!("/d/frame{ENTER}"));
    browser.expect(
        "[texts('h3'), texts('article:focus h3'), texts('h2').length]",
        json!([["d"], ["d"], 1]),
    );

    let mut server = project.start("review --no-open");
    browser.call("url", json!({ "url": server.until("http")[0] }));
    // A card that has been scrolled out of sight is only brought back.
    browser.press("j");
    let away = "document.body.style.paddingBottom = '3000px'; scrollTo(0, 1e6);";
    browser.call("execute/sync", json!({ "script": away, "args": [] }));
    browser.expect("document.activeElement.getBoundingClientRect().bottom < 0", true);
    let before = project.files("goldens");
    browser.press("a");
    browser.expect("document.activeElement.getBoundingClientRect().top >= 0", true);
    assert_eq!(project.files("goldens"), before);
    browser.press("ajr");
    browser.expect("texts('[role=status]')", json!(["accepted", "rejected"]));
    assert_eq!(browser.call("se/log", json!({ "type": "browser" })), json!([]));
    project.gullin("test").expect(1, &["ok       b", "FAILED   d"]);

    project.gullin("bench scenarios/e.scenario.toml --render none").expect(0, &[]);
    browser.call(
        "url",
        json!({ "url": format!("file://{}", project.path("captures/report.html").display()) }),
    );
    // The step and the draw list, each with both ends of nine frames.
    browser.expect("all('.plot polyline').map((it) => it.points.length)", json!([18, 18]));

    // A failed `pixel` has one image, and nothing to lay it over.
    project.write(
        "scenarios/f.scenario.toml",
        "scene = 'a.scene'\nviewport = [16, 16]\n[[step]]\npixel = { at = [0, 0], is = '#ff00ff' }",
    );
    project.gullin("test f").expect(1, &["pixel (0, 0) is"]);
    browser.call(
        "url",
        json!({ "url": format!("file://{}", project.path("captures/report.html").display()) }),
    );
    browser.expect(
        "texts('article').filter((it) => it.includes('pixel (0, 0) is')).map((it) => it.includes('Slider'))",
        json!([false]),
    );
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn the_report_of_a_filtered_run_sets_earlier_results_apart() {
    let project = changed();
    project.gullin("test").expect(1, &[]);
    project.gullin("test scenarios/a.scenario.toml").expect(0, &[]);
    let browser = Browser::open();
    let report = project.path("captures/report.html");
    browser.call("url", json!({ "url": format!("file://{}", report.display()) }));
    browser.expect("texts('#tally span')", json!(["1 passed", "3 from earlier runs"]));
    browser.expect("texts('#others li')", json!(["a", "b (failed)", "c (passed)", "d (failed)"]));
    browser.expect(
        "texts('article p.quiet').filter((it) => it.startsWith('From an earlier run')).length",
        2,
    );
}

#[test]
#[ignore = "needs Chromium and chromedriver, which `.ci/run` installs before it runs this"]
fn the_report_shows_each_script_with_its_counts() {
    let project = crate::coverage::counter();
    project.gullin("test --coverage").expect(0, &[]);
    let browser = Browser::open();
    browser.call(
        "url",
        json!({ "url": format!("file://{}", project.path("captures/report.html").display()) }),
    );
    browser.expect("texts('#coverage > p .share')", json!([" 8 of 10 lines", " 5 of 6 branches"]));
    browser.expect("all('#coverage details')[0].open = true", true);
    browser.expect(
        "texts('.unrun code').map((code) => code.trim())",
        json!(["fn unused() {", "print(\"<b>never</b>\");"]),
    );
    browser.expect("texts('.partly-run small')", json!(["Input.is_down(\"D\") was never false"]));
}
