//! The texts with which scripts and tests name things, and whether those things exist.
//!
//! A misspelt key or sound is an error only when its line runs, so [`literals`] checks such names
//! beforehand. A misspelt id or tag is never an error: it simply finds nothing, which would let
//! `!Test.exists("hreo")` pass. So each [`Lookup`](crate::Lookup) that a test makes is recorded, to be held against
//! the project's [`Vocabulary`].

mod choices;
mod given_texts;
mod literals;
mod vocabulary;

pub use choices::choices_for;
pub use given_texts::texts_given_by;
pub use vocabulary::Vocabulary;
