use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// `sindri.tags`: what an entity is, in its game's own words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Tags {
    tags: Arc<[Arc<str>]>,
}

impl Tags {
    /// The tags. Only an edit changes them, so the world's index of them stays true.
    pub fn all(&self) -> &[Arc<str>] {
        &self.tags
    }
}

impl Declared for Tags {
    const KEY: &str = "sindri.tags";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, _: &mut Binder<'_>) {}
}
