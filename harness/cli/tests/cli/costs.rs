//! Budgets, accepted costs and `gullin bench`. Nothing here asserts a time.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::{Project, Ran};

const SCRIPT: &str = r#"
script Busy { fn update(dt: number) { for turn in 0..40 { this.transform.position.y = 0; } } }
script Blink { fn update(dt: number) { World.set_active(World.find("extra"), Input.is_down("B")); } }"#;

/// Two sprites in one draw call, one out of sight, a body, and a blended sprite that shows while B is down.
fn write_scene(project: &Project, second_blends: bool) {
    let sprite = |id: &str, x: i32, mode: &str| {
        json!({ "id": id, "name": id, "disabled": id == "extra", "transform_3d": { "position": [x, 0, 0] },
            "components": { "sindri.sprite": { "texture": "procedural:checkerboard" }, "gullin.blend": { "mode": mode } } })
    };
    let script = |name: &str| json!({ "source": "a.decay", "script": name });
    let entities = json!([
        { "id": "camera", "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 4, "near": -1, "far": 1 }, "sindri.script": script("Blink") } },
        { "id": "wall", "transform_3d": {}, "components": { "sindri.physics2d.collider": { "shape": { "shape": "circle" } }, "sindri.script": script("Busy") } },
        sprite("first", 0, "alpha"), sprite("second", 1, if second_blends { "opaque" } else { "alpha" }), sprite("far", 99, "alpha"), sprite("extra", -1, "additive"),
    ]);
    project.write(
        "scenarios/a.scene",
        json!({ "format_version": 10, "entities": entities }).to_string(),
    );
}

fn project(steps: &str) -> Project {
    let project = Project::new();
    write_scene(&project, false);
    project.write("scenarios/a.decay", SCRIPT);
    project.write(
        "scenarios/a.scenario.toml",
        format!("scene = 'a.scene'\nviewport = [32, 32] | {steps}").replace(" | ", "\n[[step]]\n"),
    );
    project
}

/// Counting needs no adapter.
fn without_gpu(project: &Project, arguments: &str) -> Ran {
    project.gullin_with(arguments, "", &[("WGPU_ADAPTER_NAME", "no such adapter")])
}

#[test]
fn each_counter_is_exact_so_a_budget_holds_at_its_count_and_fails_one_below() {
    // Two calls and 40 turns.
    for (counter, count) in [
        ("draw_calls", 1),
        ("instances", 2),
        ("culled", 1),
        ("script_operations", 42),
        ("bodies", 1),
    ] {
        let run = |ceiling| {
            without_gpu(
                &project(&format!(
                    "frames = 1 | budget = {{ flecks = 0 }} | frames = 2 | budget = {{ {counter} = {ceiling} }}"
                )),
                "test",
            )
        };
        run(count).expect(0, &[]);
        run(count - 1).expect(
            1,
            &[
                &format!("`{counter}` is {count} in frame 2, over its budget of {}", count - 1),
                "a.scenario.toml:10:",
            ],
        );
    }
}

#[test]
fn a_budget_covers_every_frame_since_the_last_and_names_what_overran_it() {
    let steps = "frames = 2 | press = 'B' | frames = 2 | budget = { draw_calls = 1, instances = 2 } | frames = 1 | budget = { draw_calls = 1 }";
    let ran = without_gpu(&project(steps), "test").expect(
        1,
        &[
            "`draw_calls` is 2 in frame 3",
            "calls begin at first (1) and extra (1)",
            "`instances` is 3 in frame 3",
        ],
    );
    assert_eq!(ran.out.matches("over its budget").count(), 2);
    without_gpu(&project("budget = { draws = 1 }"), "test").expect(1, &["draws", "draw_calls"]);
    without_gpu(&project("budget = {}"), "test").expect(1, &["`budget` is empty"]);
}

#[test]
fn a_texture_is_uploaded_in_the_first_frame_that_draws_it() {
    let project = project("frames = 2 | press = 'B' | frames = 1 | press = 'B' | costs = 'run'");
    let uploaded = |texture: &str| {
        write_scene(&project, false);
        let mut scene: Value =
            serde_json::from_slice(&project.files("scenarios")["a.scene"]).unwrap();
        scene["entities"][5]["components"]["sindri.sprite"]["texture"] = texture.into();
        project.write("scenarios/a.scene", scene.to_string());
        without_gpu(&project, "accept").expect(0, &[]);
        let text = String::from_utf8(project.files("goldens")["a/run.costs.txt"].clone()).unwrap();
        let line = text.lines().find(|line| line.starts_with("bytes_uploaded")).unwrap();
        line.split(|letter: char| !letter.is_ascii_digit())
            .filter_map(|word| word.parse().ok())
            .collect::<Vec<u64>>()
    };
    image::RgbaImage::new(5, 3).save(project.path("scenarios/new.png")).unwrap();
    let (known, new) = (uploaded("procedural:checkerboard"), uploaded("new.png"));
    assert_eq!(new, [known[0] + 5 * 3 * 8, known[1] + 5 * 3 * 8]);
}

#[test]
fn a_commit_gated_against_itself_on_a_busy_processor_raises_no_alarm_and_one_more_draw_call_does() {
    let (project, is_done) = (project("frames = 10 | costs = 'run'"), AtomicBool::new(false));
    without_gpu(&project, "test").expect(1, &["run.costs.txt"]);
    without_gpu(&project, "accept").expect(0, &["wrote 1 golden"]);
    let accepted = project.files("goldens");
    let text = String::from_utf8_lossy(&accepted["a/run.costs.txt"]);
    assert!(
        text.contains("frames = 10\ndraw_calls = { most = 1, total = 10 }\n")
            && text.contains("script_operations = "),
        "{text}"
    );
    let runs: Vec<_> = std::thread::scope(|scope| {
        for _ in 0..4 {
            _ = scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let runs = scope.spawn(|| (0..20).map(|_| without_gpu(&project, "test")).collect()).join();
        is_done.store(true, Ordering::Relaxed);
        runs.unwrap()
    });
    for run in runs {
        assert!(!run.expect(0, &["1 passed"]).out.contains("warning"));
    }

    write_scene(&project, true);
    without_gpu(&project, "test").expect(
        1,
        &[
            "costs have risen",
            "draw_calls: 1 -> 2 in the worst frame (1), and 10 -> 20 in all",
            "second (1)",
            "gullin accept",
        ],
    );
    assert_eq!(project.files("goldens"), accepted);
    without_gpu(&project, "accept").expect(0, &["wrote 1 golden"]);
    write_scene(&project, false);
    without_gpu(&project, "test").expect(0, &["costs have fallen", "draw_calls: 2 -> 1"]);
    without_gpu(&project, "accept --prune").expect(0, &["wrote 1 golden"]);
    assert_eq!(project.files("goldens")["a/run.costs.txt"], accepted["a/run.costs.txt"]);
}

#[test]
fn accepted_costs_with_a_line_missing_fail() {
    let project = project("frames = 1 | costs = 'run'");
    project.write("goldens/a/run.costs.txt", "frames = 1\ninstances = { most = 99, total = 99 }\n");
    without_gpu(&project, "test").expect(1, &["does not match", "+draw_calls"]);
}

#[test]
fn bench_gives_phases_counters_and_scripts_and_gates_only_on_counters() {
    let project =
        project("frames = 3 | press = 'B' | restart = true | frames = 2 | budget = { flecks = 0 }");
    let scene = "bench scenarios/a.scene --frames 4 --size 32x32";
    let text = project.gullin(&format!("{scene} --json")).expect(0, &[]).out;
    let mut result: Value = serde_json::from_str(&text).unwrap();
    assert!(
        ["step_ms", "draw_ms", "render_ms"]
            .iter()
            .all(|key| result[key].as_f64().unwrap() <= result["p99"][key].as_f64().unwrap()),
        "{text}"
    );
    assert_eq!(
        ["draw_calls", "instances", "culled", "bodies"]
            .map(|key| result["counters"][key].as_u64().unwrap()),
        [1, 2, 1, 1]
    );
    // Each has its initialiser, and four updates.
    assert_eq!(
        [0, 1].map(|position| result["scripts"][position]["calls"].as_f64().unwrap()),
        [1.25; 2]
    );

    (result["step_ms"], result["counters"]["script_operations"]) = (json!(1e-9), json!(0));
    project.write("before.json", result.to_string());
    let against = format!("{scene} --render none --against before.json --markdown summary.md");
    without_gpu(&project, &against)
        .expect(0, &["4 frames at 32x32, not rendered", "before", "Busy"]);
    write_scene(&project, true);
    without_gpu(&project, &against).expect(1, &["costs have risen", "draw_calls: 1 -> 2"]);
    let summary = String::from_utf8(project.files("")["summary.md"].clone()).unwrap();
    assert!(
        summary.contains("| draw_calls | 1 | 1 | +0 |")
            && summary.contains("| draw_calls | 2 | 1 | +1 |"),
        "{summary}"
    );
    without_gpu(&project, &against.replace("--frames 4", "--frames 5"))
        .expect(1, &["cannot be compared"]);
    without_gpu(&project, &against.replace("before.json", "scenarios/a.scene"))
        .expect(1, &["not a benchmark's result"]);

    let played = without_gpu(&project, "bench scenarios/a.scenario.toml --render none --json")
        .expect(0, &["report.html"])
        .out;
    let played: Value = serde_json::from_str(&played).unwrap();
    assert_eq!(
        [&played["frames"], &played["counters"]["instances"], &played["render_ms"]],
        [&json!(6), &json!(3), &Value::Null]
    );
    without_gpu(&project, "bench scenarios/a.scenario.toml").expect(2, &["--render none"]);
    without_gpu(&project, "bench scenarios/a.scenario.toml --frames 1")
        .expect(2, &["only for a scene"]);
    project.write(
        "scenarios/a.decay",
        SCRIPT.replace("position.y = 0", "position.y = Random.int(2, 1)"),
    );
    without_gpu(&project, &format!("{scene} --render none")).expect(1, &["in script `Busy`"]);
}

#[test]
fn a_benchmark_is_plotted_but_is_not_a_test_that_passed() {
    let project = project("frames = 1 | budget = { flecks = 0 }");
    without_gpu(&project, "test").expect(0, &["1 passed"]);
    without_gpu(&project, "bench scenarios/a.scene --frames 2 --render none")
        .expect(0, &["report.html"]);
    assert!(project.path("captures/a.scene.bench.result.json").exists());
    without_gpu(&project, "report").expect(0, &["1 passed, 0 failed"]);
}

#[test]
fn a_budget_of_script_operations_that_covers_no_frame_fails() {
    let steps = "frames = 1 | budget = { flecks = 0 } | budget = { script_operations = 0 }";
    without_gpu(&project(steps), "test").expect(1, &["this budget covers no frame"]);
}
