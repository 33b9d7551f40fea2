//! Sequences, and audio sources.

use gullin_session::Session;
use serde_json::{Value, json};

use crate::{play, project, run};

const DIRECTOR: &str = r#"script Director { var step = 0; fn update(dt: number) {
    step += 1;
    this.transform.position.x = -1;
    for cue in ["start", "middle", "end"] { if Sequence.cued(this.entity, cue) { print(cue + " " + step); } }
} }"#;

fn playing(duration: f64, looping: bool, tracks: Value) -> Session {
    let cues = [("end", duration), ("start", 0.0), ("middle", duration / 2.0)]
        .map(|(name, time)| json!({ "name": name, "time": time }));
    let sequences = json!({ "a": { "duration": duration, "looping": looping, "tracks": tracks, "cues": cues },
        "b": { "duration": 1, "cues": [{ "name": "bang", "time": 0, "sound": { "clip": "a.wav", "volume": 7 } }] } });
    let components = json!({ "sindri.sequence": { "sequences": sequences, "playing": "a" }, "sindri.script": { "source": "test.decay", "script": "Director" } });
    project(
        json!([
            { "id": "top", "name": "Top", "components": components },
            { "id": "arm", "name": "Arm", "parent": "top" },
            { "id": "hand", "name": "Hand", "parent": "arm", "components": { "sindri.shape": {}, "sindri.light2d#glow": {} } },
        ]),
        &[("test.decay", DIRECTOR), ("a.wav", gullin_world::sound_file::SILENCE)],
    )
}

fn track(target: &str, property: &str, keys: &[(f64, f64)]) -> Value {
    json!({ "target": target, "property": property, "keys": Value::from_iter(keys.iter().map(|(time, value)| json!({ "time": time, "value": value }))) })
}

fn number(game: &mut Session, expression: &str) -> f64 {
    let said = run(
        game,
        &format!(
            r#"let top = World.find("Top"); let hand = World.find("Hand"); print({expression});"#
        ),
    );
    (said.parse::<f64>().unwrap_or_else(|_| panic!("{said}")) * 1e4).round() / 1e4
}

#[test]
fn a_track_holds_its_ends_eases_by_the_earlier_key_and_lets_go_when_it_finishes() {
    let keys = json!([{ "time": 0.5, "value": 2, "ease": "ease" }, { "time": 1.3, "value": 4 }, { "time": 1.5, "value": 0 }, { "time": 1.5, "value": 9 }]);
    let game = &mut playing(2.0, false, json!([{ "property": "position.x", "keys": keys }]));
    // `ease` passes through (0.3125, 0.5375).
    for (steps, x) in [(1, 2.0), (44, 3.075), (39, 2.0), (6, 9.0), (30, 9.0), (1, -1.0)] {
        play(game, steps);
        assert_eq!(number(game, "top.transform.position.x"), x, "at step {}", game.frame());
    }
    assert_eq!(
        run(
            game,
            r#"let it = World.find("Top"); print(Sequence.is_finished(it) + " " + Sequence.time(it) + Sequence.playing(it));"#
        ),
        "true 2a"
    );
}

#[test]
fn a_cue_is_answered_on_the_next_step_and_a_loop_fires_both_of_its_ends() {
    assert_eq!(play(&mut playing(0.1, false, json!([])), 30), ["start 2", "middle 4", "end 7"]);
    assert_eq!(
        play(&mut playing(0.1, true, json!([])), 13),
        ["start 2", "middle 4", "start 7", "end 7", "middle 10", "start 13", "end 13"]
    );
    let tiny = &mut playing(1e-9, true, json!([]));
    assert_eq!(play(tiny, 3).len(), 6);
}

