//! A verdict counts only if its check really ran, and could have failed.

use std::fs;

use gullin_render::{Precision, Renderer};
use gullin_runner::{Gpu, LoadedScenario, Mode, Outcome, Verdict};
use gullin_search::explore::Explorer;

use crate::fixture::Fixture;
use crate::verdicts::{assert_fails, assert_passes};

crate::tests![
    an_until_that_is_already_true_plays_no_input_and_checks_nothing,
    asking_for_a_name_that_nothing_ever_had_fails,
    a_name_that_something_had_or_could_have_may_be_absent,
    a_condition_that_is_true_of_every_game_is_refused,
    a_file_that_is_no_sound_does_not_count_as_played,
    an_expected_error_forgives_one_kind_of_error,
    a_function_that_is_nearly_a_callback_gets_a_warning,
    a_blank_frame_is_refused_unless_the_step_means_it,
    a_tolerance_that_would_let_a_blank_frame_pass_is_refused,
    a_tolerance_that_would_let_the_backdrop_pass_alone_is_refused,
    a_condition_is_refused_through_helpers_and_the_bounds_of_maths,
    a_layer_on_a_projected_map_is_deleted_with_the_rest,
    a_sprite_that_leaves_no_mark_is_not_on_screen,
    costs_are_of_the_same_work_and_are_judged_by_the_frame,
    costs_notice_a_script_that_does_far_more,
    costs_of_the_first_format_still_gate_their_counters,
    a_skipped_scenario_still_makes_every_check_that_needs_no_pixels,
    a_label_that_some_system_cannot_store_is_refused,
    a_project_is_read_once_until_the_runner_forgets_it,
    a_rule_that_resumes_its_replay_finds_a_late_difference,
];

const CAMERA: &str = r#"{ "id": "camera", "name": "Camera","#;

fn run(fixture: &Fixture, mode: Mode, body: &str) -> Outcome {
    fixture.run(&fixture.runner(Gpu::default(), mode), body)
}

#[track_caller]
fn accept(fixture: &Fixture, body: &str) {
    let outcome = run(fixture, Mode::Accept, body);
    assert_eq!(outcome.verdict(), Verdict::Passed, "{}", outcome.details());
}

fn add_entity(fixture: &Fixture, entity: &str) {
    fixture.edit_scene(CAMERA, &format!("{entity}, {CAMERA}"));
}

