//! Turns a world into a sorted, batched [`DrawList`](gullin_frame::DrawList). It only reads.
//!
//! ```
//! use std::sync::Arc;
//! use gullin_draw::{DrawOptions, Drawer};
//! use gullin_sim::Sim;
//! use gullin_world::{MemorySource, SceneDocument, SourceFile, World};
//!
//! let text = r#"{ "format_version": 10, "entities": [
//!     { "id": "logo", "components": { "sindri.ui.image": { "texture": "procedural:checkerboard" } } } ] }"#;
//! let scene = SceneDocument::parse(SourceFile::new("logo.scene", text))?;
//! let (world, _) = World::load(&scene, Arc::new(MemorySource::default()))?;
//! let mut drawer = Drawer::default();
//! let list = drawer.draw(&world, &Sim::new(0), DrawOptions::default())?;
//! assert_eq!(list.batches.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batching;
mod blocks;
mod changes;
mod drawer;
mod error;
mod flecks;
mod images;
mod kept;
mod meshes;
mod order;
mod overlay;
mod physics;
mod projected;
mod queue;
mod shadows;
mod shapes;
mod sight;
mod snapping;
mod sprites;
mod sway;
mod text;
mod tilemaps;
mod view;
mod volumes;
mod voxel_map;

pub use drawer::{DrawOptions, Drawer};
pub use error::DrawError;
pub use sight::{project, ray};
pub use view::Eye;
pub use volumes::{Finding, OcclusionReport, Probe, pick, pick_from, sweep_occlusion};
