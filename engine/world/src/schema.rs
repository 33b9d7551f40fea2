//! JSON Schemas, made from the same declarations that files are read with.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::components::{ComponentType, Components};
use crate::prefab::Link;
use crate::{FORMAT_VERSION, Transform};

/// The JSON Schema of a kind of file. It rejects unknown keys, which reading the file warns of.
pub fn of<T: JsonSchema>(title: &str) -> Value {
    // The draft that editors know best.
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = title.into();
    schema
}

/// The JSON Schema of a scene or a prefab, at the current format.
pub fn scene() -> Value {
    of::<Scene>("Gullin scene or prefab")
}

fn tidy(schema: &mut Schema) {
    if schema.get("properties").is_some() && schema.get("additionalProperties").is_none() {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
    // These are Rust's names for widths of number, which validators do not know.
    schema.remove("format");
    if let Some(default) = schema.get_mut("default") {
        shorten(default);
    }
    if schema.get("type") == Some(&json!("array"))
        && schema.get("default").is_some_and(Value::is_object)
    {
        schema.remove("default");
    }
}

/// Writes a widened `0.1_f32` as 0.1.
fn shorten(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(shorten),
        Value::Object(fields) => fields.values_mut().for_each(shorten),
        Value::Number(number) if number.is_f64() => {
            *value = crate::json::to_json(&number.as_f64().map(|number| number as f32))
        }
        _ => {}
    }
}

/// Scenes are read key by key, to keep whatever is unknown, so their outer shape is spelt out here.
struct Scene;

impl JsonSchema for Scene {
    fn schema_name() -> Cow<'static, str> {
        "Scene".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (mut whole, mut parts) = (BTreeMap::new(), BTreeMap::new());
        for (kind, mut schema) in ComponentType::all().iter().zip(Components::schemas(generator)) {
            if !kind.required.is_empty() {
                schema.insert("required".to_owned(), kind.required.into());
            }
            if kind.has_parts {
                parts.insert(format!("^{}#", kind.key.replace('.', "\\.")), schema.clone());
            }
            whole.insert(kind.key, schema);
        }
        let text =
            |description: &str| json!({ "description": description, "type": ["string", "null"] });
        let entity = json!({
            "type": "object",
            "required": ["id"],
            "properties": {
                "id": { "description": "Unique in its scene.", "type": "string", "pattern": "\\S" },
                "name": text("What scripts find it by."),
                "parent": text("Its parent's id."),
                "transform_3d": generator.subschema_for::<Option<Transform>>(),
                "components": {
                    "type": ["object", "null"],
                    "properties": whole,
                    "patternProperties": parts,
                    "additionalProperties": true,
                },
                "disabled": { "description": "Switches it off, with all that is under it.", "type": ["boolean", "null"] },
                "prefab": generator.subschema_for::<Option<Link>>(),
                "editor": { "type": ["object", "null"] },
            },
        });
        json_schema!({
            "type": "object",
            "required": ["format_version"],
            "properties": {
                "$schema": { "type": "string" },
                "format_version": { "description": "1 for a prefab.", "enum": [FORMAT_VERSION, 1] },
                "metadata": { "type": ["object", "null"] },
                "entities": { "type": "array", "items": entity },
            },
        })
    }
}
