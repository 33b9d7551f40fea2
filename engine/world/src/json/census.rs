//! Sizing a JSON text up without reading it, so that one past a limit costs no memory.

use serde_json::Value;

use crate::limits::{MOST_ENTITIES, MOST_OBJECTS, MOST_VALUES};
use crate::{Problem, SourceFile};

impl SourceFile {
    /// Refuses JSON that has more objects or values than a file may have, without parsing it.
    /// `help` is the next step that the refusal gives.
    pub fn require_json_within_limits(&self, help: &str) -> Result<(), Problem> {
        require_small_enough(self).map_err(|problem| problem.help(help))
    }
}

/// Refuses a project's file that holds too much.
pub(crate) fn require_within_limits(file: &SourceFile) -> Result<(), Problem> {
    file.require_json_within_limits("split it into several scenes")
}

/// A file's entities are the objects two levels down.
fn require_small_enough(file: &SourceFile) -> Result<(), Problem> {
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
                .at(file.whole()))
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
