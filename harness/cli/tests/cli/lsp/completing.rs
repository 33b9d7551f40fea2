//! Completion and signatures, in code that is still being typed.

use serde_json::{Value, json};

use super::{Editor, HERO, WALK, edited, game, list, words};

impl Editor<'_> {
    /// Types a text with a `|` at the cursor, and asks about that place.
    fn ask_typing(&mut self, method: &str, path: &str, text: &str) -> Value {
        self.type_in(path, &text.replacen('|', "", 1));
        self.ask_at(method, path, text, json!({})).unwrap()
    }

    /// `expected` has the labels that must be offered and, each after a `!`, some that must not.
    #[track_caller]
    fn expect_offers(&mut self, path: &str, text: &str, expected: &str) {
        let items = self.ask_typing("completion", path, text);
        let labels: Vec<_> = list(&items).iter().map(|item| words(&item["label"])).collect();
        assert_eq!(labels.is_empty(), expected.is_empty(), "{labels:?} in {text}");
        for label in expected.split_whitespace() {
            let is_offered = labels.contains(&label.trim_start_matches('!'));
            assert_eq!(is_offered, !label.starts_with('!'), "`{label}` in {labels:?} for {text}");
        }
    }
}

fn in_update(line: &str) -> String {
    HERO.replace("steps += 1;", &format!("let near = 1;\n{line}\nlet later = 2;"))
}

#[test]
fn names_and_members_are_offered_in_broken_code() {
    let project = game();
    let mut editor = Editor::start(&project);
    for (line, expected) in [
        ("|", "near dt speed twice Mood Pet World Vec2 this while !later !Test !height"),
        ("let x = ne|", "near !x"),
        ("this.|", "speed transform entity !update !near"),
        ("this.transform.position.|", "x z length !transform"),
        ("print(World.|", "find spawn !speed"),
        ("print(abs(kit.|, 1)", "ropes torches !length"),
        ("if Pet.on(World.find(\"a\")).| { }", "speed transform !update !steps"),
        ("if twice(Game.| { }", "score get"),
        ("var all = [kit]; all.|", "push length !keys"),
        ("var all = [kit]; all.sort_by_field(\"|\");", "ropes torches"),
        ("match mood { Mood.| }", "Calm Cross"),
        ("match mood { Mood.Calm => {} M| }", "Mood !Kit !near"),
        ("let m = match mood { Mood.Calm => max(1, |) };", "near"),
        ("let k = Kit(|", "ropes torches !near"),
        ("let k = Kit(ropes: 1, |", "torches !ropes"),
        ("let k: |", "number Kit Mood Pet Prefab !near !twice"),
        ("Jumped.|", "emit !on"),
        ("// World.|", ""),
        ("let |", ""),
    ] {
        editor.expect_offers("assets/hero.decay", &in_update(line), expected);
    }
    editor.expect_offers(
        "assets/hero.decay",
        &HERO.replace("    var steps", "on J|\nvar steps"),
        "Jumped !Mood",
    );
    editor.expect_offers(
        "assets/hero.decay",
        &HERO.replace("    var steps", "|\nvar steps"),
        "fn @export !script",
    );
    editor.expect_offers("assets/hero.decay", &format!("{HERO}\ns|"), "script shared !while");
}

#[test]
fn a_text_in_quotes_is_offered_the_names_that_fit_it() {
    let project = game();
    project.write("assets/sounds/hop.wav", "");
    project.write("assets/hero.png", "");
    let clips =
        r#""sindri.animation.sprite": { "clips": { "run": { "frames": ["0"] } } }, "sindri.tags""#;
    project.replace("assets/a.scene", "\"sindri.tags\"", clips);
    let mut editor = Editor::start(&project);
    for (line, expected) in [
        ("Input.is_down(\"|\");", "Space ArrowUp !leap"),
        ("if Input.is_down(\"Arr|", "ArrowUp"),
        ("Action.pressed(\"|\")", "leap !Space"),
        ("Audio.play(\"|\"", "sounds/hop.wav !hero.png"),
        ("this.sprite.texture = \"|\";", "hero.png !sounds/hop.wav"),
        ("World.find(\"|\")", "Hero !hero"),
        ("World.with_tag(\"|\")", "friend"),
        ("Animation.play(this.entity, \"|\");", "run"),
        ("if Animation.clip(this.entity) == \"|\" { }", "run"),
        ("World.set_property(this.entity, \"|", "speed mood !steps"),
        ("Scene.go(\"|\");", "a.scene"),
        ("print(\"|\");", ""),
    ] {
        editor.expect_offers("assets/hero.decay", &in_update(line), expected);
    }
}

