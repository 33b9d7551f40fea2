//! The limits on what scripts hold, on output, and on the time of a step.

use std::sync::Arc;

use gullin_session::{Output, Session, SessionOptions};
use gullin_world::{Limits, MemorySource, Problem, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{prefab, running, scene};

/// Gives `text` 32,768 bytes.
const TEXT: &str = r#"var text = "x"; for i in 0..15 { text = text + text; }"#;

/// A game with 2 MiB for its scripts and 1 MiB for its output.
fn small_game(entities: Value, files: &[(&str, &str)]) -> Session {
    let scene = SceneDocument::parse(SourceFile::new("test.scene", scene(entities))).unwrap();
    let assets = files.iter().fold(MemorySource::default(), |all, (id, text)| all.with(id, *text));
    let mut options = SessionOptions::default();
    (options.limits.script_memory, options.limits.output) = (2, 1);
    let mut session = Session::load(&scene, Arc::new(assets), options).unwrap();
    // A label keeps its text without a font.
    for problem in session.take_problems() {
        assert!(problem.message().contains("font.ttf"), "{problem}");
    }
    session
}

/// One script that does this in each step, with `n` counting the steps.
fn each_step(statements: &str) -> Session {
    let script = format!(
        "event Sent(text: String);
         script Label {{ var kept: String = \"\"; @export var table: List<number> = []; }}
         script A {{ var n: number = 0; var kept: List<String> = [];
             @export let label: Prefab; @export let heavy: Prefab;
             fn update(dt: number) {{ n += 1; {TEXT} {statements} }} }}"
    );
    let mut label = running("Label");
    label["components"]["sindri.ui.text"] = json!({ "text": "", "font": "font.ttf" });
    let mut heavy = running("Label");
    heavy["components"]["sindri.script"]["properties"] = json!({ "table": vec![1; 1000] });
    let mut entity = running("A");
    entity["components"]["sindri.script"]["properties"] =
        json!({ "label": "label.prefab", "heavy": "heavy.prefab" });
    let (label, heavy) = (prefab(json!([label])), prefab(json!([heavy])));
    let files = [("test.decay", &*script), ("label.prefab", &label), ("heavy.prefab", &heavy)];
    small_game(json!([entity]), &files)
}

/// Steps until a limit is passed.
fn first_excess(session: &mut Session) -> Option<Problem> {
    for _ in 0..200 {
        session.step();
        let mut problems = session.take_problems().into_iter();
        if let Some(problem) = problems.find(|problem| problem.code() == Some(Limits::EXCEEDED)) {
            return Some(problem);
        }
    }
    None
}

#[test]
fn memory_counts_wherever_a_script_leaves_it() {
    for statements in [
        "kept.push(text + n);",
        "for i in 0..100 { Sent.emit(text + i); }",
        "Game.set(text + n, 1);",
        "for i in 0..1000 { Game.set(\"k\" + n + \"/\" + i, 1); }",
        "Save.set_text(\"k\" + n, text);",
        "Save.set_flag(text + n, true);",
        "World.send_signal(this.entity, text + n, 1);",
        "Audio.set_volume(text + n, 1);",
        "Audio.play(text + n, 1);",
        "Ui.set_text(World.spawn(label), text);",
        "Label.on(World.spawn(label)).kept = text + n;",
        "World.spawn(heavy);",
    ] {
        let mut session = each_step(statements);
        let problem = first_excess(&mut session).expect(statements).to_string();
        for part in ["limit of 2 MiB", "limits = { script_memory = 4 }", "test.decay:", "in frame"]
        {
            assert!(problem.contains(part), "{statements}: {problem:.1000}");
        }
        assert!(session.script_memory() < (2 << 20) + 100_000, "{statements}");
    }
}

#[test]
fn memory_that_is_given_back_never_adds_up() {
    for statements in [
        "kept = [text + n];",
        "for i in 0..10 { Sent.emit(text + i); }",
        "Game.set(text, n); Save.set_text(\"k\", text + n);",
        "World.despawn(World.spawn(heavy));",
        "for i in 0..1000 { Tween.dispose(Tween.number(0, 1, 1, \"linear\")); }",
    ] {
        assert_eq!(first_excess(&mut each_step(statements)), None, "{statements}");
    }
}

#[test]
fn messages_count_until_their_round_has_been_delivered() {
    let script = format!(
        "event Sent(text: String);
         script A {{ var kept: List<String> = [];
             fn start() {{ {TEXT} for i in 0..50 {{ Sent.emit(text + i); }} }}
             on Sent(text) {{ if kept.length == 0 {{ for i in 0..50 {{ kept.push(text + i); }} }} }} }}"
    );
    let mut session = small_game(json!([running("A")]), &[("test.decay", &script)]);
    assert!(first_excess(&mut session).is_some());
}

#[test]
fn checkpoints_do_not_move_the_moment_at_which_memory_runs_out() {
    let start = each_step("for i in 0..300 { kept.push(\"a\" + i + text.slice(0, 200)); }");
    let (mut plain, mut with_checkpoints) = (start.clone(), start);
    let problem = first_excess(&mut plain).unwrap();
    let mut checkpoints = Vec::new();
    for _ in 0..plain.frame() {
        checkpoints.push(with_checkpoints.clone());
        with_checkpoints.step();
    }
    assert_eq!(with_checkpoints.take_problems(), std::slice::from_ref(&problem));
    assert_eq!(with_checkpoints.exact_hash(), plain.exact_hash());
    assert_eq!(first_excess(&mut checkpoints.pop().unwrap()), Some(problem));
}

#[test]
fn no_script_runs_once_memory_has_run_out() {
    let mut session = each_step("print(n); kept.push(text + n);");
    first_excess(&mut session).unwrap();
    let held = session.script_memory();
    session.step();
    assert_eq!((session.take_output(), session.script_memory()), (Vec::new(), held));
}

#[test]
fn output_of_any_kind_stops_at_its_limit_and_says_so() {
    for statements in [
        "for i in 0..100000 { print(text); }",
        "for i in 0..100000 { print(\"\"); }",
        "for i in 0..100000 { Audio.stop_all(); }",
        "for i in 0..5000 { Audio.play(\"missing\" + i + \".wav\", 1); }",
    ] {
        let mut session = each_step(statements);
        session.step();
        let output = session.take_output();
        assert!(output.len() < 11_000, "{statements}");
        let Some(Output::Problem(problem)) = output.last() else { panic!("{statements}") };
        assert_eq!(problem.code(), Some(Limits::EXCEEDED));
        assert!(problem.to_string().contains("limits = { output = 2 }"), "{problem}");
    }
}

#[test]
fn reading_the_output_makes_room_for_more_and_has_no_effect_on_the_game() {
    let mut unread = each_step("print(text);");
    let mut read = unread.clone();
    for _ in 0..100 {
        unread.step();
        read.step();
        assert_eq!(read.take_output().len(), 1);
    }
    assert_eq!(unread.exact_hash(), read.exact_hash());
    assert_eq!(unread.take_output().len(), 32);
    unread.step();
    assert!(matches!(unread.take_output()[..], [Output::Printed { .. }]));
}

#[test]
fn a_step_is_abandoned_when_its_deadline_passes() {
    let entities: Vec<Value> = (0..200)
        .map(|number| {
            let mut entity = running("A");
            entity["id"] = format!("a{number}").into();
            entity
        })
        .collect();
    for body in ["while true {}", "for i in 0..500 { World.with_tag(\"coin\"); }", ""] {
        let script = format!(
            "script A {{ fn update(dt: number) {{ Game.set(\"ran\", Game.get(\"ran\", 0) + 1); {body} }} }}"
        );
        let mut session = small_game(json!(entities), &[("test.decay", &script)]);
        let mut polls = 0;
        let is_late = move || {
            polls += 1;
            polls == 3
        };
        let problem = session.with_deadline(is_late, Session::step).unwrap_err();
        assert_eq!(problem.code(), Some(Limits::EXCEEDED));
        for part in ["30 seconds", "limits = { frame_seconds = 60 }", "script `A`", "test.decay:"] {
            assert!(problem.to_string().contains(part), "{problem}");
        }
        let ran: f64 = crate::run(&mut session, "print(Game.get(\"ran\", 0));").parse().unwrap();
        assert!((1.0..50.0).contains(&ran), "{body}: {ran}");
    }
}

#[test]
fn a_deadline_that_is_met_changes_nothing() {
    let mut free = each_step("for i in 0..5000 { n += Random.range(0, 1); }");
    let mut watched = free.clone();
    free.step();
    assert_eq!(watched.with_deadline(|| false, Session::step), Ok(()));
    assert_eq!(watched.exact_hash(), free.exact_hash());
    assert_eq!(watched.script_operations(), free.script_operations());
}
