use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use crate::{AssetId, Problem};

/// `sindri.script`: which Decay script drives the entity. The running script is not here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Script {
    source: Arc<str>,
    script: Arc<str>,
    properties: Arc<BTreeMap<String, serde_json::Value>>,
    /// Whether it runs.
    pub enabled: bool,
    #[serde(skip)]
    id: Option<Arc<AssetId>>,
}

impl Script {
    /// The file that the script is in.
    pub fn source(&self) -> Option<&AssetId> {
        self.id.as_deref()
    }

    /// The script's name in that file.
    pub fn name(&self) -> &Arc<str> {
        &self.script
    }

    /// The authored values of its `@export` fields. Only the script knows their types.
    pub fn properties(&self) -> &BTreeMap<String, serde_json::Value> {
        &self.properties
    }
}

impl Default for Script {
    fn default() -> Self {
        Self {
            source: Arc::default(),
            script: Arc::default(),
            properties: Arc::default(),
            enabled: true,
            id: None,
        }
    }
}

impl Declared for Script {
    const KEY: &str = "sindri.script";
    const REQUIRED: &[&str] = &["source", "script"];
    const HAS_PARTS: bool = true;

    fn bind(&mut self, binder: &mut Binder<'_>) {
        match AssetId::new(&self.source) {
            Ok(id) => self.id = Some(Arc::new(id)),
            Err(error) => binder.report(&["source"], Problem::invalid(error.to_string())),
        }
    }
}
