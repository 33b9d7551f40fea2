//! `gullin explore` with `--goal` and `--cover`, on small games that need more than luck.

use crate::Project;

const OPEN: &str = "| frames = 1 | expect = 'Test.exists(\"hero\")'";
const GOAL: &str =
    "explore scenarios/open.scenario.toml -o scenarios/won.scenario.toml --goal Game.is_won";

/// Two crates must be pushed onto their marks, in a room with a wall in it.
const CRATES: &str = r#"
fn is_wall(at: Vec3) -> bool {
    return abs(at.x) > 4 || abs(at.y) > 3 || at.x == 1 && at.y < 2;
}
script Hero {
    fn update(dt: number) {
        var way = Vec3(0, 0, 0);
        if Input.just_pressed("A") { way.x = -1; }
        else if Input.just_pressed("D") { way.x = 1; }
        else if Input.just_pressed("W") { way.y = 1; }
        else if Input.just_pressed("S") { way.y = -1; }
        let next = this.transform.position + way;
        if is_wall(next) { return; }
        let crates = [World.find("a"), World.find("b")];
        for i in 0..2 {
            if crates[i].transform.position != next { continue; }
            if is_wall(next + way) || crates[1 - i].transform.position == next + way { return; }
            crates[i].transform.position = next + way;
        }
        this.transform.position = next;
        Game.is_won = crates[0].transform.position == Vec3(-4, -3, 0) && crates[1].transform.position == Vec3(4, 3, 0);
    }
}"#;

fn game(script: &str, more: &str) -> Project {
    let project =
        Project::with_hero(&format!("state Game {{ var is_won = false; }}\n{script}"), more);
    project.steps("open", OPEN);
    project
}

fn crates() -> Project {
    let place = |id, x, y| {
        format!(
            r#", {{ "id": "{id}", "name": "{id}", "transform_3d": {{ "position": [{x}, {y}, 0] }} }}"#
        )
    };
    game(CRATES, &[place("a", -2, 0), place("b", 3, 0)].concat())
}

/// Searches for a win, checks that the scenario passes, and gives its text.
fn win(project: &Project, more_arguments: &str) -> String {
    project
        .gullin(&format!("{GOAL}{more_arguments}"))
        .expect(0, &["wrote scenarios/won.scenario.toml"]);
    project.gullin("test won").expect(0, &["1 passed"]);
    let text = project.read("scenarios/won.scenario.toml");
    assert!(text.contains("expect = \"Game.is_won\""), "{text}");
    text
}

#[test]
fn a_puzzle_is_solved_the_same_way_on_any_number_of_cores() {
    let project = crates();
    let text = win(&project, "");
    assert!(text.matches("[[step]]").count() < 60, "{text}");
    for cores in ["1", "5"] {
        project.gullin_with(GOAL, "", &[("RAYON_NUM_THREADS", cores)]).expect(0, &[]);
        assert_eq!(project.read("scenarios/won.scenario.toml"), text);
    }
    // The scenario is a real test: it fails once the level cannot be won.
    project.replace("assets/hero.decay", "at.y < 2", "at.y < 9");
    project.gullin("test won").expect(1, &["this is false"]);
}

#[test]
fn the_sample_games_are_won_with_no_hints() {
    for (name, goal) in [("cavern", "Game.is_won"), ("island", "Game.get(\"lit\",0)==1")] {
        let project = Project::copy_of(&format!("scenarios/{name}"));
        project.steps("open", "| frames = 1 | snapshot = 'state'");
        project.gullin(&GOAL.replace("Game.is_won", goal)).expect(0, &["shortened to"]);
        project.gullin("test won").expect(0, &["1 passed"]);
    }
}

#[test]
fn it_types_pushes_a_stick_part_way_and_tries_other_seeds() {
    let field =
        r#", { "id": "field", "name": "Field", "components": { "sindri.ui.text_input": {} } }"#;
    let password = r#"script Hero { fn update(dt: number) { Game.is_won = Ui.input_text(World.find("Field")) == "open sesame"; } }"#;
    assert!(win(&game(password, field), "").contains("type = \"open sesame\""));

    let tiptoe = r#"script Hero { fn update(dt: number) { let x = Gamepad.axis(0, "right_x"); Game.is_won = x > 0.2 && x < 0.5; } }"#;
    assert!(win(&game(tiptoe, ""), "").contains("gamepad = { right_x = 0.5 }"));

    let dice = r#"script Hero { fn start() { if Random.int(1, 12) == 3 { Game.set("lucky", 1); } }
        fn update(dt: number) { Game.is_won = Game.get("lucky", 0) == 1 && Input.is_down("Space"); } }"#;
    let project = game(dice, "");
    assert!(win(&project, "").contains("\nseed = "));
    project.steps("open", &format!("always = '!Game.is_won'\n{OPEN}"));
    project
        .gullin("explore scenarios/open.scenario.toml")
        .expect(1, &["for the game", "press = \"Space\""]);
    project.gullin("test found").expect(1, &["must always hold"]);
}

