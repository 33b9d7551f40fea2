//! The first commands that a user runs.

use crate::Project;

#[test]
fn a_new_game_is_clean_fails_without_goldens_and_passes_once_they_are_accepted() {
    let project = Project::new();
    project.gullin("new Zoë's").expect(0, &["cd \"Zoë's\"", "gullin accept"]);
    let run = |arguments| project.gullin_with(arguments, "Zoë's", &[]);
    run("check").expect(0, &["0 errors, 0 warnings"]);
    run("test").expect(1, &["does not exist", "2 passed, 1 failed"]);
    run("accept").expect(0, &["wrote 2 goldens"]);
    run("test").expect(0, &["3 passed, 0 failed"]);
    project.replace("Zoë's/assets/hero.decay", "speed: number = 6", "speed: number = 5");
    run("test").expect(1, &["FAILED   first-coin", "ok       win", "hero moved (-20, 0) px"]);
}

#[test]
fn new_takes_a_fresh_repository_and_refuses_a_folder_with_work_in_it() {
    let project = Project::new();
    project.write(".gitignore", "*.log");
    project.gullin("new .").expect(0, &["next: run"]);
    let files = project.files("");
    assert_eq!(files[".gitignore"], b"*.log\n/captures/\n.gullin-*\n");
    project.gullin("new .").expect(1, &["is not empty", "gullin init"]);
    assert_eq!(project.files(""), files);
}

#[test]
fn init_gives_each_scene_a_scenario_names_what_is_unsupported_and_overwrites_nothing() {
    let project = Project::new();
    project.gullin("init").expect(1, &["there is no scene", "gullin new"]);
    project.scene("a", 0.5);
    let scene = String::from_utf8(project.files("scenarios")["a.scene"].clone()).unwrap();
    std::fs::remove_dir_all(project.path("scenarios")).unwrap();
    project.write("sindri.toml", "format_version = 1");
    project.write("assets/title.scene.json", &scene);
    project.write(
        "assets/levels/é 1.scene",
        scene.replace("\"sindri.sprite\"", "\"sindri.hologram\": {}, \"sindri.sprite\""),
    );
    project.gullin("init").expect(
        0,
        &["wrote scenarios/smoke/title.scenario.toml", "does not support: \"sindri.hologram\""],
    );
    project.gullin("accept").expect(0, &["ok       smoke/levels/é 1", "wrote 2 goldens"]);
    project.replace("scenarios/smoke/title.scenario.toml", "60", "7");
    let files = project.files("");
    project.gullin("init").expect(0, &["kept  scenarios/smoke/title.scenario.toml"]);
    assert_eq!(project.files(""), files);

    project.write("assets/broken.scene", scene.replace("procedural:checkerboard", "gone.png"));
    project.gullin("init").expect(0, &["missing asset `gone.png`", "some scenarios will fail"]);
    project.gullin("accept").expect(1, &["FAILED   smoke/broken"]);
    project.gullin("init assets").expect(1, &["is inside a project", "gullin init ."]);
}

#[test]
fn migrate_check_tells_an_old_file_from_a_current_one_and_writes_nothing() {
    let project = Project::new();
    project.write("old.scene", r#"{ "format_version": 3, "entities": [{ "id": "a" }] }"#);
    project.scene("a", 0.5);
    let files = project.files("");
    project
        .gullin("migrate --check old.scene")
        .expect(1, &["scene format 3", "gullin migrate old.scene -o old.scene"]);
    project.gullin("migrate --check .").expect(1, &["scene format 3", "a.scene is current"]);
    project
        .gullin("migrate --check scenarios/a.scene")
        .expect(0, &["is current, though not laid out"]);
    assert_eq!(project.files(""), files);
    project.gullin("migrate old.scene -o old.scene").expect(0, &[]);
    project.gullin("migrate --check old.scene").expect(0, &["old.scene is current\n"]);
}

#[test]
fn each_shell_gets_completions_for_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Project::new()
            .gullin(&format!("completions {shell}"))
            .expect(0, &["accept", "prune", "junit"]);
    }
}
