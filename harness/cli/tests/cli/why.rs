//! `gullin why`, and what a failure says about the values that it read.

use crate::Project;
use crate::mutants::mutants;

const HERO: &str = r#"state Game { var score = 0; }
script Hero {
    var rest = Timer(0.05);
    var slide: NumberTween = null;
    var steps = 0;
    fn start() { slide = Tween.number(0, 6, 0.1, "linear"); }
    fn bonus() -> number {
        steps += 1;
        return 10;
    }
    fn collect() {
        Game.score += bonus();
    }
    fn update(dt: number) {
        let is_collecting = Input.is_down("C");
        if is_collecting { collect(); }
        if Input.is_down("X") { crash(); }
        if Input.is_down("P") { print("pressed"); }
    }
    fn crash() { Random.int(2, 1); }
}"#;

const OTHERS: &str = r#", { "id": "ball", "components": { "sindri.physics2d.rigid_body": { "kind": "dynamic" },
      "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 0.5 } } } },
    { "id": "logo", "components": { "sindri.sequence": { "playing": "rise", "sequences": { "rise": { "duration": 0.05,
      "tracks": [{ "target": "", "property": "position.y", "keys": [{ "time": 0, "value": 0 }, { "time": 0.05, "value": 3 }] }] } } } } }"#;

const STEPS: &str = "| do = 'Physics.set_velocity(Test.entity(\"ball\"), 60, 0);' | frames = 2 | hold = 'C'\nframes = 3 | frames = 4 \
    | press = 'C' | do = 'Game.score = 7;' | edit.set = { entity = 'hero', field = 'sindri.sprite/layer', to = 3 } | frames = 1 \
    | expect = 'Game.score == 7'";

fn game() -> Project {
    let project = Project::with_hero(HERO, OTHERS);
    project.steps("a", STEPS);
    project
}

