//! Grid geometry that knows nothing of worlds, cameras or sprites.
//!
//! ```
//! use glam::DVec2;
//! use gullin_grid::{Cell, GridSpace, Projection};
//!
//! let space = GridSpace { projection: Projection::Isometric, cell_size: DVec2::new(2.0, 1.0) };
//! let centre = space.centre(Cell::new(3, 1));
//! assert_eq!(centre, DVec2::new(2.0, -2.0));
//! assert_eq!(space.unproject(centre), DVec2::new(3.0, 1.0));
//! ```

mod cell;
mod space;

pub use cell::Cell;
pub use space::{GridSpace, Projection};
