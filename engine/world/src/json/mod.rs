//! JSON as the documents need it: read strictly, decoded with a path to each fault, located in
//! the original text, and written canonically.

mod canonical;
mod decode;
mod locate;
mod parse;

pub(crate) use canonical::Node;
pub(crate) use decode::{Fault, Path, decode, decode_noting, in_plain_words, whole_number};
pub(crate) use locate::{elements, locate};
pub(crate) use parse::parse;

/// A JSON object.
pub(crate) type Object = serde_json::Map<String, serde_json::Value>;
