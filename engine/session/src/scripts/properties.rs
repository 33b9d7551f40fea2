//! A scene's values for a script's `@export` fields. One that would go nowhere is refused.

use gullin_decay::{Script, Type, Value};
use gullin_world::{Problem, did_you_mean};
use serde_json::Value as Json;

/// The field's position, and the value to give it.
pub(super) fn resolve(
    script: &Script,
    name: &str,
    authored: &Json,
) -> Result<(usize, Value), Problem> {
    let (fields, owner) = (script.fields(), script.name());
    let Some(position) = fields.iter().position(|field| field.name == name) else {
        let exported = fields.iter().filter(|field| field.exported).map(|field| &field.name);
        let help = did_you_mean(name, exported)
            .unwrap_or("declare it with `@export`, or remove it".to_owned());
        return Err(Problem::invalid(format!("script `{owner}` has no field `{name}`")).help(help));
    };
    let field = &fields[position];
    if !field.exported {
        return Err(Problem::invalid(format!(
            "field `{name}` of script `{owner}` cannot be authored"
        ))
        .help("put `@export` in front of it"));
    }
    let value = convert(authored, &field.ty).ok_or_else(|| {
        let help = match field.ty {
            Type::Vec2 => Some("write [x, y]"),
            Type::Vec3 => Some("write [x, y, z]"),
            Type::Color => Some("write [r, g, b, a] or \"#rrggbb\""),
            Type::Entity => {
                Some("an entity cannot be authored: export its name, and use `World.find`")
            }
            _ => None,
        };
        let message = format!(
            "field `{name}` of script `{owner}` has type `{}`, and cannot hold {authored}",
            field.ty
        );
        Problem::invalid(message).maybe_help(help)
    })?;
    Ok((position, value))
}

fn convert(authored: &Json, ty: &Type) -> Option<Value> {
    let is = |wanted: Type| *ty == wanted || *ty == Type::Unknown;
    Some(match authored {
        Json::Number(number) if is(Type::Number) => Value::Number(number.as_f64()?),
        Json::Bool(truth) if is(Type::Bool) => Value::Bool(*truth),
        Json::String(text) if is(Type::Text) => Value::Text(text.as_str().into()),
        Json::String(hex) if is(Type::Color) => Value::Color(Value::color_from_hex(hex)?),
        Json::Null if is(Type::Entity) => Value::Null,
        Json::Array(items) => match *items.iter().map(Json::as_f64).collect::<Option<Vec<_>>>()? {
            [x, y] if is(Type::Vec2) => Value::Vec2([x, y]),
            [x, y, z] if is(Type::Vec3) => Value::Vec3([x, y, z]),
            [r, g, b] if is(Type::Color) => Value::Color([r, g, b, 1.0]),
            [r, g, b, a] if is(Type::Color) => Value::Color([r, g, b, a]),
            _ => return None,
        },
        _ => return None,
    })
}
