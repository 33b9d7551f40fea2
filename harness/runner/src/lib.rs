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
//! A [`Playtest`] drives a game from Rust instead. Those two, and the types that they take and
//! return, are this crate's public API.

mod bench;
mod browser;
mod checking;
mod explain;
mod film;
mod golden_record;
mod gpu;
#[doc(hidden)]
pub mod history;
#[doc(hidden)]
pub mod http;
mod inputs;
mod inspector;
mod measurement;
mod outcome;
mod playtest;
mod projects;
mod recording;
mod run;
mod second_process;
mod suite;
mod trials;

pub use gpu::Gpu;
pub use gullin_golden as golden;
pub use gullin_session::{Observed, Session};
pub use gullin_sim::{Control, InputEvent, Key};
pub use gullin_world::{Problem, Problems};
pub use playtest::Playtest;
pub use trials::run_as_tests;

// For the `gullin` command and the benchmarks. These may change in any release.
#[doc(hidden)]
pub use {
    bench::{Bench, Timeline},
    browser::{Backend, Browser},
    checking::{CheckRun, Checkable, files_at, files_under},
    explain::stored::{record_changes, snapshot_changes},
    film::Film,
    gpu::workload_meter,
    history::Merge,
    inputs::relative,
    inspector::{Inspector, View},
    measurement::Measurement,
    outcome::{Outcome, Verdict},
    projects::{LoadedScenario, Project, Projects},
    recording::{Beginning, Recording},
    run::{Mode, Runner},
    second_process::serve_second_process,
    suite::{
        Decision, DecisionError, Freshness, Listing, Orphans, ScenarioFile, Suite, all_skipped,
        failed_run, results_in,
    },
};