#[test]
fn each_change_has_its_frame_its_values_and_its_line_with_the_calls_that_led_there() {
    let expected = "\
`Game.score` is 7 after frame 11; it changed on
  frames 3 to 5: 0 -> 30, by `collect` on `hero`
      assets/hero.decay:12: Game.score += bonus();
      called from `update`, at assets/hero.decay:16
      which depends on
        assets/hero.decay:9: return 10;
        assets/hero.decay:1: state Game { var score = 0; }
        assets/hero.decay:16: if is_collecting { collect(); }
        assets/hero.decay:15: let is_collecting = Input.is_down(\"C\");
  frame 10: 30 -> 40, by `collect` on `hero`
      assets/hero.decay:12: Game.score += bonus();
      called from `update`, at assets/hero.decay:16
  after frame 10: 40 -> 7, by a `do` step at scenarios/a.scenario.toml:16:6
  these lines set it too, or could have:
      assets/hero.decay:1: state Game { var score = 0; }
";
    let project = game();
    assert_eq!(
        project.gullin("why scenarios/a.scenario.toml Game.score").expect(0, &[]).out,
        expected
    );
    project
        .gullin("why scenarios/a.scenario.toml Game.score --frame 4")
        .expect(0, &["is 20 after frame 4", "frames 3 to 4"]);
    project
        .gullin("why scenarios/a.scenario.toml Game.score --frame 2")
        .expect(0, &["has been 0 from the start", "hero.decay:12"]);
    project
        .gullin("why scenarios/a.scenario.toml Game.score --last 1")
        .expect(0, &["3 earlier frames"]);
    assert!(!project.path("captures").exists());
}

#[test]
fn the_engine_and_the_scenario_are_named_as_writers() {
    let project = game();
    for (expression, said) in [
        ("Test.entity(\"ball\").transform.position.x", "frames 1 to 11: 0 -> 11, by physics"),
        (
            "Test.entity(\"logo\").transform.position.y",
            "frames 1 to 3: 0 -> 3, by a sequence's track",
        ),
        (
            "Test.entity(\"hero\").sprite.layer",
            "after frame 10: 0 -> 3, by an edit at scenarios/a.scenario.toml:18",
        ),
        ("Tween.number_value(Hero.on(Test.entity(\"hero\")).slide)", "0 -> 6, by a tween"),
        ("Hero.on(Test.entity(\"hero\")).rest.done", "false -> true, by a timer running down"),
        (
            "Hero.on(Test.entity(\"hero\")).steps",
            "0 -> 3, by `bonus` on `hero`\n      assets/hero.decay:8: steps += 1;",
        ),
    ] {
        project.gullin(&format!("why scenarios/a.scenario.toml {expression}")).expect(0, &[said]);
    }
}

#[test]
fn a_spawned_entity_can_be_asked_about_and_the_sender_of_an_event_is_named() {
    let script = "event Broke();
        script Hero { @export let brick: Prefab; fn start() { World.spawn(brick); } on Broke() { Game.set(\"broken\", 1); } }
        script Brick { fn update(dt: number) {
            this.transform.position.x += 1;
            if this.transform.position.x == 3 { Broke.emit(); World.despawn(this.entity); }
        } }";
    let project = Project::with_hero(script, "");
    project.replace(
        "assets/a.scene",
        r#""script": "Hero""#,
        r#""script": "Hero", "properties": { "brick": "brick.prefab" }"#,
    );
    let brick = r#"{ "id": "brick", "components": { "sindri.script": { "source": "hero.decay", "script": "Brick" } } }"#;
    project.write(
        "assets/brick.prefab",
        format!(r#"{{ "format_version": 1, "entities": [{brick}] }}"#),
    );
    project.steps("a", "| frames = 5 | snapshot = 'state'");
    project
        .gullin("why a Game.get(\"broken\",0)")
        .expect(0, &["frame 3: 0 -> 1, by `Broke` on `hero`", "sent by `brick#1`"]);
    project.gullin("why a Test.entity(\"brick#1\").transform.position.x").expect(
        0,
        &[
            "frame 1: no value -> 0, by `start` on `hero`",
            "frame 3: 3 -> no value, by `update` on `brick#1`",
        ],
    );
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let project = game();
    let why = |rest: &str| project.gullin(&format!("why scenarios/a.scenario.toml {rest}"));
    why("Game.scor").expect(1, &["score"]);
    why("Game.get(\"scor\",0)").expect(1, &["score"]);
    why("Test.entity(\"hreo\").transform.position").expect(1, &["`hero`"]);
    why("Game.score --frame 12").expect(1, &["the run ends at frame 11"]);
    why("Random.int(1,6)").expect(1, &[]);
    project.gullin("why assets/a.scene Game.score").expect(1, &["is not a scenario"]);
}

#[test]
fn a_false_condition_shows_the_last_writes_to_what_it_read_and_nothing_that_came_later() {
    let project = game();
    let steps = "| let = { hero = 'Test.entity(\"hero\")' } | hold = ['C', 'P']\nframes = 2 \
        | expect = 'abs(Game.score - 5) < 1 || hero.sprite.layer > 0' | hold = ['C', 'P']\nframes = 5";
    project.steps("a", steps);
    let ran = project.gullin("test").expect(
        1,
        &[
            "frames 1 to 2: 0 -> 20, by `collect`",
            "hero.decay:12",
            "`hero.sprite.layer` has been 0 from the start",
            "frame 2: [hero] pressed",
        ],
    );
    assert!(!ran.out.contains("frame 3"), "{}", ran.out);

    project.steps(
        "a",
        "always = 'Game.score < 25' | frames = 4 | restart = true | hold = 'C'\nframes = 9",
    );
    project.gullin("test").expect(1, &["is false after frame 7", "frames 5 to 7: 0 -> 30"]);
    project.steps("a", "| frames = 4 | restart = true | press = 'X' | expect = 'Game.score == 0'");
    project.gullin("test").expect(
        1,
        &["hero.decay:20", "called from `update`, at assets/hero.decay:17", "in frame 5"],
    );
}

#[test]
fn an_accepted_change_that_shows_nowhere_is_not_blamed_for_a_later_fault() {
    let project = game();
    project.write("assets/other.decay", "script Other { fn update(dt: number) {} }");
    project.replace(
        "assets/a.scene",
        r#""sindri.sequence""#,
        r#""sindri.script": { "source": "other.decay", "script": "Other" }, "sindri.sequence""#,
    );
    project.steps("a", "| frames = 23 | press = 'C' | frames = 6 | golden = 'end'");
    project.gullin("accept").expect(0, &[]);
    let add_fault =
        || project.replace("assets/hero.decay", "steps += 1;", "this.transform.position.x += 1;");
    project.replace("assets/other.decay", "{ fn", "{ var unused = 1; fn");
    add_fault();
    project.gullin("test").expect(
        1,
        &["hero.decay:8 and other.decay:1", "on frame 1", "the fault itself may come later"],
    );

    project.write("assets/hero.decay", HERO);
    project.gullin("accept").expect(0, &["wrote 0 goldens", "renewed 1 record"]);
    add_fault();
    project.gullin("test").expect(
        1,
        &["edited since it was accepted: hero.decay:8\n", "left the accepted one on frame 24"],
    );
}

#[test]
fn the_changed_line_is_named_for_seventeen_of_twenty_faults_in_the_sample_games() {
    let mut unnamed = Vec::new();
    for game in ["cavern", "dungeon", "island", "meadow", "swarm"] {
        let project = Project::new();
        for folder in ["scenarios", "goldens"] {
            for (path, bytes) in
                project.files(crate::in_repository(&format!("{folder}/{game}")).to_str().unwrap())
            {
                project.write(&format!("{folder}/{game}/{path}"), bytes);
            }
        }
        let scripts = format!("--in scenarios/{game}/assets/scripts");
        let every = project.gullin(&format!("mutate --list {scripts}")).out.lines().count() / 7;
        let mut faults = mutants(&project, &format!(" {scripts} --shard 1/{every}"));
        faults.retain(|fault| fault["status"] == "caught");
        for fault in &faults[..4] {
            let (path, scenario) =
                (fault["file"].as_str().unwrap(), fault["caught_by"].as_str().unwrap());
            let (original, [start, end]) = (
                project.read(path),
                [0, 1].map(|end| fault["bytes"][end].as_u64().unwrap() as usize),
            );
            project.write(
                path,
                [&original[..start], fault["replacement"].as_str().unwrap(), &original[end..]]
                    .concat(),
            );
            let mut said = project.gullin("test").expect(1, &[]).out;
            // The one question is about the first value that the failure speaks of.
            let own = said.split(&format!("---- {scenario} ----")).nth(1).unwrap().to_owned();
            if let Some(read) =
                own.lines().find_map(|line| line.trim().strip_prefix("= `")?.split_once("` "))
            {
                let mut why = std::process::Command::new(env!("CARGO_BIN_EXE_gullin"));
                said += &project
                    .finish(
                        why.args(["why", &format!("scenarios/{scenario}.scenario.toml"), read.0]),
                        "",
                    )
                    .out;
            }
            let place = format!("{}:{}", path.rsplit('/').next().unwrap(), fault["line"]);
            if !said
                .match_indices(&place)
                .any(|(at, _)| !said[at + place.len()..].starts_with(|c: char| c.is_ascii_digit()))
            {
                unnamed.push(format!("{place}: {}", fault["change"]));
            }
            project.write(path, original);
        }
    }
    println!("not named: {unnamed:#?}");
    assert!(unnamed.len() <= 3, "{unnamed:#?}");
}

#[test]
fn a_rule_that_reorders_entities_names_the_two_scripts_whose_order_matters() {
    let scripts =
        "script Hero { fn update(dt: number) { this.transform.position.x = Game.get(\"x\", 0); } }
        script Clock { fn update(dt: number) { Game.set(\"x\", Game.get(\"x\", 0) + 0.25); } }
        script Idle { fn update(dt: number) {} }";
    let runner = |id: &str, script: &str| {
        format!(
            r#", {{ "id": "{id}", "components": {{ "sindri.script": {{ "source": "hero.decay", "script": "{script}" }} }} }}"#
        )
    };
    let others = [("b", "Idle"), ("z", "Idle"), ("clock", "Clock"), ("a", "Idle")]
        .map(|(id, script)| runner(id, script));
    let project = Project::with_hero(scripts, &others.concat());
    for rule in ["save-reload", "reverse-entities"] {
        project.steps("a", &format!("| frames = 3 | unchanged = '{rule}'"));
        let ran = project
            .gullin("test")
            .expect(1, &["depends on `Hero` on `hero` running before `Clock` on `clock`"]);
        assert!(!ran.out.contains("a Z or a layer"));
    }
}
