//! The server goes on answering, whatever it is asked and whatever state the files are in.

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRunner};
use serde_json::json;

use super::{Editor, HERO, SHARED, WALK, game, position};
use crate::Project;

#[test]
fn completion_and_hover_answer_at_every_offset_of_a_truncated_script() {
    let project = game();
    let editor = std::cell::RefCell::new(Editor::start(&project));
    let odd = "// 🙂\r\nfn f(m: Map<String, Kit?>) -> number { let é = \"🙂\\\"\"; return match m[\"a\"].ropes { Mood.Calm | _ => -1 }; }";
    let files = [
        ("assets/hero.decay", HERO),
        ("assets/shared.decay", SHARED),
        ("assets/odd.decay", odd),
        ("scenarios/walk.scenario.toml", WALK),
    ];
    for (path, whole) in files {
        let config = Config { cases: 3, failure_persistence: None, ..Config::default() };
        let asked = TestRunner::new(config).run(&(0..=whole.len()), |length| {
            let (mut editor, text) = (editor.borrow_mut(), &whole[..whole.floor_char_boundary(length)]);
            editor.type_in(path, text);
            for offset in (0..=text.len()).filter(|&offset| text.is_char_boundary(offset)) {
                let place = json!({ "textDocument": { "uri": editor.address(path) }, "position": position(text, offset) });
                for method in ["textDocument/completion", "textDocument/hover", "textDocument/signatureHelp"] {
                    let answer = editor.ask(method, place.clone());
                    prop_assert!(answer.is_ok(), "{method} at {offset} of {text:?}: {answer:?}");
                }
            }
            editor.ask_of("semanticTokens/full", path);
            editor.ask_of("documentSymbol", path);
            Ok(())
        });
        asked.unwrap();
        editor.borrow_mut().type_in(path, whole);
    }
}

#[test]
fn a_wrong_request_is_refused_and_the_server_goes_on_until_it_is_shut_down() {
    let project = game();
    let mut editor = Editor::start(&project);
    assert_eq!(
        editor.ask("gullin/dance", json!({})).unwrap_err(),
        "the server has no request `gullin/dance`"
    );
    assert!(
        editor
            .ask("textDocument/hover", json!({ "position": 3 }))
            .unwrap_err()
            .starts_with("cannot read")
    );
    editor.tell("textDocument/didOpen", json!({}));
    editor.heard("window/logMessage", |logged| logged["type"] == 1);

    editor.type_in("assets/hero.decay", HERO);
    for (uri, line) in [
        (editor.address("assets/hero.decay"), 999),
        (editor.address("closed.decay"), 0),
        ("untitled:1".to_owned(), 0),
    ] {
        let place = json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": 999 } });
        assert_eq!(editor.ask("textDocument/hover", place), Ok(json!(null)));
    }
    assert_eq!(editor.ask("shutdown", json!(null)), Ok(json!(null)));
    editor.tell("exit", json!(null));
    assert!(editor.server.wait().unwrap().success());
}

#[test]
fn a_script_with_no_project_is_served_and_a_broken_project_says_why_it_is_not() {
    let project = Project::new();
    let mut editor = Editor::start(&project);
    project.write("alone/b.decay", "shared fn other() {}");
    editor.type_in("alone/a.decay", "fn f() { other(); oops(); }");
    assert_eq!(editor.problems("alone/a.decay", 1), ["oops: unknown name `oops`"]);

    project.write("broken/sindri.toml", "format_version = ");
    editor.type_in("broken/a.decay", "fn f() {}");
    editor.problems("broken/sindri.toml", 1);
}

#[test]
fn started_by_hand_it_says_what_it_is_for() {
    Project::new().gullin("lsp").expect(1, &["`gullin lsp` is for an editor to start"]);
}
