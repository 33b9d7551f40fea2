//! Stylesheets through the commands: checking them, explaining them, and comparing them with a browser.

use std::sync::Arc;

use gullin_frame::Viewport;
use gullin_session::{Session, SessionOptions};
use gullin_sim::ui::LayoutCache;
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::Project;
use crate::chromium::Browser;

const MENU: &str = r#", { "id": "menu", "components": { "sindri.ui.layout": {}, "weave.style": { "classes": ["panel"] } } },
    { "id": "play", "name": "Play", "parent": "menu", "components": { "sindri.ui.button": {}, "sindri.ui.shape": {} } },
    { "id": "quit", "parent": "menu", "components": { "sindri.ui.button": {}, "sindri.ui.shape": {} } }"#;

const SHEET: &str = ".panel { gap: 2px }
button { width: 12px; height: 4px; background: #00f }
button:hover { background: white }
#quit { background: #f00 }";

fn game(sheet: &str) -> Project {
    let script = r#"script Hero { fn update(dt: number) {
        Ui.set_class(World.find("Play"), "rank-" + 2, Input.is_down("R"));
    } }"#;
    let project = Project::with_hero(script, MENU);
    project.replace("sindri.toml", "[project]", "[assets]\ninclude = ['ui/menu.weave']\n[project]");
    project.write("assets/ui/menu.weave", sheet);
    project
}

#[test]
fn check_names_the_line_of_each_mistake_and_of_each_selector_that_can_match_nothing() {
    let sheet = "button { colour: white }\n.panel > .rank-2:hover { width: red }\n.panel .pannel, #play { x: 0 }\n#hero > button { width: blue }";
    let project = game(sheet);
    project.write("assets/ui/spare.weave", "a { x: 0 }");
    project.gullin("check").expect(
        1,
        &[
            "warning: `colour` is not a property of Weave",
            "menu.weave:1:10",
            "did you mean `color`?",
            "error: `width` cannot be `red`",
            "menu.weave:2:26",
            "menu.weave:3:1",
            "menu.weave:4:1",
            "warning: `width` cannot be `blue`",
            "nothing applies this stylesheet",
        ],
    );
    let said = project.gullin("check assets/ui/menu.weave").out;
    assert_eq!(said.matches("matches nothing").count(), 2, "{said}");

    game(SHEET).gullin("check").expect(0, &["0 errors, 0 warnings"]);
    game("\n\nbutton { x: 1").gullin("check").expect(1, &["menu.weave:3:8", "never closed"]);
    game("@use 'colors.weave';")
        .gullin("check")
        .expect(1, &["menu.weave:1:7", "missing asset `ui/colors.weave`"]);
}

#[test]
fn a_failing_golden_names_the_rule_that_changed() {
    let project = game(SHEET);
    project.steps("a", "| golden = 'frame'");
    project.gullin("accept").expect(0, &[]);
    for (old, new, line) in [
        ("#f00", "#0f0", "quit background #f00 -> #0f0, by `#quit` at ui/menu.weave:4"),
        ("2px }", "6px }", "menu gap 2px -> 6px, by `.panel` at ui/menu.weave:1"),
        (
            "#quit { background: #f00 }",
            "",
            "quit background #f00 -> #00f, by `button` at ui/menu.weave:2",
        ),
    ] {
        project.write("assets/ui/menu.weave", SHEET.replace(old, new));
        let ran = project.gullin("test");
        assert!(ran.status == 1 && ran.out.contains(line), "{}", ran.out);
        assert!(!ran.out.contains("no field shows") && !ran.out.contains("fill"), "{}", ran.out);
    }
}

#[test]
fn why_names_the_rule_that_changed_a_value_and_its_end() {
    let project = game(SHEET);
    project.steps("a", "| frames = 2 | pointer = 'Play'\nframes = 3 | pointer = [0, 0]\nframes = 1 | expect = 'Test.styles_settled()'");
    let ran = project.gullin("why a Test.entity(\"play\").ui_shape.fill.r");
    let expected = "  frame 3: 0 -> 1, by `button:hover { background: white }` at ui/menu.weave:3
  frame 6: 1 -> 0, by the end of `button:hover { background: white }` at ui/menu.weave:3\n";
    assert!(ran.out.ends_with(expected), "{ran:?}");
}

