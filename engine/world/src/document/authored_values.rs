//! The numbers and the switches that an author has written in a scene or a prefab, and where.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::SceneDocument;
use crate::components::ComponentType;
use crate::fields::{self, Effect, Field, Shape};

/// One number or switch of an entity.
#[derive(Clone, Debug, PartialEq)]
pub struct AuthoredValue {
    /// The entity's id.
    pub entity: String,
    /// The keys that lead from the entity to it.
    pub path: Vec<String>,
    /// The bytes of its text.
    pub span: Range<usize>,
    /// What is written.
    pub value: Scalar,
    /// The bounds of its field, if that has any.
    pub range: Option<fields::Range>,
}

/// A number or a switch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    /// A number.
    Number(f64),
    /// `true` or `false`.
    Switch(bool),
}

/// What the field table says about the value that is being looked at.
#[derive(Clone, Default)]
struct Known {
    shape: Option<&'static Shape>,
    default: Value,
    range: Option<fields::Range>,
}

struct Finder<'a> {
    text: &'a str,
    entity: String,
    path: Vec<String>,
    found: Vec<AuthoredValue>,
}

impl SceneDocument {
    /// Its entities' numbers and switches, in the order of its text. It leaves out tiles and other
    /// bulk data, what Gullin does not act on, and the parts of a vector that have their default.
    pub fn authored_values(&self) -> Vec<AuthoredValue> {
        let text = self.file().text();
        let mut finder =
            Finder { text, entity: String::new(), path: Vec::new(), found: Vec::new() };
        let entities = fields_of(text).remove("entities").map(items_of).unwrap_or_default();
        for entity in entities {
            let id = fields_of(entity.get()).remove("id").map(|id| serde_json::from_str(id.get()));
            finder.entity = id.and_then(Result::ok).unwrap_or_default();
            finder.entity_or_override(entity);
        }
        finder.found.sort_by_key(|value| value.span.start);
        finder.found
    }
}

impl Finder<'_> {
    fn entity_or_override(&mut self, entity: &RawValue) {
        self.each_field(entity, |finder, key, inner| match key {
            "disabled" => finder.value(inner, &Known::default()),
            "transform_3d" => {
                let default =
                    json!({ "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1] });
                finder.value(inner, &Known { default, ..Known::default() });
            }
            "components" => finder.each_field(inner, Self::component),
            "prefab" => finder.each_field(inner, |finder, key, overrides| {
                if key == "overrides" {
                    finder
                        .each_field(overrides, |finder, _, patch| finder.entity_or_override(patch));
                }
            }),
            _ => {}
        });
    }

    fn component(&mut self, key: &str, payload: &RawValue) {
        match ComponentType::of(key) {
            Some((ty, _)) => {
                self.value(payload, &Known { shape: Some(ty.shape()), ..Known::default() })
            }
            None if key.starts_with("sindri.") => {}
            // A game's own component, which its scripts can read.
            None => self.value(payload, &Known::default()),
        }
    }

    fn value(&mut self, raw: &RawValue, known: &Known) {
        let shape = known.shape.map(Shape::when_present);
        let inner_shape = match shape {
            Some(Shape::Array(inner, _) | Shape::List(inner) | Shape::Map(inner)) => Some(&**inner),
            _ => None,
        };
        let inside = |default: &Value| Known {
            shape: inner_shape,
            default: default.clone(),
            range: known.range,
        };
        match raw.get().as_bytes().first() {
            Some(b'{') => self.each_field(raw, |finder, key, inner| {
                let fields = shape.map_or(&[][..], Shape::fields);
                match fields.iter().find(|field| field.name == key) {
                    Some(
                        Field { is_bulk: true, .. } | Field { effect: Effect::Unsupported, .. },
                    ) => {}
                    Some(Field { shape, default, range, .. }) => {
                        finder.value(
                            inner,
                            &Known { shape: Some(shape), default: default(), range: *range },
                        );
                    }
                    None => finder.value(inner, &inside(&known.default[key])),
                }
            }),
            Some(b'[') => {
                for (index, item) in items_of(raw).into_iter().enumerate() {
                    let default = &known.default[index];
                    if default.as_f64().is_none_or(|default| item.get().parse() != Ok(default)) {
                        self.path.push(index.to_string());
                        self.value(item, &inside(default));
                        self.path.pop();
                    }
                }
            }
            _ => self.scalar(raw.get(), known.range),
        }
    }

    fn scalar(&mut self, written: &str, range: Option<fields::Range>) {
        let value =
            written.parse().map(Scalar::Switch).ok().or(written.parse().map(Scalar::Number).ok());
        let Some(value) = value else { return };
        let start = written.as_ptr().addr() - self.text.as_ptr().addr();
        let (entity, path) = (self.entity.clone(), self.path.clone());
        self.found.push(AuthoredValue {
            entity,
            path,
            span: start..start + written.len(),
            value,
            range,
        });
    }

    fn each_field(&mut self, object: &RawValue, mut visit: impl FnMut(&mut Self, &str, &RawValue)) {
        for (key, inner) in fields_of(object.get()) {
            self.path.push(key.clone());
            visit(self, &key, inner);
            self.path.pop();
        }
    }
}

fn fields_of(object: &str) -> BTreeMap<String, &RawValue> {
    serde_json::from_str(object).unwrap_or_default()
}

fn items_of(list: &RawValue) -> Vec<&RawValue> {
    serde_json::from_str(list.get()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SourceFile;

    #[test]
    fn bulk_data_unsupported_components_and_default_parts_of_vectors_are_left_out() {
        let text = r#"{ "format_version": 10, "entities": [ { "id": "a", "disabled": true,
            "transform_3d": { "position": [2.5, 0, 0], "scale": [1, 3, 1] },
            "components": {
                "sindri.tilemap": { "columns": 1, "tiles": [7] },
                "sindri.no_such_thing": { "size": 4 },
                "game.health": { "most": [5], "name": "6" } } } ] }"#;
        let values =
            SceneDocument::parse(SourceFile::new("a.scene", text)).unwrap().authored_values();
        let found: Vec<_> = values
            .iter()
            .map(|value| format!("{} {}", value.path.join("/"), &text[value.span.clone()]))
            .collect();
        assert_eq!(
            found,
            [
                "disabled true",
                "transform_3d/position/0 2.5",
                "transform_3d/scale/1 3",
                "components/sindri.tilemap/columns 1",
                "components/game.health/most/0 5"
            ]
        );
    }
}
