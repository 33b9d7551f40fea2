use serde_json::json;

use crate::{given, play, prefab, project, run, running, session};

#[test]
fn messages_and_events_arrive_after_the_pass_in_the_order_they_were_sent() {
    let script = r#"
        event Ping(n: number);
        script A {
            fn start() { B.on(World.find("B")).poke("first"); Ping.emit(1); B.on(World.find("Off")).poke("lost"); print("A"); }
            on Ping(n) { print("A hears " + n + " after " + Time.delta); }
        }
        script B {
            fn start() { print("B"); }
            fn poke(word: String) { print(word); Ping.emit(2); }
            on Ping(n) { print("B hears " + n); }
        }"#;
    let mut off = running("B");
    (off["id"], off["name"], off["disabled"]) = (json!("off"), json!("Off"), json!(true));
    let mut game = session(json!([running("A"), running("B"), off]), script);
    assert_eq!(
        play(&mut game, 2),
        ["A", "B", "first", "A hears 1 after 0", "B hears 1", "A hears 2 after 0", "B hears 2"]
    );
    assert_eq!(run(&mut game, r#"print(Test.fired("Ping"));"#), "2");
    assert!(run(&mut game, r#"Test.fired("Pong");"#).contains("did you mean `Ping`?"));
}

#[test]
fn a_conversation_that_never_settles_is_stopped_after_eight_rounds() {
    let script = "event Echo(); script A { var heard = 0; fn start() { Echo.emit(); } on Echo() { heard += 1; Echo.emit(); } }";
    let mut game = session(json!([running("A")]), script);
    assert!(play(&mut game, 3)[0].contains("had not settled after 8 rounds"));
    assert_eq!(run(&mut game, r#"print(A.on(World.find("A")).heard);"#), "8");
}

#[test]
fn a_signal_adds_up_and_reaches_a_later_script_at_once() {
    let script = r#"
        script Taker { fn update(dt: number) { print(World.take_signal("hit") + " " + World.take_signal("hit")); } }
        script Sender { fn start() { for id in ["Taker", "After", "After"] { World.send_signal(World.find(id), "hit", 2); } } }"#;
    let mut after = running("Taker");
    (after["id"], after["name"]) = (json!("after"), json!("After"));
    assert_eq!(
        play(&mut session(json!([running("Taker"), running("Sender"), after]), script), 2),
        ["0 0", "4 0", "2 0", "0 0"]
    );
}

#[test]
fn parts_run_after_the_entitys_own_script_in_order_of_name() {
    let script = r#"
        script Body { fn start() { print("body"); Limb.on(this.entity).side = "set"; } fn update(dt: number) { } var wait = Timer(1); }
        script Limb { @export var side = ""; fn start() { print(side); } }"#;
    let mut body = running("Body");
    for side in ["right", "left"] {
        body["components"][format!("sindri.script#{side}")] =
            json!({ "source": "test.decay", "script": "Limb", "properties": { "side": side } });
    }
    let mut game = session(json!([body]), script);
    let lines = play(&mut game, 31);
    assert_eq!(lines, ["body", "set", "right"]);
    // A timer does not run down on the step that it is made.
    assert_eq!(
        run(&mut game, r#"print(Body.on(World.find("Body")).wait.left.fixed(4));"#),
        "0.5000"
    );
    assert!(game.observe().entities["Body"].contains_key("fields#right.side"));
    assert!(game.world().to_document().to_canonical().contains("sindri.script#left"));
}

#[test]
fn declared_state_and_the_board_are_the_same_numbers() {
    let mut game = session(
        json!([]),
        "enum Phase { Lobby, Play } state Game { var phase = Phase.Lobby; var lives = 3; } state Tuning { var low = true; }",
    );
    assert!(game.observe().board.is_empty());
    let statements = r#"print(Game.get("lives", 0)); Game.set("phase", 1); Tuning.low = false; print(Game.phase); print(Game.get("Tuning.low", 9));"#;
    assert_eq!(run(&mut game, statements), "3; Phase.Play; 0");
    assert_eq!(Vec::from_iter(game.observe().board.into_keys()), ["Tuning.low", "phase"]);
}

#[test]
fn a_broken_file_is_reported_only_if_a_script_that_is_in_use_depends_on_it() {
    let open = |script| {
        let files = [
            ("test.decay", script),
            ("lib/bad.decay", "enum Side { Left } shared fn oops() { nope(); }"),
        ];
        play(&mut project(json!([running("A")]), &files), 1)
    };
    assert_eq!(open("script A { fn start() { print(Side.Left); } }"), ["Side.Left"]);
    assert_eq!(open("script A { fn start() { print(1); oops(); } }"), ["! unknown name `nope`"]);
}

#[test]
fn a_runtime_error_names_script_line_entity_and_frame_even_after_a_despawn() {
    let script = "script A { fn update(dt: number) { if Time.elapsed > 0.02 {\nWorld.despawn(this.entity); print([1][2]); } } }";
    let mut game = session(json!([running("A")]), script);
    for _ in 0..3 {
        game.step();
    }
    let text = game.take_problems()[0].to_string();
    assert!(
        text.contains("test.decay:2:") && text.contains("in script `A`, on entity `A`, in frame 2"),
        "{text}"
    );
}

#[test]
fn a_script_reaches_its_own_fields_through_a_reference_to_itself() {
    let script = r#"
        fn raise(other: T) { other.n += 10; }
        script T { var n = 1; let fixed = 2;
            fn start() { n += 1; print(T.on(this.entity).n); raise(T.on(this.entity)); print(n); T.on(this.entity).fixed = 3; } }"#;
    let lines = play(&mut session(json!([running("T")]), script), 1);
    assert_eq!(lines, ["2", "12", "! `fixed` is a `let`, and `T` has already started"]);
}

/// A game in which `A` runs these statements, with a prefab `p` whose script `B` has these members.
fn spawning(statements: &str, members: &str) -> gullin_session::Session {
    let script = format!(
        "struct Pair {{ a: number, b: number }} script B {{ {members} }}
         script A {{ @export let p: Prefab; var own = 7; fn start() {{ {statements} }} }}"
    );
    let made = prefab(json!([given("B", json!({ "pair": { "a": 5 } }))]));
    project(
        json!([given("A", json!({ "p": "b.prefab" }))]),
        &[("test.decay", &script), ("b.prefab", &made)],
    )
}

const PAIR: &str = "@export var pair = Pair(a: 1, b: 2);";

#[test]
fn a_script_that_has_not_started_gives_the_values_that_it_will_start_with() {
    let members =
        format!(r#"{PAIR} let d = 3; var twice = d * 2; var seen = A.on(World.find("A")).own;"#);
    let statements = "let b = B.on(World.spawn(p)); print(b.d + \" \" + b.twice + \" \" + b.seen); print(b.pair); b.twice += 1; print(b.twice + own);";
    assert_eq!(play(&mut spawning(statements, &members), 1), ["3 6 7", "Pair(a: 5, b: 2)", "14"]);
}

#[test]
fn reading_a_script_early_does_not_fix_what_its_initializers_see() {
    let members =
        format!("{PAIR} var home = this.transform.position.x; fn start() {{ print(home); }}");
    let statements = "let b = B.on(World.spawn(p)); print(b.home); b.transform.position.x = 4;";
    assert_eq!(play(&mut spawning(statements, &members), 1), ["0", "4"]);
}

#[test]
fn initializers_that_change_the_game_run_once_however_often_they_are_read() {
    let members =
        format!("{PAIR} let d = Random.value(); fn start() {{ print(d); print(Random.value()); }}");
    let unread = play(&mut spawning("World.spawn(p);", &members), 1);
    let read =
        play(&mut spawning("let b = B.on(World.spawn(p)); print(b.d); print(b.d);", &members), 1);
    assert_eq!(read, [&unread[0], &unread[0], &unread[0], &unread[1]].map(String::as_str));
}

#[test]
fn a_test_reads_a_script_before_its_first_frame_and_changes_nothing() {
    let script = r#"script A { var lives = 3; let luck = B.on(World.find("B")).luck; } script B { let luck = Random.value(); }"#;
    let game = &mut session(json!([running("A"), running("B")]), script);
    let (before, read) =
        (game.exact_hash(), r#"let a = A.on(World.find("A")); print(a.lives); print(a.luck);"#);
    let early = run(game, read);
    assert!(early.starts_with("3; 0.") && game.exact_hash() == before, "{early}");
    play(game, 1);
    assert_eq!(run(game, read), early);
}

#[test]
fn initializers_that_wait_on_each_other_end_with_an_error() {
    let script = r#"script A { let a: number = B.on(World.find("B")).b + 1; } script B { let b: number = A.on(World.find("A")).a + 1; }"#;
    let lines = play(&mut session(json!([running("A"), running("B")]), script), 1);
    assert!(lines[0].contains("`B` has not started, and its initializers fail"), "{lines:?}");
}

#[test]
fn a_property_names_entities_by_their_ids() {
    let script = r#"struct Stop { at: Entity, wait: number = 1 } script Door { var open = true; } script Other {}
        script A { @export let target: Entity; @export let door: Door; @export let route: List<Stop>; @export let none: Entity;
            fn start() { print(target.name + " " + door.open + " " + route[1].at.name + route[1].wait + " " + (none == null)); } }"#;
    let play_with = |properties| {
        play(
            &mut session(
                json!([given("A", properties), running("Door"), running("Other")]),
                script,
            ),
            1,
        )
    };
    let route = json!([{ "at": "Door" }, { "at": "Other", "wait": 4 }]);
    assert_eq!(
        play_with(json!({ "target": "Other", "door": "Door", "route": route, "none": "" })),
        ["Other true Other4 true"]
    );
    assert_eq!(
        play_with(json!({ "route": [{ "at": "Dor" }] })),
        ["! entity `A`: field `route` of script `A`: the scene has no entity `Dor`"]
    );
    assert_eq!(
        play_with(json!({ "door": "Other" })),
        ["! entity `A`: field `door` of script `A`: entity `Other` does not run `Door`"]
    );
}

#[test]
fn a_spawned_scripts_property_names_its_own_copy_and_then_the_scene() {
    let script = r#"script A { @export let p: Prefab; fn start() { World.spawn(p); World.spawn(p); } }
        script B { @export let hand: Entity; @export let maker: Entity; fn start() { print((hand.parent == this.entity) + " " + maker.name); } }"#;
    let made = prefab(
        json!([given("B", json!({ "hand": "hand", "maker": "A" })), { "id": "hand", "parent": "B" }]),
    );
    let mut game = project(
        json!([given("A", json!({ "p": "b.prefab" }))]),
        &[("test.decay", script), ("b.prefab", &made)],
    );
    assert_eq!(play(&mut game, 1), ["true A", "true A"]);
}

#[test]
fn a_named_script_reaches_the_light_of_its_own_name_if_there_is_no_unnamed_one() {
    let script = "script Lamp { fn start() { print(this.light2d.radius); } }";
    let lamp = json!({ "source": "test.decay", "script": "Lamp" });
    let mut components = json!({ "sindri.script#a": lamp, "sindri.script#b": lamp, "sindri.light2d#a": { "radius": 2 }, "sindri.light2d#b": { "radius": 3 } });
    let radii = |components: &serde_json::Value| {
        play(&mut session(json!([{ "id": "post", "components": components }]), script), 1)
    };
    assert_eq!(radii(&components), ["2", "3"]);
    components["sindri.light2d"] = json!({ "radius": 9 });
    assert_eq!(radii(&components), ["9", "9"]);
}
