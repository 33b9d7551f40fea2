use serde_json::json;

use crate::{play, project, run, running, session};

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
        script Body { fn start() { print("body"); Limb.on(this.entity).side = "set"; } fn update(dt: number) { Body.on(this.entity).wait = Timer(0); } var wait = Timer(1); }
        script Limb { @export var side = ""; fn start() { print(side); } }"#;
    let mut body = running("Body");
    for side in ["right", "left"] {
        body["components"][format!("sindri.script#{side}")] =
            json!({ "source": "test.decay", "script": "Limb", "properties": { "side": side } });
    }
    let mut game = session(json!([body]), script);
    let lines = play(&mut game, 31);
    assert_eq!([&lines[0], &lines[2], &lines[3]], ["body", "set", "right"]);
    assert!(lines[1].contains("not through a reference to itself"), "{lines:?}");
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
