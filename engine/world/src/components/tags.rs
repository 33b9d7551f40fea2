use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// `sindri.tags`: what an entity is, in its game's own words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Tags {
    /// The tags.
    pub tags: Arc<[String]>,
}

impl Declared for Tags {
    const KEY: &str = "sindri.tags";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, _: &mut Binder<'_>) {}
}
