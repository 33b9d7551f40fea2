//! Diagnostics, their fixes, formatting, and running a scenario.

use serde_json::json;

use super::{Editor, HERO, SCENE, SHARED, WALK, edited, game, list, position, words};

const SCENARIO: &str = "scenarios/walk.scenario.toml";

impl Editor<'_> {
    /// A file as the only fix that it is offered leaves it.
    fn fixed(&mut self, path: &str) -> String {
        let text = self.text(path);
        let range = json!({ "start": position(&text, 0), "end": position(&text, text.len()) });
        let context = json!({ "diagnostics": [], "only": ["quickfix"] });
        let asked = json!({ "textDocument": { "uri": self.address(path) }, "range": range, "context": context });
        let actions = self.ask("textDocument/codeAction", asked).unwrap();
        assert_eq!(list(&actions).len(), 1, "{actions:#} for {text}");
        self.edited(&actions[0]["edit"]).remove(path).unwrap()
    }
}

#[test]
fn a_mistake_is_shown_as_it_is_typed_and_goes_when_it_is_mended() {
    let project = game();
    let mut editor = Editor::start(&project);
    editor.type_in(
        "assets/hero.decay",
        &HERO.replace("steps += 1", "stepz += 1").replace("Space", "Spcae"),
    );
    let problems = editor.problems("assets/hero.decay", 2);
    assert_eq!(problems[0], "stepz: unknown name `stepz`\nhelp: did you mean `steps`?");
    assert!(problems[1].starts_with("\"Spcae\": there is no key `Spcae`"), "{problems:?}");

    editor.type_in("assets/hero.decay", HERO);
    editor.problems("assets/hero.decay", 0);
    assert_eq!(project.read("assets/hero.decay"), HERO);
}

#[test]
fn an_unsaved_edit_shows_in_the_closed_files_that_it_breaks_until_it_is_thrown_away() {
    let project = game();
    let mut editor = Editor::start(&project);
    editor.type_in("assets/hero.decay", &HERO.replace("speed", "pace"));
    assert_eq!(editor.problems("assets/shared.decay", 1), ["speed: `Hero` has no member `speed`"]);
    assert!(editor.problems(SCENARIO, 1)[0].starts_with("speed: `Hero` has no member `speed`"));
    editor.type_in("assets/shared.decay", &SHARED.replace("hero.speed", "1"));
    editor.problems("assets/shared.decay", 0);
    assert!(editor.problems("assets/a.scene", 1)[0].contains("script `Hero` has no field `speed`"));

    editor.tell(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.address("assets/hero.decay") } }),
    );
    editor.problems(SCENARIO, 0);
    editor.problems("assets/a.scene", 0);
}

#[test]
fn a_file_that_another_program_changes_is_read_again() {
    let project = game();
    let mut editor = Editor::start(&project);
    editor.type_in("assets/hero.decay", HERO);
    editor.problems("assets/hero.decay", 0);
    project.replace("assets/shared.decay", "fn twice", "fn thrice");
    assert!(editor.problems("assets/hero.decay", 1)[0].starts_with("twice: unknown name `twice`"));
}

#[test]
fn columns_count_utf_16_units_and_a_line_may_end_with_crlf() {
    let project = game();
    let mut editor = Editor::start(&project);
    let path = "assets/a new é.decay";
    editor.type_in(path, "\u{feff}// 🙂\r\nfn f() {\r\n    print(\"🙂é\" + oops);\r\n}\r\n");
    let published = editor.heard("textDocument/publishDiagnostics", |_| true);
    // Four spaces, `print("`, two units and one, and `" + ` make 18.
    let range =
        json!({ "start": { "line": 2, "character": 18 }, "end": { "line": 2, "character": 22 } });
    assert_eq!(published["diagnostics"][0]["range"], range);

    let document = json!({ "uri": editor.address(path), "version": 2 });
    let changes = json!([{ "range": range, "text": "\"🙂\" + nope" }]);
    editor.tell(
        "textDocument/didChange",
        json!({ "textDocument": document, "contentChanges": changes }),
    );
    let published =
        editor.heard("textDocument/publishDiagnostics", |published| published["version"] == 2);
    assert_eq!(
        published["diagnostics"][0]["range"]["start"],
        json!({ "line": 2, "character": 25 })
    );
    assert_eq!(list(&published["diagnostics"]).len(), 1);
}

#[test]
fn scenarios_scenes_and_stylesheets_are_checked_as_they_are_typed_and_their_misspellings_have_fixes()
 {
    let project = game();
    project.write("sindri.toml", project.read("sindri.toml") + "\n[assets]\ninclude = ['a.weave']");
    project.write("assets/a.weave", "");
    let mut editor = Editor::start(&project);
    let sheet = ":root { color: #fff; }";
    for (path, good, right, wrong, marked) in [
        (SCENARIO, WALK, "hero.mood", "hero.moood", "moood: "),
        (SCENARIO, WALK, ").speed", ").sped", "sped: "),
        (SCENARIO, WALK, "press =", "pres =", "pres: "),
        (SCENARIO, WALK, "\"Space\"", "\"Spcae\"", "\"Spcae\": "),
        ("assets/a.scene", SCENE, "\"script\": \"Pet\"", "\"script\": \"Pat\"", "\"Pat\": "),
        ("assets/a.scene", SCENE, "\"mood\"", "\"moood\"", "\"Cross\": "),
        ("assets/a.weave", sheet, "color", "colr", "colr"),
    ] {
        editor.type_in(path, &good.replace(right, wrong));
        let problems = editor.problems(path, 1);
        assert!(problems[0].starts_with(marked), "{problems:?}");
        assert_eq!(editor.fixed(path), good);
        editor.type_in(path, good);
    }
}

