//! Sessions, driven as a test harness drives them.

mod grids;
mod hashes;
mod host;
mod lifecycle;

use std::sync::Arc;

use gullin_decay::SnippetKind;
use gullin_session::{Output, Session, SessionOptions, compile_snippet};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

fn session(entities: Value, script: &str) -> Session {
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
    Session::load(
        &scene,
        Arc::new(MemorySource::default().with("test.decay", script)),
        SessionOptions::default(),
    )
    .unwrap()
}

/// An entity that runs the script of the same name.
fn running(name: &str) -> Value {
    json!({ "id": name, "name": name, "components": { "sindri.script": { "source": "test.decay", "script": name } } })
}

/// What some steps print and report, a line each.
fn play(session: &mut Session, steps: u32) -> Vec<String> {
    (0..steps).for_each(|_| session.step());
    let line = |output| match output {
        Output::Printed { text, .. } => text,
        Output::Problem(problem) => format!("! {}", problem.message()),
        _ => unreachable!(),
    };
    session.take_output().into_iter().map(line).collect()
}

/// What some statements print, or the error that stops them.
fn run(session: &mut Session, statements: &str) -> String {
    match session.run(&compile_snippet(SnippetKind::Statements, statements, &[]).unwrap(), &mut [])
    {
        Ok(_) => play(session, 0).join("; "),
        Err(error) => error.to_string(),
    }
}