#[test]
fn a_number_to_raise_guides_it_where_nothing_else_does() {
    // The count is kept in a tint, which the search does not look at. One wrong key resets it.
    let script = r#"script Hero { fn update(dt: number) {
        let count = this.sprite.tint.r;
        let wanted = ["A", "B", "C"][floor(count * count / 7) % 3];
        for key in ["A", "B", "C"] {
            if Input.just_pressed(key) { this.sprite.tint.r = [1, count + 1][[wanted].index_of(key) + 1]; }
        }
        Game.is_won = count > 24;
    } }"#;
    let project = game(script, "");
    project
        .gullin(&format!("{GOAL} --seeds 100"))
        .expect(1, &["no input was found in 180000 frames", "the search reached:"]);
    assert!(!project.path("scenarios/won.scenario.toml").exists());
    win(&project, " --seeds 100 --toward Test.entity(\"hero\").sprite.tint.r");
}

#[test]
fn a_goal_that_proves_nothing_is_refused() {
    let project = crates();
    let goal = |condition| project.gullin(&GOAL.replace("Game.is_won", condition));
    goal("!Game.is_won").expect(1, &["true already"]);
    goal("Game.is_wn").expect(1, &["--goal", "is_won"]);
    goal("Test.exists(\"hreo\")").expect(1, &["hreo", "`hero`"]);
    goal("Game.is_won --toward true").expect(1, &["must be a number"]);
    goal("Game.is_won --seconds 0").expect(2, &["above 0"]);
    project.write("scenarios/won.scenario.toml", "# Mine.");
    goal("Game.is_won").expect(1, &["is not an earlier find"]);
}

#[test]
fn a_search_that_finds_nothing_says_what_it_never_reached() {
    let script = "script Hero { fn update(dt: number) {\nif Input.is_down(\"A\") && dt > 1 {\nGame.is_won = true;\n} } }";
    game(script, "").gullin("explore scenarios/open.scenario.toml --seconds 0.2").expect(
        0,
        &[
            "assets/hero.decay:4: this line never ran",
            "`dt > 1` was never true",
            "nothing failed in ",
        ],
    );
}

#[test]
fn cover_writes_scenarios_that_pass_and_reach_every_line_and_then_has_nothing_to_add() {
    for name in ["dungeon", "meadow", "swarm"] {
        let project = Project::copy_of(&format!("scenarios/{name}"));
        project.write(
            "scenarios/open.scenario.toml",
            "scene = '..'\n[[step]]\nframes = 1\n[[step]]\nsnapshot = 'state'",
        );
        let cover = "explore scenarios/open.scenario.toml --cover -o scenarios/more --seeds 60";
        project.gullin(cover).expect(0, &["wrote scenarios/more/reach-", "gullin accept"]);
        let written = project.files("scenarios/more");
        assert!(written.len() <= 10);
        for text in written.values().map(|bytes| String::from_utf8_lossy(bytes)) {
            assert!(text.contains("golden = \"end\"\n\n[[step]]\nsnapshot = \"state\""), "{text}");
        }
        project.gullin("accept").expect(0, &[]);
        project.gullin("test --min-coverage 95").expect(0, &[]);
        if name == "dungeon" {
            project.gullin(cover).expect(0, &["nothing was found that the suite does not reach"]);
            assert_eq!(project.files("scenarios/more"), written);
        }
    }
}

#[test]
fn init_gives_a_game_a_suite_that_reaches_its_scripts() {
    let project = Project::copy_of("scenarios/dungeon");
    project
        .gullin("init")
        .expect(0, &["wrote scenarios/smoke/room", "wrote scenarios/explored/reach-"]);
    project.gullin("accept").expect(0, &[]);
    project.gullin("test --min-coverage 100").expect(0, &[]);

    let project = Project::copy_of("scenarios/dungeon");
    project.gullin("init --smoke-only").expect(0, &[]);
    assert!(!project.path("scenarios/explored").exists());
}
