use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::map::Entry;

use super::Object;
use crate::limits::DEEPEST_JSON;
use crate::{Problem, SourceFile};

/// Parses a file. A repeated key is refused, because keeping one would lose the other on saving.
pub(crate) fn parse(file: &SourceFile) -> Result<Value, Problem> {
    let text = file.text();
    if text.trim().is_empty() {
        return Err(Problem::invalid("this file is empty")
            .at(file.whole())
            .help("restore its content"));
    }
    super::require_within_limits(file)?;
    serde_json::from_str(text).map(|Strict(value)| value).map_err(|error| {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let full = error.to_string();
        let cause = full.rsplit_once(" at line ").map_or(&*full, |(cause, _)| cause);
        let too_deep = format!("it is nested more than {DEEPEST_JSON} deep");
        let cause = if cause == "recursion limit exceeded" { &too_deep } else { cause };
        let help = match text.as_bytes().get(offset) {
            _ if error.is_eof() => Some("the file stops early: close its brackets, or restore it"),
            _ if cause == "trailing comma" => Some("remove the comma before this bracket"),
            Some(b'/' | b'#') => Some("JSON has no comments: remove this one"),
            Some(b'<') => Some("finish resolving the merge conflict"),
            Some(b'\'') => Some("JSON text goes in double quotes"),
            _ => None,
        };
        Problem::invalid(format!("invalid JSON: {cause}"))
            .at(file.place(offset..offset + 1))
            .maybe_help(help)
    })
}

/// A value in which no key is repeated.
pub(crate) struct Strict(pub(crate) Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut array = Vec::new();
        while let Some(Strict(item)) = items.next_element()? {
            array.push(item);
        }
        Ok(Value::Array(array))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut object = Object::new();
        while let Some(key) = entries.next_key::<String>()? {
            match object.entry(key) {
                Entry::Vacant(entry) => entry.insert(entries.next_value::<Strict>()?.0),
                Entry::Occupied(entry) => {
                    let key = entry.key();
                    return Err(de::Error::custom(format!("`{key}` appears twice in one object")));
                }
            };
        }
        Ok(Value::Object(object))
    }
}