#[test]
fn each_fix_of_a_script_leaves_it_with_no_problem() {
    let project = game();
    let mut editor = Editor::start(&project);
    let path = "assets/new.decay";
    for (wrong, right) in [
        ("let speed = 1; print(sped);", "let speed = 1; print(speed);"),
        ("transform.position.x = 1;", "this.transform.position.x = 1;"),
        ("print(1)\nprint(2);", "print(1);\nprint(2);"),
        ("let hero = 1; print(her);", "let hero = 1; print(hero);"),
        ("let n = 1; n = 2;", "var n = 1; n = 2;"),
        ("print(Random.value);", "print(Random.value());"),
        ("print(Time.delta());", "print(Time.delta);"),
        ("Input.is_down(\"Spcae\");", "Input.is_down(\"Space\");"),
        (
            "\n  match mood {\n      Mood.Calm => {}\n  }",
            "\n  match mood {\n      Mood.Cross => {}\n      Mood.Calm => {}\n  }",
        ),
    ] {
        let script = |body| format!("script S {{ fn f(mood: Mood) {{ {body} }} }}");
        editor.type_in(path, &script(wrong));
        editor.problems(path, 1);
        assert_eq!(editor.fixed(path), script(right));
        editor.type_in(path, &script(right));
        editor.problems(path, 0);
    }
}

#[test]
fn a_bot_sees_the_helpers_of_its_scenario_and_may_not_change_the_game() {
    let project = game();
    let bot = "script Player { fn update(dt: number) { if far() { Bot.hold(\"Space\"); } } }";
    project.write("scenarios/help.decay", "fn far() -> bool { return Test.exists(\"pet\"); }");
    project.write("scenarios/bot.decay", bot);
    project
        .steps("drive", "helpers = 'help.decay' | drive = 'bot.decay'\nuntil = 'Game.score > 0'");
    let mut editor = Editor::start(&project);
    editor.type_in("scenarios/bot.decay", bot);
    editor.problems("scenarios/bot.decay", 0);
    editor.type_in("scenarios/bot.decay", &bot.replace("Bot.hold(\"Space\")", "Game.score = 1"));
    assert!(editor.problems("scenarios/bot.decay", 1)[0].contains("this would change the game"));

    // A mistake in the scenario does not make the bot's use of a helper look wrong.
    project.replace("scenarios/drive.scenario.toml", "Game.score", "Game.scroe");
    project.gullin("check").expect(1, &["scroe", "1 error,"]);
}

#[test]
fn a_script_is_formatted_unless_it_has_a_syntax_error() {
    let project = game();
    let mut editor = Editor::start(&project);
    let text = "fn f( a:number ){\n// 🙂\nprint(a+1);\n}";
    editor.type_in("assets/new.decay", text);
    let edits = editor.ask_of("formatting", "assets/new.decay");
    assert_eq!(edited(text, &edits), "fn f(a: number) {\n    // 🙂\n    print(a + 1);\n}\n");
    editor.type_in("assets/new.decay", &text.replace(';', "").replace('+', "+ +"));
    assert_eq!(editor.ask_of("formatting", "assets/new.decay"), json!(null));
}

#[test]
fn a_scenario_is_run_and_accepted_from_its_file_but_only_as_it_is_saved() {
    let project = game();
    let text = format!("{WALK}\n[[step]]\ngolden = 'end'\n");
    project.write(SCENARIO, &text);
    project.steps("walk-on", " | expect = 'Game.score == 99'");
    let mut editor = Editor::start(&project);
    editor.type_in(SCENARIO, &text);
    let lenses = editor.ask_of("codeLens", SCENARIO);
    let mut click = |lens: usize| {
        editor.ask("workspace/executeCommand", lenses[lens]["command"].clone()).unwrap();
        let shown = editor.heard("window/showMessage", |_| true);
        (shown["type"].as_u64().unwrap(), words(&shown["message"]).to_owned())
    };
    let (kind, message) = click(0);
    assert!(
        kind == 1 && message.starts_with("walk: error") && message.contains("end.png"),
        "{message}"
    );
    assert_eq!(click(1).0, 3);
    assert!(project.path("goldens/walk/end.png").is_file());
    let (kind, message) = click(0);
    assert!(kind == 3 && message.starts_with("walk: 1 passed, 0 failed"), "{message}");

    editor.type_in("assets/shared.decay", &SHARED.replace("* 2", "* 3"));
    let refusal = editor.ask("workspace/executeCommand", lenses[0]["command"].clone()).unwrap_err();
    assert!(refusal.contains("shared.decay is not as it is on the disk"), "{refusal}");
    assert_eq!(editor.ask_of("codeLens", "assets/shared.decay"), json!([]));
}

#[test]
fn an_unsaved_manifest_is_checked() {
    let project = game();
    let mut editor = Editor::start(&project);
    editor.type_in("sindri.toml", &project.read("sindri.toml").replace("a.scene", "b.scene"));
    assert!(editor.problems("sindri.toml", 1)[0].starts_with("assets/b.scene: "));
}
