//! A stored result counts only for the files that it was run on, and a decision only for what was seen.

use std::fs;

use crate::Project;

const SCRIPT: &str = "script A { fn update(dt: number) { } }";

/// A green run, whose captures have been moved to `old/`.
fn downloaded() -> Project {
    let project = Project::new();
    project.scenario("a", 0.5);
    project.write("scenarios/a.decay", SCRIPT);
    project.gullin("accept").expect(0, &[]);
    project.gullin("test").expect(0, &[]);
    fs::rename(project.path("captures"), project.path("old")).unwrap();
    project
}

#[test]
fn a_result_is_stale_in_every_form_once_a_script_or_a_golden_has_changed() {
    type Change = fn(&Project);
    let changes: [(Change, &str); 5] = [
        (|project| project.write("scenarios/input.actions", "{}"), "input.actions is new"),
        (|project| project.write("scenarios/a.decay", "script A {"), "a.decay differs"),
        (|project| project.write("scenarios/new.decay", "script B {"), "new.decay is new"),
        (|project| project.write("goldens/a/frame.png", "other"), "frame.png differs"),
        (|project| fs::remove_file(project.path("goldens/a/frame.png")).unwrap(), "frame.png"),
    ];
    for (change, phrase) in changes {
        let project = downloaded();
        project.gullin("report old").expect(0, &["1 passed"]);
        change(&project);
        project.gullin("report old --json --junit out.xml").expect(1, &["\"failed\": 1", phrase]);
        for file in ["out.xml", "captures/report.html"] {
            let text = fs::read_to_string(project.path(file)).unwrap();
            assert!(text.contains("this result is stale"), "{file}, {phrase}");
        }
    }
}

#[test]
fn a_result_is_stale_once_a_sound_that_it_needed_has_gone() {
    let project = Project::new();
    project.scenario("a", 0.5);
    let source = r#""sindri.audio.source": { "clip": "hum.wav" }, "sindri.camera""#;
    project.replace("scenarios/a.scene", "\"sindri.camera\"", source);
    project.write("scenarios/hum.wav", gullin_world::sound_file::SILENCE);
    project.gullin("accept").expect(0, &[]);
    fs::remove_file(project.path("scenarios/hum.wav")).unwrap();
    project.gullin("report").expect(1, &["stale", "hum.wav"]);
}

#[test]
fn reporting_an_older_run_leaves_a_newer_local_result_and_its_captures() {
    let project = downloaded();
    project.scene("a", 0.25);
    project.gullin("test").expect(1, &[]);
    let kept = || {
        let mut files = project.files("captures");
        files.retain(|name, _| name.starts_with('a'));
        files
    };
    let before = kept();
    project.gullin("report old").expect(1, &["stale"]);
    assert!(before.contains_key("a/frame.actual.png") && kept() == before);
}

#[test]
fn a_blank_capture_cannot_be_accepted_from_a_folder() {
    let project = downloaded();
    project.replace("scenarios/a.scene", "\"texture\":", "\"tint\": [1, 1, 1, 0], \"texture\":");
    let before = project.files("goldens");
    project.gullin("test").expect(1, &["the frame is blank"]);
    project.gullin("accept --from captures").expect(1, &["REFUSED", "wrote 0 goldens"]);
    assert_eq!(project.files("goldens"), before);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Mesa's GL driver, which `.ci/run` installs before it runs this"]
fn a_run_in_which_every_scenario_is_skipped_fails() {
    let project = downloaded();
    project.replace("scenarios/a.scenario.toml", "viewport", "precision = 'full'\nviewport");
    let on_gl = |arguments| project.gullin_with(arguments, "", &[("WGPU_BACKEND", "gl")]);
    on_gl("test --junit out.xml").expect(1, &["every scenario of this run was skipped"]);
    assert!(fs::read_to_string(project.path("out.xml")).unwrap().contains("<failure"));
    project.gullin("report").expect(1, &["was skipped"]);
    project.scenario("b", 0.25);
    on_gl("accept").expect(0, &["1 passed, 0 failed, 1 skipped"]);
}
