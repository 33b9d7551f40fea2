use std::fmt;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::GridError;

/// One cell of a grid, written `[column, row]`. As a continuous position it is the cell's centre.
///
/// Cells order row by row.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell {
    /// Counted from the top.
    pub row: i32,
    /// Counted from the left.
    pub column: i32,
}

impl Cell {
    /// The offsets of the four cells that share a side: north, east, south and west.
    pub const SIDES: [Self; 4] =
        [Self::new(0, -1), Self::new(1, 0), Self::new(0, 1), Self::new(-1, 0)];

    /// The offsets of all eight neighbours, clockwise from north. Odd indices are the diagonals.
    pub const AROUND: [Self; 8] = [
        Self::new(0, -1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(-1, -1),
    ];

    /// The cell in this column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// Returns the cell that contains a position, which is measured in cells. A position on a
    /// boundary belongs to the cell with the higher number.
    pub fn containing(position: DVec2) -> Result<Self, GridError> {
        // `(position + 0.5).floor()` would wrongly round up the largest float that is below a half.
        let floor = position.floor();
        Self::whole(floor + DVec2::from((position - floor).cmpge(DVec2::splat(0.5))))
    }

    /// The cell nearest a position in cells, with halves rounded away from zero.
    pub fn nearest(position: DVec2) -> Result<Self, GridError> {
        Self::whole(position.round())
    }

    /// Its centre, in cells.
    #[inline]
    pub fn position(self) -> DVec2 {
        DVec2::new(self.column.into(), self.row.into())
    }

    /// Returns the cell at an offset from this one. On overflow it saturates, to a cell that is
    /// outside every grid.
    #[inline]
    #[must_use]
    pub fn offset(self, by: Self) -> Self {
        Self::new(self.column.saturating_add(by.column), self.row.saturating_add(by.row))
    }

    /// Whether this cell shares a side with another.
    pub(crate) fn is_beside(self, other: Self) -> bool {
        matches!(
            (self.column.abs_diff(other.column), self.row.abs_diff(other.row)),
            (0, 1) | (1, 0)
        )
    }

    fn whole(position: DVec2) -> Result<Self, GridError> {
        let cell = Self::new(position.x as i32, position.y as i32);
        (cell.position() == position).then_some(cell).ok_or(GridError::OutOfRange)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([column, row]: [i32; 2]) -> Self {
        Self::new(column, row)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.column, cell.row]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.column, self.row)
    }
}
