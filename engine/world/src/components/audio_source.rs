use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// `sindri.audio.source`: a clip that starts with its entity. It has no place in the world.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct AudioSource {
    /// Its asset id.
    pub clip: Arc<str>,
    /// Whether it starts each time its entity becomes active.
    pub autoplay: bool,
    /// Whether it repeats for as long as that stays active.
    pub looping: bool,
    /// Clamped to 0..1.
    pub volume: f32,
    /// If this is empty, it is `music` for a loop and otherwise `effects`.
    pub bus: Arc<str>,
}

impl Default for AudioSource {
    fn default() -> Self {
        Self {
            clip: Arc::default(),
            autoplay: false,
            looping: false,
            volume: 1.0,
            bus: Arc::default(),
        }
    }
}

impl Declared for AudioSource {
    const KEY: &str = "sindri.audio.source";
    const REQUIRED: &[&str] = &["clip"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.asset(&["clip"], |assets, problems| assets.note_clip(&self.clip, problems));
    }
}
