//! Writing scenario files, for recordings and for what exploring finds.

mod continuation;

pub use continuation::Opening;
pub use gullin_recording::{InputStep, compact_steps, key_lines, step_tables};
