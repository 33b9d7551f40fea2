use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::tracking::{Notes, Tracked};

/// The keys and list positions that lead to a value.
pub(crate) type Path = Vec<String>;

/// A value of the wrong shape.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) path: Path,
    pub(crate) cause: String,
}

impl Fault {
    pub(crate) fn new(path: &[&str], cause: impl Into<String>) -> Self {
        Self { path: path.iter().map(|&key| key.to_owned()).collect(), cause: cause.into() }
    }

    /// The same fault, seen from the object that holds its value under `key`.
    pub(crate) fn under(mut self, key: &str) -> Self {
        self.path.insert(0, key.to_owned());
        self
    }

    pub(crate) fn message(&self) -> String {
        match self.path.as_slice() {
            [] => self.cause.clone(),
            path => format!("`{}`: {}", path.join("."), self.cause),
        }
    }
}

/// Decodes a value. `3.0` is accepted wherever `3` is.
pub(crate) fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    decode_noting(value).map(|(decoded, _)| decoded)
}

/// Like [`decode`], and also lists the fields that `T` does not have.
pub(crate) fn decode_noting<T: DeserializeOwned>(value: &Value) -> Result<(T, Vec<Path>), Fault> {
    decode_exactly(value).or_else(|_| {
        let mut value = value.clone();
        make_whole(&mut value);
        decode_exactly(&value)
    })
}

#[inline(never)]
fn decode_exactly<T: DeserializeOwned>(value: &Value) -> Result<(T, Vec<Path>), Fault> {
    let notes = RefCell::default();
    match T::deserialize(Tracked::top(value, &notes)) {
        Ok(decoded) => Ok((decoded, notes.into_inner().unknown)),
        Err(error) => Err(fault(notes.into_inner(), error)),
    }
}

/// The value as a non-negative integer, however it is spelt.
pub(crate) fn whole_number(value: &Value) -> Option<u64> {
    let float =
        || value.as_f64().filter(|number| number.fract() == 0.0 && (0.0..9e15).contains(number));
    value.as_u64().or_else(|| float().map(|number| number as u64))
}

fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        Value::Number(number) => {
            if let Some(whole) =
                number.as_f64().filter(|number| number.fract() == 0.0 && number.abs() < 9e15)
            {
                *value = (whole as i64).into();
            }
        }
        _ => {}
    }
}

fn fault(notes: Notes, error: serde_json::Error) -> Fault {
    Fault { path: notes.fault.unwrap_or_default(), cause: in_plain_words(&error.to_string()) }
}

/// Serde names Rust's types, which the author of a scene has never seen.
pub(crate) fn in_plain_words(cause: &str) -> String {
    if cause.starts_with("unknown key") {
        return cause.to_owned();
    }
    let Some((found, expected)) = cause.rsplit_once(", expected ") else { return cause.to_owned() };
    let expected = match expected {
        "f32" | "f64" => "a number",
        "i32" | "i64" => "a whole number",
        "u32" | "u64" => "a whole number that is not negative",
        "a sequence" => "a list",
        "a map" => "an object",
        "string or map" => "a word in quotes",
        "fewer elements in array" => "a shorter list",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    let found = found.trim_start_matches("invalid type: ").trim_start_matches("invalid value: ");
    let found = match found {
        "map" => "an object".to_owned(),
        "sequence" => "a list".to_owned(),
        other => other
            .replacen("invalid length", "a list of", 1)
            .replacen("unknown variant ", "", 1)
            .replacen("floating point ", "", 1),
    };
    format!("expected {}, found {found}", expected.replace("f32 values", "numbers"))
}
