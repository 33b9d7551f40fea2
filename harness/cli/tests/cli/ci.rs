//! What CI reads, merging its shards, and accepting what it saw.

use std::fs;

use serde_json::{Value, json};

use crate::Project;

/// `b` and `d` have changed since they were accepted.
pub(crate) fn changed() -> Project {
    let project = Project::new();
    for name in &["a", "b", "c", "d"] {
        project.scenario(name, 0.25);
    }
    project.gullin("accept").expect(0, &[]);
    for name in &["b", "d"] {
        project.scene(name, 0.5);
    }
    project
}

const LINE: &str =
    "a color_transform.offset [0.25, 0.25, 0.25, 0] -> [0.5, 0.5, 0.5, 0], in its sprite";

#[test]
fn results_come_as_json_junit_and_annotations() {
    let project = changed();
    let workspace = project.path("").canonicalize().unwrap();
    let github = [
        ("GITHUB_ACTIONS", "true"),
        ("GITHUB_WORKSPACE", workspace.parent().unwrap().to_str().unwrap()),
    ];
    let ran = project.gullin_with("test --json --junit out/junit.xml", "", &github).expect(1, &[]);
    let results: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!([&results["passed"], &results["failed"]], [2, 2]);
    let failure = &results["trials"][1]["failures"][0];
    assert_eq!(failure["explanation"]["reasons"][0]["line"], LINE);
    assert_eq!(
        failure["location"],
        json!({ "file": "scenarios/b.scenario.toml", "line": 5, "column": 10 })
    );

    let annotations: Vec<_> = ran.err.lines().filter(|line| line.starts_with("::")).collect();
    let folder = workspace.file_name().unwrap().to_str().unwrap();
    let start = format!(
        "::error file={folder}/scenarios/b.scenario.toml,line=5,col=10,title=b%3A a color_transform.offset [0.25%2C"
    );
    assert!(
        annotations.len() == 2
            && annotations[0].starts_with(&start)
            && annotations[0].contains("%0A"),
        "{annotations:#?}"
    );
    let xml = fs::read_to_string(project.path("out/junit.xml")).unwrap();
    assert!(
        xml.contains(r#"tests="4""#)
            && xml.contains(r#"failures="2""#)
            && xml.contains(&LINE.replace('>', "&gt;")),
        "{xml}"
    );
    assert!(!project.gullin("test").err.contains("::error"));
}

#[test]
fn shards_merge_into_one_report_and_a_lost_one_fails_it() {
    let project = changed();
    for shard in [1, 2] {
        fs::remove_dir_all(project.path("captures")).ok();
        project.gullin(&format!("test --shard {shard}/2")).expect(shard - 1, &[]);
        fs::create_dir_all(project.path("downloads")).unwrap();
        fs::rename(project.path("captures"), project.path(&format!("downloads/{shard}"))).unwrap();
    }
    project
        .gullin("report downloads/1")
        .expect(1, &["FAILED   b: there is no result", "2 passed, 2 failed"]);
    project.gullin("report downloads/1 --partial").expect(0, &["2 passed, 0 failed"]);
    project
        .gullin("report downloads --junit all.xml")
        .expect(1, &[&format!("FAILED   d: {LINE}"), "2 passed, 2 failed"]);
    assert!(project.path("captures/d/frame.diff.png").exists() && project.path("all.xml").exists());
    assert!(fs::read_to_string(project.path("captures/report.html")).unwrap().contains(LINE));
    project.gullin("report scenarios").expect(1, &["there are no results in scenarios"]);
    project.gullin("accept --from downloads").expect(0, &["wrote 2 goldens"]);
    project.gullin("test").expect(0, &["4 passed"]);
    project.scene("a", 0.125);
    project.gullin("report").expect(1, &["a: this result is stale", "a.scene differs"]);
    project.write("scenarios/e.toml", "scene = 'a.scene'\n[[step]]");
    project.gullin("report").expect(1, &["would never run"]);
}

#[test]
fn a_downloaded_capture_becomes_exactly_what_accepting_here_would_write() {
    let (project, other) = (changed(), changed());
    project.gullin("test").expect(1, &[]);
    // A checkout on Windows has other line endings.
    let scenario = fs::read_to_string(project.path("scenarios/b.scenario.toml")).unwrap();
    project.write("scenarios/b.scenario.toml", scenario.replace('\n', "\r\n"));
    let result = fs::read_to_string(project.path("captures/b.scenario.result.json")).unwrap();
    project.write(
        "captures/b.scenario.result.json",
        result.replace(env!("CARGO_PKG_VERSION"), "0.0.1"),
    );
    project
        .gullin("accept --from captures")
        .expect(0, &["wrote 2 goldens", "captured by Gullin 0.0.1, and this is"]);
    other.gullin("accept").expect(0, &[]);
    assert_eq!(project.files("goldens"), other.files("goldens"));
}

#[test]
fn no_stale_blocked_or_misdirected_capture_becomes_a_golden() {
    let copy = |project: &Project, from: &str, to: &str| {
        project.write(to, fs::read(project.path(from)).unwrap())
    };
    type Spoiler<'a> = &'a dyn Fn(&Project);
    let spoilers: [(Spoiler<'_>, &str); 6] = [
        (&|project| project.scene("b", 0.75), "here, scenarios/b.scene differs"),
        (
            &|project| fs::remove_file(project.path("scenarios/b.scene")).unwrap(),
            "scenarios/b.scene is missing",
        ),
        (
            &|project| copy(project, "captures/b/frame.diff.png", "goldens/b/frame.png"),
            "not the one that it failed against",
        ),
        (
            &|project| copy(project, "captures/b/frame.diff.png", "captures/b/frame.actual.png"),
            "its capture has changed",
        ),
        (
            &|project| {
                let result =
                    fs::read_to_string(project.path("captures/b.scenario.result.json")).unwrap();
                project.write(
                    "captures/b.scenario.result.json",
                    result.replace("\"b/frame.png", "\"../frame.png"),
                );
            },
            "does not name a golden",
        ),
        (
            &|project| {
                project.write(
                    "scenarios/b.scenario.toml",
                    "scene = 'b.scene'\nstep = [{ golden = 'frame' }, { printed = 'never' }]",
                );
                project.gullin("test").expect(1, &[]);
            },
            "other checks in its scenario failed",
        ),
    ];
    for (spoil, phrase) in spoilers {
        let project = changed();
        project.gullin("test").expect(1, &[]);
        spoil(&project);
        let before = project.files("goldens/b");
        project.gullin("accept --from captures").expect(1, &["REFUSED", phrase, "wrote 1 golden"]);
        assert!(project.files("goldens/b") == before && !project.path("frame.png").exists());
    }
}

#[test]
fn a_later_passing_run_leaves_nothing_to_accept_and_a_removed_scenario_leaves_the_report() {
    let project = changed();
    project.gullin("test").expect(1, &[]);
    project.scene("b", 0.25);
    fs::remove_file(project.path("scenarios/d.scenario.toml")).unwrap();
    project.gullin("test b").expect(0, &[]);
    project.gullin("accept --from captures").expect(0, &["wrote 0 goldens"]);
    assert!(!fs::read_to_string(project.path("captures/report.html")).unwrap().contains(LINE));
}

#[test]
fn renewing_records_writes_no_golden() {
    let project = changed();
    let before = project.files("goldens");
    fs::remove_file(project.path("goldens/a/frame.png.record")).unwrap();
    project
        .gullin("accept --records")
        .expect(1, &["wrote 0 goldens", "renewed 1 record", "2 passed, 2 failed"]);
    assert_eq!(project.files("goldens"), before);
}
