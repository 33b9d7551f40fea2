//! JSON as the documents need it: read strictly, decoded with a path to each fault, located in
//! the original text, and written canonically.

mod canonical;
mod census;
mod decode;
mod locate;
mod parse;
mod tracking;

pub(crate) use canonical::Node;
pub(crate) use census::{require_within_limits, weight};
pub(crate) use decode::{Fault, Path, decode, decode_noting, in_plain_words, whole_number};
pub(crate) use locate::{Locator, elements, locate};
pub(crate) use parse::{Strict, parse};

/// Converts a value to JSON by way of text, so that `0.1_f32` becomes 0.1 and not 0.10000000149.
pub(crate) fn to_json(value: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

/// A JSON object.
pub(crate) type Object = serde_json::Map<String, serde_json::Value>;
