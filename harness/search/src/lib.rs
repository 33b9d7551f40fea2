//! Measuring a suite, and searching a game for more to test.
//!
//! - [`coverage`] says what the scenarios reach.
//! - [`mutants`] says which small changes to the game they would notice.
//! - [`explore`] searches for input that makes the game fail, meets a goal, or reaches more.
//!
//! This crate is internal to Gullin. Its commands are `gullin test --coverage`, `gullin mutate` and
//! `gullin explore`.

pub mod coverage;
pub mod explore;
pub mod mutants;
mod overlay;
