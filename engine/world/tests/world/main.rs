//! Documents and worlds, through the crate's public face.

mod assets;
mod entities;
mod migrations;
mod projects;
mod refusals;
mod saving;
mod sheets;

use std::sync::Arc;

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
