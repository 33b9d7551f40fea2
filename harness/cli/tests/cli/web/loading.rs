//! The loading screen, the fallback to WebGL2, and what a player is told when the game cannot run.

use std::fs;

use serde_json::json;

use super::{Site, browser_for};
use crate::Project;
use crate::chromium::SIZES;

const WITHOUT_WEBGPU: &str = "delete Navigator.prototype.gpu;";
const MESSAGE: &str = "document.getElementById('message').textContent";

#[test]
#[ignore = "needs Chromium and `gullin build-player`"]
fn without_webgpu_the_canvas_shows_what_a_test_sees_even_after_its_device_is_lost() {
    let project = Project::with_hero("script Hero {}", "");
    project.gullin("export web -o site").expect(0, &[]);
    project.gullin("capture . --size 240x160 -o native.png").expect(0, &[]);
    let native = image::open(project.path("native.png")).unwrap().to_rgb8();
    let (site, browser) = (Site::serve(&project), browser_for(&project, [240, 160]));
    browser.before_each_page(WITHOUT_WEBGPU);
    browser.open_game(&site);
    browser.value("document.getElementById('full-screen').remove()");
    for _ in 0..2 {
        browser.expect("all('canvas').filter((it) => !it.isOld && it.width === 240).map((it) => it.dataset.backend)", json!(["webgl2"]));
        let shown = image::load_from_memory(&browser.screenshot()).unwrap().to_rgb8();
        let worst = shown.iter().zip(native.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(shown.dimensions() == (240, 160) && worst <= Some(1), "{worst:?}");
        browser.value("((it) => { it.isOld = true; it.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(); })(all('canvas')[0])");
    }
}

#[test]
#[ignore = "needs Chromium and `gullin build-player`"]
fn the_loading_screen_shows_the_author_s_words_as_text_and_says_why_a_game_cannot_run() {
    let project = Project::with_hero("script Hero {}", "");
    let splash = "[web.splash]\nimage = 'logo.svg'\ntitle = '<b>Tom & \"{name}\"'\nbackground = '#f0e0c0'\nseconds = 10\n[project]";
    project.replace("sindri.toml", "[project]", splash);
    project.write("logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"><circle cx="45" cy="45" r="45"/></svg>"#);
    project.gullin("export web -o site").expect(0, &[]);
    let (site, browser) = (Site::serve(&project), browser_for(&project, SIZES[1]));
    browser.go_to(&site.url);
    browser.expect("[all('progress')[0].value, all('#cover img')[0].naturalWidth]", json!([1, 90]));
    browser.expect("texts('#cover h1')", json!(["<b>Tom & \"{name}\""]));
    browser.look_at("loading");

    browser.go_to(&format!("file://{}", project.path("site/index.html").display()));
    browser.expect(MESSAGE, "This game must be opened from a web server, and not as a file.");

    let script = project.files("site").into_keys().find(|path| path.ends_with("hero.decay"));
    let script = format!("site/{}", script.unwrap());
    let detail =
        |words: &str| format!("texts('#detail').join().includes('{words}') || texts('#cover p')");
    project.write(&script, "script Hero { }");
    browser.go_to(&site.url);
    browser.expect(&detail("hero.decay is not the file that was exported"), true);
    fs::remove_file(project.path(&script)).unwrap();
    browser.go_to(&site.url);
    browser.expect(&detail("hero.decay gave status 404"), true);

    project.write(&script, "script Hero {}");
    browser.before_each_page("HTMLCanvasElement.prototype.getContext = () => null;");
    browser.go_to(&site.url);
    browser.expect(&format!("{MESSAGE}.startsWith('This browser cannot draw the game')"), true);
    browser.look_at("cannot-draw");
}
