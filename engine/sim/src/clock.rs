//! The game's own time, which scripts can slow, hasten or stop. Steps go on at the same rate whatever
//! it does, so input is still read and menus still work.

use std::collections::BTreeMap;

use gullin_world::components::RealTime;
use gullin_world::{EntityId, World};
use serde::Serialize;

use crate::STEP_SECONDS;

/// How fast the game's time passes.
#[derive(Clone, Debug, Serialize)]
pub struct Clock {
    /// The scale of the steps still to come.
    scale: f64,
    /// The game's seconds in the latest step.
    seconds: f32,
    /// How many steps' worth of time the game has fallen behind real time.
    lost_steps: f64,
    /// The scale of each scene that was left with one other than 1, by its name.
    of_left_scenes: BTreeMap<String, f64>,
}

impl Default for Clock {
    fn default() -> Self {
        Self { scale: 1.0, seconds: STEP_SECONDS, lost_steps: 0.0, of_left_scenes: BTreeMap::new() }
    }
}

impl Clock {
    /// The largest scale. Physics takes one step however long that is, and is too coarse past this.
    pub const FASTEST: f64 = 10.0;

    /// A scale below this stops the game, because physics cannot divide by so short a step.
    const SLOWEST: f64 = 0.001;

    /// How many of the game's seconds pass in a real one.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Sets the scale from the next step on, and returns whether it is from 0 to [`FASTEST`](Self::FASTEST).
    pub fn set_scale(&mut self, scale: f64) -> bool {
        let is_allowed = (0.0..=Self::FASTEST).contains(&scale);
        if is_allowed {
            self.scale = scale.abs();
        }
        is_allowed
    }

    /// Begins a step, and returns the game's seconds in it.
    pub fn begin_step(&mut self) -> f32 {
        let scale = if self.scale < Self::SLOWEST { 0.0 } else { self.scale };
        self.lost_steps += 1.0 - scale;
        self.seconds = STEP_SECONDS * scale as f32;
        self.seconds
    }

    /// Counts a step in which none of the game's time passes, whatever the scale.
    pub fn skip_step(&mut self) {
        self.lost_steps += 1.0;
    }

    /// The seconds that pass for an entity in the latest step.
    #[inline]
    pub fn seconds_for(&self, world: &World, entity: EntityId) -> f32 {
        if self.seconds == STEP_SECONDS {
            return STEP_SECONDS;
        }
        let nearest = world.with_ancestors(entity).find_map(|above| world.get::<RealTime>(above));
        if nearest.is_some_and(|time| time.enabled) { STEP_SECONDS } else { self.seconds }
    }

    /// The game's seconds in all of the first `steps` steps.
    pub(crate) fn elapsed(&self, steps: u64) -> f64 {
        (steps as f64 - self.lost_steps) * f64::from(STEP_SECONDS)
    }

    /// The game's whole milliseconds in all of the first `steps` steps.
    pub fn milliseconds(&self, steps: u64) -> u64 {
        ((steps as f64 - self.lost_steps) * 1000.0 / 60.0) as u64
    }

    /// Keeps the scale of the scene that is `left`, and takes that of the scene that is `entered`.
    /// A scene that is new or is restarted has a scale of 1.
    pub fn change_scene(&mut self, left: &str, entered: &str, restarts: bool) {
        if self.scale != 1.0 {
            self.of_left_scenes.insert(left.to_owned(), self.scale);
        }
        self.scale = self.of_left_scenes.remove(entered).filter(|_| !restarts).unwrap_or(1.0);
    }
}
