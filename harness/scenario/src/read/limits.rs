//! A scenario's `limits`: the memory and the time that its game may take.

use std::num::NonZeroU32;

use gullin_world::{Limits, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

/// A day. A longer time is surely a slip, and this one fits in every clock.
const MOST_FRAME_SECONDS: f64 = 86_400.0;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LimitsTable {
    /// The text, lists, maps and structs that scripts hold, in MiB.
    script_memory: Option<NonZeroU32>,
    /// What scripts have printed and nothing has read yet, in MiB.
    output: Option<NonZeroU32>,
    /// The textures that are loaded, in MiB once they are decoded.
    textures: Option<NonZeroU32>,
    /// What rendering one frame and reading it back takes, in MiB.
    frames: Option<NonZeroU32>,
    /// How long one frame may take to step, or to render, in seconds.
    frame_seconds: Option<f64>,
}

impl LimitsTable {
    /// The defaults, with whatever this table gives in their place.
    pub(super) fn checked(&self) -> Result<Limits, Problem> {
        let mut limits = Limits::default();
        limits.script_memory = self.script_memory.map_or(limits.script_memory, u32::from);
        limits.output = self.output.map_or(limits.output, u32::from);
        limits.textures = self.textures.map_or(limits.textures, u32::from);
        limits.frames = self.frames.map_or(limits.frames, u32::from);
        limits.frame_seconds = self.frame_seconds.unwrap_or(limits.frame_seconds);
        if !(limits.frame_seconds > 0.0 && limits.frame_seconds <= MOST_FRAME_SECONDS) {
            return Err(Problem::invalid(format!(
                "`frame_seconds` must be above 0, and at most {MOST_FRAME_SECONDS}"
            )));
        }
        Ok(limits)
    }
}
