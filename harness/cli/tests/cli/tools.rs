use std::fs;

use gullin_golden::read_png;

use crate::Project;

const OLD_SCENE: &str = r#"{ "format_version": 1, "entities": [
  { "id": "z", "transform_2d": { "scale": [4, 4] }, "components": {
      "sindri.sprite": { "texture": "procedural:checkerboard" },
      "sindri.script": { "source": "roll.decay", "script": "Roll" } } },
  { "id": "a" } ] }"#;

const ROLL: &str = "script Roll { fn update(dt: f32) { print(Random.int(0, 255)); this.ui_image.tint = Color(0, 0, 0); } }";

#[test]
fn capture_runs_the_frames_from_the_seed_and_prints_only_what_scripts_print() {
    let project = Project::new();
    project.write("old.scene.json", OLD_SCENE);
    project.write("roll.decay", ROLL);
    let ran = project
        .gullin("capture old.scene.json -o out/a.png --size 65x33 --frames 3 --seed 7")
        .expect(0, &[]);
    assert_eq!(ran.out, format!("{}\n{}\n{}\n", 0x9b, 0xc9, 0x3c));
    assert_eq!(ran.err.matches("warning").count(), 0, "{}", ran.err);
    let image = read_png(&project.path("out/a.png")).unwrap();
    assert_eq!((image.dimensions(), image[(64, 32)].0), ((65, 33), [0, 0, 0, 255]));
}

#[test]
fn capture_still_draws_a_scene_with_a_missing_asset_but_does_not_succeed() {
    let project = Project::new();
    project.write("old.scene", OLD_SCENE);
    project
        .gullin("capture old.scene -o a.png")
        .expect(1, &["missing asset `roll.decay`", "old.scene:4:36"]);
    assert_eq!(read_png(&project.path("a.png")).unwrap().dimensions(), (640, 360));
    project.gullin("capture old.scene -o old.scene").expect(1, &["is not a PNG's name"]);
    project
        .gullin("capture old.scene -o a.png --size 0x1")
        .expect(2, &["each side must be 1 to 16384"]);
    project.gullin("capture odl.scene -o a.png").expect(1, &["did you mean `old.scene`?"]);
}

#[test]
fn migrate_writes_the_same_canonical_text_to_the_terminal_or_in_place() {
    let project = Project::new();
    project.write("old.scene", format!("\u{feff}{}", OLD_SCENE.replace('\n', "\r\n")));
    let printed = project.gullin("migrate old.scene").expect(0, &[]).out;
    assert!(
        printed.starts_with("{\n  \"format_version\": 10,") && printed.contains("sindri.ui.image")
    );
    for _ in 0..2 {
        assert_eq!(project.gullin("migrate old.scene -o old.scene").expect(0, &[]).out, "");
        assert_eq!(fs::read_to_string(project.path("old.scene")).unwrap(), printed);
    }
    project.write("bad.scene", "{ \"format_version\": 99 }");
    project
        .gullin("migrate bad.scene -o old.scene")
        .expect(1, &["bad.scene:1:21", "update Gullin"]);
    assert_eq!(fs::read_to_string(project.path("old.scene")).unwrap(), printed);
}

#[test]
fn check_reports_every_kind_of_file_in_a_folder_and_each_problem_once() {
    let project = Project::new();
    project.scenario("good", 0.5);
    project.gullin("check").expect(0, &["checked 2 files: 0 errors, 0 warnings"]);
    project.write("game/sindri.toml", "format_version = 1\n[project]\nmain_scene = 'gone.scene'");
    project.write("game/old.scene.json", OLD_SCENE);
    project.write("game/roll.decay", ROLL.replace("Random", "Randum"));
    project.write("game/a.sheet", "{ \"format_version\": 1 }");
    project.write("game/a.steps.toml", "[[step]]\nframs = 1");
    let sprite =
        r#"{ "sindri.sprite": { "texture": "procedural:checkerboard" }, "sindri.hologram": {} }"#;
    project.write(
        "game/blind.scene",
        format!(
            r#"{{ "format_version": 10, "entities": [{{ "id": "a", "components": {sprite} }}] }}"#
        ),
    );
    project.gullin("check game").expect(
        1,
        &[
            "game/sindri.toml:3:15",
            "game/roll.decay:1:42",
            "--> game/a.sheet:1:1",
            "game/a.steps.toml:2:1",
            "error[MissingWorldCamera]",
            "warning: entity `a`: unknown component `sindri.hologram`",
            "checked 6 files: 5 errors, 1 warning",
        ],
    );
    project.write("empty/notes.txt", "");
    project.gullin("check empty").expect(1, &["there is nothing to check"]);
    project.gullin("check empty/notes.txt").expect(1, &["cannot tell what empty/notes.txt is"]);
}

