//! `gullin test --coverage`.

use std::fs;
use std::process::Command;

use crate::Project;

const COUNTER: &str = r#"script Hero {
    var n: number = 0;
    fn update(dt: number) {
        n += 1;
        if n > 7 && Input.is_down("D") {
            Game.set("late", n);
        } else if n == 2 {
            for i in 0..3 {
                Game.set("i", i);
            }
        }
    }
    fn unused() {
        print("<b>never</b>");
    }
}
"#;

/// Ten frames with D down, in which the counts can be worked out by eye.
pub(crate) fn counter() -> Project {
    let project = Project::with_hero(COUNTER, "");
    project.steps("late", "| hold = 'D'\nframes = 10 | expect = 'Game.get(\"late\", 0) == 10'");
    project
}

fn records(project: &Project, prefix: &str) -> Vec<String> {
    let lcov = project.read("captures/lcov.info");
    lcov.lines().filter_map(|line| line.strip_prefix(prefix)).map(str::to_owned).collect()
}

#[test]
fn the_counts_of_a_small_script_are_those_worked_out_by_hand() {
    let project = counter();
    project.gullin("test --coverage").expect(
        0,
        &[
            "lines     8 of 10 (80.0%)",
            "branches  5 of 6 (83.3%)",
            "assets/hero.decay:13-14: 2 lines never ran, from `Hero.unused`",
            "assets/hero.decay:5: `Input.is_down(\"D\")` was never false",
        ],
    );
    assert_eq!(
        records(&project, "DA:"),
        ["2,1", "3,10", "4,10", "5,10", "6,3", "7,7", "8,1", "9,3", "13,0", "14,0"]
    );
    // `n > 7` is true on frames 8 to 10, and `n == 2` on one of the other seven.
    assert_eq!(
        records(&project, "BRDA:"),
        ["5,0,0,3", "5,0,1,7", "5,1,0,3", "5,1,1,0", "7,2,0,1", "7,2,1,6"]
    );
    assert_eq!(records(&project, "FNDA:"), ["10,Hero.update", "0,Hero.unused"]);
}

#[test]
fn the_gate_is_on_lines_and_a_plain_run_measures_nothing() {
    let project = counter();
    project.gullin("test").expect(0, &[]);
    assert!(!project.path("captures/lcov.info").exists());
    project.gullin("report --min-coverage 1").expect(1, &["no coverage"]);
    project.gullin("test --min-coverage 80").expect(0, &[]);
    project.gullin("test --min-coverage 80.1").expect(1, &["8 of 10 (80.0%) script lines ran"]);
    project.gullin("test --min-coverage 101").expect(2, &["from 0 to 100"]);
    // An earlier run's file must not pass for this one's.
    project.gullin("test").expect(0, &[]);
    assert!(!project.path("captures/lcov.info").exists());
}

#[test]
fn a_line_counts_only_when_every_statement_on_it_ran() {
    let script = r#"script Hero {
        fn update(dt: number) {
            if Input.is_down("D") { Game.set("right", 1); }
            if Input.is_down("A") && Input.is_down("S") { Game.set("both", 1); }
        }
    }"#;
    let project = Project::with_hero(script, "");
    project.steps("right", "| hold = 'D'\nframes = 1 | expect = 'Game.get(\"right\", 0) == 1'");
    project.gullin("test --min-coverage 67").expect(
        1,
        &["2 of 3 (66.6%) script lines ran", "hero.decay:4: a part of `if Input.is_down(\"A\")"],
    );
    // LCOV's readers refuse a branch that was taken on a line with no count.
    assert_eq!(records(&project, "DA:"), ["2,1", "3,1", "4,1"]);
}

#[test]
fn shards_merge_to_the_counts_of_one_run() {
    let project = counter();
    project.steps("idle", "| frames = 9 | expect = 'Game.get(\"i\", 0) == 2'");
    project.gullin("test --coverage").expect(0, &["branches  6 of 6"]);
    let whole = project.read("captures/lcov.info");
    assert!(whole.contains("DA:4,19\n"));
    for shard in [1, 2] {
        fs::remove_dir_all(project.path("captures")).unwrap();
        project.gullin(&format!("test --coverage --shard {shard}/2")).expect(0, &[]);
        assert_ne!(project.read("captures/lcov.info"), whole);
        for (path, bytes) in project.files("captures") {
            project.write(&format!("shards/{shard}/{path}"), bytes);
        }
    }
    project.gullin("report shards --min-coverage 80").expect(0, &["branches  6 of 6"]);
    assert_eq!(project.read("captures/lcov.info"), whole);
    project.gullin("report shards --min-coverage 81").expect(1, &["asks for 81%"]);
}

#[test]
fn an_entity_counts_as_shown_only_where_a_check_compares_its_pixels() {
    let sprite = |id, x, layer| {
        format!(
            r#", {{ "id": "{id}", "transform_3d": {{ "position": [{x}, 0, 0] }},
                "components": {{ "sindri.sprite": {{ "texture": "{id}.png", "layer": {layer} }} }} }}"#
        )
    };
    let sprites = [("seen", 1.5, 0), ("masked", -1.5, 0), ("hidden", 0.0, -1), ("away", 9.0, 0)];
    let project =
        Project::with_hero(COUNTER, &sprites.map(|(id, x, layer)| sprite(id, x, layer)).concat());
    for (id, ..) in sprites {
        image::RgbaImage::from_pixel(1, 1, [255; 4].into())
            .save(project.path(&format!("assets/{id}.png")))
            .unwrap();
    }
    project.steps("look", "| golden = 'frame'\nmask = [[0, 0, 4, 16]]");
    project.gullin("accept").expect(0, &[]);
    let ran =
        project.gullin("test --coverage").expect(0, &["textures  1 of 4", "entities  2 of 5"]);
    for id in ["masked", "hidden", "away"] {
        for name in [format!("{id}.png"), format!("{id} in assets/a.scene")] {
            assert!(ran.out.contains(&format!("never in a compared pixel: {name}")), "{}", ran.out);
        }
    }
}

#[test]
fn scenes_prefabs_widgets_actions_clips_and_events_that_are_never_reached_are_named() {
    let project = Project::copy_of("scenarios/swarm");
    project.steps("title", "| frames = 1 | expect = 'Game.score == 0'");
    project.gullin("test title.scenario --coverage").expect(1, &["no scenario matches"]);
    project.gullin("test title --coverage").expect(
        0,
        &[
            "scenes    1 of 3",
            "never reached: assets/settings.scene",
            "prefabs   0 of 3",
            "widgets   0 of 15",
            "never reached: fire",
            "clips     1 of 2",
        ],
    );
    let project = Project::copy_of("scenarios/meadow");
    project.steps("open", "| frames = 1 | expect = 'Game.score == 0'");
    project.gullin("test --coverage").expect(0, &["events    0 of 1", "never reached: Landed"]);
}

#[test]
#[ignore = "needs genhtml, which `.ci/run` installs before it runs this"]
fn genhtml_accepts_the_lcov_file() {
    let project = counter();
    project.gullin("test --coverage").expect(0, &[]);
    let mut genhtml = Command::new("genhtml");
    genhtml.args(["--branch-coverage", "-o", "html", "captures/lcov.info"]);
    project
        .finish(&mut genhtml, "")
        .expect(0, &["(8 of 10 lines)", "(1 of 2 functions)", "(5 of 6 branches)"]);
}
