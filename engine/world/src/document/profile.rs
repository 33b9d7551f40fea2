use serde::Deserialize;
use serde_json::Value;

use super::Origin;
use crate::json::{self, Fault, Object};
use crate::{Problem, SourceFile};

/// A `.profile`: data that scripts read by name, and that nothing changes.
#[derive(Clone, Debug, Default, Deserialize)]
#[non_exhaustive]
pub struct Profile {
    format_version: u64,
    /// Its label.
    #[serde(default)]
    pub name: String,
    /// Its category, or nothing.
    #[serde(default, rename = "type")]
    pub kind: String,
    /// Whatever its author put there.
    #[serde(default)]
    pub values: Object,
    #[serde(skip)]
    warnings: Vec<Problem>,
}

impl Profile {
    /// Reads a profile.
    pub fn parse(file: SourceFile) -> Result<Self, Problem> {
        let mut value = json::parse(&file)?;
        let origin = Origin::new(file);
        if let Some(fields) = value.as_object_mut() {
            fields.retain(|key, value| key != "type" || *value != Value::Null);
        }
        let (profile, unknown) =
            json::decode_noting::<Self>(&value).map_err(|fault| origin.problem(&fault))?;
        if profile.format_version != 1 {
            return Err(origin
                .problem(&Fault::new(&["format_version"], "this Gullin reads profile format 1")));
        }
        Ok(Self {
            warnings: origin.unknown_keys(&unknown, "format_version name type values"),
            ..profile
        })
    }

    /// A warning for each key that the format does not have.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}
