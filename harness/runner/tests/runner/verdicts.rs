use gullin_render::{Precision, Renderer};
use gullin_runner::{Gpu, Mode, Verdict};

use crate::fixture::Fixture;

crate::tests![
    a_panic_fails_only_its_scenario_and_the_report_is_written,
    each_kind_of_check_can_fail_and_says_why,
    a_rule_with_nothing_to_change_fails_unless_that_is_allowed,
    a_replay_repeats_inputs_and_arrangements_and_ignores_scripts_layers,
    a_problem_in_the_game_fails_unless_the_scenario_expects_it,
    a_16_bit_adapter_skips_what_needs_full_precision_and_owns_up_on_a_mismatch,
];

const X: &str = "World.find(\"Red\").transform.position.x";

pub(crate) fn assert_fails(fixture: &Fixture, cases: &[(&str, &str)]) {
    let runner = fixture.runner(Gpu::default(), Mode::Test);
    for (body, expected) in cases {
        let outcome = fixture.run(&runner, &body.replace("$X", X));
        assert!(
            outcome.verdict() == Verdict::Failed && outcome.details().contains(expected),
            "{body}\n{}",
            outcome.details()
        );
    }
}

pub(crate) fn assert_passes(fixture: &Fixture, body: &str) {
    let outcome = fixture.run(&fixture.runner(Gpu::default(), Mode::Test), &body.replace("$X", X));
    assert_eq!(outcome.verdict(), Verdict::Passed, "{body}\n{}", outcome.details());
}

fn each_kind_of_check_can_fail_and_says_why() {
    assert_fails(
        &Fixture::new(),
        &[
            (
                " | do = '$X = 0.3;' | expect = '$X == 0.3'",
                " left: 0.30000001192092896\n    right: 0.3",
            ),
            (" | press = 'D' | expect = '$X > 2'", " left: 0.25\n    right: 2"),
            (
                " | press = 'D' | expect = '$X > 2'",
                "the last lines printed:\n  frame 1: [red] at 0.25",
            ),
            (
                " | expect = 'World.find(\"Red\") == World.find(\"Rde\")'",
                " left: entity `red`\n    right: null",
            ),
            (" | expect = 'World.find(\"Rde\").sprite.layer > 0'", "error[NullReference]"),
            (" | until = '$X >= 1'\nhold = 'D'\nwithin = 3", "still false after 3 frames"),
            ("always = '$X != 0.5' | hold = 'D'\nframes = 9", "is false after frame 2"),
            ("always = '$X == 0'", "no frame ran after this"),
            (" | do = '$X = 1 / 0' | expect = '$X == 0'", "expected a finite number"),
            (" | pixel = { at = [8, 8], is = '#fd0000' }", "pixel (8, 8) is #ff0000, not #fd0000"),
            (" | golden = 'a'", "look at the capture and, if it is right, run `accept case`"),
            (" | snapshot = 'a'", "a.txt does not exist"),
            (" | unchanged = 'delete-layers'", "16 pixels differ, in the region 4x4 at (6, 6)"),
            (" | unchanged = 'delete-layers'", "rule-1-delete-layers.diff.png"),
            (
                " | changed = 'reverse-entities'",
                "should change under `reverse-entities`, and no pixel does",
            ),
            (
                " | do = '$X = Random.range(-1, 1)' | unchanged = 'reseed'",
                "the frame changes under `reseed`",
            ),
            (
                " | do = 'World.despawn(World.find(\"Camera\"))' | golden = 'a'",
                "error[MissingWorldCamera]",
            ),
        ],
    );
    assert_passes(
        &Fixture::new(),
        " | until = '$X >= 1'\nhold = 'D'\nwithin = 4 | frames = 2 | expect = '$X == 1'",
    );
}

