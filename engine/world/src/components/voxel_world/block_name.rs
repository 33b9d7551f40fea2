//! How a scene names a block.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::fields::{Described, Plain, Shape};
use crate::json;

/// A block's name in a tile set, or its number among a voxel world's `materials`. `""` and 0 are air.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct BlockName(Arc<str>);

impl BlockName {
    /// The name as scripts spell it, which is empty for air.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for BlockName {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl<'de> Deserialize<'de> for BlockName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(Self(name.into())),
            other => match json::whole_number(&other) {
                Some(0) => Ok(Self::default()),
                Some(number) => Ok(Self(number.to_string().into())),
                None => Err(D::Error::custom(format!(
                    "expected a block's name, or the number of a material, found {other}"
                ))),
            },
        }
    }
}

impl JsonSchema for BlockName {
    fn schema_name() -> Cow<'static, str> {
        "BlockName".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer"], "minimum": 0 })
    }
}

impl Described for BlockName {
    fn shape() -> Shape {
        Shape::Text
    }

    fn plain(&self) -> Option<Plain> {
        Some(Plain::Text(self.0.clone()))
    }

    fn set_plain(&mut self, value: &Plain) -> bool {
        self.0.set_plain(value)
    }
}
