use std::collections::BTreeMap;
use std::sync::Arc;

use super::prelude::*;
use crate::AssetId;

/// Runs a Decay script on the entity.
#[component(key = "sindri.script", has_parts)]
#[derive(PartialEq)]
pub struct Script {
    /// The `.decay` file that the script is in.
    #[field(required, asset = Script)]
    source: Arc<str>,
    /// The script's name in that file.
    #[field(required)]
    script: Arc<str>,
    /// Values for the script's `@export` fields, by name.
    #[field(live)]
    properties: Arc<BTreeMap<String, serde_json::Value>>,
    /// Whether the script runs.
    #[field(default = true, live)]
    pub enabled: bool,
    /// `source`, if it is a valid id.
    #[field(derived)]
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

impl Checked for Script {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        match AssetId::parse(&self.source) {
            Ok(id) => self.id = Some(Arc::new(id)),
            Err(problem) => binder.report(&["source"], problem),
        }
    }
}
