//! What both kinds of export hold and refuse. These need no browser and no window.

use std::fs;

use crate::Project;

fn game() -> Project {
    let project = Project::with_hero("script Hero {}", "");
    project.steps("a", "| snapshot = 'state'");
    project
}

/// The ids of the assets in an export.
fn assets_in(project: &Project, folder: &str) -> Vec<String> {
    let files = project.files(&format!("{folder}/assets"));
    files.keys().filter_map(|path| Some(path.split_once('/')?.1.to_owned())).collect()
}

#[test]
fn an_export_of_a_sample_has_what_the_game_reaches_and_none_of_its_tests() {
    let project = Project::copy_of("scenarios/swarm");
    project.write("assets/textures/spoiler.png", "");
    project.write("assets/notes.txt", "");
    project
        .gullin("export desktop -o out")
        .expect(0, &["left out textures/spoiler.png, which nothing names"]);
    let mut expected = project.files("assets");
    expected.retain(|id, _| !["textures/spoiler.png", "notes.txt"].contains(&id.as_str()));
    assert_eq!(assets_in(&project, "out"), Vec::from_iter(expected.into_keys()));

    let program =
        fs::read(project.path(&format!("out/Swarm{}", std::env::consts::EXE_SUFFIX))).unwrap();
    let has = |program: &[u8], words: &str| String::from_utf8_lossy(program).contains(words);
    let harness = fs::read(env!("CARGO_BIN_EXE_gullin")).unwrap();
    if cfg!(target_os = "linux") {
        assert!(!has(&program, &format!("{}/", std::env::home_dir().unwrap().display())));
    }
    for words in ["a second process first differs", "this is false after frame"] {
        assert!(has(&harness, words) && !has(&program, words), "{words}");
    }
}

#[test]
fn a_project_that_fails_check_is_not_exported() {
    let project = game();
    project.write("assets/hero.decay", "script Hero { fn start() { Audio.play(\"no.wav\", 1); } }");
    project
        .gullin("export desktop -o out")
        .expect(1, &["missing asset `no.wav`", "nothing was exported"]);
    project.write("assets/hero.decay", "script Hero {}");
    project.write("assets/bad.wgsl", "fn (");
    project.gullin("export web -o out").expect(1, &["bad.wgsl", "nothing was exported"]);
    project.gullin("export web assets -o out").expect(1, &["assets is not a project's folder"]);
    assert!(!project.path("out").exists());
}

#[test]
fn an_export_replaces_only_what_an_export_wrote() {
    let project = game();
    let before = project.files("");
    for folder in ["assets", ".", "sindri.toml"] {
        project.gullin(&format!("export desktop -o {folder}")).expect(1, &["name a new folder"]);
    }
    assert_eq!(project.files(""), before);

    // This one is among the assets, and must not become part of the game.
    project.gullin("export desktop -o assets/out").expect(0, &[]);
    project.write("assets/out/CNAME", "mine");
    project.write("assets/hero.decay", "script Hero { var n = 1; }");
    project.gullin("export desktop -o assets/out").expect(0, &[]);
    assert_eq!(assets_in(&project, "assets/out"), ["a.scene", "hero.decay"]);
    assert_eq!(project.read("assets/out/CNAME"), "mine");
    project.gullin("check").expect(0, &["checked 4 files"]);

    project.write("assets/out/licences.txt", "my own notices");
    project
        .gullin("export desktop -o assets/out")
        .expect(1, &["licences.txt is not as an export left it"]);
    assert_eq!(project.read("assets/out/licences.txt"), "my own notices");

    project.write("assets/out/gullin-export.txt", "#\n0 ../hero.decay\n");
    project.gullin("export desktop -o assets/out").expect(1, &["has a damaged gullin-export.txt"]);
}

#[test]
fn without_a_built_player_the_message_gives_the_command() {
    let project = game();
    let cache = [("GULLIN_CACHE", "cache")];
    project
        .gullin_with("export web -o out", "", &cache)
        .expect(1, &["run `gullin build-player` once"]);
    project.gullin_with("test --browser", "", &cache).expect(1, &["`gullin build-player --tests`"]);
    assert!(!project.path("out").exists());
}

#[test]
fn a_state_step_fails_for_any_other_game_and_its_textless_form_only_for_more_than_a_text() {
    let project = Project::with_hero(
        "script Hero { var n = 1; var s = \"\"; fn start() { s = \"a\"; n = 2; } }",
        "",
    );
    for key in ["state", "state_without_texts"] {
        project.steps(key, &format!("| frames = 1 | {key} = '1:0000000000000000'"));
        let said =
            project.gullin(&format!("test scenarios/{key}.scenario.toml")).expect(1, &[]).out;
        let hash = &said.split("after frame 1 is ").nth(1).unwrap()[..18];
        project.steps(key, &format!("| frames = 1 | {key} = '{hash}'"));
    }
    project.gullin("test").expect(0, &["2 passed"]);
    project.replace("assets/hero.decay", "\"a\"", "\"b\"");
    project.gullin("test").expect(1, &["FAILED   state\n", "ok       state_without_texts"]);
    project.replace("assets/hero.decay", "n = 2", "n = 3");
    project.gullin("test").expect(1, &["0 passed, 2 failed"]);
    project.steps("state", "| state = 'abc'");
    project.gullin("check").expect(1, &["this is not a hash"]);
}

#[test]
fn a_setting_that_is_nearly_right_gets_a_warning() {
    let project = game();
    project.replace(
        "sindri.toml",
        "[project]",
        "[web]\nfullscreen_button = false\n[reports]\n[editor]\n[project]",
    );
    let said = ["did you mean `full_screen_button`?", "did you mean `report`?", "2 warnings"];
    project.gullin("check").expect(0, &said);
}
