//! Reading, playing and judging a scenario, with no disk, thread, process or GPU of its own.
//!
//! - [`Scenario::read`] reads one through the caller's [`Files`].
//! - A [`Play`] does all that its steps do to the game, and skips its checks.
//! - [`judge`] plays it and makes its checks. It is async, and asks the caller's [`Host`] for
//!   pixels and for goldens.
//!
//! This crate is internal to Gullin. To run a game's scenarios, use `gullin-runner`.

mod action;
mod backdrop;
mod costs;
mod descriptor;
mod expression;
mod files;
mod golden;
mod host;
mod judge;
mod picking;
mod play;
mod project;
mod read;
mod rules;
mod scenario;
pub mod snapshot;
mod steps;
pub mod trace;
pub mod write;

pub use costs::{Count, Counter, FrameCosts, Tally, Workload, WorkloadMeter, cost_changes};
pub use expression::Expression;
pub use files::{Files, OpenedScene};
pub use golden::{Golden, GoldenKind};
pub use host::{Answer, Evidence, Failure, Host, Picture};
pub use judge::{CostChecks, JudgeOptions, Judgement, judge};
pub use picking::entity_at;
pub use play::{Observer, Play, Tape, Viewer, check_input, draw, frame_time, in_time, unobserved};
pub use project::{CompiledProject, Project, declared_actions};
pub use read::{KeyContent, Read, Spelling, Variant, check_steps_file, goldens_named_in};
pub use rules::RetentionCheck;
pub use scenario::Scenario;
