//! Renaming across scripts, scenes, prefabs and scenarios.

use serde_json::json;

use super::{Editor, HERO, SHARED, game};
use crate::Project;

impl Editor<'_> {
    fn rename(&mut self, path: &str, piece: &str, new: &str) -> Result<(), String> {
        let edit = self.ask_at("rename", path, piece, json!({ "newName": new }))?;
        for (path, text) in self.edited(&edit) {
            self.project.write(&path, &text);
            if self.open.contains_key(&path) {
                self.type_in(&path, &text);
            }
        }
        Ok(())
    }
}

/// The game, with the hero's names in every other place that can have them. Its pet has a `speed` too.
fn game_of_many_names() -> Project {
    let project = game();
    project.write(
        "assets/pair.prefab",
        r#"{ "format_version": 1, "entities": [
  { "id": "lead", "components": { "sindri.script#main": { "source": "hero.decay", "script": "Hero", "properties": { "speed": 4 } } } },
  { "id": "tail", "name": "Tail", "parent": "lead", "components": { "sindri.script": { "source": "shared.decay", "script": "Pet", "properties": { "speed": 5 } } } } ] }"#,
    );
    let more = r#"{ "id": "pair", "prefab": { "source": "pair.prefab", "overrides": {
      "lead": { "components": { "sindri.script#main": { "properties": { "speed": 7, "kit": { "ropes": 8 } } } } },
      "tail": { "components": { "sindri.script": { "properties": { "speed": 9 } } } } } } },
  { "id": "🙂", "components": { "sindri.sequence": { "sequences": { "s": { "duration": 1, "tracks": [
      { "target": "/Hero", "property": "sindri.script/properties.speed", "keys": [{ "time": 0, "value": 10 }] } ] } } } } },
  { "id": "pet","#;
    project.replace("assets/a.scene", r#"{ "id": "pet","#, more);
    project.write(
        "scenarios/help.decay",
        "fn fast() -> bool { return Hero.on(Test.entity(\"pair\")).speed == 7; }",
    );
    project.write(
        "scenarios/more.steps.toml",
        "[[step]]\r\nexpect = '''\r\nhero.speed == 11 && fast()'''\r\n",
    );
    project.steps(
        "edits",
        r#"helpers = "help.decay"
| edit = [{ set = { entity = "hero", field = "sindri.script/properties.speed", to = 11 } },
  { set = { entity = "pet", field = "sindri.script/properties.speed", to = 12 } },
  { create = { id = "twin", components = { "sindri.script" = { source = "hero.decay", script = "Hero", properties = { speed = 13, mood = "Cross" } } } } }]
| press = "Space"
| let = { hero = 'Hero.on(Test.entity("hero"))' }
| include = "more.steps.toml"
| expect = ['Test.field(Test.entity("hero"), "sindri.script/properties.kit.ropes") == 2', 'Game.get("score", 0) > 0',
  'Test.field(Test.entity("pet"), "sindri.script/properties.speed") == 12', 'Hero.on(Test.entity("twin")).speed == 13']"#,
    );
    project
}

#[test]
fn a_game_passes_its_scenarios_after_everything_in_it_is_renamed() {
    let project = game_of_many_names();
    project.gullin("test").expect(0, &["2 passed"]);
    let before = project.files("");
    let mut editor = Editor::start(&project);
    let renames = [
        ("assets/hero.decay", "let spe|ed", "haste"),
        ("assets/a.scene", "\"script\": \"He|ro\"", "Walker"),
        ("assets/shared.decay", "Cro|ss", "Angry"),
        ("assets/shared.decay", "ro|pes", "lines"),
        ("assets/shared.decay", "event Jum|ped", "Leapt"),
        ("assets/shared.decay", "var sco|re", "points"),
        ("assets/hero.decay", "tw|ice", "doubled"),
        ("assets/hero.decay", "Mo|od.", "Temper"),
        ("scenarios/more.steps.toml", "he|ro.", "lead"),
    ];
    for (path, piece, new) in renames {
        editor.rename(path, piece, new).unwrap_or_else(|refusal| panic!("{piece}: {refusal}"));
    }
    project.gullin("check").expect(0, &["0 errors, 0 warnings"]);
    project.gullin("test").expect(0, &["2 passed"]);

    // Only the pet's field is still called `speed`, and the entity is still called `Hero`.
    let count = |path: &str, word: &str| project.read(path).matches(word).count();
    assert_eq!([count("assets/a.scene", "haste"), count("assets/a.scene", "speed")], [3, 2]);
    assert_eq!([count("assets/a.scene", "Walker"), count("assets/a.scene", "Hero")], [1, 2]);
    assert_eq!(
        [count("assets/pair.prefab", "haste"), count("assets/pair.prefab", "speed")],
        [1, 1]
    );
    assert_eq!(
        [
            count("scenarios/edits.scenario.toml", "haste"),
            count("scenarios/edits.scenario.toml", "speed")
        ],
        [3, 2]
    );
    assert!(project.read("assets/hero.decay").contains("(haste) * dt"));

    // Renaming back gives every byte back.
    for (path, piece, new) in renames.into_iter().rev() {
        let whole = piece.replace('|', "");
        let old = whole
            .split(|letter: char| !letter.is_alphabetic())
            .rfind(|word| !word.is_empty())
            .unwrap();
        let at = whole.rfind(old).unwrap();
        editor
            .rename(path, &format!("{}|{new}{}", &whole[..at], &whole[at + old.len()..]), old)
            .unwrap();
    }
    let mut sources = before.iter().filter(|(path, _)| !path.starts_with("captures"));
    assert!(sources.all(|(path, bytes)| project.read(path).as_bytes() == bytes));
}

#[test]
fn a_rename_that_could_change_what_the_game_does_is_refused() {
    let project = game();
    let mut editor = Editor::start(&project);
    let hero = "assets/hero.decay";
    for (piece, new, refusal) in [
        ("let spe|ed", "dt", "that name would change what"),
        ("let spe|ed", "steps", "`steps` is already declared"),
        ("let spe|ed", "while", "`while` cannot be a name"),
        ("let spe|ed", "a\"b", "cannot be a name"),
        ("tw|ice", "abs", "the engine already has the name `abs`"),
        ("tw|ice", "start", "the engine gives `start` a meaning of its own"),
        ("fn upd|ate", "tick", "`update` is a name that the engine knows it by"),
        ("Inp|ut", "Keys", "`Input` is a name that the engine knows it by"),
        ("+= |1", "one", "there is nothing to rename here"),
    ] {
        let message = editor.rename(hero, piece, new).unwrap_err();
        assert!(message.contains(refusal), "{piece} to {new}: {message}");
    }

    for (path, text, refusal) in [
        (
            "assets/new.decay",
            "fn f(other) { print(other.speed); }",
            "only running the game could tell whether assets/new.decay:1:27",
        ),
        (
            "assets/new.decay",
            "fn f(e: Entity) { World.set_property(e, \"speed\", 1); }",
            "only running the game could tell",
        ),
        (
            "assets/new.decay",
            "fn f(hero: Hero) { print(hero.speed; }",
            "assets/new.decay:1:31 may mean this `speed`, but has a mistake",
        ),
        (
            "assets/new.decay",
            "fn f(e: Entity) { let key = \"speed\"; World.set_property(e, key, 1); }",
            "whether assets/new.decay:1:30 means",
        ),
        (
            "assets/b.scene",
            "{ \"sindri.script\": { \"speed\" ",
            "assets/b.scene:1:23 may mean this `speed`",
        ),
    ] {
        project.write(path, text);
        let message = editor.rename(hero, "let spe|ed", "haste").unwrap_err().replace('\\', "/");
        assert!(message.contains(refusal), "{text}: {message}");
        project.write(path, "");
    }
    assert_eq!([project.read(hero), project.read("assets/shared.decay")], [HERO, SHARED]);
}

#[test]
fn a_name_that_only_one_script_has_is_renamed_wherever_it_is_reached() {
    let project = game();
    let text = r#"fn f(other, all: List<Kit>) {
    World.set_property(other, "mood", "Cross");
    var kits = all;
    kits.sort_by_field("ropes");
    print(other.mood);
}"#;
    project.write("assets/new.decay", text);
    let mut editor = Editor::start(&project);
    editor.rename("assets/hero.decay", "let mo|od", "temper").unwrap();
    editor.rename("assets/shared.decay", "Cro|ss", "Angry").unwrap();
    editor.rename("assets/shared.decay", "ro|pes", "lines").unwrap();
    let expected =
        text.replace("mood", "temper").replace("Cross", "Angry").replace("ropes", "lines");
    assert_eq!(project.read("assets/new.decay"), expected);
}

