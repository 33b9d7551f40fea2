use std::sync::Arc;

use super::prelude::*;

/// A sound that starts with its entity. It has no place in the world.
#[component(key = "sindri.audio.source")]
#[non_exhaustive]
pub struct AudioSource {
    /// A `.wav`, an `.ogg` or an `.mp3` file.
    #[field(required, asset = Sound)]
    pub clip: Arc<str>,
    /// Whether it starts each time that its entity becomes active.
    pub autoplay: bool,
    /// Whether it repeats for as long as its entity stays active.
    pub looping: bool,
    /// How loud it is. It is clamped to 0..1.
    #[field(default = 1.0)]
    pub volume: f32,
    /// The bus that it plays on. If this is empty, that is `music` for a loop and otherwise `effects`.
    pub bus: Arc<str>,
}

impl Checked for AudioSource {}
