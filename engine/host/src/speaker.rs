use std::sync::Arc;

use gullin_sim::AudioIntent;
use gullin_world::{AssetSource, Problem};

/// Where a game's sound goes.
pub trait Speaker {
    /// Plays, stops and mixes as one step asked. Returns a problem for whatever could not be heard.
    fn carry_out(&mut self, intents: &[AudioIntent], assets: &Arc<dyn AssetSource>)
    -> Vec<Problem>;

    /// Pauses or resumes every sound, without the game knowing.
    fn set_paused(&mut self, is_paused: bool);

    /// Stops every sound, and puts every bus back to full volume.
    fn reset(&mut self);

    /// Drops any decoded clips, because their files may have changed.
    fn forget_clips(&mut self);
}
