//! `gullin mutate`.

use std::process::Command;

use serde_json::Value;

use crate::Project;

const HERO: &str = r#"const STRIDE: number = 0.25;
script Hero {
    var idle: number = 0;
    fn update(dt: number) {
        if Input.is_down("D") {
            this.transform.position.x += STRIDE;
        }
        if Input.just_pressed("R") {
            this.sprite.tint = Color(1, 0, 0);
        }
        if Input.just_pressed("Q") {
            Game.set("quit", 7);
        }
        var left = 2;
        while left > 0 {
            left -= 1;
        }
        idle += 3;
    }
}
"#;

/// Walking is checked by a value, and reddening only by a golden. Nothing presses Q or reads `idle`.
fn game() -> Project {
    let project = Project::with_hero(HERO, "");
    let x = "Test.entity(\"hero\").transform.position.x";
    project.steps(
        "walk",
        &format!("| frames = 40 | frames = 40 | hold = 'D'\nframes = 4 | expect = '{x} == 1'"),
    );
    project.steps("red", "| press = 'R' | golden = 'red'");
    project.gullin("accept").expect(0, &[]);
    project
}

pub(crate) fn mutants(project: &Project, arguments: &str) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gullin"));
    let output = command
        .args(format!("mutate --json{arguments}").split(' '))
        .current_dir(project.path(""))
        .output();
    let results: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    results["mutants"].as_array().unwrap().clone()
}

#[test]
fn each_kind_of_fate_is_told_apart_and_no_file_changes() {
    let project = game();
    let before = project.files("");
    let all = mutants(&project, "");
    let fate = |line: u64, change: &str| {
        let is_meant = |row: &&Value| {
            row["file"] == "assets/hero.decay"
                && row["line"] == line
                && row["change"].as_str().unwrap().contains(change)
        };
        let row = all
            .iter()
            .find(is_meant)
            .unwrap_or_else(|| panic!("no `{change}` on line {line} in {all:#?}"));
        (row["status"].as_str().unwrap(), row["only_by_golden"].as_bool().unwrap())
    };
    assert_eq!(fate(1, "0.25"), ("caught", false));
    assert_eq!(fate(6, "-="), ("caught", false));
    assert_eq!(fate(9, "Color(1, 1, 0)"), ("caught", true));
    assert_eq!(fate(12, "8"), ("uncovered", false));
    assert_eq!(fate(16, "left += 1"), ("timeout", false));
    assert_eq!(fate(18, "idle += 4"), ("missed", false));
    let zoom =
        all.iter().find(|row| row["change"].as_str().unwrap().contains("vertical_size")).unwrap();
    assert_eq!([&zoom["file"], &zoom["status"]], ["assets/a.scene", "caught"]);
    project.gullin("mutate").expect(
        1,
        &[
            "MISSED     assets/hero.decay:18:",
            "-         idle += 3;\n+         idle += 4;",
            "golden     assets/hero.decay:9:",
        ],
    );
    assert_eq!(project.files(""), before);
}

#[test]
fn every_verdict_is_that_of_editing_the_file_and_running_the_suite() {
    let project = game();
    let all = mutants(&project, "");
    assert!(all.len() > 25);
    for row in all {
        let path = row["file"].as_str().unwrap();
        let (original, [start, end]) =
            (project.read(path), [0, 1].map(|end| row["bytes"][end].as_u64().unwrap() as usize));
        project.write(
            path,
            [&original[..start], row["replacement"].as_str().unwrap(), &original[end..]].concat(),
        );
        let is_noticed = row["status"] == "caught" || row["status"] == "timeout";
        assert_eq!(project.gullin("test").status, i32::from(is_noticed), "{row}");
        project.write(path, original);
    }
}

#[test]
fn shards_share_out_the_mutants_and_a_filter_chooses_the_scenarios() {
    let project = game();
    let text = |rows: Vec<Value>| {
        let mut lines: Vec<_> = rows.iter().map(Value::to_string).collect();
        lines.sort();
        lines
    };
    let shards = [1, 2, 3].map(|shard| mutants(&project, &format!(" --shard {shard}/3")));
    assert_eq!(text(shards.concat()), text(mutants(&project, "")));
    let of_walking = mutants(&project, " walk --in assets/hero.decay");
    assert!(of_walking.iter().all(|row| row["file"] == "assets/hero.decay"));
    let reddening: Vec<_> = of_walking.iter().filter(|row| row["line"] == 9).collect();
    assert!(!reddening.is_empty() && reddening.iter().all(|row| row["status"] == "uncovered"));
    project.gullin("mutate --in goldens").expect(1, &["there is nothing to change in goldens"]);
}

#[test]
fn a_diff_limits_it_to_changed_lines_and_marks_excuse_the_rest() {
    let project = game();
    for arguments in ["init -q", "add .", "commit -qm first"] {
        project.git(arguments).expect(0, &[]);
    }
    project.gullin("mutate --in-diff HEAD").expect(0, &["0 mutants"]);
    project.gullin("mutate --in-diff nowhere").expect(1, &["Git has no revision `nowhere`"]);
    project.replace("assets/hero.decay", "idle += 3", "idle += 5");
    let changed = mutants(&project, " --in-diff HEAD");
    assert!(!changed.is_empty() && changed.iter().all(|row| row["line"] == 18), "{changed:#?}");

    let changes = Value::from_iter(changed.iter().map(|row| row["change"].clone()));
    let marks = format!(
        "[[equivalent]]\nfile = 'assets/hero.decay'\nchanges = {changes}\nreason = 'Nothing reads it.'\n"
    );
    project.write("mutants.toml", &marks);
    project
        .gullin("mutate --in-diff HEAD")
        .expect(0, &[&format!("{} marked as equivalent", changed.len())]);
    project.replace("assets/hero.decay", "idle += 5", "idle += 9");
    project
        .gullin("mutate --in-diff HEAD")
        .expect(1, &["no mutant is like this", "mutants.toml:3:"]);
    project.write(
        "mutants.toml",
        marks.replace(&format!("changes = {changes}"), "containing = ['idle']"),
    );
    project
        .gullin("mutate --in-diff HEAD")
        .expect(0, &[&format!("{} marked as equivalent", changed.len())]);
    project.replace("mutants.toml", "idle", "");
    project.gullin("mutate").expect(1, &["a mark must say which changes it is of"]);
    project.write("mutants.toml", marks.replace("Nothing reads it.", " "));
    project.gullin("mutate").expect(1, &["a mark needs a reason"]);
}

#[test]
fn a_prefab_that_only_an_edit_makes_a_copy_of_is_reached() {
    let project = game();
    let rock = r#"{ "format_version": 1, "entities": [{ "id": "rock", "transform_3d": { "position": [3, 0, 0] } }] }"#;
    project.write("assets/rock.prefab", rock);
    let create = "edit.create = { id = 'rock', prefab = { source = 'rock.prefab' } }";
    project.steps(
        "rock",
        &format!("| {create} | expect = 'Test.entity(\"rock\").transform.position.x == 3'"),
    );
    project.gullin("mutate --in assets/rock.prefab").expect(0, &["1 mutant: 1 caught"]);
}

#[test]
fn it_refuses_to_start_from_a_failing_suite() {
    let project = game();
    project.replace("assets/hero.decay", "0.25", "0.5");
    let ran = project
        .gullin("mutate")
        .expect(1, &["walk.scenario.toml", "make `gullin test` pass first"]);
    assert!(!ran.out.contains("caught"));
}