fn an_until_that_is_already_true_plays_no_input_and_checks_nothing() {
    let fixture = Fixture::new();
    fixture.write("bot.decay", r#"script Bot1 { fn update(dt: number) { Bot.hold("D"); } }"#);
    let never_played = "already true after frame 0, so the input was never played";
    assert_fails(
        &fixture,
        &[
            (" | hold = 'D'\nuntil = '$X == 0' | expect = '$X < 9'", never_played),
            (" | drive = 'bot.decay'\nuntil = '$X == 0' | expect = '$X < 9'", never_played),
            (" | down = 'D' | until = '$X == 0' | expect = '$X < 9'", never_played),
            (" | hold = 'D'\nuntil = 'World.with_tag(\"coins\").length == 0'", never_played),
            (" | until = '$X == 0'", "so the scenario checks nothing"),
        ],
    );
    assert_passes(&fixture, " | until = '$X == 0' | expect = '$X < 9'");
    assert_passes(&fixture, " | hold = 'D'\nuntil = '$X > 0'");
}

fn asking_for_a_name_that_nothing_ever_had_fails() {
    let fixture = Fixture::new();
    add_entity(&fixture, r#"{ "id": "c", "components": { "sindri.tags": { "tags": ["coin"] } } }"#);
    fixture.edit_script("if Input.is_down(\"X\")", "Game.set(\"score\", 0); if false");
    assert_fails(
        &fixture,
        &[
            (" | expect = '!Test.exists(\"undre\")'", "did you mean `under`?"),
            (" | expect = '!World.exists(World.find(\"Undre\"))'", "did you mean `Under`?"),
            (" | expect = '!Test.exists(\"und\" + \"re\")'", "did you mean `under`?"),
            (" | expect = '!World.exists(World.find(\"under\"))'", "that is an id"),
            (" | expect = 'World.with_tag(\"coins\").length == 0'", "did you mean `coin`?"),
            ("always = 'Game.get(\"scroe\", 0) < 9' | frames = 2", "did you mean `score`?"),
        ],
    );
    let path = fixture.scenario("case", "always = 'Game.get(\"scroe\", 0) < 9' | frames = 1");
    let refusal = Explorer::new(&LoadedScenario::load(&path, "case").unwrap()).err().unwrap();
    assert!(refusal.to_string().contains("did you mean `score`?"), "{refusal}");
}

fn a_name_that_something_had_or_could_have_may_be_absent() {
    let fixture = Fixture::new();
    assert_passes(
        &fixture,
        " | do = 'World.despawn(Test.entity(\"under\"));' | frames = 1 | expect = '!Test.exists(\"under\")'",
    );
    add_entity(&fixture, r#"{ "id": "coin-1" }"#);
    assert_passes(
        &fixture,
        r#" | expect = 'Test.exists("coin-" + 1) && !Test.exists("coin-" + 2)'"#,
    );
    let spelt_out = r#" | expect = 'Test.exists("coin-1") && !Test.exists("coin-2")'"#;
    assert_fails(&fixture, &[(spelt_out, "did you mean `coin-1`?")]);
    let boss = r#"{ "id": "boss", "name": "Boss" }"#;
    fixture.write("boss.prefab", &format!(r#"{{ "format_version": 1, "entities": [{boss}] }}"#));
    assert_passes(&fixture, " | expect = '!World.exists(World.find(\"Boss\"))'");
}

fn a_condition_that_is_true_of_every_game_is_refused() {
    let fixture = Fixture::new();
    let conditions = [
        "$X == $X",
        "$X >= ($X)",
        "true || $X > 99",
        "$X > 99 || 1 < 2",
        "!(false && $X > 99)",
        "$X > 1 || !($X > 1)",
        "World.with_tag(\"a\").length >= 0",
    ];
    let steps: Vec<_> = conditions.iter().map(|text| format!(" | expect = '{text}'")).collect();
    let mut cases: Vec<_> = steps.iter().map(|step| (step.as_str(), "cannot fail")).collect();
    cases.push(("always = '$X == $X' | frames = 1", "cannot fail"));
    cases.push((" | let = { x = '$X' } | frames = 1 | expect = 'x == x'", "cannot fail"));
    cases.push((" | let = { x = '$X' } | expect = 'x == $X'", "cannot fail"));
    cases.push((" | let = { b = '$X == $X' } | frames = 1 | expect = 'b'", "cannot fail"));
    assert_fails(&fixture, &cases);
    assert_passes(&fixture, " | let = { x = '$X' } | frames = 1 | expect = 'x == $X'");
    assert_passes(
        &fixture,
        " | let = { on = 'true', b = '$X < 99' } | frames = 1 | expect = 'on && b'",
    );
}

fn a_file_that_is_no_sound_does_not_count_as_played() {
    let fixture = Fixture::new();
    let play = |name: &str| {
        format!(r#" | do = 'Audio.play("{name}", 0.3);' | expect = 'Test.played("{name}") == 1'"#)
    };
    for (name, content, cause) in [
        ("empty.wav", "", "it is empty"),
        ("pointer.ogg", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("notes.txt", "some words", "it is not in any format of sound"),
        ("cut.wav", &gullin_world::sound_file::SILENCE[..46], "it is cut short"),
        ("lossless.wav", "fLaC", "it is in FLAC format"),
        ("empty.decay", "", "`empty.decay` is not a sound"),
    ] {
        fixture.write(name, content);
        assert_fails(&fixture, &[(&play(name), cause)]);
    }

    let shot = crate::fixture::samples().join("swarm/assets/sounds/shot.wav");
    fs::copy(shot, fixture.write("shot.wav", "")).unwrap();
    let volume =
        |test: &str| format!(r#"{} | expect = 'Test.volume("shot.wav") {test}'"#, play("shot.wav"));
    assert_passes(&fixture, &volume("== 0.3"));
    assert_fails(&fixture, &[(&volume("> 0.3"), "left: 0.3"), (&volume("<= 1"), "cannot fail")]);
}

fn a_condition_is_refused_through_helpers_and_the_bounds_of_maths() {
    let fixture = Fixture::new();
    let helpers = "fn same(a: number, b: number) -> bool { return a == b; }
        fn near(a: number, b: number) -> bool { let gap = a - b; return abs(gap) >= 0; }
        fn wrapped(a: number) -> bool { return same(a, a); }
        fn either(a: number) -> bool { if a > 1 { return true; } return a <= 1; }
        fn within(a: number, low: number, high: number) -> bool { return a >= low && a <= high; }
        fn even(n: number) -> bool { if n <= 0 { return true; } return !even(n - 1); }";
    fixture.write("helpers.decay", helpers);
    let scenario = |condition: &str| format!("helpers = 'helpers.decay' | expect = '{condition}'");
    for condition in [
        "same($X, $X)",
        "$X < 9 && wrapped($X)",
        "near($X, 0)",
        "either($X)",
        "clamp($X, 0, 3) <= 3",
        "within(clamp($X, 3, 0), 0, 3)",
        "min($X, 2) < 3",
        "max(abs($X), 1) + 1 >= 2",
        "sin($X) <= 1",
    ] {
        assert_fails(&fixture, &[(&scenario(condition), "cannot fail")]);
    }
    for condition in
        ["same($X, 0)", "within($X, $X, 3)", "clamp($X, 0, 3) < 3", "min($X, 2) > -1", "even($X)"]
    {
        assert_passes(&fixture, &scenario(condition));
    }
}

fn an_expected_error_forgives_one_kind_of_error() {
    let fixture = Fixture::new();
    fixture.edit_scene("\"procedural:checkerboard\" } } }", "\"gone.png\" } } }");
    assert_passes(&fixture, "expect_errors = 'e' | frames = 1");
    fixture.edit_script("Random.int(2, 1);", "undefined_name;");
    assert_fails(
        &fixture,
        &[("expect_errors = 'e' | frames = 1", "has forgiven another kind of error")],
    );
    assert_passes(&fixture, "expect_errors = ['gone.png', 'undefined_name'] | frames = 1");
}

fn a_function_that_is_nearly_a_callback_gets_a_warning() {
    let fixture = Fixture::new();
    fixture.edit_script("fn update", "fn updtae");
    let details = run(&fixture, Mode::Test, " | expect = 'Test.exists(\"red\")'").details();
    assert!(details.contains("warning") && details.contains("`update`"), "{details}");
}

fn make_both_sprites_transparent(fixture: &Fixture) {
    let scene = fs::read_to_string(fixture.root().join("scenarios/game.scene")).unwrap();
    fixture.write(
        "game.scene",
        &scene.replace("\"texture\":", "\"tint\": [1, 1, 1, 0], \"texture\":"),
    );
}

fn a_blank_frame_is_refused_unless_the_step_means_it() {
    let fixture = Fixture::new();
    make_both_sprites_transparent(&fixture);
    let refused = run(&fixture, Mode::Accept, " | golden = 'a'");
    assert!(refused.accepted.is_empty() && refused.details().contains("the frame is blank"));
    assert_fails(&fixture, &[(" | unchanged = 'delete-layers'", "the frame is blank")]);
    accept(&fixture, " | golden = 'a'\nallow_blank = true");
    assert_fails(&fixture, &[(" | golden = 'a'", "the frame is blank")]);
    assert_passes(&fixture, " | unchanged = 'delete-layers'\nallow_blank = true");
}

fn a_tolerance_that_would_let_a_blank_frame_pass_is_refused() {
    let fixture = Fixture::new();
    accept(&fixture, " | golden = 'a'");
    let blank = "a blank frame would pass";
    assert_fails(
        &fixture,
        &[
            (" | golden = 'a'\ntolerance = { channel = 230 }", blank),
            (" | golden = 'a'\ntolerance = { pixels = 16 }", blank),
            (" | golden = 'a'\nmask = [[6, 6, 4, 4]]", blank),
            (" | golden = 'a'\nregion = [0, 0, 4, 4]", blank),
        ],
    );
    // The red square has 16 pixels.
    assert_passes(&fixture, " | golden = 'a'\ntolerance = { pixels = 15 }");
}

fn a_tolerance_that_would_let_the_backdrop_pass_alone_is_refused() {
    let fixture = Fixture::new();
    let whole_frame = r#""name": "Under", "transform_3d": { "scale": [4, 4, 1] },"#;
    fixture.edit_scene(r#""name": "Under","#, whole_frame);
    accept(&fixture, " | golden = 'a'");
    // The red square has 16 pixels, on a chequered backdrop that no blank frame is near.
    let wide = " | golden = 'a'\ntolerance = { pixels = 16 }";
    assert_fails(&fixture, &[(wide, "if everything in front of its backdrop were gone")]);
    assert_passes(&fixture, " | golden = 'a'\ntolerance = { pixels = 15 }");
    assert_passes(&fixture, &format!("{wide}\nallow_blank = true"));
    // A region that holds only backdrop is a fair check of the backdrop.
    assert_passes(&fixture, " | golden = 'a'\ntolerance = { pixels = 2 }\nregion = [0, 0, 16, 5]");
}

fn a_layer_on_a_projected_map_is_deleted_with_the_rest() {
    let fixture = Fixture::new();
    let scene = r#"{ "format_version": 10, "entities": [
      { "id": "camera", "components": { "sindri.camera": { "projection": "orthographic", "vertical_size": 128, "near": -9, "far": 9 } } },
      { "id": "map", "components": { "gullin.projected_map": {
          "projection": [0, 0, 64, 0, 0, 64], "columns": 1, "rows": 1, "tile_size": [64, 64], "layer": 5,
          "tiles": [{}, { "texture": "procedural:checkerboard" }], "layers": [{ "name": "floor", "indices": [1] }] } } },
      { "id": "red", "transform_3d": { "position": [0, 0, 1], "scale": [96, 96, 1] }, "components": {
          "sindri.sprite": { "texture": "procedural:checkerboard", "layer": 1, "tint": [1, 0, 0, 1] } } } ] }"#;
    fixture.write("game.scene", scene);
    assert_fails(&fixture, &[(" | unchanged = 'delete-layers'", "the frame changes")]);
}

fn a_sprite_that_leaves_no_mark_is_not_on_screen() {
    let fixture = Fixture::new();
    assert_passes(&fixture, " | expect = 'Test.on_screen(Test.entity(\"under\"))'");
    make_both_sprites_transparent(&fixture);
    assert_passes(&fixture, " | expect = '!Test.on_screen(Test.entity(\"under\"))'");
}

fn costs_are_of_the_same_work_and_are_judged_by_the_frame() {
    let (fixture, costs) = (Fixture::new(), |frames| format!(" | frames = {frames} | costs = 'a'"));
    accept(&fixture, &costs(310));
    assert_passes(&fixture, &costs(312));
    assert_passes(&fixture, &costs(301));
    assert_fails(
        &fixture,
        &[(&costs(4), "not the same work"), (&costs(900), "frames: 310 -> 900")],
    );
}

fn costs_notice_a_script_that_does_far_more() {
    let (fixture, body) = (Fixture::new(), " | frames = 5 | costs = 'a'");
    let work = |turns: u32| {
        let script =
            format!("script Walk {{ fn update(dt: number) {{ for i in 0..{turns} {{ }} }} }}");
        fixture.write("walk.decay", &script);
    };
    work(25);
    accept(&fixture, body);
    work(50);
    assert_passes(&fixture, body);
    work(200_025);
    assert_fails(&fixture, &[(body, "script_operations: 27 -> 200027 in the worst frame")]);
}

fn costs_of_the_first_format_still_gate_their_counters() {
    let (fixture, body) = (Fixture::new(), " | frames = 5 | costs = 'a'");
    accept(&fixture, body);
    let path = fixture.root().join("goldens/case/a.costs.txt");
    let is_old = |line: &&str| !line.starts_with("format") && !line.starts_with("script_");
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.lines().filter(is_old).collect::<Vec<_>>().join("\n")).unwrap();
    assert_passes(&fixture, body);
    add_entity(
        &fixture,
        r#"{ "id": "more", "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } }"#,
    );
    assert_fails(&fixture, &[(body, "instances: 2 -> 3")]);
}

fn a_skipped_scenario_still_makes_every_check_that_needs_no_pixels() {
    let fixture = Fixture::new();
    let gpu = Renderer::open_at_most(Precision::Half).unwrap().into();
    let runner = fixture.runner(gpu, Mode::Test);
    for check in [
        "expect = '!Test.exists(\"red\")'",
        "printed = 'at 1'",
        "snapshot = 'a'",
        "budget = { instances = 1 }",
        "press = 'X'",
    ] {
        let outcome = fixture.run(&runner, &format!("precision = 'full' | golden = 'a' | {check}"));
        assert_eq!(outcome.verdict(), Verdict::Failed, "{check}");
    }
}

fn a_label_that_some_system_cannot_store_is_refused() {
    assert_fails(
        &Fixture::new(),
        &[
            (" | golden = 'Title' | golden = 'title'", "already has a golden `title`"),
            (" | golden = 'aux'", "Windows"),
            (" | snapshot = 'COM1'", "Windows"),
        ],
    );
}

fn a_project_is_read_once_until_the_runner_forgets_it() {
    let fixture = Fixture::new();
    for name in ["a", "b"] {
        fixture.scenario(name, " | press = 'D' | printed = 'at 0.25'");
    }
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    let files = runner.suite().scenarios().unwrap();
    assert_eq!(runner.run(&files[0]).verdict(), Verdict::Passed);
    fixture.write("walk.decay", "not a script");
    // It ran on the script as it was, and its result says so.
    let second = runner.run(&files[1]);
    assert!(second.verdict() == Verdict::Passed && second.is_stale());
    runner.forget_files();
    assert_eq!(runner.run(&files[1]).verdict(), Verdict::Failed);
}

fn a_rule_that_resumes_its_replay_finds_a_late_difference() {
    let fixture = Fixture::new();
    fixture.edit_scene(
        r#""name": "Red","#,
        r#""name": "Red", "transform_3d": { "position": [0, 0, 1] },"#,
    );
    let rule = " | unchanged = 'delete-layers'";
    let body = format!("{rule} | frames = 2{rule} | press = 'D'{rule} | frames = 1{rule}");
    assert_passes(&fixture, &body);
    let outcome = run(&fixture, Mode::Test, &format!("{body} | press = 'L'{rule}"));
    assert_eq!(outcome.failures.len(), 1, "{}", outcome.details());
}
