//! The save that a scenario starts from.

use std::collections::BTreeMap;
use std::path::Path;

use gullin_disk as disk;
use gullin_sim::{MemorySaves, SaveStore, Saved};
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::inputs::Inputs;

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a file's path, \"damaged\", \"newer\", or a table of numbers, bools and text"
)]
pub(super) enum SaveText {
    Named(String),
    #[schemars(with = "BTreeMap<String, serde_json::Value>")]
    Values(BTreeMap<String, Saved>),
}

impl SaveText {
    /// A file is only read. Whatever the game saves stays in memory.
    pub(super) fn read(self, scenario: &Path, inputs: &Inputs) -> Result<MemorySaves, Problem> {
        match self {
            Self::Named(word) if word == "damaged" => Ok(MemorySaves::damaged()),
            Self::Named(word) if word == "newer" => Ok(MemorySaves::holding(r#"{ "version": 2 }"#)),
            Self::Named(path) => {
                let path = super::exactly_beside(scenario, &path)?;
                inputs.note(&path);
                disk::read_bytes(&path).map(MemorySaves::holding)
            }
            Self::Values(values) => {
                let mut store = SaveStore::default();
                match values
                    .into_iter()
                    .find(|(key, value)| !store.set(key.as_str().into(), value.clone()))
                {
                    Some((key, _)) => Err(Problem::invalid(format!(
                        "`{key}` cannot be saved, because it is not finite"
                    ))),
                    None => Ok(MemorySaves::holding(store.to_text())),
                }
            }
        }
    }
}
