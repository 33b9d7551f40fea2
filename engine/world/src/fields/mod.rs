//! The field table: what each field of each component is, and how to reach it by name.
//!
//! A component's struct is the only place where its fields are described. Validation, schemas, the
//! manual, edits, sequence tracks, script properties and explanations all read that description.

mod described;
mod path;
mod plain;
mod plain_types;
mod range;
mod shape;

pub(crate) use described::check_inside;
pub use described::{Described, Step};
pub use path::{FieldPath, Resolved};
pub(crate) use path::{Root, position_in_list};
pub use plain::{Plain, PlainField};
pub use range::{BrokenRule, Range, looks_like_bytes};
pub use shape::{AssetKind, Effect, Field, Meaning, Shape};
