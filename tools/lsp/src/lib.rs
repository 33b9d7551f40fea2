//! Gullin's language server.

mod answers;
mod names;
mod positions;
mod project;
