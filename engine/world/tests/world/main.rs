//! Documents and worlds, through the crate's public face.

mod aseprite;
mod assets;
mod chains;
mod edits;
mod entities;
mod field_table;
mod fonts;
mod hooks;
mod lighting3d;
mod limits;
mod materials;
mod migrations;
mod models;
mod photos;
mod prefabs;
mod refusals;
mod saving;
mod shaders;
mod sheets;
mod textures;
mod volumes;
mod voxels;

use std::sync::Arc;

use gullin_world::edit::{Edit, History};
use gullin_world::{MemorySource, Problem, Problems, SceneDocument, SourceFile, World};
use serde_json::{Value, json};

fn parse(text: &str) -> Result<SceneDocument, Problem> {
    SceneDocument::parse(SourceFile::new("test.scene", text))
}

fn scene(version: u32, entities: Value) -> Result<SceneDocument, Problem> {
    parse(&format!("{:#}", json!({ "format_version": version, "entities": entities })))
}

fn load(entities: Value, assets: MemorySource) -> Result<(World, Vec<Problem>), Problems> {
    World::load(&scene(10, entities)?, Arc::new(assets))
}

fn world(entities: Value) -> World {
    load(entities, MemorySource::default()).unwrap().0
}

fn messages(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(Problem::message).collect()
}

/// The entities that saving writes.
fn saved(world: &World) -> Value {
    serde_json::from_str::<Value>(&world.to_document().to_canonical()).unwrap()["entities"].take()
}

fn edit(world: &mut World, history: &mut History, edits: Value) -> Result<(), String> {
    let edits: Vec<Edit> = serde_json::from_value(edits).unwrap();
    history.apply(world, &edits).map(drop).map_err(|problem| problem.summary())
}

fn tile_set() -> Value {
    let faces = json!({ "top": { "sprite": "procedural:checkerboard", "size": [1, 1] } });
    let water = json!({ "faces": faces, "height": 0.5, "walkable": false });
    json!({
        "format_version": 1,
        "tiles": { "grass": { "faces": faces }, "earth": { "faces": faces }, "water": water },
        "terrains": { "meadow": { "surface": "grass", "fill": "earth" } },
    })
}

fn tiles() -> MemorySource {
    MemorySource::default().with("a.tileset", tile_set().to_string())
}
