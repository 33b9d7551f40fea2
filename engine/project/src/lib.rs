//! What is wrong with each file of a project, and which of its files make up an exported game.
//!
//! Everything is read through an [`AssetSource`](gullin_world::AssetSource) and every finding is
//! returned as a value, so this crate needs no disk, GPU or terminal.
//!
//! ```
//! use std::sync::Arc;
//! use gullin_world::MemorySource;
//!
//! let assets = MemorySource::default().with("main.scene", r#"{ "format_version": 10 "#);
//! let problems = gullin_project::check_project(Arc::new(assets), |_name, _bytes| Ok(()));
//! assert_eq!(problems[0].place().unwrap().file_name(), "main.scene");
//! ```

mod additions;
mod bundle;
mod check;
mod dependencies;
mod manifest;
mod scene_format;
mod shipping;
mod smoke_test;
mod stylesheets;
mod unsaved;

pub use additions::additions_in;
pub use bundle::{Bundle, Entry, Game, Ledger};
pub use check::{CheckSound, Checker, ProjectParts, check_project, remove_duplicates};
pub use dependencies::{is_loadable, needs_3d, reachable_assets, texts_of};
pub use manifest::manifest_text;
pub use scene_format::{Rewrite, SceneFormat};
pub use shipping::{ReportSettings, Shipping, Splash, WebSettings};
pub use smoke_test::SmokeTest;
pub use unsaved::Unsaved;
