//! Gullin's language server.

mod names;
mod project;
