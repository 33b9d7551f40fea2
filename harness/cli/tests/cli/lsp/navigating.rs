//! Hover, definitions, references, symbols and colours.

use serde_json::{Value, json};

use super::{Editor, bytes, game, list, words};

const SCENARIO: &str = "scenarios/walk.scenario.toml";

impl Editor<'_> {
    /// Each location as its file, its line from 1, and its text.
    fn places(&self, locations: &Value) -> Vec<String> {
        let describe = |location: &Value| {
            let path = self.path_at(words(&location["uri"]));
            let (text, line) =
                (self.text(&path), location["range"]["start"]["line"].as_u64().unwrap());
            format!("{path}:{} {}", line + 1, &text[bytes(&text, &location["range"])])
        };
        list(locations).iter().map(describe).collect()
    }
}

#[test]
fn hover_gives_a_declaration_with_its_comment_or_a_member_with_its_entry_in_the_manual() {
    let project = game();
    let mut editor = Editor::start(&project);
    let mut hover = |path, piece| {
        let hover = editor.ask_at("hover", path, piece, json!({})).unwrap();
        hover["contents"]["value"].as_str().unwrap_or_default().to_owned()
    };
    let twice = "```decay\nshared fn twice(value: number) -> number\n```\n\nDoubles it.";
    assert_eq!(hover("assets/hero.decay", "tw|ice"), twice);
    assert_eq!(hover("assets/shared.decay", "if he|ro"), "```decay\nhero: Hero\n```");
    assert_eq!(hover("assets/shared.decay", "+= |height"), "```decay\nheight: number\n```");
    let exists = "```decay\nTest.fired(event: String) -> number\n```\n\nHow often an event has been emitted in this run.";
    assert_eq!(hover(SCENARIO, "Test.fi|red"), exists);
    assert_eq!(
        hover("assets/a.scene", "\"script\": \"He|ro\""),
        "```decay\nscript Hero\n```\n\nThe one that the player steers."
    );
    assert_eq!(hover("assets/hero.decay", "// The o|ne"), "");
}

#[test]
fn a_definition_is_found_from_a_script_a_scenario_and_a_scene() {
    let project = game();
    let mut editor = Editor::start(&project);
    for (path, piece, expected) in [
        ("assets/hero.decay", "tw|ice", "assets/shared.decay:7 twice"),
        ("assets/hero.decay", "(spe|ed) *", "assets/hero.decay:4 speed"),
        ("assets/hero.decay", "* d|t", "assets/hero.decay:9 dt"),
        ("assets/shared.decay", "hero.spe|ed", "assets/hero.decay:4 speed"),
        ("assets/shared.decay", "- spe|ed", "assets/shared.decay:10 speed"),
        ("assets/shared.decay", "on Jum|ped", "assets/shared.decay:3 Jumped"),
        (SCENARIO, ").spe|ed", "assets/hero.decay:4 speed"),
        (SCENARIO, "he|ro.mood", "scenarios/walk.scenario.toml:8 hero"),
        ("assets/a.scene", "\"Cro|ss\"", "assets/shared.decay:1 Cross"),
        ("assets/a.scene", "\"spe|ed\": 2", "assets/shared.decay:10 speed"),
    ] {
        let found = editor.ask_at("definition", path, piece, json!({})).unwrap();
        assert_eq!(editor.places(&found), [expected], "{piece}");
    }
}

#[test]
fn the_definition_of_a_path_or_an_asset_id_is_its_file() {
    let project = game();
    project.write("scenarios/scene.scenario.toml", "scene = '../assets/a.scene'\n");
    let mut editor = Editor::start(&project);
    for (path, piece, expected) in [
        ("assets/a.scene", "\"hero.de|cay\"", &["assets/hero.decay:1 "][..]),
        ("scenarios/scene.scenario.toml", "ass|ets", &["assets/a.scene:1 "]),
        ("assets/a.scene", "\"fri|end\"", &[]),
    ] {
        let found = editor.ask_at("definition", path, piece, json!({})).unwrap();
        assert_eq!(editor.places(&found), expected, "{piece}");
    }
}

#[test]
fn references_are_found_in_every_kind_of_file_and_leave_out_another_field_of_the_same_name() {
    let project = game();
    let mut editor = Editor::start(&project);
    let context = json!({ "context": { "includeDeclaration": false } });
    let found = editor.ask_at("references", "assets/hero.decay", "let spe|ed", context).unwrap();
    let expected = [
        "assets/a.scene:8 speed",
        "assets/hero.decay:11 speed",
        "assets/hero.decay:12 speed",
        "assets/shared.decay:13 speed",
        "scenarios/walk.scenario.toml:11 speed",
    ];
    assert_eq!(editor.places(&found), expected);
}

#[test]
fn a_file_lists_what_it_declares_and_so_does_the_project() {
    let project = game();
    let mut editor = Editor::start(&project);
    let text = editor.text("assets/shared.decay");
    editor.type_in("assets/shared.decay", &text);
    let symbols = editor.ask_of("documentSymbol", "assets/shared.decay");
    let names = |symbols: &Value| {
        Vec::from_iter(list(symbols).iter().map(|own| words(&own["name"]))).join(" ")
    };
    assert_eq!(names(&symbols), "Mood Kit Jumped Game twice Pet");
    assert_eq!(names(&symbols[5]["children"]), "speed update Jumped");
    assert_eq!(
        &text[bytes(&text, &symbols[5]["children"][0]["range"])],
        "@export let speed: number = 1;"
    );
    assert_eq!(&text[bytes(&text, &symbols[4]["range"])], text.lines().nth(6).unwrap());
    assert_eq!(
        names(&editor.ask("workspace/symbol", json!({ "query": "SPD" })).unwrap()),
        "speed speed"
    );
}

#[test]
fn decay_is_coloured_by_what_its_names_mean() {
    let project = game();
    let mut editor = Editor::start(&project);
    let legend =
        editor.greeting["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let mut colours = |path: &str, text: &str| {
        editor.type_in(path, text);
        let (tokens, mut colours) = (editor.ask_of("semanticTokens/full", path), Vec::new());
        let (mut line, mut column) = (0, 0);
        for token in list(&tokens["data"]).chunks(5) {
            let [down, along, length, kind] = [0, 1, 2, 3].map(|at| token[at].as_u64().unwrap());
            (line, column) = (line + down, if down == 0 { column + along } else { along });
            let range = json!({ "start": { "line": line, "character": column }, "end": { "line": line, "character": column + length } });
            colours.push(format!(
                "{}={}",
                &text[bytes(text, &range)],
                words(&legend[kind as usize])
            ));
        }
        colours.join(" ")
    };
    assert_eq!(
        colours(
            "assets/new.decay",
            "// 🙂\r\nstate S { var state = 1; }\r\nfn f(m: Mood) { print(\"🙂\" + m + Mood.Calm); }"
        ),
        "// 🙂=comment state=keyword S=namespace var=keyword state=property 1=number fn=keyword f=function m=parameter \
         Mood=enum print=function \"🙂\"=string m=parameter Mood=enum Calm=enumMember"
    );
    assert_eq!(
        colours(SCENARIO, "scene = '..'\n[[step]]\nexpect = \"Test.exists(\\\"a\\\")\""),
        r#"Test=namespace exists=function \"a\"=string"#
    );
}
