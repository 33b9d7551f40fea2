use super::prelude::*;

/// Keeps the entity, and everything under it, on real time whatever `Time.scale` is. That covers their scripts,
/// timers, tweens, animations and sequences, so a pause menu can move while the game stands still.
#[component(key = "gullin.real_time")]
#[non_exhaustive]
pub struct RealTime {
    /// Whether it keeps real time. If not, it follows the game's time even under an entity that does.
    #[field(default = true)]
    pub enabled: bool,
}

impl Checked for RealTime {}
