//! Stylesheets in a running game. The frame is 400 by 200, so an overlay unit is 100 pixels.

mod changes;
mod properties;
mod saving;

use std::sync::Arc;

use gullin_frame::Viewport;
use gullin_session::{Session, SessionOptions};
use gullin_world::{MemorySource, SceneDocument, SourceFile};
use serde_json::{Value, json};

use crate::{prefab, scene};

/// An entity with no transform. Each word of `what` is a `.class`, or a component after `sindri.ui.`.
fn node(id: &str, parent: &str, what: &str) -> Value {
    let mut entity = json!({ "id": id, "name": id, "components": {} });
    let (classes, names): (Vec<_>, Vec<_>) =
        what.split_whitespace().partition(|word| word.starts_with('.'));
    for name in names {
        entity["components"][format!("sindri.ui.{name}")] = match name {
            "text" => json!({ "text": "Hi" }),
            "image" => json!({ "texture": "procedural:checkerboard" }),
            _ => json!({}),
        };
    }
    if !classes.is_empty() {
        let classes: Vec<_> = classes.iter().map(|class| &class[1..]).collect();
        entity["components"]["weave.style"] = json!({ "classes": classes });
    }
    if !parent.is_empty() {
        entity["parent"] = parent.into();
    }
    entity
}

fn assets(sheets: &[&str], script: &str) -> Arc<MemorySource> {
    let row = prefab(json!([node("row", "", "shape button .row"), node("label", "row", "shape")]));
    let files = MemorySource::default().with("test.decay", script).with("row.prefab", row);
    let add = |all: MemorySource, (at, text): (usize, &&str)| {
        all.with_stylesheet(&format!("{at}.weave"), text)
    };
    Arc::new(sheets.iter().enumerate().fold(files, add))
}

fn document(entities: &[Value]) -> SceneDocument {
    SceneDocument::parse(SourceFile::new("test.scene", scene(entities.into()))).unwrap()
}

fn styled_by(entities: &[Value], sheets: &[&str], script: &str) -> Session {
    let mut options = SessionOptions::default();
    options.viewport = Viewport::new(400, 200).unwrap();
    Session::load(&document(entities), assets(sheets, script), options).unwrap()
}

fn styled(entities: &[Value], sheet: &str) -> Session {
    styled_by(entities, &[sheet], "")
}

/// A field as it shows now, with its numbers rounded to thousandths.
fn field(game: &Session, id: &str, path: &str) -> String {
    fn spell(value: &Value) -> String {
        match value {
            Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(" "),
            Value::Number(number) => {
                ((number.as_f64().unwrap() * 1e3).round() / 1e3 + 0.0).to_string()
            }
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }
    let path = if path.contains('/') { format!("sindri.ui.{path}") } else { path.to_owned() };
    let value = game.world().field(game.world().by_scene_id(id).unwrap(), &path);
    value.map_or("absent".to_owned(), |value| spell(&value))
}
