//! Exports a game as a static web site, or as a folder with a desktop program in it.
//!
//! [`Game::gather`] finds what a project's game can reach. [`web`] and [`desktop`] put that beside a
//! player, and [`Export::write`] writes the result without replacing anyone's own files.
//!
//! This crate is internal to Gullin. Use `gullin export`.

mod building;
mod desktop;
mod folder;
mod game;
mod lab;
mod packing;
mod web;

pub use building::BrowserBuild;
pub use desktop::desktop;
pub use folder::Export;
pub use game::Game;
pub use lab::particle_lab;
pub use web::web;

/// A digest of the engine's source. A player must have been built from the same.
pub const SOURCE_DIGEST: &str = env!("GULLIN_SOURCE_DIGEST");
