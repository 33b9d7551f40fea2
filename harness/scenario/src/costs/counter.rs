//! The things that `budget` and `costs` count.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that is counted in each frame. The counts are the same on every machine.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Counter {
    /// Runs of items that are drawn together.
    DrawCalls,
    /// Quads and triangles that are sent to the GPU.
    Instances,
    /// Those that are left out, as out of sight.
    Culled,
    /// Geometry, lights, and textures that are new to the GPU.
    BytesUploaded,
    /// Calls, turns of loops, and statements in long runs.
    ScriptOperations,
    /// Flecks that are alive.
    Flecks,
    /// Physics bodies.
    Bodies,
}

impl Counter {
    pub(super) const ALL: [(Self, &str); 7] = [
        (Self::DrawCalls, "draw_calls"),
        (Self::Instances, "instances"),
        (Self::Culled, "culled"),
        (Self::BytesUploaded, "bytes_uploaded"),
        (Self::ScriptOperations, "script_operations"),
        (Self::Flecks, "flecks"),
        (Self::Bodies, "bodies"),
    ];

    /// The most that a frame may count without being costlier than one that counted `accepted`.
    ///
    /// Script operations move a little with Gullin's compiler, so they may double and gain 100 more.
    /// Every other count is exact.
    pub fn ceiling(self, accepted: u64) -> u64 {
        self.ceiling_over(accepted, 1)
    }

    /// Like [`ceiling`](Self::ceiling), for a total over some frames.
    pub(super) fn ceiling_over(self, accepted: u64, frames: u64) -> u64 {
        match self {
            Self::ScriptOperations => {
                accepted.saturating_mul(2).saturating_add(frames.saturating_mul(100))
            }
            _ => accepted,
        }
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::ALL[*self as usize].1)
    }
}
