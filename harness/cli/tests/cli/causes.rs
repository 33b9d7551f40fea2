//! Accepting by cause, and watching.

use gullin_golden::{Image, write_png};

use crate::Project;

/// Two halves, of which the hero shows the left.
fn paint(project: &Project, left: u8, right: u8) {
    let image = Image::from_fn(4, 2, |x, _| [if x < 2 { left } else { right }, 0, 0, 255].into());
    write_png(&project.path("scenarios/textures/hero.png"), &image).unwrap();
}

/// A hero that overlaps a wall, at 4 pixels to a unit.
fn level(project: &Project, number: usize, hero: &str, wall: &str) {
    let scene = format!(
        r#"{{ "format_version": 10, "entities": [
        {{ "id": "camera", "components": {{ "sindri.camera": {{ "projection": "orthographic", "vertical_size": 4, "near": -1, "far": 1 }} }} }},
        {{ "id": "wall", "components": {{ "sindri.sprite": {{ "texture": "procedural:checkerboard" {wall} }} }} }},
        {{ "id": "hero", "transform_3d": {{ "position": [0.5, 0, 0] }}, "components": {{ "sindri.sprite": {{ "texture": "textures/hero.png#0" {hero} }} }} }} ] }}"#
    );
    project.write(&format!("scenarios/{number}.scene"), scene.replace("#0\" , \"other\"", "#1\""));
    let text =
        format!("scene = '{number}.scene'\nviewport = [16, 16]\n[[step]]\ngolden = 'frame'\n");
    project.write(&format!("scenarios/level-{number}.scenario.toml"), text);
}

fn levels(count: usize) -> Project {
    let project = Project::new();
    paint(&project, 100, 200);
    project.write(
        "scenarios/textures/hero.sheet",
        r#"{ "format_version": 1, "grid": { "columns": 2, "rows": 1 } }"#,
    );
    for number in 0..count {
        level(&project, number, "", "");
    }
    project.gullin("accept").expect(0, &[]);
    project
}

