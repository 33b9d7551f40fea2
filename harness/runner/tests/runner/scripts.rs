use crate::fixture::Fixture;
use crate::verdicts::{assert_fails, assert_passes};

crate::tests![
    printed_lines_are_expected_whole_and_in_order,
    a_scenario_starts_from_a_save_and_restarts_on_what_was_saved,
    helpers_are_checked_and_only_a_do_step_may_use_one_that_changes_the_game,
    a_rule_follows_the_game_into_another_scene,
    neither_a_replay_nor_a_remembered_value_lets_a_check_pass_by_accident,
];

fn printed_lines_are_expected_whole_and_in_order() {
    let (fixture, walk) = (Fixture::new(), " | hold = 'D'\nframes = 3 | printed =");
    assert_passes(&fixture, &format!("{walk} ['at 0.25', 'at 0.75']"));
    assert_fails(
        &fixture,
        &[
            (&format!("{walk} ['at 0.5', 'at 0.25']"), "the last 1 of 1 lines:\n    \"at 0.75\""),
            (&format!("{walk} '0.5'"), "give the whole line: \"at 0.5\""),
            (" | do = 'print(1)' | printed = '1'", "no script has printed this line"),
        ],
    );
}

fn a_scenario_starts_from_a_save_and_restarts_on_what_was_saved() {
    let fixture = Fixture::new();
    let file = fixture.write("old.save", r#"{ "version": 1, "values": { "best": 3 } }"#);
    let replay = " | press = 'D' | do = 'Save.set_number(\"best\", Save.number(\"best\", 0) + 1)' | restart = true | expect =";
    for (save, before, after) in [
        ("", "Save.is_new()", "1 && !Save.is_new()"),
        ("save = 'old.save'", "!Save.is_new()", "4"),
        ("save = { best = 9, name = 'Io' }", "Save.text(\"name\", \"\") == \"Io\"", "10"),
        ("save = 'damaged'", "Save.is_damaged()", "1 && !Save.is_damaged()"),
        ("save = 'newer'", "Save.is_from_newer()", "0 && Save.is_from_newer()"),
    ] {
        assert_passes(
            &fixture,
            &format!(
                "{save} | expect = '{before}'{replay} ['$X == 0', 'Save.number(\"best\", 0) == {after}']"
            ),
        );
    }
    assert!(std::fs::read_to_string(file).unwrap().contains("\"best\": 3 "));
    assert_passes(
        &fixture,
        " | down = 'D' | restart = true | frames = 1 | expect = '$X == 0.25' | unchanged = 'save-reload'",
    );
    assert_fails(
        &fixture,
        &[
            ("save = 'lost.save'", "there is no file"),
            ("save = { a = [1] }", "a table of numbers, bools and text"),
            (" | restart = false", "does nothing"),
        ],
    );
}

fn helpers_are_checked_and_only_a_do_step_may_use_one_that_changes_the_game() {
    let fixture = Fixture::new();
    fixture.write("aid.decay", "const FAR: number = 2;\nfn x() -> number { return Test.entity(\"red\").transform.position.x; }\nfn push() -> bool { World.find(\"Red\").transform.position.x = FAR; return true; }\nfn fail() -> bool { return [true][x() + 1]; }");
    fixture.write("plain.decay", "fn double(n: number) -> number { return n * 2; }");
    fixture.write("bad.decay", "fn f() { nope(); }");
    assert_passes(
        &fixture,
        "helpers = ['aid.decay', 'plain.decay'] | do = 'push()' | expect = 'double(x()) == FAR * 2'",
    );
    assert_fails(
        &fixture,
        &[
            ("helpers = 'aid.decay' | expect = 'push()'", "here it may only be read"),
            ("helpers = 'aid.decay' | expect = 'fail()'", "aid.decay:4:"),
            ("helpers = 'plain.decay' | expect = 'double(1) == 2'", "checks nothing"),
            ("helpers = 'bad.decay' | expect = '$X == 0'", "unknown name `nope`"),
            (" | expect = 'double($X) == 0'", "unknown name `double`"),
            (" | expect = '[$X, 1] == [0, 2]'", " left: [0, 1]"),
        ],
    );
}

fn a_rule_follows_the_game_into_another_scene() {
    let fixture = Fixture::new();
    let first = std::fs::read_to_string(fixture.root().join("scenarios/game.scene")).unwrap();
    fixture.write(
        "next.scene",
        &first
            .replace(
                "\"id\": \"red\",",
                "\"id\": \"red\", \"transform_3d\": { \"position\": [0, 0, 2] },",
            )
            .replace("\"under\", ", "\"under\", \"transform_3d\": { \"position\": [0, 0, 3] },"),
    );
    let go = " | do = 'Scene.go(\"next.scene\")' | frames = 1";
    assert_passes(
        &fixture,
        &format!(
            " | unchanged = 'perspective-camera'{go} | changed = ['perspective-camera', 'delete-layers']"
        ),
    );
}

fn neither_a_replay_nor_a_remembered_value_lets_a_check_pass_by_accident() {
    let fixture = Fixture::new();
    fixture.write("bot.decay", "script B { var wait = Timer(0.1); fn f() -> bool { } fn update(dt: number) { if wait.done { Bot.hold(\"D\"); } } }");
    assert_passes(
        &fixture,
        " | let = { a = '$X' } | until = '$X > 0'\nwithin = 7\ndrive = 'bot.decay' | let = { b = '$X' } | expect = 'b > a'",
    );
    assert_fails(
        &fixture,
        &[
            (
                " | press = 'L' | changed = { unset = { entity = 'red', field = 'sindri.sprite' } }",
                "entity `red` has no `sindri.sprite`",
            ),
            (
                " | let = { red = '[World.find(\"Red\")]' } | restart = true | expect = 'World.exists(red[0])'",
                "this is false",
            ),
            (" | let = { a = '3', b = 'a + 1' } | expect = 'b == 4'", "checks nothing"),
            (" | let = { a = '$X' } | always = 'a == 0' | frames = 1", "checks nothing"),
        ],
    );
}
