use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use crate::Region;

/// `sindri.sprite_mask`: a picture, never drawn, whose alpha says where some sprites may draw.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SpriteMask {
    texture: Arc<str>,
    /// What those sprites call it.
    pub name: Arc<str>,
    #[serde(skip)]
    region: Region,
}

impl SpriteMask {
    /// What its texture reference comes to.
    pub fn region(&self) -> &Region {
        &self.region
    }
}

impl Declared for SpriteMask {
    const KEY: &str = "sindri.sprite_mask";
    const REQUIRED: &[&str] = &["texture"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.region = binder.region(&self.texture);
    }
}
