//! Sizing a JSON text up without reading it, so that one past a limit costs no memory.

use serde_json::Value;

use crate::limits::{MOST_ENTITIES, MOST_OBJECTS, MOST_VALUES};
use crate::{Problem, SourceFile};

/// Refuses a file that holds too much. Its entities are the objects two levels down.
pub(crate) fn require_within_limits(file: &SourceFile) -> Result<(), Problem> {
    // A file this short cannot pass any limit, even as a list of empty objects.
    if file.text().len() <= MOST_ENTITIES * "{},".len() {
        return Ok(());
    }
    let (mut entities, mut objects, mut values, mut depth) = (0, 0, 0, 0_isize);
    let mut bytes = file.text().bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(b'\\') {
                    bytes.next();
                }
            }
            b'{' => {
                (entities, objects, depth) =
                    (entities + usize::from(depth == 2), objects + 1, depth + 1)
            }
            b'[' => (values, depth) = (values + 1, depth + 1),
            b'}' | b']' => depth -= 1,
            b',' => values += 1,
            _ => {}
        }
    }
    let counts = [
        (entities, MOST_ENTITIES, "entities"),
        (objects, MOST_OBJECTS, "objects"),
        (values, MOST_VALUES, "values"),
    ];
    counts.into_iter().find(|(count, most, _)| count > most).map_or(
        Ok(()),
        |(count, most, noun)| {
            Err(Problem::invalid(format!("this file has {count} {noun}, and one may have {most}"))
                .at(file.whole())
                .help("split it into several scenes"))
        },
    )
}

/// How many values it is made of. Text counts as one for each eight bytes.
pub(crate) fn weight(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| key.len() / 8 + weight(value)).sum()
        }
        Value::String(text) => text.len() / 8,
        _ => 0,
    }
}