#[test]
fn a_scenario_outside_its_project_is_renamed_too() {
    let (game, project) = (game(), Project::new());
    for (path, bytes) in game.files("") {
        project.write(
            &if path.starts_with("scenarios") { path } else { format!("game/{path}") },
            bytes,
        );
    }
    project.replace("scenarios/walk.scenario.toml", "\"..\"", "\"../game\"");
    Editor::start(&project).rename("game/assets/hero.decay", "let spe|ed", "haste").unwrap();
    assert!(project.read("scenarios/walk.scenario.toml").contains(").haste == 3"));
}

#[test]
fn files_that_have_never_been_saved_are_part_of_the_project() {
    let project = game();
    let mut editor = Editor::start(&project);
    editor.type_in(
        "assets/more/new.decay",
        "shared fn quad(n: number) -> number { return twice(twice(n)); }",
    );
    editor.type_in(
        "scenarios/new.scenario.toml",
        "scene = '..'\n[[step]]\nexpect = 'twice(Game.score) == quad(0)'",
    );
    editor.problems("scenarios/new.scenario.toml", 0);
    editor.type_in("assets/hero.decay", &HERO.replace("+= 1", "+= quad(1)"));
    editor.problems("assets/hero.decay", 0);
    editor.rename("assets/hero.decay", "tw|ice", "doubled").unwrap();
    assert!(project.read("assets/more/new.decay").contains("doubled(doubled(n))"));
    assert!(project.read("scenarios/new.scenario.toml").contains("doubled(Game.score)"));
}
