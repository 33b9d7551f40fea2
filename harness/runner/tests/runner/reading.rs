use gullin_runner::LoadedScenario;

use crate::fixture::Fixture;

crate::tests![
    a_file_of_steps_is_checked_for_keys_that_cannot_share_a_step,
    a_scenario_that_cannot_mean_anything_is_refused_at_its_line,
    an_include_is_read_from_the_file_that_names_it
];

fn a_scenario_that_cannot_mean_anything_is_refused_at_its_line() {
    let fixture = Fixture::new();
    for (body, place, expected) in [
        (" | frames = 3", "", "this scenario checks nothing"),
        ("sead = 1", ":3:1", "did you mean `seed`?"),
        (" | goldn = 'a'", ":5:1", "did you mean `golden`?"),
        (" | frames = -1", ":5:10", "expected a whole number that is not negative"),
        (" | frames = 0", ":5:10", "must be from 1 to"),
        (" | ", ":4:1", "this step is empty"),
        (" | hold = 'D'", ":5:8", "`hold` needs `frames` or `until` or `press`"),
        (" | click = [16, 3]", ":5:9", "outside the 16x16 frame"),
        (" | viewport = [8, 8] | tap = [9, 3]", ":7:7", "outside the 8x8 frame"),
        (" | click = [1, 2, 3]", ":5:9", "a pixel as [x, y]"),
        (" | click = { at = 'red', buton = 'Right' }", ":5:23", "did you mean `button`?"),
        (" | click = 'red'\nframes = 1", ":6:10", "this one needs 2"),
        (" | drag = { from = 'red' }", ":5:8", "either `to` or `by`"),
        (" | touch = { id = 2, up = true }", ":5:9", "finger 2 is not down"),
        (" | gamepad = { left_x = 2 }", ":5:11", "from -1 to 1"),
        (" | press = 'gamepad.suoth'", ":5:9", "did you mean `south`?"),
        (" | safe_area = [8, 0, 8, 0]", ":5:13", "leaves nothing of the frame"),
        (" | type = \"a\\n\"", ":5:8", "press Enter"),
        (" | within = 5", ":5:10", "`within` needs `until`"),
        (" | frames = 1\ngolden = 'a'", ":6:10", "one step cannot have both `frames` and `golden`"),
        (" | down = 'D'\ngolden = 'a'", ":6:10", "one step cannot have both `down` and `golden`"),
        (" | click = 'red'\nframes = 3\ntype = 'a'", ":7:8", "both `click` and `type`"),
        (" | down = 'D'\nhold = 'A'", ":6:8", "`hold` needs `frames`"),
        (" | refused = 'a'", ":5:11", "`refused` needs `edit` in the same step"),
        (" | allow_blank = true", ":5:15", "needs `golden` or `unchanged` or `changed`"),
        (" | let = {}", ":5:7", "`let` is empty"),
        (" | pointer = { away = true, within = [0.5, 0.5] }", ":5:11", "`within` needs `at`"),
        (" | expect = []", ":5:10", "`expect` is empty"),
        (" | press = ['D', 'Left']", ":5:15", "did you mean `ArrowLeft`?"),
        (" | down = 'D' | press = 'd'", ":7:9", "`d` is already down"),
        (" | up = 'D'", ":5:6", "`D` is not down"),
        (" | expect = 'true'", ":5:10", "reads nothing from the game"),
        (" | expect = 'Game.got(\"a\", 0) > 1'", ":5:16", "did you mean `get`?"),
        (" | expect = 'Random.value() < 1'", ":5:11", "here it may only be read"),
        (" | expect = 'x > 1' | let = { x = '1' }", ":5:11", "unknown name `x`"),
        (" | let = { 'a b' = '1' }", ":5:9", "could not refer to `a b`"),
        (" | pixel = { at = [16, 0], is = '#000000' }", ":5:9", "outside the 16x16 frame"),
        (" | pixel = { at = [0, 0], is = 'red' }", ":5:9", "`red` is not a colour"),
        (" | golden = '../out'", ":5:10", "cannot be a label"),
        (" | golden = 'a' | golden = 'A'", ":7:10", "already has a golden `A`"),
        (" | golden = 'a'\ntolerance = { channel = 255 }", ":5:10", "no frame could fail"),
        (" | golden = 'a'\ntolerance = { pixels = 256 }", ":5:10", "no frame could fail"),
        (" | golden = 'a'\nmask = [[0, 0, 16, 16]]", ":5:10", "no frame could fail"),
        (" | golden = 'a'\nregion = [8, 8, 9, 1]", ":6:10", "leaves the 16x16 frame"),
        (" | unchanged = 'delete_layers'", ":5:13", "did you mean `delete-layers`?"),
        (" | include = 'gone.steps.toml'", ":5:11", "there is no file"),
        (" | include = 'case.scenario.toml'", ":5:11", "includes itself"),
        ("expect_errors = ['']", ":3:18", "would match every error"),
    ] {
        let problems = LoadedScenario::load(&fixture.scenario("case", body), "case").unwrap_err();
        let found = problems.0[0].place().unwrap().to_string();
        assert!(
            problems.to_string().contains(expected)
                && found.ends_with(&format!("case.scenario.toml{place}")),
            "{body}\n{problems}"
        );
    }
}

fn an_include_is_read_from_the_file_that_names_it() {
    let fixture = Fixture::new();
    fixture.write("shared/outer.steps.toml", "[[step]]\ninclude = 'inner.steps.toml'");
    fixture.write("shared/inner.steps.toml", "[[step]]\nframes = 1\n[[step]]\npress = 'Nope'");
    let problems = LoadedScenario::load(
        &fixture.scenario("case", " | include = 'shared\\outer.steps.toml'"),
        "case",
    )
    .unwrap_err();
    assert!(
        problems.0[0].place().unwrap().to_string().ends_with("inner.steps.toml:4:9"),
        "{problems}"
    );
}

fn a_file_of_steps_is_checked_for_keys_that_cannot_share_a_step() {
    let check = |text| {
        gullin_scenario::check_steps_file(&gullin_world::SourceFile::new("a.steps.toml", text))
    };
    assert_eq!(check("[[step]]\nhold = 'D'\nframes = 2"), Ok(()));
    assert!(check("[[step]]\nhold = 'D'").unwrap_err().message().contains("`hold` needs"));
}
