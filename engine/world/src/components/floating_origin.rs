use std::sync::Arc;

use super::prelude::*;

/// Moves the whole scene back toward the origin whenever one entity strays too far from it.
#[component(key = "sindri.floating_origin")]
pub struct FloatingOrigin {
    /// The complete id of the entity to keep near the origin.
    pub around: Arc<str>,
    /// How far that entity may go on either axis before the scene shifts. Zero turns shifting off.
    #[field(default = 1024.0)]
    pub distance: f32,
    /// The scene shifts by a whole number of these. Zero turns shifting off.
    #[field(default = 256.0)]
    pub step: f32,
    /// Running state: the sum of the shifts so far.
    pub moved: [f64; 2],
}

impl Checked for FloatingOrigin {}