#[test]
fn play_is_idempotent_restart_is_not_and_a_cue_can_sound() {
    let game = &mut playing(1.0, false, json!([]));
    let after = |game: &mut Session, call: &str| {
        run(game, &format!(r#"let it = World.find("Top"); Sequence.{call};"#));
        play(game, 6);
        number(game, "Sequence.time(top)")
    };
    let calls = [
        r#"play(it, "a")"#,
        r#"play(it, "a")"#,
        "set_speed(it, 0)",
        "set_speed(it, 2)",
        "restart(it)",
        "stop(it)",
    ];
    assert_eq!(calls.map(|call| after(game, call)), [0.1, 0.2, 0.2, 0.4, 0.2, 0.0]);
    run(game, r#"Sequence.play(World.find("Top"), "b");"#);
    assert_eq!(
        play(game, 9),
        [
            r#"Audio(Play { clip: "a.wav", bus: "effects", volume: 1.0, looped: false, source: None })"#
        ]
    );
    assert!(
        run(game, r#"Sequence.play(World.find("Top"), "outro");"#)
            .contains("no sequence `outro`; it has `a`, `b`")
    );
    assert!(
        run(game, r#"Sequence.cued(World.find("Top"), "bnag");"#).contains("did you mean `bang`?")
    );
}

#[test]
fn tracks_reach_children_the_top_of_the_scene_and_numbers_inside_components() {
    let rising = [(0.0, 0.0), (1.0, 180.0)];
    let tracks = json!([
        track("Arm/Hand", "rotation", &rising),
        track("/Top/Arm/Hand", "scale", &rising),
        track("Arm/Hand", "sindri.shape/fill.2", &rising),
        track("Arm/Hand", "sindri.light2d#glow/intensity", &rising),
        track("Arm/Hand", "position.z", &[]),
    ]);
    let game = &mut playing(1.0, false, tracks);
    play(game, 30);
    let asked = [
        "hand.transform.rotation_z * 180 / PI",
        "hand.transform.scale.y",
        "hand.shape.fill.b",
        r#"hand.light2d("glow").intensity"#,
        "hand.transform.scale.z",
    ];
    assert_eq!(asked.map(|question| number(game, question)), [90.0, 90.0, 90.0, 90.0, 1.0]);
}

#[test]
fn a_track_that_cannot_work_is_reported_once_for_each_start() {
    for (target, property, expected) in [
        ("Arm/Hnad", "scale", "nothing under `arm` has the name `Hnad`"),
        ("", "positon.x", "`positon.x` is not a property"),
        ("", "sindri.shape/fill.0", "`top` has no working `sindri.shape`"),
        ("Arm/Hand", "sindri.shape/fill.4", "has no field `fill.4`"),
        ("Arm/Hand", "sindri.shape/points.7.x", "has no number at `points.7.x`"),
        ("Arm/Hand", "sindri.shape/fil.0", "`sindri.shape` has no field `fil`"),
        ("Arm/Hand", "sindri.light2d#glow/radius", "cannot be -1: `radius` must be above 0"),
        ("", "sindri.hologram/reach", "is not supported"),
    ] {
        let lines =
            play(&mut playing(1.0, true, json!([track(target, property, &[(0.0, -1.0)])])), 99);
        let problems: Vec<_> = lines.iter().filter(|line| line.starts_with('!')).collect();
        assert!(problems.len() == 1 && problems[0].contains(expected), "{problems:?}");
    }
}

#[test]
fn an_audio_source_starts_with_its_entity_and_its_loop_stops_with_it() {
    let source = |id, fields| json!({ "id": id, "name": id, "components": { "sindri.audio.source": fields } });
    let entities = json!([
        source("music", json!({ "clip": "a.wav", "autoplay": true, "looping": true })),
        source("bell", json!({ "clip": "b.wav", "autoplay": true, "volume": 0.5, "bus": "ui" })),
        source("idle", json!({ "clip": "c.wav" })),
    ]);
    let game = &mut project(
        entities,
        &[
            ("a.wav", gullin_world::sound_file::SILENCE),
            ("b.wav", gullin_world::sound_file::SILENCE),
        ],
    );
    let lines = play(game, 5);
    assert!(lines.len() == 3 && lines[0].contains("missing asset `c.wav`"), "{lines:?}");
    assert!(
        lines[1].contains(r#""music", volume: 1.0, looped: true"#)
            && lines[2].contains(r#""ui", volume: 0.5, looped: false"#)
    );
    for (change, expected) in [
        ("Audio.pause_all()", "false 1"),
        ("Audio.resume_all()", "true 1"),
        (r#"World.set_active(World.find("music"), false)"#, "false 1"),
        (r#"World.set_active(World.find("music"), true)"#, "true 2"),
        ("Audio.stop_all()", "false 2"),
    ] {
        run(game, &format!("{change};"));
        play(game, 2);
        assert_eq!(
            run(game, r#"print(Test.looping("a.wav") + " " + Test.played("a.wav"));"#),
            expected,
            "{change}"
        );
    }
}
