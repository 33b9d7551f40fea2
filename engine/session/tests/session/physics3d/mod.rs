//! 3D physics, as scripts and scenes meet it.

mod bodies;
mod characters;
mod closed_forms;
mod events;
mod models;
mod orbits;
mod pile;
mod queries;
mod refusals;
mod ropes;
mod voxel_runs;
mod voxels;

use glam::{Quat, Vec3};
use gullin_session::Session;
use serde_json::{Value, json};

use crate::physics::{act, call, near, number, step};
use crate::{play, session};

const DT: f32 = 1.0 / 60.0;

/// The last arguments of a query that looks at every solid.
const SOLIDS: &str = "4294967295, false, null";

fn cuboid(half_extents: [f64; 3]) -> Value {
    json!({ "shape": { "shape": "box", "half_extents": half_extents } })
}

fn cube() -> Value {
    cuboid([0.5; 3])
}

fn sphere(radius: f64) -> Value {
    json!({ "shape": { "shape": "sphere", "radius": radius } })
}

/// It is 2 tall.
fn capsule() -> Value {
    json!({ "shape": { "shape": "capsule", "half_height": 0.6, "radius": 0.4 } })
}

/// An entity with components, each named without `sindri.physics3d.`.
fn thing(id: &str, position: [f64; 3], components: Value) -> Value {
    let named = components.as_object().unwrap().iter().map(|(key, payload)| {
        let prefix = if key.contains('.') { "" } else { "sindri.physics3d." };
        (format!("{prefix}{key}"), payload.clone())
    });
    json!({ "id": id, "name": id, "transform_3d": { "position": position }, "components": Value::from_iter(named) })
}

fn fixed(id: &str, position: [f64; 3], piece: Value) -> Value {
    thing(id, position, json!({ "collider": { "pieces": [piece] } }))
}

fn body(id: &str, position: [f64; 3], piece: Value, rigid_body: Value) -> Value {
    thing(id, position, json!({ "collider": { "pieces": [piece] }, "rigid_body": rigid_body }))
}

fn dynamic(id: &str, position: [f64; 3], piece: Value) -> Value {
    body(id, position, piece, json!({}))
}

/// A character with the id `hero`.
fn hero(position: [f64; 3], piece: Value, character: Value) -> Value {
    thing("hero", position, json!({ "collider": { "pieces": [piece] }, "character": character }))
}

/// Its top is at Y = 0.
fn floor() -> Value {
    fixed("floor", [0.0, -0.5, 0.0], cuboid([50.0, 0.5, 50.0]))
}

/// Sets a value by its JSON pointer, whose last key may be new.
fn with(mut value: Value, pointer: &str, to: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    value.pointer_mut(parent).unwrap()[key] = to;
    value
}

fn turn(axis: Vec3, degrees: f32) -> Value {
    json!(Quat::from_axis_angle(axis, degrees.to_radians()).to_array())
}

fn turned(entity: Value, axis: Vec3, degrees: f32) -> Value {
    with(entity, "/transform_3d/rotation", turn(axis, degrees))
}

fn scaled(entity: Value, scale: [f64; 3]) -> Value {
    with(entity, "/transform_3d/scale", json!(scale))
}

/// A wide slab whose top passes through the origin, and rises toward +X at this angle.
fn slope(degrees: f32, friction: f64) -> Value {
    let piece = with(cuboid([50.0, 0.5, 50.0]), "/offset", json!([0, -0.5, 0]));
    turned(fixed("slope", [0.0; 3], with(piece, "/friction", json!(friction))), Vec3::Z, degrees)
}

/// These entities, with a physics world whose gravity is so much downward.
fn entities(gravity: f64, entities: impl IntoIterator<Item = Value>) -> Value {
    let settings =
        json!({ "world": { "gravity": [0, -gravity, 0], "layers": ["ground", "", "hero"] } });
    std::iter::once(thing("world", [0.0; 3], settings)).chain(entities).collect()
}

#[track_caller]
fn world(gravity: f64, all: impl IntoIterator<Item = Value>) -> Session {
    let mut game = session(entities(gravity, all), "");
    step(&mut game, 0);
    game
}

fn at(game: &Session, id: &str) -> Vec3 {
    game.world().world_transform(game.world().by_scene_id(id).unwrap()).unwrap().position
}

#[track_caller]
fn is_at(game: &Session, id: &str, expected: [f32; 3], within: f32) {
    let found = at(game, id);
    assert!(found.distance(expected.into()) <= within, "`{id}` is at {found}, not {expected:?}");
}

#[track_caller]
fn vector(game: &mut Session, expression: &str) -> Vec3 {
    ["x", "y", "z"].map(|axis| number(game, &format!("{expression}.{axis}"))).into()
}

#[track_caller]
fn is_vector(game: &mut Session, expression: &str, expected: [f32; 3], within: f32) {
    let found = vector(game, expression);
    assert!(found.distance(expected.into()) <= within, "{expression} is {found}, not {expected:?}");
}

#[track_caller]
fn holds(game: &mut Session, condition: &str) {
    assert_eq!(call(game, &format!("print({condition});")), "true", "{condition}");
}

/// Moves `hero` by the same amount on each of some steps.
#[track_caller]
fn walk(game: &mut Session, [x, y, z]: [f32; 3], snaps: bool, steps: u32) {
    for _ in 0..steps {
        act(game, &format!("Physics3d.move_character(@hero, Vec3({x}, {y}, {z}), {snaps});"));
        step(game, 1);
    }
}

/// Runs a game beside a copy that is restored from a checkpoint before every step, and checks that
/// they stay the same. `before_step` is given each game and the step's number.
#[track_caller]
fn survives_checkpoints(game: &mut Session, steps: u32, before_step: impl Fn(&mut Session, u32)) {
    let mut restored = game.clone();
    for frame in 0..steps {
        restored = restored.clone();
        for game in [&mut *game, &mut restored] {
            before_step(game, frame);
            step(game, 1);
        }
        assert!(frame % 10 != 0 || restored.exact_hash() == game.exact_hash(), "frame {frame}");
    }
    assert_eq!(restored.exact_hash(), game.exact_hash());
}
