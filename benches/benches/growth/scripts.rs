//! Rows for the values and the output of scripts.

use std::sync::Arc;

use gullin_session::{Session, SessionOptions};
use gullin_world::{Limits, MemorySource, SceneDocument, SourceFile, check_shader};
use serde_json::json;

use crate::row::{Row, Work};

pub(crate) fn rows() -> Vec<Row> {
    vec![
        Row {
            name: "scripts: hashing a value that doubles",
            sizes: [28, 280],
            prepare: hash_doubled,
        },
        Row {
            name: "scripts: hashing scripts that share a list",
            sizes: [1000, 10_000],
            prepare: hash_shared,
        },
        Row {
            name: "scripts: observing rows of 400 numbers",
            sizes: [400, 4000],
            prepare: observe_rows,
        },
        Row {
            name: "scripts: printing 32 KB lines in a step",
            sizes: [10_000, 100_000],
            prepare: print,
        },
        Row {
            name: "scripts: keeping copies up to a limit in MiB",
            // Both are more than the allocator keeps for reuse, so both pay for fresh pages.
            sizes: [100, 1000],
            prepare: keep_copies,
        },
        Row {
            name: "scripts: checking a shader of loops",
            sizes: [100, 1000],
            prepare: check_loops,
        },
    ]
}

/// A game in which some entities each run the script `Work`.
fn game(entities: usize, script: &str, options: SessionOptions) -> Session {
    let components = json!({ "sindri.script": { "source": "work.decay", "script": "Work" } });
    let entities: Vec<_> = (0..entities)
        .map(|number| json!({ "id": format!("e{number}"), "name": format!("e{number}"), "components": components }))
        .collect();
    let scene = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene =
        SceneDocument::parse(SourceFile::new("work.scene", scene)).expect("the scene is valid");
    let assets = Arc::new(MemorySource::default().with("work.decay", script));
    Session::load(&scene, assets, options).expect("the scene opens")
}

/// The same after its first step.
fn started(entities: usize, script: &str) -> Session {
    let mut session = game(entities, script, SessionOptions::default());
    session.step();
    assert_eq!(session.take_problems(), []);
    session
}

fn hash_doubled(doublings: usize) -> Work {
    let script = format!(
        "struct Node {{ parts: List<Node> }}
         script Work {{ var node = Node(parts: []);
             fn start() {{ for i in 0..{doublings} {{ node = Node(parts: [node, node]); }} }} }}"
    );
    let session = started(1, &script);
    Box::new(move || {
        let checkpoint = session.clone();
        assert_eq!(session.exact_hash(), checkpoint.exact_hash());
        assert_eq!(session.trail_hash(), checkpoint.trail_hash());
    })
}

/// The list is as long as the scripts are many.
fn hash_shared(scripts: usize) -> Work {
    let script = format!(
        r#"script Work {{ var list: List<number> = []; fn start() {{
             let first = World.find("e0");
             if first == this.entity {{ for i in 0..{scripts} {{ list.push(i); }} }}
             else {{ list = Work.on(first).list; }} }} }}"#
    );
    let session = started(scripts, &script);
    Box::new(move || assert_eq!(session.exact_hash(), session.exact_hash()))
}

fn observe_rows(rows: usize) -> Work {
    let script = format!(
        "script Work {{ var grid: List<List<number>> = []; fn start() {{
             var row = [0]; for x in 1..400 {{ row.push(x); }}
             for y in 0..{rows} {{ row[0] = y; grid.push(row); }} }} }}"
    );
    let session = started(1, &script);
    Box::new(move || assert!(session.observe().entities["e0"].contains_key("fields.grid")))
}

fn print(lines: usize) -> Work {
    let script = format!(
        r#"script Work {{ fn start() {{ var text = "x"; for i in 0..15 {{ text = text + text; }}
             for i in 0..{lines} {{ print(text); }} }} }}"#
    );
    step_to_a_limit(game(1, &script, SessionOptions::default()))
}

fn keep_copies(mebibytes: usize) -> Work {
    let script = "script Work { fn start() { var list = [0]; for i in 1..10000 { list.push(i); }
        var kept = [list]; for i in 0..9000 { list[0] = i; kept.push(list); } } }";
    let mut options = SessionOptions::default();
    options.limits.script_memory = mebibytes as u32;
    step_to_a_limit(game(1, script, options))
}

fn step_to_a_limit(mut session: Session) -> Work {
    Box::new(move || {
        session.step();
        assert_eq!(session.take_problems()[0].code(), Some(Limits::EXCEEDED));
    })
}

fn check_loops(loops: usize) -> Work {
    let body = "for (var i = 0; i < 4; i++) { sum += input.time; }".repeat(loops);
    let source = format!(
        "fn sprite_shader(input: SpriteShaderInput) -> vec4<f32> {{ var sum = 0.0; {body} return vec4<f32>(sum); }}"
    );
    let file = SourceFile::new("loops.wgsl", source);
    Box::new(move || assert!(check_shader(&file).expect("it is within the limits").operations > 0))
}
