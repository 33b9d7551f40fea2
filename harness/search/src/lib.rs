//! Seeded random play from the end of a scenario, in search of a failure. What it finds is shrunk,
//! and written as a scenario that fails.
//!
//! This crate is internal to Gullin. `gullin explore` is its command.

mod attempt;
pub mod coverage;
mod devices;
mod explorer;
mod moves;
pub mod mutants;
mod overlay;
mod shrink;

pub use explorer::{Exploration, Explorer, Find};