fn a_rule_with_nothing_to_change_fails_unless_that_is_allowed() {
    let fixture = Fixture::new();
    fixture.edit_scene("\"layer\": 1", "\"layer\": 0");
    assert_fails(
        &fixture,
        &[
            (" | unchanged = 'delete-layers'", "nothing in the world has a layer"),
            (" | unchanged = 'no-culling'", "nothing is out of sight"),
            (" | unchanged = 'restore-checkpoint'", "no frame has run yet"),
            (" | unchanged = 'no-retention'", "no frame has run yet"),
            (" | frames = 1 | unchanged = 'reseed'", "nothing has drawn a random number"),
            (" | do = '$X = 99' | unchanged = 'no-batching'", "no two items share a draw call"),
            (
                " | do = 'World.find(\"Camera\").transform.position.z = 0' | unchanged = 'save-reload'",
                "nothing is drawn in this frame",
            ),
        ],
    );
    assert_passes(&fixture, " | unchanged = ['delete-layers', 'No-Culling']\nallow_noop = true");
}

fn a_replay_repeats_inputs_and_arrangements_and_ignores_scripts_layers() {
    let fixture = Fixture::new();
    assert_passes(
        &fixture,
        " | let = { under = 'World.find(\"Under\")' } | do = 'under.transform.position.y = 1' | down = 'D' | until = '$X > 0.6' \
         | unchanged = ['reverse-entities', 'restore-checkpoint'] | frames = 1 | expect = '$X == 1'",
    );
    // With no authored layers, only the script's own write puts the red square behind.
    fixture.edit_scene("\"layer\": 1", "\"offset\": [0, 0]");
    assert_passes(
        &fixture,
        " | do = 'World.find(\"Red\").transform.position.z = 1' | press = 'L' | changed = 'delete-layers'",
    );
}

fn a_problem_in_the_game_fails_unless_the_scenario_expects_it() {
    let fixture = Fixture::new();
    let check = " | expect = '$X == 0'";
    assert_fails(
        &fixture,
        &[
            (&format!(" | press = 'X'{check}"), "walk.decay:3:29"),
            (
                &format!("expect_errors = 'Random.int'{check}"),
                "this error was expected, but never happened",
            ),
        ],
    );
    assert_passes(&fixture, "expect_errors = 'Random.int' | press = 'X'");

    fixture.edit_scene("\"sindri.script\"", "\"sindri.hologram\"");
    assert_fails(&fixture, &[(check, "add `allow_unsupported = [\"sindri.hologram\"]`")]);
    assert_passes(&fixture, &format!("allow_unsupported = ['sindri.hologram']{check}"));
    fixture.edit_scene("walk.decay", "wlak.decay");
    assert_fails(&fixture, &[(check, "did you mean `walk.decay`?")]);
}

fn a_16_bit_adapter_skips_what_needs_full_precision_and_owns_up_on_a_mismatch() {
    let fixture = Fixture::new();
    let runner =
        fixture.runner(Renderer::open_at_most(Precision::Half).unwrap().into(), Mode::Accept);
    let skipped = fixture.run(&runner, "precision = 'full' | golden = 'a'");
    assert!(
        matches!(skipped.verdict(), Verdict::Skipped(reason) if reason.contains("needs full precision"))
    );
    assert!(skipped.accepted.is_empty());
    assert!(
        fixture
            .run(&runner, " | pixel = { at = [0, 0], is = '#ffffff' }")
            .details()
            .contains("blends at 16 bits")
    );
}

fn a_panic_fails_only_its_scenario_and_the_report_is_written() {
    let fixture = Fixture::new();
    fixture.write(
        "a.scenario.toml",
        "scene = 'game.scene'\n[[step]]\nexpect = 'Test.exists(\"red\")'",
    );
    fixture.write(
        "b.scenario.toml",
        "scene = 'game.scene'\n[[step]]\nexpect = 'Test.exists(\"red\")'",
    );
    let suite = gullin_runner::Suite::at(fixture.root());
    let command = |file: &gullin_runner::ScenarioFile| {
        if file.name() == "a" { panic!("on purpose") } else { String::new() }
    };
    let runner = gullin_runner::Runner::new(
        suite.clone(),
        Default::default(),
        gullin_runner::Mode::Test,
        command,
    );
    let verdicts: Vec<_> =
        suite.scenarios().unwrap().iter().map(|file| runner.run(file).details()).collect();
    assert!(
        verdicts[0].contains("Gullin panicked: on purpose") && verdicts[1].is_empty(),
        "{verdicts:?}"
    );
    suite.write_report().unwrap();
    assert!(
        std::fs::read_to_string(suite.store().captures().report_path())
            .unwrap()
            .contains("on purpose")
    );
}
