//! Runs scenario files: load a scene, replay input from a seed, read the pixels back, and judge.
//!
//! A crate gets one test for each scenario from a target with `harness = false`:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     gullin_runner::run_as_tests(env!("CARGO_MANIFEST_DIR"))
//! }
//! ```
//!
//! A [`Playtest`] drives a game from Rust instead.

mod costs;
mod deadline;
mod explain;
mod explore;
mod film;
mod gpu;
mod inputs;
mod outcome;
mod play;
mod playtest;
mod projects;
mod record;
mod recording;
mod rule;
mod run;
mod scenario;
mod screening;
mod sequel;
mod snapshot;
mod suite;
mod trials;
mod twin;

pub use costs::{Bench, Counter, Measurement, Phases, ScriptCost, Timeline};
pub use explore::{Exploration, Explorer, Find};
pub use film::Film;
pub use gpu::Gpu;
pub use gullin_golden as golden;
pub use gullin_session::{Observed, Session};
pub use gullin_sim::{Control, InputEvent, Key};
pub use gullin_world::{Problem, Problems};
pub use outcome::{Outcome, Verdict};
pub use playtest::Playtest;
pub use projects::{Project, Projects};
pub use recording::{Beginning, Recording};
pub use run::{Mode, Runner};
pub use scenario::Scenario;
pub use screening::Screening;
pub use suite::{
    Freshness, Listing, Orphans, ScenarioFile, SetAside, Suite, all_skipped, failed_run,
};
pub use trials::run_as_tests;
pub use twin::serve_twin;
