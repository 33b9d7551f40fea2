//! What frames cost: counted exactly, for gates, and timed, for people.

mod accepted;
mod bench;
mod counter;
mod tally;

pub(crate) use accepted::Costs;
pub use bench::{Bench, Measurement, Phases, ScriptCost, Timeline};
pub use counter::Counter;
pub(crate) use tally::Tally;
