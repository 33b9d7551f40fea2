//! Sessions, driven as a test harness drives them.

mod actions;
mod additions;
mod budgets;
mod devices;
mod flecks;
mod grids;
mod hashes;
mod hooks;
mod host;
mod large_values;
mod layers;
mod layout;
mod lifecycle;
mod lighting3d;
mod looks;
mod map_walls;
mod members;
mod models;
mod orbits;
mod peers;
mod physics;
mod physics3d;
mod placements;
mod properties;
mod reloading;
mod scatter;
mod scenes;
mod sequences;
mod snapping;
mod spawning;
mod stacking;
mod styles;
mod time;
mod tracks;
mod turning;
mod tweens;
mod unsupported;
mod voxel_maps;
mod voxels;
mod warnings;
mod widgets;

use std::sync::Arc;

use gullin_decay::SnippetKind;
use gullin_session::{Output, Session, SessionOptions};
use gullin_sim::{Control, InputEvent, Touch};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

fn session(entities: Value, script: &str) -> Session {
    project(entities, &[("test.decay", script)])
}

fn project(entities: Value, files: &[(&str, &str)]) -> Session {
    let scene = SceneDocument::parse(SourceFile::new("test.scene", scene(entities))).unwrap();
    let assets = files.iter().fold(MemorySource::default(), |all, (id, text)| all.with(id, *text));
    Session::load(&scene, Arc::new(assets), SessionOptions::default()).unwrap()
}

fn scene(entities: Value) -> String {
    json!({ "format_version": 10, "entities": entities }).to_string()
}

fn prefab(entities: Value) -> String {
    json!({ "format_version": 1, "entities": entities }).to_string()
}

/// Like [`running`], with values for its `@export` fields.
fn given(name: &str, properties: Value) -> Value {
    let mut entity = running(name);
    entity["components"]["sindri.script"]["properties"] = properties;
    entity
}

/// An entity that runs the script of the same name.
fn running(name: &str) -> Value {
    json!({ "id": name, "name": name, "components": { "sindri.script": { "source": "test.decay", "script": name } } })
}

/// What some steps print and report, a line each.
fn play(session: &mut Session, steps: u32) -> Vec<String> {
    for _ in 0..steps {
        session.step();
    }
    let line = |output| match output {
        Output::Printed { text, .. } => text,
        Output::Problem(problem) => format!("! {}", problem.message()),
        other => format!("{other:?}"),
    };
    session.take_output().into_iter().map(line).collect()
}

/// Gives a game some input, and then what one step prints and reports.
fn fed(session: &mut Session, events: impl IntoIterator<Item = InputEvent>) -> String {
    for event in events {
        session.feed(&event).unwrap();
    }
    play(session, 1).join("; ")
}

fn control(name: &str, is_down: bool) -> InputEvent {
    InputEvent::Control(Control::from_name(name, Vec::new).unwrap(), is_down)
}

fn mouse(x: i32, y: i32) -> InputEvent {
    InputEvent::Pointer(Some(glam::ivec2(x, y).as_vec2()))
}

fn finger(id: u32, x: i32, y: i32) -> InputEvent {
    InputEvent::Touch(id, Touch::At(glam::ivec2(x, y).as_vec2()))
}

fn lift(id: u32) -> InputEvent {
    InputEvent::Touch(id, Touch::Lifted)
}

/// An entity on the overlay, named as its id. `place` is its position and its size, and each key of
/// `components` follows `sindri.ui.`.
fn element(id: &str, parent: &str, [x, y, width, height]: [f64; 4], components: Value) -> Value {
    let components = components
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, payload)| (format!("sindri.ui.{key}"), payload.clone()));
    let transform = json!({ "position": [x, y, 0], "scale": [width, height, 1] });
    let mut entity = json!({ "id": id, "name": id, "transform_3d": transform, "components": Value::from_iter(components) });
    if !parent.is_empty() {
        entity["parent"] = parent.into();
    }
    entity
}

/// What some statements print, or the error that stops them.
fn run(session: &mut Session, statements: &str) -> String {
    let file = SourceFile::new("statements", statements);
    let snippet =
        session.code().snippet(SnippetKind::Statements, statements, &[], |span| file.place(span));
    match session.run(&snippet.unwrap(), &mut []) {
        Ok(_) => play(session, 0).join("; "),
        Err(error) => error.to_string(),
    }
}
