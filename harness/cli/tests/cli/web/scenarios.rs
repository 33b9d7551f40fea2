//! `gullin test --browser`, on games that should fail.

use crate::Project;

#[test]
#[ignore = "needs Chromium and `gullin build-player --tests`"]
fn a_failure_in_the_browser_is_explained_and_a_missing_browser_is_a_failure() {
    let project = Project::with_hero(
        "script Hero { fn update(dt: number) { this.transform.position.x += 0.25; } }",
        "",
    );
    project.steps("moves", "| frames = 2 | golden = 'moved'");
    project.steps("stays", "| golden = 'start' | snapshot = 'start'");
    project.gullin("accept").expect(0, &[]);
    project.replace("assets/hero.decay", "0.25", "0.5");
    // The pictures that are judged are the browser's, so no native adapter is needed.
    let without_adapter = [("WGPU_ADAPTER_NAME", "none at all")];
    let said = [
        "FAILED   moves",
        "hero moved (+2, 0) px",
        "ok       stays",
        "rendered by Chromium on WebGPU",
    ];
    project.gullin_with("test --browser", "", &without_adapter).expect(1, &said);

    let missing = [("GULLIN_BROWSER", "no-such-browser")];
    project.gullin_with("test --browser stays", "", &missing).expect(1, &["no browser was found"]);
    let broken = [("GULLIN_BROWSER", "false")];
    project.gullin_with("test --browser stays", "", &broken).expect(1, &["ended as it started"]);
}

#[test]
#[ignore = "needs Chromium and `gullin build-player --tests`"]
fn a_browser_build_whose_state_drifts_fails_on_that_frame_although_every_check_passes() {
    let project = Project::with_hero(
        "script Hero { var time = 0; fn update(dt: number) { time += dt; } }",
        "",
    );
    project.steps("a", "| frames = 300 | expect = 'Hero.on(World.find(\"Hero\")).time > 4'");
    project.steps("b", "| expect = 'Hero.on(World.find(\"Hero\")).time == 0'");

    // This copy of the runner has the least possible error in the length of a step, wherever that is
    // written as a constant of 32 or of 64 bits.
    let step = gullin_sim::STEP_SECONDS;
    let constants = |step: f32| {
        [
            [&[0x43], &step.to_le_bytes()[..]].concat(),
            [&[0x44], &f64::from(step).to_le_bytes()[..]].concat(),
        ]
    };
    let built = gullin_export::BrowserBuild::Tests.find().unwrap();
    for (name, mut bytes) in project.files(built.to_str().unwrap()) {
        for (right, wrong) in constants(step).into_iter().zip(constants(step.next_up())) {
            for at in 0..bytes.len() {
                if bytes[at] == right[0] && bytes[at..].starts_with(&right) {
                    bytes[at..][..wrong.len()].copy_from_slice(&wrong);
                }
            }
        }
        project.write(&format!(".cache/{}/{name}", built.file_name().unwrap().display()), bytes);
    }
    let said = [
        "FAILED   a",
        "the browser first differs on frame 1\n",
        "entity `hero`",
        "in the browser",
        "ok       b",
    ];
    project.gullin_with("test --browser", "", &[("GULLIN_CACHE", ".cache")]).expect(1, &said);
}

#[test]
#[ignore = "needs Chromium and `gullin build-player --tests`"]
fn a_game_that_asks_for_a_file_which_its_export_would_lack_fails_in_the_browser() {
    let script = r#"script Hero { fn start() { Audio.play("xtone.wavx".slice(1, 9), 1); } }"#;
    let project = Project::with_hero(script, "");
    let tone = std::fs::read(crate::in_repository("engine/player/tests/clips/tone-ima.wav"));
    project.write("assets/tone.wav", tone.unwrap());
    project.steps("a", "| frames = 1 | expect = 'Test.played(\"tone.wav\") == 1'");
    project.gullin("test").expect(0, &[]);
    project.gullin("test --browser").expect(1, &["missing asset `tone.wav`", "`[assets] include`"]);
    project.replace("sindri.toml", "[project]", "[assets]\ninclude = ['tone.wav']\n[project]");
    project.gullin("test --browser").expect(0, &[]);
}
