//! How far a model's clip has got.

use gullin_world::components::ModelClip;
use serde::Serialize;

/// glTF has times and no frames, so a clip's frames are counted at the rate of the game's steps.
const FRAMES_PER_SECOND: f64 = 60.0;

/// How far one model's animation has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ModelCursor {
    pub(crate) clip: usize,
    /// The time within the clip, which goes back to zero when it loops.
    pub seconds: f64,
    /// Whether a clip that does not loop has reached its end.
    pub finished: bool,
}

impl ModelCursor {
    pub(crate) fn at_start_of(clip: usize) -> Self {
        Self { clip, ..Self::default() }
    }

    /// The time within the clip, in whole sixtieths of a second.
    pub fn frame(&self) -> f64 {
        // A length such as 0.7 s is stored as a little less, which must not lose its last frame.
        (self.seconds * FRAMES_PER_SECOND + 1e-3).floor()
    }

    pub(crate) fn advance(&mut self, clip: ModelClip, seconds: f64) {
        let (time, length) = (self.seconds + seconds, f64::from(clip.seconds));
        self.finished = !clip.looping && time >= length;
        self.seconds = if clip.looping && length > 0.0 { time % length } else { time.min(length) };
    }
}
