//! Searching a game from the end of a scenario, and writing what is found as a scenario.
//!
//! The search keeps an archive of the states that were first to show something, such as a branch of a
//! script or a place for the player. It goes back to the rare ones, and plays a short burst of random
//! input from each. This is the method of Go-Explore, and of fuzzers that are guided by coverage.
//!
//! Bursts are chosen one after another, played in parallel, and added to the archive in the order
//! that they were chosen. So the result does not depend on the number of cores.

mod archive;
mod budget;
mod cover;
mod devices;
mod explorer;
mod failure;
mod features;
mod goal;
mod movers;
mod moves;
mod run;
mod search;
mod shorten;
mod shrink;
mod start;
mod style;
mod suggestion;
mod target;
mod tree;
mod writing;

pub use budget::{Budget, Progress};
pub use cover::{Covering, cover};
pub use explorer::{Explored, Explorer};
pub use failure::Find;
pub use goal::{Goal, Solution};
pub use suggestion::Suggestion;
pub use writing::HEADING;
