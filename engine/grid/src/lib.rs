//! Grid geometry that knows nothing of worlds, cameras or sprites: cells and their projections,
//! who stands where, paths, and volumes of tiles.
//!
//! ```
//! use glam::DVec2;
//! use gullin_grid::{Bounds, Cell, GridSpace, Pathfinder, Projection, Walls};
//!
//! let space = GridSpace::of_map(Projection::Isometric, DVec2::new(2.0, 1.0))?;
//! let centre = space.centre(Cell::new(3, 1));
//! assert_eq!(centre, DVec2::new(2.0, -2.0));
//! assert_eq!(space.cell_at(centre)?, Cell::new(3, 1));
//!
//! let mut walls = Walls::new(Bounds::new(2, 2)?);
//! walls.block(Cell::new(0, 0), Cell::new(1, 0))?;
//! let path = Pathfinder::CARDINAL.find(&walls, Cell::new(0, 0), Cell::new(1, 0), |_| true)?;
//! assert_eq!(path.unwrap().nodes.len(), 4);
//! # Ok::<(), gullin_grid::GridError>(())
//! ```

mod autotile;
mod block;
mod bounds;
mod brush;
mod cell;
mod draw_order;
mod error;
mod footprint;
mod hash;
mod lattice;
mod occupancy;
mod path;
mod projection_spec;
mod screen_bounds;
mod space;
mod volume;
mod walls;

pub use autotile::Autotile;
pub use block::{Block, Face};
pub use bounds::Bounds;
pub use brush::Brush;
pub use cell::Cell;
pub use draw_order::DrawOrder;
pub use error::GridError;
pub use footprint::Footprint;
pub use lattice::Lattice;
pub use occupancy::Occupancy;
pub use path::{Corners, Path, Pathfinder};
pub use projection_spec::ProjectionSpec;
pub use screen_bounds::{CameraBounds, ScreenBounds, Y_DOWN};
pub use space::{GridSpace, Projection, YAxis};
pub use volume::{
    Content, Exposed, Extent, Floor, Gait, Look, Palette, Passage, Role, Stance, Standing, Terrain,
    Tile, TileId, Transition, Visual, Volume,
};
pub use walls::Walls;
