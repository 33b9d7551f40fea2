//! The names that a scene or a prefab gives to things, read without loading any of its assets.

use serde_json::Value;

use crate::SceneDocument;
use crate::json::Object;

/// One text in a document, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Word<'a> {
    /// An entity's id.
    Id(&'a str),
    /// An entity's name.
    Name(&'a str),
    /// A key or a text inside a component.
    InComponent {
        /// The component's key, without the name of a part.
        component: &'a str,
        /// The nearest key above it, such as `clips` for the name of a clip.
        field: &'a str,
        /// The key or the text itself.
        text: &'a str,
    },
}

impl SceneDocument {
    /// Visits each id, name, key and text of its entities, and of the overrides of its prefab instances.
    pub fn visit_words(&self, visit: &mut dyn FnMut(Word<'_>)) {
        for entity in &self.entities {
            visit(Word::Id(&entity.id));
            if let Some(name) = &entity.name {
                visit(Word::Name(name));
            }
            visit_components(&entity.components, visit);
            let overrides = entity.prefab.as_ref().and_then(|prefab| prefab.get("overrides"));
            for changes in overrides.and_then(Value::as_object).into_iter().flat_map(Object::values)
            {
                if let Some(name) = changes.get("name").and_then(Value::as_str) {
                    visit(Word::Name(name));
                }
                if let Some(components) = changes.get("components").and_then(Value::as_object) {
                    visit_components(components, visit);
                }
            }
        }
    }
}

fn visit_components(components: &Object, visit: &mut dyn FnMut(Word<'_>)) {
    for (key, payload) in components {
        let component = key.split_once('#').map_or(key.as_str(), |(component, _)| component);
        // The key is a word too, so that a component with no fields is not missed.
        visit(Word::InComponent { component, field: "", text: key });
        visit_value(payload, component, "", visit);
    }
}

fn visit_value(value: &Value, component: &str, field: &str, visit: &mut dyn FnMut(Word<'_>)) {
    match value {
        Value::String(text) => visit(Word::InComponent { component, field, text }),
        Value::Array(items) => {
            for item in items {
                visit_value(item, component, field, visit);
            }
        }
        Value::Object(fields) => {
            // An override patches a list with `{ "$items": { "0": … } }`.
            if let Some(Value::Object(items)) = fields.get("$items") {
                for item in items.values() {
                    visit_value(item, component, field, visit);
                }
                return;
            }
            for (key, inner) in fields {
                visit(Word::InComponent { component, field, text: key });
                visit_value(inner, component, key, visit);
            }
        }
        _ => {}
    }
}