/// The elements of each layout, with their parents.
const ELEMENTS: [(&str, &str); 8] = [
    ("top", ""),
    ("a", "top"),
    ("b", "top"),
    ("c", "top"),
    ("d", "top"),
    ("e", "top"),
    ("f", "c"),
    ("g", "c"),
];

/// What every layout starts from. It states what Weave and CSS have different defaults for.
const COMMON: &str = "#top { width: 560px; height: 340px }
    #top, #c { display: flex; flex-direction: row; justify-content: flex-start; align-items: flex-start; gap: 0px }
    #c > * { width: 10px; height: 8px }";
const SIZED: &str = "#top > * { width: 60px; height: 40px }";

/// Sheets that mean the same in both. Those that start with `+` give each child a size first.
const LAYOUTS: [&str; 28] = [
    "+ #top { gap: 12px; padding: 10px 20px }",
    "+ #top { flex-direction: column; justify-content: center; align-items: center; gap: 7px }",
    "+ #top { justify-content: flex-end; align-items: flex-end; padding: 1px 2px 3px 4px }",
    "+ #top { justify-content: space-between } #top > #b { width: 133px }",
    "+ #top { justify-content: space-around; align-items: center }",
    "+ #top { flex-direction: column; justify-content: space-evenly; padding: 5px }",
    "+ #a { flex-grow: 1 } #c { flex-grow: 3; justify-content: space-between } #top { gap: 9px }",
    "+ #top > * { flex: 1 } #top > #d { flex: 2 1 50px }",
    "+ #top > * { width: 150px } #top > #b { flex-shrink: 3 } #top > #e { flex: none }",
    "+ #top { flex-wrap: wrap; gap: 10px } #top > * { width: 150px }",
    "+ #top { flex-wrap: wrap; flex-direction: column; align-items: center } #top > * { height: 100px; flex-grow: 1 }",
    "+ #a { order: 2 } #e { order: -1 } #top > :nth-child(2n) { margin: 5px 10px 15px 20px }",
    "+ #b { align-self: flex-end } #d { align-self: center } #c { padding: 6px; gap: 3px }",
    "#top { align-items: stretch; padding: 8px } #top > * { width: 70px } #b { margin: 10px; max-height: 99px }",
    "+ #top { padding: 30px } #top > * { width: 15%; height: 50% } #top > #a { margin-left: 5% }",
    "+ #top > #a { width: calc(25% - 10px) } #top > #b { width: min(50vw, 90px); height: clamp(10px, 20vh, 300px) }",
    "+ #a { min-width: 99px } #b { max-width: 25px; min-height: 77px } #d { flex-basis: 20% }",
    "#top > :not(#c) { width: 60px; height: 40px } #c { width: fit-content; height: fit-content; padding: 9px; gap: 4px }",
    "+ :root > * { --gap: 11px } #top > * + * { margin-left: 11px } @media (min-width: 600px) { #top { flex-direction: column } }",
    "#top { display: grid; grid-template-columns: repeat(3, 1fr); grid-template-rows: 1fr 1fr; align-items: stretch; gap: 10px 20px }",
    "#top { display: grid; grid-template-columns: 100px 1fr 2fr; grid-template-rows: 25% 1fr; align-items: stretch; padding: 0px }",
    "+ #top { display: grid; grid-template-columns: 1fr 1fr; justify-items: center; gap: 6px; padding: 12px }",
    "+ #top { display: grid; grid-template-columns: auto 90px auto; justify-items: end; align-items: center } #top > #d { width: 130px; height: 70px }",
    "#top { display: grid; grid-template-columns: repeat(3, 1fr); grid-template-rows: repeat(3, 1fr); align-items: stretch; gap: 4px }
        #a { grid-column: span 2 } #b { grid-row: span 2 } #e { grid-column: 1 / 4 }",
    "#top { display: grid; grid-template-columns: repeat(4, 80px); grid-template-rows: repeat(3, 60px); align-items: stretch }
        #e { grid-column: 1; grid-row: 1 } #d { grid-row: 1 } #b { grid-column: 2 / span 2; margin: 5px }",
    "+ #top { display: grid; grid-template-columns: 1fr 3fr; grid-template-rows: repeat(3, 1fr); justify-items: start; row-gap: 8px }
        #b { align-self: flex-end } #c { align-self: center; order: 1 }",
    "+ #top { display: grid; grid-template-columns: 20% 1fr; justify-items: start; gap: 0px 15px } #top > * { margin: 3px 6px }",
    "#top > * { height: 50px } #top { display: grid; grid-template-columns: 1fr 1fr; gap: 5px }
        #c { display: grid; grid-template-columns: 1fr 1fr; justify-items: center; padding: 10px }",
];

