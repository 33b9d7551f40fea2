//! Random play, on games with faults planted in them.

use std::fs;

use gullin_runner::{Gpu, LoadedScenario, Mode, Projects, Suite, Verdict};
use gullin_search::explore::{Budget, Explorer, Find};

use crate::fixture::{Fixture, copy_sample};

crate::tests![
    three_faults_that_need_ordered_input_are_found_and_shrunk_to_six_steps,
    a_fault_behind_two_small_buttons_and_one_under_a_thumb_are_found,
    a_sound_game_gives_no_find_and_an_expected_error_is_not_one,
    a_place_that_overflows_through_a_parent_is_found,
    a_find_leaves_out_the_budgets_and_costs_of_its_scenario,
    a_find_replays_the_scenario_without_its_goldens_from_anywhere,
    the_cavern_holds_its_miner_and_a_gap_in_a_copy_is_found,
];

const SOUND: &str =
    "always = 'Game.get(\"broken\", 0) == 0' | do = 'Game.set(\"broken\", 0);' | frames = 1";

fn planted(script: &str) -> Fixture {
    let fixture = Fixture::new();
    fixture.write("walk.decay", &script.replace("Planted", "Walk"));
    fixture
}

fn load(path: &std::path::Path) -> LoadedScenario {
    Projects::counting().scenario(path, "start").unwrap().swap_remove(0)
}

fn search(explorer: &Explorer<'_>) -> Option<Find> {
    explorer.find_failure(Budget::of_runs(100, 1800), &|_| {}).found
}

/// Explores, and checks that whatever is written fails as a scenario in the same place.
fn explore(fixture: &Fixture, body: &str) -> Option<(Find, String)> {
    let scenario = load(&fixture.scenario("start", body));
    let explorer = Explorer::new(&scenario).unwrap();
    let find = search(&explorer)?;
    let path = fixture.write("found/a.scenario.toml", "");
    let text = explorer.write_find(&find, &path).unwrap();
    fs::write(&path, &text).unwrap();
    let outcome = fixture
        .runner(Gpu::default(), Mode::Test)
        .run(&Suite::at(fixture.root()).scenarios().unwrap()[0]);
    assert_eq!(
        (outcome.verdict(), outcome.failures.len()),
        (Verdict::Failed, 1),
        "{text}\n{}",
        outcome.details()
    );
    if find.problem.code() != Some("NotFinite") {
        assert_eq!(outcome.failures[0].message(), find.problem.message());
    }
    Some((find, text))
}

fn three_faults_that_need_ordered_input_are_found_and_shrunk_to_six_steps() {
    for (script, needed) in [
        (
            include_str!("planted/lock.decay"),
            &["Digit3", "Digit1", "Digit4", "Digit1", "Digit2"][..],
        ),
        (include_str!("planted/bag.decay"), &["\"D\"", "\"E\"", "Tab", "\"Q\"", "Tab", "Space"]),
        (include_str!("planted/dash.decay"), &["\"W\"", "ShiftLeft", "Escape", "Escape"]),
    ] {
        let steps = explore(&planted(script), SOUND).unwrap().0.steps();
        assert!(steps.len() <= 6, "{steps:#?}");
        let mut at = 0;
        for key in needed {
            at += steps[at..]
                .iter()
                .position(|step| step.contains(key))
                .unwrap_or_else(|| panic!("no {key} in {steps:#?}"));
        }
    }
}

fn a_sound_game_gives_no_find_and_an_expected_error_is_not_one() {
    let fixture = Fixture::new();
    let scenario = load(&fixture.scenario("keys", SOUND));
    assert_eq!(Explorer::new(&scenario).unwrap().input(), ["D", "L", "X"]);
    let (find, _) = explore(&fixture, SOUND).unwrap();
    assert_eq!(find.steps(), ["press = \"X\""]);
    assert!(explore(&fixture, &format!("expect_errors = 'Random.int'\n{SOUND}")).is_none());
    let mended = include_str!("planted/bag.decay")
        .replace("{ bag = []; }", "{ bag = []; in_hand = false; }");
    assert!(explore(&planted(&mended), SOUND).is_none());
}

fn a_place_that_overflows_through_a_parent_is_found() {
    let grow = r#"script Planted { fn update(dt: number) {
        if Input.just_pressed("G") { this.transform.scale.x = exp(69); }
        if Input.just_pressed("M") { World.find("Under").transform.position.x = exp(69); }
    } }"#;
    let fixture = planted(grow);
    fixture.edit_scene(r#""name": "Under","#, r#""name": "Under", "parent": "red","#);
    let (find, _) = explore(&fixture, SOUND).unwrap();
    assert!(
        find.problem.message().contains("`under` in the world is not finite")
            && find.frames[1] <= 2
    );
}