#[test]
fn a_completion_replaces_the_word_that_is_being_typed_and_has_its_documentation() {
    let project = game();
    let mut editor = Editor::start(&project);
    let items =
        editor.ask_typing("completion", "assets/hero.decay", &in_update("print(\"🙂\" + sp|ee);"));
    let speed = list(&items).iter().find(|item| item["label"] == "speed").unwrap();
    let text = edited(&editor.text("assets/hero.decay"), &json!([speed["textEdit"]]));
    assert_eq!(text, in_update("print(\"🙂\" + speed);"));
    assert_eq!(speed["detail"], "@export let speed: number = 6");
    assert_eq!(speed["documentation"]["value"], r"Units in a \*second\*.");
    assert_eq!(items[0]["label"], "near");
}

#[test]
fn the_decay_and_the_keys_in_a_scenario_are_completed() {
    let project = game();
    let mut editor = Editor::start(&project);
    let path = "scenarios/walk.scenario.toml";
    for (step, expected) in [
        ("expect = 'hero.|'", "speed mood"),
        ("expect = 'Test.|'", "entity exists"),
        ("until = '|'", "hero Test twice !this !speed"),
        (r#"expect = "Test.exists(\"|\")""#, "hero pet !Hero"),
        ("expect = 'Test.fired(\"|\") > 0'", "Jumped"),
        ("do = '''\nlet a = Kit(ropes: 1);\nGame.score = a.|\n'''", "ropes"),
        ("hold = ['A', '|']", "Space leap"),
        ("click = '|'", "hero Hero pet !Space"),
        ("drag = { from = [1, 1], to = '|' }", "hero Hero pet"),
        ("drive = '|'", "../assets/hero.decay !../assets/a.scene"),
        ("golden = '|'", ""),
    ] {
        editor.expect_offers(path, &format!("{WALK}[[step]]\n{step}\n"), expected);
    }
    let typed = format!("{WALK}[[step]]\n{}", r#"expect = "Test.entity(\"\u0068ero\").na|""#);
    let items = editor.ask_typing("completion", path, &typed);
    let name = list(&items).iter().find(|item| item["label"] == "name").unwrap();
    assert_eq!(
        edited(&editor.text(path), &json!([name["textEdit"]])),
        typed.replace("na|", "name")
    );
}

#[test]
fn a_call_shows_its_parameters_and_marks_the_one_at_the_cursor() {
    let project = game();
    let mut editor = Editor::start(&project);
    for (line, label, marked) in [
        ("twice(|", "shared fn twice(value: number) -> number", "value: number"),
        (
            "clamp(twice(1), |);",
            "clamp(value: number, low: number, high: number) -> number",
            "low: number",
        ),
        ("Jumped.emit(|", "event Jumped(height: number)", "height: number"),
        (
            "Kit(ropes: 1, |)",
            "struct Kit { ropes: number, torches: number = 0 }",
            "torches: number = 0",
        ),
        (
            "var all = [1]; all.insert([1, 2][0], |",
            "insert(index: number, item: number)",
            "item: number",
        ),
    ] {
        let help = editor.ask_typing("signatureHelp", "assets/hero.decay", &in_update(line));
        assert_eq!(help["signatures"][0]["label"], label, "{line}");
        let active = &help["signatures"][0]["parameters"]
            [help["activeParameter"].as_u64().unwrap() as usize];
        let [start, end] = [0, 1].map(|at| active["label"][at].as_u64().unwrap() as usize);
        assert_eq!(&label[start..end], marked);
    }
    assert_eq!(
        editor.ask_typing("signatureHelp", "assets/hero.decay", &in_update("twice(1);|")),
        json!(null)
    );
}
