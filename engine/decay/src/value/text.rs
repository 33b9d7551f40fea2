//! Writes values as text: for `print`, for joining with `+`, and for error messages.

use std::fmt;

use super::number::spell;
use super::{Record, Value};

/// Printing a struct is cut short after this many bytes. Structs can share their fields, so a small
/// value could otherwise print without end.
const LONGEST_STRUCT: usize = 65_536;

impl Value {
    /// Describes this value's type, for an error message.
    pub(crate) fn describe(&self) -> String {
        match self {
            Self::Unit => "nothing",
            Self::Null => "null",
            Self::Number(_) => "a number",
            Self::Bool(_) => "a bool",
            Self::Text(_) => "text",
            Self::Vec2(_) => "a Vec2",
            Self::Vec3(_) => "a Vec3",
            Self::Color(_) => "a Color",
            Self::Timer(_) => "a Timer",
            Self::Entity(_) => "an entity",
            Self::List(_) => "a list",
            Self::Map(_) => "a map",
            Self::Variant(_) => return format!("`{self}`"),
            Self::Struct(record) => return format!("a `{}`", record.shape().name),
            Self::Asset(ty, _) | Self::Ticket(ty, _) | Self::Part(ty, ..) => {
                return format!("a `{ty}`");
            }
        }
        .to_owned()
    }

    /// Appends this value's text as `+` would join it. Returns false if the value cannot be joined.
    pub(crate) fn join_to(&self, text: &mut String) -> bool {
        match self {
            Self::Text(own) => text.push_str(own),
            Self::Number(_) | Self::Bool(_) => text.push_str(&self.to_string()),
            Self::Vec2(numbers) => text.push_str(&tuple(numbers, spell)),
            Self::Vec3(numbers) => text.push_str(&tuple(numbers, spell)),
            Self::Variant(variant) => text.push_str(variant.name()),
            _ => return false,
        }
        true
    }
}

/// As `print` shows it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit => f.write_str("unit"),
            Self::Null => f.write_str("null"),
            Self::Number(number) => f.write_str(&spell(*number)),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Text(text) => f.write_str(text),
            Self::Vec2(numbers) => f.write_str(&tuple(numbers, |number| number.to_string())),
            Self::Vec3(numbers) => f.write_str(&tuple(numbers, |number| number.to_string())),
            Self::Color(numbers) => write!(f, "Color{}", tuple(numbers, spell)),
            Self::Timer(timer) => {
                write!(f, "timer {}s of {}s", spell(timer.left), spell(timer.duration))
            }
            Self::Entity(_) | Self::Asset(..) | Self::Ticket(..) | Self::Part(..) => {
                f.write_str("entity")
            }
            Self::Variant(variant) => write!(f, "{}.{}", variant.of().name, variant.name()),
            Self::List(list) => write!(f, "{} entries", list.items().len()),
            Self::Map(map) => write!(f, "{} keys", map.entries().len()),
            Self::Struct(record) => {
                let mut text = String::new();
                write_record(record, &mut text);
                f.write_str(&text)
            }
        }
    }
}

fn write_record(record: &Record, text: &mut String) {
    *text += &format!("{}(", record.shape().name);
    for (position, (name, value)) in record.shape().fields.iter().zip(record.fields()).enumerate() {
        *text += &format!("{}{name}: ", if position == 0 { "" } else { ", " });
        match value {
            _ if text.len() > LONGEST_STRUCT => text.push_str("..."),
            Value::Struct(inner) => write_record(inner, text),
            Value::Text(own) => *text += &format!("{own:?}"),
            Value::Variant(variant) => text.push_str(variant.name()),
            other => *text += &other.to_string(),
        }
    }
    text.push(')');
}

fn tuple(numbers: &[f64], spell: fn(f64) -> String) -> String {
    format!("({})", numbers.iter().copied().map(spell).collect::<Vec<_>>().join(", "))
}