fn a_find_replays_the_scenario_without_its_goldens_from_anywhere() {
    let fixture = Fixture::new();
    fixture.edit_script("Random.int(2, 1);", "");
    fixture.write("far.decay", "const FAR: number = 2;");
    fixture.write("in/bot.decay", "script Bot1 { fn update(dt: number) { Bot.hold(\"D\"); } }");
    let x = "World.find(\"Red\").transform.position.x";
    fixture.write(
        "in/a.steps.toml",
        &format!("[[step]]\nuntil = '{x} >= 1'\ndrive = 'bot.decay'\n[[step]]\ngolden = 'inner'"),
    );
    let body = format!(
        "seeds = [5, 6]\nhelpers = ['far.decay']\nalways = '{x} < FAR' | include = 'in/a.steps.toml' | down = 'L' | golden = 'end' \
         | edit.set = {{ entity = 'under', field = 'sindri.sprite/layer', to = 3 }}"
    );
    let (find, text) = explore(&fixture, &body).unwrap();
    assert_eq!(find.steps(), ["hold = \"D\", frames = 4"]);
    for part in ["seed = 5", "\"../in/bot.decay\"", "up = \"L\"", "sindri.sprite/layer"] {
        assert!(text.contains(part) && !text.contains("golden"), "{text}");
    }
}

fn the_cavern_holds_its_miner_and_a_gap_in_a_copy_is_found() {
    let folder = tempfile::tempdir().unwrap();
    copy_sample("cavern", folder.path());
    let explore = || {
        let scenario = load(&folder.path().join("cavern/spawn.scenario.toml"));
        let explorer = Explorer::new(&scenario).unwrap();
        assert_eq!(explorer.input()[..4], ["drop", "jump", "run.negative", "run.positive"]);
        search(&explorer)
    };
    assert_eq!(explore().map(|find| (find.problem.to_string(), find.steps())), None);

    // A shaft through the top of the first ledge, which can be reached only over the crate.
    let path = folder.path().join("cavern/assets/cavern.scene");
    let mut scene: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let rock = scene["entities"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|entity| entity["id"] == "rock")
        .unwrap();
    for row in 10..16 {
        rock["components"]["sindri.tilemap"]["tiles"][row * 48 + 16] = serde_json::Value::Null;
    }
    fs::write(&path, scene.to_string()).unwrap();
    let find = explore().expect("the gap is found");
    assert!(
        find.problem.to_string().contains("is_in_the_level")
            && find.steps().concat().contains("jump"),
        "{find:?}"
    );
}

fn a_fault_behind_two_small_buttons_and_one_under_a_thumb_are_found() {
    let fixture = planted(
        r#"script Planted { var armed = false; fn update(dt: number) {
        if Ui.is_pressed(World.find("b")) && armed && Pointer.inside { Game.set("broken", 1); }
        armed = armed || Ui.is_pressed(World.find("a")) && Pointer.inside;
    } }"#,
    );
    let button = |id, x| {
        format!(
            r#"{{ "id": "{id}", "name": "{id}", "transform_3d": {{ "position": [{x}, 0, 0], "scale": [0.01, 0.01, 1] }}, "components": {{ "sindri.ui.button": {{}} }} }},"#
        )
    };
    fixture.edit_scene(
        "\"entities\": [",
        &format!("\"entities\": [{}{}", button("a", -0.5), button("b", 0.5)),
    );
    let scenario = load(&fixture.scenario("start", SOUND));
    let mut explorer = Explorer::new(&scenario).unwrap();
    explorer.press_only(&["mouse.Left".to_owned()]).unwrap();
    let steps = search(&explorer).unwrap().steps();
    assert_eq!(
        steps,
        [
            "pointer = [4, 8], press = \"mouse.Left\"",
            "pointer = [12, 8], press = \"mouse.Left\"",
            "frames = 1"
        ]
    );
    assert!(explore(&fixture, SOUND).unwrap().0.steps().len() <= 5);

    let thumb = planted(
        r#"script Planted { fn update(dt: number) { if Stick.y < -0.9 { Game.set("broken", 1); } } }"#,
    );
    let (find, text) = explore(
        &thumb,
        "always = 'Game.get(\"broken\", 0) == 0' | touch = { id = 1, at = [1, 1] }\nframes = 1",
    )
    .unwrap();
    assert!(find.steps().len() == 2 && text.contains("cancel = true"), "{text}");
}

fn a_find_leaves_out_the_budgets_and_costs_of_its_scenario() {
    let body = format!("{SOUND} | budget = {{ instances = 0 }} | costs = 'run'");
    let (_, text) = explore(&Fixture::new(), &body).unwrap();
    assert!(!text.contains("budget =") && !text.contains("costs ="), "{text}");
}
