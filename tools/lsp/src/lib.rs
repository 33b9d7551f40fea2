//! Gullin's language server.

mod project;
