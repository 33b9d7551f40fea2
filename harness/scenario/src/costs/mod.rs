//! What frames cost, counted exactly, so that the counts are the same on every machine.

mod accepted;
mod counter;
mod tally;

pub(crate) use accepted::Costs;
pub use accepted::cost_changes;
pub use counter::Counter;
pub use tally::{Count, FrameCosts, Tally, Workload, WorkloadMeter};
