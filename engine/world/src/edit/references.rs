//! Finding the fields of components that name entities.

use serde_json::Value;

use crate::components::ComponentType;
use crate::fields::Shape;
use crate::json::Object;

type Visitor<'a> = &'a mut dyn FnMut(&[String], &mut String);

/// Calls `visit` with each id in an entity's components, and with its path from the entity.
pub(super) fn visit_references(components: &mut Object, visit: Visitor<'_>) {
    for (key, payload) in components {
        if let Some((kind, _)) = ComponentType::of(key) {
            let mut path = vec!["components".to_owned(), key.clone()];
            visit_inside(kind.shape(), payload, &mut path, visit);
        }
    }
}

fn visit_inside(shape: &Shape, value: &mut Value, path: &mut Vec<String>, visit: Visitor<'_>) {
    let parts: Vec<(String, &Shape, &mut Value)> = match (shape.when_present(), value) {
        (Shape::Entity, Value::String(id)) => return visit(path, id),
        (Shape::List(item) | Shape::Array(item, _), Value::Array(items)) => {
            let numbered = items.iter_mut().enumerate();
            numbered.map(|(position, value)| (position.to_string(), &**item, value)).collect()
        }
        (Shape::Map(item), Value::Object(entries)) => {
            entries.iter_mut().map(|(key, value)| (key.clone(), &**item, value)).collect()
        }
        (Shape::Struct(fields), Value::Object(entries)) => {
            let shape_of = |key: &str| fields.iter().find(|field| field.name == key);
            let entries = entries.iter_mut();
            entries
                .filter_map(|(key, value)| Some((key.clone(), &shape_of(key)?.shape, value)))
                .collect()
        }
        _ => return,
    };
    for (key, shape, value) in parts {
        path.push(key);
        visit_inside(shape, value, path, visit);
        path.pop();
    }
}

/// What an id becomes when `old` is renamed, if it is `old` or the id of a part of that instance.
pub(super) fn renamed(id: &str, old: &str, new: &str) -> Option<String> {
    let rest = id.strip_prefix(old).filter(|rest| rest.is_empty() || rest.starts_with('/'))?;
    Some(format!("{new}{rest}"))
}