#[test]
fn diff_compares_any_two_images_as_a_golden_is_compared() {
    let project = Project::new();
    for (name, width, grey) in [("a", 4, 100), ("near", 4, 101), ("far", 4, 110), ("wide", 5, 100)]
    {
        let image = gullin_golden::Image::from_pixel(width, 2, [grey, grey, grey, 255].into());
        gullin_golden::write_png(&project.path(&format!("{name}.png")), &image).unwrap();
    }
    project.gullin("diff a.png near.png").expect(0, &["no pixel differs by more than 1"]);
    project
        .gullin("diff a.png far.png -o d.png")
        .expect(1, &["8 pixels differ", "the largest difference is 10"]);
    assert_eq!(read_png(&project.path("d.png")).unwrap()[(0, 0)].0, [255, 10, 245, 255]);
    project.gullin("diff a.png far.png --channel 10").expect(0, &[]);
    project.gullin("diff a.png wide.png").expect(1, &["expected 4x2, found 5x2"]);
    project.gullin("diff a.png gone.png").expect(1, &["gone.png does not exist"]);
}

#[test]
fn doctor_names_the_adapter_and_proves_that_it_draws() {
    Project::new().gullin("doctor").expect(0, &["using ", "precision: ", "test frame: right"]);
}

#[test]
fn convert_writes_a_tile_set_and_a_scene_and_a_refusal_writes_nothing() {
    let project = Project::new();
    let scene = |overhang: f32| {
        let map = format!(
            r#"{{ "texture": "t.png", "palette": ["0"], "columns": 1, "rows": 1, "tiles": [0], "tile_overhang": {overhang} }}"#
        );
        let camera =
            r#"{ "projection": "orthographic", "vertical_size": 2, "near": -1, "far": 1 }"#;
        let entity = format!(
            r#"{{ "id": "m", "components": {{ "sindri.tilemap": {map}, "sindri.camera": {camera} }} }}"#
        );
        project.write("a.scene", format!(r#"{{ "format_version": 10, "entities": [{entity}] }}"#));
    };
    gullin_golden::write_png(&project.path("t.png"), &gullin_golden::Image::new(1, 1)).unwrap();
    project.write("t.sheet", r#"{ "format_version": 1, "grid": { "columns": 1, "rows": 1 } }"#);
    scene(0.5);
    let before = project.files("");
    project
        .gullin("convert a.scene --tileset t.tileset -o a.scene")
        .expect(1, &["does not say how high"]);
    project.gullin("convert a.scene --tileset t.tileset --map n").expect(1, &["did you mean `m`?"]);
    assert_eq!(project.files(""), before);

    scene(0.0);
    project
        .gullin("convert a.scene --tileset t.tileset -o a.scene")
        .expect(0, &["wrote t.tileset", "wrote a.scene"]);
    project.gullin("check").expect(0, &["checked 3 files: 0 errors, 0 warnings"]);
    project
        .gullin("convert a.scene --tileset t.tileset")
        .expect(1, &["no working `sindri.tilemap`"]);
}

#[test]
fn a_prefab_is_checked_and_migrated_as_a_prefab() {
    let project = Project::new();
    let components = r#"{ "sindri.sprite": { "texture": "procedural:checkerboard" }, "gullin.walker": { "grid": "elsewhere" } }"#;
    project.write("a.prefab", format!(r#"{{ "format_version": 1, "entities": [{{ "id": "r", "components": {components} }}] }}"#));
    project.gullin("check a.prefab").expect(0, &["0 errors, 0 warnings"]);
    project.gullin("migrate a.prefab").expect(0, &["\"format_version\": 1,"]);
}

#[test]
fn capture_keeps_a_save_in_a_file_and_never_loses_one_that_it_cannot_read() {
    let project = Project::new();
    project.write("old.scene", OLD_SCENE);
    project.write("roll.decay", r#"script Roll { fn start() { Save.set_number("runs", Save.number("runs", 0) + 1); print("run " + Save.number("runs", 0)); } }"#);
    let capture =
        || project.gullin("capture old.scene -o out.png --frames 1 --save saves/game.save");
    capture().expect(0, &["run 1"]);
    capture().expect(0, &["run 2"]);
    project.write("saves/game.save", "{ oops");
    capture().expect(0, &["run 1"]);
    project.write("saves/game.save", r#"{ "version": 7 }"#);
    capture().expect(0, &["run 1", "from a newer version"]);
    assert_eq!(
        Vec::from_iter(project.files("saves").into_values()),
        [&br#"{ "version": 7 }"#[..], b"{ oops"]
    );
}

#[test]
fn check_reports_every_scripts_mistakes_at_once_and_knows_the_project() {
    let project = Project::new();
    project.write("sindri.toml", "format_version = 1");
    project.write("assets/a.decay", "shared fn half(n: number) -> number { return n / 2; }");
    project.write("assets/deep/b.decay", "fn f() { print(half(1)); }");
    project.write(
        "tests/bot.decay",
        "script B { fn update(dt: number) { if half(2) > 0 { Bot.hold(\"A\"); } } }",
    );
    project.write("assets/calm.profile", r#"{ "format_version": 1, "values": {} }"#);
    project.gullin("check").expect(0, &["checked 5 files: 0 errors, 0 warnings"]);
    project.write("assets/deep/b.decay", "fn f() { print(halff(1)); }");
    project.write("assets/c.decay", "fn g() { half(true); }");
    project.write("assets/calm.profile", r#"{ "format_version": 1, "values": [] }"#);
    project.gullin("check").expect(
        1,
        &[
            "b.decay:1:16",
            "did you mean `half`?",
            "[decay-semantic/type-mismatch]",
            "calm.profile:1:",
            "3 errors",
        ],
    );
}

#[test]
fn check_decodes_clips_and_fonts() {
    let (project, swarm) =
        (Project::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/swarm/assets"));
    for name in ["sounds/shot.wav", "fonts/AtkinsonHyperlegible-Bold.ttf"] {
        let whole = std::fs::read(format!("{swarm}/{name}")).unwrap();
        project.write(&format!("good/{name}"), &whole);
        project.write(&format!("bad/{name}"), &whole[..30]);
    }
    project.write("bad/a.scene", r#"{ "format_version": 10, "entities": [{ "id": "a", "components": { "sindri.audio.source": { "clip": "sounds/shot.wav" } } }] }"#);
    project.gullin("check good").expect(0, &["2 files: 0 errors"]);
    project.gullin("check bad").expect(
        1,
        &["shot.wav is not a readable sound", "cannot use bad/fonts/Atkinson", "3 files: 2 errors"],
    );
    project.gullin("check bad/a.scene").expect(1, &["shot.wav is not a readable sound"]);
}

#[test]
fn check_reports_once_a_clip_that_is_no_sound() {
    let script = r#"script Hero { fn start() { Audio.play("notes.txt", 1); } }"#;
    let source =
        r#", { "id": "a", "components": { "sindri.audio.source": { "clip": "hum.wav" } } }"#;
    let project = Project::with_hero(script, source);
    project.write("assets/notes.txt", "some words");
    project.write("assets/hum.wav", "");
    let causes = [
        "notes.txt is not a readable sound",
        "hum.wav is not a readable sound: it is empty",
        "2 errors",
    ];
    project.gullin("check").expect(1, &causes);
}
