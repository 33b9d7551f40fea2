use std::sync::Arc;

use super::prelude::*;

/// Words that say what an entity is, by which scripts find it.
#[component(key = "sindri.tags")]
#[derive(PartialEq)]
pub struct Tags {
    /// The tags, in the game's own words.
    tags: Arc<[Arc<str>]>,
}

impl Tags {
    /// The tags. Only an edit changes them, so the world's index of them stays true.
    pub fn all(&self) -> &[Arc<str>] {
        &self.tags
    }
}

impl Checked for Tags {}