#[test]
fn one_art_change_is_accepted_in_forty_goldens_and_no_regression_with_it() {
    let project = levels(44);
    paint(&project, 150, 200);
    // Each of these lies wholly or partly within the pixels that the art changes too.
    level(&project, 0, r#", "tint": [0.9, 1, 1, 1]"#, "");
    level(&project, 1, "", r#", "layer": 1"#);
    level(&project, 2, r#", "other""#, "");
    level(&project, 3, "", r#", "offset": [0, 0.25]"#);
    project
        .gullin("test")
        .expect(1, &["textures/hero.png alone explains 40 goldens", "0 passed, 44 failed"]);

    let before = project.files("goldens");
    project
        .gullin("accept --cause textures/hreo.png")
        .expect(1, &["did you mean `textures/hero.png`", "wrote 0 goldens"]);
    assert_eq!(project.files("goldens"), before);
    project
        .gullin("accept level-4 --from captures --cause scenarios/textures/hero.png")
        .expect(0, &["wrote 5 goldens"]);
    project
        .gullin("accept --cause textures/hero.png")
        .expect(1, &["wrote 35 goldens", "40 passed, 4 failed"]);
    let unchanged: Vec<_> = project
        .files("goldens")
        .into_iter()
        .filter(|(name, bytes)| name.ends_with("png") && before[name] == *bytes)
        .collect();
    assert_eq!(
        Vec::from_iter(unchanged.iter().map(|(name, _)| &name[..8])),
        ["level-0/", "level-1/", "level-2/", "level-3/"]
    );
    project.gullin("accept --cause textures/hero.png --cause wall").expect(1, &["wrote 2 goldens"]);
}

#[test]
fn a_part_of_a_texture_that_is_not_shown_is_not_blamed() {
    let project = levels(1);
    paint(&project, 100, 0);
    level(&project, 0, "", r#", "tint": [0, 1, 1, 1]"#);
    project.gullin("accept --cause wall").expect(0, &["wrote 1 golden"]);
}

#[test]
fn watching_runs_only_what_a_change_affects() {
    let project = levels(2);
    project.scenario("grey", 0.5);
    project.gullin("accept").expect(0, &[]);
    let mut watch = project.start("test --watch");
    let mut next = || -> Vec<String> {
        let lines = watch.until("watching").into_iter();
        lines
            .filter(|line| line.starts_with("ok") || line.starts_with("FAILED"))
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    };
    assert_eq!(next(), ["ok grey", "ok level-0", "ok level-1"]);
    // Neither of the first two changes anything that was read.
    project.write("scenarios/notes.txt", "");
    paint(&project, 100, 200);
    paint(&project, 50, 200);
    assert_eq!(next(), ["FAILED level-0", "FAILED level-1"]);
    project.gullin("accept level-1").expect(0, &[]);
    assert_eq!(next(), ["ok level-1"]);
    project.write(
        "scenarios/new.scenario.toml",
        "scene = 'later.scene'\n[[step]]\npixel = { at = [0, 0], is = '#242c3c' }",
    );
    assert_eq!(next(), ["FAILED new"]);
    project.scene("later", 0.5);
    assert_eq!(next(), ["ok new"]);
}

/// A guard from a prefab, who walks. `still` looks before it has moved, and `walk` afterwards.
fn guarded() -> Project {
    let project = Project::with_hero(
        "script Hero {}",
        r#", { "id": "guard", "prefab": { "source": "guard.prefab" } }"#,
    );
    project.write(
        "assets/guard.decay",
        "script Guard {\n fn update(dt: number) {\n this.transform.position.x += 0.25;\n }\n}",
    );
    project.write(
        "assets/guard.prefab",
        r#"{ "format_version": 1, "entities": [{ "id": "guard", "transform_3d": { "position": [-1, 1, 0] }, "components": {
            "sindri.shape": { "fill": [1, 0, 0, 1] }, "sindri.script": { "source": "guard.decay", "script": "Guard" } } }] }"#,
    );
    project.steps("still", "| golden = 'frame' | snapshot = 'state'");
    project.steps("walk", "| frames = 4 | golden = 'frame' | snapshot = 'state'");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/guard.prefab", "[1, 0, 0, 1]", "[0, 1, 0, 1]");
    project
}

#[test]
fn a_field_a_prefab_and_a_script_are_causes_of_images_and_of_snapshots() {
    const FILL: &str = "guard fill [1, 0, 0, 1] -> [0, 1, 0, 1]";
    for cause in ["guard.fill", "guard.prefab", "assets/guard.prefab"] {
        let project = guarded();
        project.replace("assets/guard.decay", "0.25", "0.125");
        project
            .gullin(&format!("accept --cause {cause}"))
            .expect(1, &["wrote 2 goldens", "ok       still", "FAILED   walk", FILL]);
        project.gullin("accept --cause guard.decay").expect(1, &["wrote 0 goldens"]);
        project
            .gullin("accept --cause guard.decay --cause guard.prefab")
            .expect(0, &["wrote 2 goldens"]);
    }
    // An entity stands for all of its fields, and each change that it takes is printed.
    let project = guarded();
    project.replace("assets/guard.decay", "0.25", "0.125");
    project
        .gullin("accept --cause guard")
        .expect(0, &[FILL, "guard moved (-2, 0) px", "guard position [0, 1, 0] -> [-0.5, 1, 0]"]);
}

#[test]
fn the_only_file_that_was_edited_is_the_cause_of_costs() {
    let project = guarded();
    project.steps("cost", "| frames = 4 | costs = 'run'");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/guard.decay", " this.", " for i in 0..50000 {}\n this.");
    project.gullin("accept --cause guard.prefab").expect(1, &["wrote 0 goldens"]);
    project
        .gullin("accept --cause guard.decay")
        .expect(0, &["wrote  goldens/cost/run.costs.txt", "script_operations"]);
}

#[test]
fn a_script_that_spawns_another_prefab_is_not_taken_for_an_edit_of_the_scene() {
    let script = "script Hero { @export let soft: Prefab; @export let hard: Prefab; fn start() { World.spawn(soft); } }";
    let project = Project::with_hero(script, "");
    project.replace(
        "assets/a.scene",
        r#""script": "Hero""#,
        r#""script": "Hero", "properties": { "soft": "soft.prefab", "hard": "hard.prefab" }"#,
    );
    for (name, fill) in [("soft", "[1, 0, 0, 1]"), ("hard", "[0, 0, 1, 1]")] {
        let brick = format!(
            r#"{{ "id": "brick", "transform_3d": {{ "position": [1, 1, 0] }}, "components": {{ "sindri.shape": {{ "fill": {fill} }} }} }}"#
        );
        project.write(
            &format!("assets/{name}.prefab"),
            format!(r#"{{ "format_version": 1, "entities": [{brick}] }}"#),
        );
    }
    project.steps("a", "| frames = 1 | golden = 'frame'");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/hero.decay", "spawn(soft)", "spawn(hard)");
    project.replace("assets/a.scene", "\"far\": 1", "\"far\": 2");
    project.replace("assets/hard.prefab", "[0, 0, 1, 1]", "[0, 1, 1, 1]");
    project.gullin("accept --cause a.scene --cause hard.prefab").expect(1, &["wrote 0 goldens"]);
}

#[test]
fn a_snapshot_has_the_starting_value_of_shared_state_and_an_older_one_gains_it() {
    let project = Project::with_hero("state Game { var lives = 3; }\nscript Hero {}", "");
    project.steps("a", "| frames = 1 | snapshot = 'state'");
    project.gullin("accept").expect(0, &[]);
    let whole = project.read("goldens/a/state.txt");
    project.replace("goldens/a/state.txt", "[game, as declared]\nlives = 3\n\n", "");
    project.gullin("test").expect(0, &[]);
    project.gullin("accept").expect(0, &["wrote 1 golden"]);
    assert_eq!(project.read("goldens/a/state.txt"), whole);
    project.replace("assets/hero.decay", "3", "1");
    project.gullin("test").expect(1, &["-lives = 3", "+lives = 1"]);
}

#[test]
fn the_report_does_not_list_a_change_under_a_script_alone_if_the_scene_was_edited_too() {
    let wall = r#", { "id": "wall", "transform_3d": { "position": [1.5, 1, 0] }, "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } }"#;
    let project = Project::with_hero("script Hero { fn update(dt: number) {} }", wall);
    project.steps("a", "| golden = 'frame'");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/hero.decay", "script", "// A note.\nscript");
    project.replace("assets/a.scene", "[1.5, 1, 0]", "[1.5, -1, 0]");
    project.gullin("test").expect(1, &["wall moved (0, +8) px"]);
    let report = project.read("captures/report.html");
    assert!(report.contains(r#""group":"hero.decay and a.scene""#));
    assert!(!report.contains(r#""group":"hero.decay""#));
    project.gullin("accept --cause hero.decay").expect(1, &["wrote 0 goldens"]);
}
