//! Changing a game one small thing at a time, in memory, to see whether its scenarios notice.
//!
//! A [`Baseline`] judges each scenario once as it is, and notes what it reaches and when. Each
//! [`Mutant`] is then tried on only the scenarios that reach it.

mod baseline;
mod choosing;
mod host;
mod marks;
mod mutant;
mod trying;

pub use baseline::Baseline;
pub use choosing::choose;
pub use marks::Marks;
pub use mutant::{Mutant, mutants_of};
pub use trying::{Fate, Status};