/// Each element's left, top, width and height in pixels, from the corner of the outermost.
fn boxes_in_gullin(sheet: &str) -> Vec<[f64; 4]> {
    let entity = |(id, parent): (&str, &str)| json!({ "id": id, "parent": (!parent.is_empty()).then_some(parent), "components": { "sindri.ui.shape": {} } });
    let scene = json!({ "format_version": 10, "entities": ELEMENTS.map(entity) });
    let scene = SceneDocument::parse(SourceFile::new("a.scene", scene.to_string())).unwrap();
    let mut options = SessionOptions::default();
    options.viewport = Viewport::new(800, 400).unwrap();
    let assets = Arc::new(MemorySource::default().with_stylesheet("a.weave", sheet));
    let mut game = Session::load(&scene, assets, options).unwrap();
    assert_eq!(game.take_problems(), []);
    let mut cache = LayoutCache::default();
    let mut layout = cache.lay_out(game.world(), game.sim().screen());
    let placed = ELEMENTS.map(|(id, _)| layout.place(game.world().by_scene_id(id).unwrap()));
    let corner = |at: usize| {
        [
            placed[at].centre.x - placed[at].size.x / 2.0,
            -placed[at].centre.y - placed[at].size.y / 2.0,
        ]
    };
    let in_units = |at: usize| {
        [
            corner(at)[0] - corner(0)[0],
            corner(at)[1] - corner(0)[1],
            placed[at].size.x,
            placed[at].size.y,
        ]
    };
    (0..ELEMENTS.len()).map(|at| in_units(at).map(|units| units * 200.0)).collect()
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn flex_and_grid_layouts_match_chromium_within_a_pixel() {
    let browser = Browser::of_size([800, 400]);
    let mut mismatches = Vec::new();
    for layout in LAYOUTS {
        let sheet = format!(
            "{COMMON} {}",
            layout.strip_prefix('+').map_or(layout.to_owned(), |rest| format!("{SIZED}{rest}"))
        );
        // In Weave a size includes the padding, and spare room never goes to a grid's `auto` rows.
        let rows = if layout.contains("grid") { "align-content: start" } else { "" };
        let css = format!("body {{ margin: 0 }} div {{ box-sizing: border-box; {rows} }} {sheet}");
        let found: Value = browser.value(&format!(
            "(([elements, css]) => {{
                document.head.replaceChildren(Object.assign(document.createElement('style'), {{ textContent: css }}));
                document.body.replaceChildren();
                const made = elements.map(([id, parent]) => (document.getElementById(parent) ?? document.body)
                    .appendChild(Object.assign(document.createElement('div'), {{ id }})));
                return made.map((element) => element.getBoundingClientRect()).map((box) => [box.x, box.y, box.width, box.height]);
            }})({})",
            json!([ELEMENTS, css])
        ));
        let theirs: Vec<[f64; 4]> = serde_json::from_value(found).unwrap();
        assert_eq!(theirs.len(), ELEMENTS.len());
        for ((ours, theirs), (id, _)) in boxes_in_gullin(&sheet).iter().zip(theirs).zip(ELEMENTS) {
            if ours.iter().zip(theirs).any(|(ours, theirs)| (ours - theirs).abs() > 1.0) {
                mismatches
                    .push(format!("{layout}\n  #{id} is {ours:.1?}, and {theirs:.1?} in Chromium"));
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}

#[test]
fn a_listed_stylesheet_that_is_not_there_is_one_error() {
    let project = game(SHEET);
    project.replace("sindri.toml", "ui/menu.weave'", "ui/menu.weave', 'gone.weave'");
    project
        .gullin("check")
        .expect(1, &["there is no file assets/gone.weave", "sindri.toml:", "1 error,"]);
}
