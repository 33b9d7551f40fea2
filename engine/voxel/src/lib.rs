//! Endless worlds of blocks: generating them, changing them, finding their faces and casting rays
//! at them. It knows nothing of entities or files.
//!
//! A cell is an `IVec3` with Y up, and fills the unit cube from that corner.
//!
//! ```
//! use std::sync::Arc;
//! use glam::IVec3;
//! use gullin_voxel::{BlockSet, Generator, Layered, Terrain, Voxel};
//!
//! let blocks = Arc::new(BlockSet::of_cubes(["grass", "rock"]));
//! let [grass, rock] = ["grass", "rock"].map(|name| blocks.voxel(name).unwrap());
//! let hills = Layered {
//!     seed: 0,
//!     base_height: 3,
//!     height_variation: 6,
//!     surface: grass,
//!     subsurface: rock,
//!     deep: rock,
//!     subsurface_depth: 3,
//! };
//! let mut terrain = Terrain::new(Generator::Layered(hills), blocks);
//! assert_eq!(terrain.voxel(IVec3::new(12, 7, -7)), grass);
//! terrain.set(IVec3::new(12, 7, -7), Voxel::AIR);
//! assert_eq!(terrain.surface(12, -7).unwrap().height, 7.0);
//! ```

mod blocks;
pub mod builtin;
mod cache;
mod edits;
mod faces;
mod generator;
mod land;
mod layered;
mod natural;
mod noise;
mod parallel;
mod ray;
mod section;
mod terrain;

pub use blocks::{BlockKind, BlockSet, Hiding, Voxel};
pub use faces::{BlockFace, SectionFaces, axes_of, corner_levels, normal_of};
pub use generator::Generator;
pub use layered::Layered;
pub use natural::{Biome, Natural};
pub use noise::mix_bits;
pub use parallel::map_in_parallel;
pub use ray::{BlockHit, Crossing, RayWalk};
pub use section::{SIDE, Section, SectionAt, block_of, cell_of};
pub use terrain::{Surface, Terrain};
