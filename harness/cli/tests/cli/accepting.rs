use std::fs;

use crate::Project;

fn accepted(names: &[&str]) -> Project {
    let project = Project::new();
    for name in names {
        project.scenario(name, 0.5);
    }
    project.gullin("accept").expect(0, &[]);
    project
}

fn grey_of_golden(project: &Project, name: &str) -> u8 {
    gullin_golden::read_png(&project.path(&format!("goldens/{name}/frame.png"))).unwrap()[(8, 8)][0]
}

#[test]
fn a_mismatch_gives_the_line_the_pixels_the_images_and_a_command_that_works() {
    let project = accepted(&["walk", "walk-2"]);
    project.scene("walk", 0.25);
    project.scene("walk-2", 0.25);
    let before = project.files("goldens");
    project.gullin("test").expect(
        1,
        &[
            "error: golden goldens/walk/frame.png does not match",
            "--> scenarios/walk.scenario.toml:5:10",
            "64 pixels differ by more than 1, in the region 8x8 at (4, 4)",
            "the largest difference is 51, at (4, 4): expected #bcbcbcff, found #898989ff",
            "actual: captures/walk/frame.actual.png",
            "diff: captures/walk/frame.diff.png",
            "run `gullin accept scenarios/walk.scenario.toml`",
            "0 passed, 2 failed",
        ],
    );
    assert_eq!(project.files("goldens"), before);
    project.gullin("accept scenarios/walk.scenario.toml").expect(0, &["wrote 1 golden\n"]);
    assert_eq!(["walk", "walk-2"].map(|name| grey_of_golden(&project, name)), [137, 188]);
}

#[test]
fn of_an_exact_a_tolerated_and_a_failing_golden_only_the_last_is_written() {
    let project = accepted(&["exact", "near", "wrong"]);
    project.scene("near", 0.508);
    project.scene("wrong", 0.6);
    let before = project.files("goldens");
    project.gullin("accept").expect(0, &["off by at most 1", "wrote 1 golden\n"]);
    let changed: Vec<_> = project
        .files("goldens")
        .into_iter()
        .filter(|(name, bytes)| before[name] != *bytes)
        .collect();
    assert_eq!(
        changed.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        // The record of one that is tolerated is renewed, since its scene was edited.
        ["near/frame.png.record", "wrong/frame.png", "wrong/frame.png.record"]
    );
}

#[test]
fn no_stale_capture_ever_becomes_a_golden() {
    let project = accepted(&["a"]);
    project.scene("a", 0.25);
    project.gullin("test").expect(1, &[]);
    project.scene("a", 1.0);
    project.gullin("accept").expect(0, &[]);
    assert_eq!(grey_of_golden(&project, "a"), 255);

    project.scene("a", 0.25);
    project.gullin("test").expect(1, &[]);
    assert!(project.path("captures/a/frame.actual.png").exists());
    project.scene("a", 1.0);
    project.gullin("test").expect(0, &[]);
    assert!(project.files("captures/a").is_empty());
    project.gullin("accept").expect(0, &["wrote 0 goldens"]);
    assert_eq!(grey_of_golden(&project, "a"), 255);
}

#[test]
fn nothing_is_accepted_from_a_scenario_whose_other_checks_fail_or_over_an_lfs_pointer() {
    let project = accepted(&["pointer"]);
    project.write("goldens/pointer/frame.png", "version https://git-lfs.github.com/spec/v1\n");
    project.scenario("wrong", 0.5);
    let text = fs::read_to_string(project.path("scenarios/wrong.scenario.toml")).unwrap();
    project.write(
        "scenarios/wrong.scenario.toml",
        text + "[[step]]\npixel = { at = [8, 8], is = '#000000' }",
    );
    let before = project.files("goldens");
    project.gullin("accept").expect(
        1,
        &["git lfs pull", "once the scenario's other checks pass", "0 passed, 2 failed"],
    );
    assert_eq!(project.files("goldens"), before);
}

#[test]
fn pruning_removes_a_renamed_scenarios_golden_and_nothing_that_may_still_be_named() {
    for selection in ["", " new", " --shard 1/3", " --shard 2/3", " --shard 9/9"] {
        let project = accepted(&["kept", "old", "unreadable"]);
        fs::rename(
            project.path("scenarios/old.scenario.toml"),
            project.path("scenarios/new.scenario.toml"),
        )
        .unwrap();
        project.write("scenarios/unreadable.scenario.toml", "scene = ");
        project.gullin("test").expect(1, &["orphan goldens/old/frame.png"]);
        assert!(project.path("goldens/old/frame.png").exists());

        let ran = project.gullin(&format!("accept --prune{selection}"));
        assert!(ran.out.contains("removed orphan goldens/old/frame.png"), "{ran:?}");
        let left: Vec<_> =
            project.files("goldens").into_keys().filter(|name| !name.starts_with("new/")).collect();
        assert_eq!(
            left,
            [
                ".gitattributes",
                "kept/frame.png",
                "kept/frame.png.record",
                "unreadable/frame.png",
                "unreadable/frame.png.record"
            ],
            "{selection}"
        );
    }
}

#[test]
fn with_no_adapter_every_command_that_draws_says_what_to_install() {
    let project = accepted(&["a"]);
    let absent = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    for command in ["test", "accept", "doctor", "capture scenarios/a.scene -o a.png"] {
        project
            .gullin_with(command, "", &[("WGPU_BACKEND", absent)])
            .expect(2, &["apt-get install mesa-vulkan-drivers"]);
    }
    project.gullin_with("check", "", &[("WGPU_BACKEND", absent)]).expect(0, &[]);
    project
        .gullin_with("test", "", &[("WGPU_BACKEND", "glide")])
        .expect(2, &["which is not a backend"]);
    project
        .gullin_with("test", "", &[("WGPU_ADAPTER_NAME", "no such card")])
        .expect(2, &["no graphics adapter matches"]);
}

#[test]
fn the_suite_is_found_from_inside_it_and_finding_no_scenario_fails() {
    let project = accepted(&["one", "two", "three"]);
    project.gullin_with("test t", "goldens/one", &[]).expect(0, &["2 passed"]);
    project
        .gullin_with("test --root ../.. --shard 1/2", "goldens/one", &[])
        .expect(0, &["ok       one\nok       two\n"]);
    project.gullin("test thre3").expect(1, &["did you mean `three`?"]);
    project.gullin("test --root goldens").expect(1, &["there are no scenarios"]);
    project.gullin("test --shard 3/2").expect(2, &["K from 1 to N"]);
}
