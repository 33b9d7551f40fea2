//! The `@export` fields of scripts, as rows of a form. No script is run to find them.

use gullin_decay::{Field, Program, Type, Value as ScriptValue};
use gullin_session::{Codebase, Session};
use gullin_world::components::Script;
use gullin_world::edit::{Edit, Set};
use gullin_world::fields::AssetKind;
use serde_json::Value;

use super::{Row, ValueKind};

/// A struct may hold a list of itself, so a form of one must end somewhere.
const DEEPEST: usize = 6;

/// A row for each exported field of a script. One that the scene does not set keeps the script's value.
pub(crate) fn exported_rows(code: &Codebase, source: &str, name: &str) -> Vec<Row> {
    let script = code.scripts_in(source).find(|script| script.name() == name);
    let fields =
        script.into_iter().flat_map(|script| script.fields()).filter(|field| field.exported);
    let row = |field: &Field| Row {
        doc: "An exported field. Unless it is set here, it has the value that the script gives it.",
        ..row_of(code.program(), field, 0)
    };
    fields.map(row).collect()
}

/// A field whose starting value is not known shows nothing until it is set.
fn row_of(program: &Program, field: &Field, depth: usize) -> Row {
    let kind = kind_of(program, &field.ty, depth);
    let default = match &field.default {
        Some(ScriptValue::Number(number)) => Value::from(*number),
        Some(ScriptValue::Bool(truth)) => Value::from(*truth),
        Some(ScriptValue::Text(text)) => text.to_string().into(),
        Some(ScriptValue::Variant(variant)) => variant.name().to_string().into(),
        Some(ScriptValue::Vec2(parts)) => parts[..].into(),
        Some(ScriptValue::Vec3(parts)) => parts[..].into(),
        Some(ScriptValue::Color(parts)) => parts[..].into(),
        _ => Value::Null,
    };
    Row::new(&field.name, if default.is_null() { kind.optional() } else { kind })
        .with_default(default)
}

fn kind_of(program: &Program, ty: &Type, depth: usize) -> ValueKind {
    let inner = |ty| kind_of(program, ty, depth + 1);
    match ty {
        _ if depth > DEEPEST => ValueKind::Json,
        Type::Number => ValueKind::NUMBER,
        Type::Bool => ValueKind::Flag,
        Type::Text => ValueKind::Text,
        Type::Vec2 => ValueKind::vector(2),
        Type::Vec3 => ValueKind::vector(3),
        Type::Color => ValueKind::Color(4),
        Type::Entity | Type::Script(..) => ValueKind::Entity,
        Type::Enum(declared) => {
            ValueKind::Choice(declared.variants.iter().map(ToString::to_string).collect())
        }
        Type::Reference("Prefab", _) => ValueKind::Asset(AssetKind::Prefab),
        Type::Reference("Profile", _) => ValueKind::Asset(AssetKind::Profile),
        Type::List(item) => ValueKind::List(Box::new(inner(item))),
        Type::Optional(item) => inner(item).optional(),
        Type::Struct(shape) => ValueKind::Struct(
            program
                .fields_of(shape)
                .iter()
                .map(|field| row_of(program, field, depth + 1))
                .collect(),
        ),
        _ => ValueKind::Json,
    }
}

/// The edits that make the scripts' properties name an entity by its new id.
pub(crate) fn edits_for_new_id(session: &Session, old: &str, new: &str) -> Vec<Edit> {
    let (world, mut edits) = (session.world(), Vec::new());
    let Some(renamed) = world.by_scene_id(old) else { return edits };
    for owner in world.in_scene() {
        let parts = world
            .parts::<Script>(owner)
            .map(|(part, script)| (format!("sindri.script#{part}"), script));
        for (key, script) in world
            .get::<Script>(owner)
            .map(|script| ("sindri.script".to_owned(), script))
            .into_iter()
            .chain(parts)
        {
            let rows = exported_rows(
                session.code(),
                script.source().map_or("", |id| id.as_str()),
                script.name(),
            );
            let before: Value = script.properties().clone().into_iter().collect();
            let mut after = before.clone();
            visit_entities(&ValueKind::Struct(rows), &mut after, &mut |id| {
                let is_inside = |found| {
                    world.with_ancestors(found).any(|above| above == renamed)
                        && world.prefab_part(found).is_some()
                };
                let is_renamed = world
                    .resolve(owner, id)
                    .is_some_and(|found| found == renamed || is_inside(found));
                if let Some(rest) = id
                    .strip_prefix(old)
                    .filter(|rest| is_renamed && (rest.is_empty() || rest.starts_with('/')))
                {
                    *id = format!("{new}{rest}");
                }
            });
            if after != before {
                edits.push(Edit::Set(Set::new(
                    &world.label(owner),
                    &format!("{key}/properties"),
                    after,
                )));
            }
        }
    }
    edits
}

fn visit_entities(kind: &ValueKind, value: &mut Value, visit: &mut dyn FnMut(&mut String)) {
    match (kind.when_present(), value) {
        (ValueKind::Entity, Value::String(id)) => visit(id),
        (ValueKind::List(item), Value::Array(items)) => {
            for value in items {
                visit_entities(item, value, visit);
            }
        }
        (ValueKind::Struct(rows), Value::Object(fields)) => {
            for row in rows {
                if let Some(value) = fields.get_mut(&row.name) {
                    visit_entities(&row.kind, value, visit);
                }
            }
        }
        _ => {}
    }
}
