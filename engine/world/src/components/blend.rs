use gullin_frame::Blend;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// `gullin.blend`: how the entity's images and flecks meet what is under them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BlendMode {
    /// The mode.
    pub mode: Blend,
}

impl Declared for BlendMode {
    const KEY: &str = "gullin.blend";
    const REQUIRED: &[&str] = &["mode"];

    fn bind(&mut self, _: &mut Binder<'_>) {}
}
