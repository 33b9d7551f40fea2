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
