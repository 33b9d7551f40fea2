//! Runs scenario files: load a scene, replay input from a seed, read the pixels back, and judge.
//!
//! A crate gets one test for each scenario from a target with `harness = false`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     gullin_runner::run_as_tests(env!("CARGO_MANIFEST_DIR"))
//! }
//! ```

mod gpu;
mod outcome;
mod rule;
mod run;
mod scenario;
mod snapshot;
mod suite;
mod trials;

pub use gpu::Gpu;
pub use outcome::{Outcome, Verdict};
pub use run::{Mode, Runner};
pub use scenario::Scenario;
pub use suite::{Orphans, ScenarioFile, Suite};
pub use trials::run_as_tests;
