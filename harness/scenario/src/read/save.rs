//! The save that a scenario starts from.

use std::collections::BTreeMap;
use std::path::Path;

use gullin_sim::{MemorySaves, SaveStore, Saved};
use gullin_world::Problem;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::Files;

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
    pub(super) fn read(&self, files: &dyn Files, scenario: &Path) -> Result<MemorySaves, Problem> {
        match self {
            Self::Named(word) if word == "damaged" => Ok(MemorySaves::damaged()),
            Self::Named(word) if word == "newer" => Ok(MemorySaves::holding(r#"{ "version": 2 }"#)),
            Self::Named(path) => {
                files.read_bytes(&files.resolve(scenario, path)?).map(MemorySaves::holding)
            }
            Self::Values(values) => {
                let mut store = SaveStore::default();
                for (key, value) in values {
                    if !store.set(key.as_str().into(), value.clone()) {
                        let message = format!("`{key}` cannot be saved, because it is not finite");
                        return Err(Problem::invalid(message));
                    }
                }
                Ok(MemorySaves::holding(store.to_text()))
            }
        }
    }
}
