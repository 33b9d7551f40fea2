use crate::{Bounds, Cell, ProjectionSpec};

/// Why a grid refused something. A refusal changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// A cell's width or height is not a finite number above zero.
    #[error("a cell's width and height must be finite and above 0")]
    CellSize,
    /// A grid has no cells, or too many on a side.
    #[error("a grid has 1 to {} columns and rows", Bounds::MAX_SIDE)]
    GridSize,
    /// A point is not finite, or no cell number is large enough for it.
    #[error("the point is not finite, or is too far away to be in a cell")]
    OutOfRange,
    /// The cell is not in the grid.
    #[error("cell {0} is outside the {1} grid")]
    Outside(Cell, Bounds),
    /// Something else stands on the cell.
    #[error("cell {0} is already occupied")]
    Occupied(Cell),
    /// The cells do not share a side.
    #[error("cells {0} and {1} do not share a side")]
    NotNeighbours(Cell, Cell),
    /// A footprint covers nothing.
    #[error("a footprint must cover at least one cell")]
    EmptyFootprint,
    /// A projection's axes enclose no area, or are mirrored.
    #[error("its determinant is {0}, and must be at least 1")]
    Determinant(i64),
    /// A projection puts this corner of a map at this pixel, which is too far from pixel (0, 0).
    #[error("corner {0} lands at pixel {1}, and must be within ±{reach}", reach = ProjectionSpec::REACH)]
    FarCorner(Cell, glam::IVec2),
    /// A search for a path gave up after reaching this many cells.
    #[error("the search gave up after {0} cells")]
    SearchTooLarge(usize),
}
