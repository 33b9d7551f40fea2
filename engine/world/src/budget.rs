//! The memory and the time that one run of a game may take. A scenario sets them with `limits`.

/// What one run of a game may use. The defaults are well above what real games need, so that only a
/// runaway meets them. Memory is counted from the game's own values, and so is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// The text, lists, maps and structs that scripts hold, in MiB.
    pub script_memory: u32,
    /// What scripts have printed and nothing has read yet, in MiB.
    pub output: u32,
    /// The textures that are loaded, in MiB once they are decoded.
    pub textures: u32,
    /// What rendering one frame and reading it back takes, in MiB.
    pub frames: u32,
    /// How long one frame may take to step, or to render, in seconds.
    pub frame_seconds: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { script_memory: 256, output: 64, textures: 256, frames: 512, frame_seconds: 30.0 }
    }
}

impl Limits {
    /// The [code](crate::Problem::code) of every problem that says a limit was passed.
    pub const EXCEEDED: &str = "LimitExceeded";
}
