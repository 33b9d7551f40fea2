//! The memory and the time that one run of a game may take. A scenario sets them with `limits`.

use std::fmt::Display;

use crate::Problem;

/// What one run of a game may use. The defaults are well above what real games need, so that only a
/// runaway meets them. Memory is counted from the game's own values, and so is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// All that scripts hold, in MiB: their variables and messages, the board, the save, and the
    /// texts of labels.
    pub script_memory: u32,
    /// The printed lines, problems and sounds that nothing has read yet, in MiB.
    pub output: u32,
    /// The textures and the models that are loaded, in MiB once they are decoded.
    pub textures: u32,
    /// What rendering one frame and reading it back takes, in MiB.
    pub frames: u32,
    /// How long one frame may take to step, or to render, in seconds.
    pub frame_seconds: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { script_memory: 256, output: 64, textures: 512, frames: 1280, frame_seconds: 30.0 }
    }
}

impl Limits {
    /// The [code](crate::Problem::code) of every problem that says a limit was passed.
    pub const EXCEEDED: &str = "LimitExceeded";

    /// Tells a user how to set one of them to a higher value.
    pub fn how_to_raise(key: &str, value: impl Display) -> String {
        format!("if the game needs more, write `limits = {{ {key} = {value} }}` in the scenario")
    }

    /// Tells a user how to raise [`frame_seconds`](Self::frame_seconds).
    pub fn how_to_raise_frame_seconds(&self) -> String {
        Self::how_to_raise("frame_seconds", (2.0 * self.frame_seconds).ceil().max(1.0))
    }

    /// The problem of a frame that has run out of time. `cause` says what was taking it.
    pub fn late_frame(&self, cause: impl Display) -> Problem {
        let seconds = self.frame_seconds;
        Problem::invalid(format!("a frame passed its limit of {seconds} seconds: {cause}"))
            .with_code(Self::EXCEEDED)
            .help(self.how_to_raise_frame_seconds())
    }
}
