//! Physics, as scripts and scenes meet it.

mod bodies;
mod characters;
mod closed_forms;
mod floating_origin;
mod joints;
mod pieces;
mod pile;
mod queries;
mod refusals;
mod speeds;
mod volumes;

use glam::Vec2;
use gullin_session::Session;
use serde_json::{Value, json};

use crate::{play, run, session};

const DT: f32 = 1.0 / 60.0;

fn slab(half_width: f64, half_height: f64) -> Value {
    json!({ "shape": { "shape": "box", "half_extents": [half_width, half_height] } })
}

fn ball(radius: f64) -> Value {
    json!({ "shape": { "shape": "circle", "radius": radius } })
}

/// An entity with components, each named without `sindri.physics2d.`.
fn thing(id: &str, [x, y]: [f64; 2], components: Value) -> Value {
    let named = components.as_object().unwrap().iter().map(|(key, payload)| {
        (
            if key.contains('.') { key.clone() } else { format!("sindri.physics2d.{key}") },
            payload.clone(),
        )
    });
    json!({ "id": id, "name": id, "transform_3d": { "position": [x, y, 0] }, "components": Value::from_iter(named) })
}

fn fixed(id: &str, at: [f64; 2], collider: Value) -> Value {
    thing(id, at, json!({ "collider": collider }))
}

fn dynamic(id: &str, at: [f64; 2], collider: Value) -> Value {
    thing(id, at, json!({ "collider": collider, "rigid_body": {} }))
}

/// With its top at Y = 0.
fn floor() -> Value {
    fixed("floor", [0.0, -0.5], slab(50.0, 0.5))
}

/// Sets a value by its JSON pointer, whose last key may be new. `~p` stands for `components/sindri.physics2d`.
fn with(mut value: Value, pointer: &str, to: impl Into<Value>) -> Value {
    let pointer = pointer.replace("~p", "components/sindri.physics2d");
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    value.pointer_mut(parent).unwrap()[key] = to.into();
    value
}

fn turned(entity: Value, degrees: f64) -> Value {
    let half = degrees.to_radians() / 2.0;
    with(entity, "/transform_3d/rotation", json!([0, 0, libm::sin(half), libm::cos(half)]))
}

/// These entities, under a gravity of so much downward.
fn world(gravity: f64, entities: impl IntoIterator<Item = Value>) -> Session {
    scripted(gravity, entities, "")
}

fn scripted(gravity: f64, entities: impl IntoIterator<Item = Value>, script: &str) -> Session {
    let settings = thing(
        "world",
        [0.0; 2],
        json!({ "world": { "gravity": [0, -gravity], "layers": ["ground", "", "hero"] } }),
    );
    let mut game = session(std::iter::once(settings).chain(entities).collect(), script);
    assert_eq!(play(&mut game, 0), [""; 0]);
    game
}

/// Runs statements in which `@id` is that entity.
pub(crate) fn call(game: &mut Session, statements: &str) -> String {
    let mut pieces = statements.split('@');
    let start = pieces.next().unwrap().to_owned();
    let text = pieces.fold(start, |text, piece| {
        let (id, rest) = piece.split_at(piece.find(|c: char| !c.is_alphanumeric()).unwrap());
        format!("{text}Test.entity(\"{id}\"){rest}")
    });
    run(game, &text)
}

#[track_caller]
pub(crate) fn act(game: &mut Session, statements: &str) {
    assert_eq!(call(game, statements), "");
}

#[track_caller]
pub(crate) fn step(game: &mut Session, frames: u32) {
    assert_eq!(play(game, frames), [""; 0]);
}

#[track_caller]
pub(crate) fn number(game: &mut Session, expression: &str) -> f32 {
    let said = call(game, &format!("print({expression});"));
    said.parse().unwrap_or_else(|_| panic!("{said}"))
}

fn at(game: &Session, id: &str) -> Vec2 {
    game.world().position_in_plane(game.world().by_scene_id(id).unwrap())
}

fn angle(game: &Session, id: &str) -> f32 {
    game.world().world_transform(game.world().by_scene_id(id).unwrap()).unwrap().rotation_z()
}

#[track_caller]
pub(crate) fn near(found: f32, expected: f32, within: f32) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

#[track_caller]
fn is_at(game: &Session, id: &str, expected: [f32; 2], within: f32) {
    assert!(
        at(game, id).distance(expected.into()) <= within,
        "`{id}` is at {}, not {expected:?}",
        at(game, id)
    );
}
