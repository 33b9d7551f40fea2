//! Calling a game's scripts, in a step and after a reload.

mod pass;
mod resume;

pub(crate) use pass::{Pass, Profiler};
