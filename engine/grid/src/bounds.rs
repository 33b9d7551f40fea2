use std::fmt;

use crate::{Cell, GridError};

/// The size of a grid, whose cells are numbered from (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    columns: i32,
    rows: i32,
}

impl Bounds {
    /// The most columns, and the most rows.
    pub const MAX_SIDE: u32 = 1 << 20;

    /// Makes bounds, or fails if a side is zero or above [`Self::MAX_SIDE`].
    pub fn new(columns: u32, rows: u32) -> Result<Self, GridError> {
        let fits = [columns, rows].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        fits.then_some(Self { columns: columns as i32, rows: rows as i32 })
            .ok_or(GridError::GridSize)
    }

    /// Cells across.
    pub fn columns(self) -> u32 {
        self.columns as u32
    }

    /// Cells down.
    pub fn rows(self) -> u32 {
        self.rows as u32
    }

    /// The cell in the last column and the last row.
    pub fn last(self) -> Cell {
        Cell::new(self.columns - 1, self.rows - 1)
    }

    /// Whether the grid has this cell.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (0..self.columns).contains(&cell.column) && (0..self.rows).contains(&cell.row)
    }

    /// Returns the cell if it is in the grid, and an error otherwise.
    pub fn check(self, cell: Cell) -> Result<Cell, GridError> {
        self.contains(cell).then_some(cell).ok_or(GridError::Outside(cell, self))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.cells_between(Cell::default(), self.last())
    }

    /// Its cells in the rectangle from `first` to `last`, both included, row by row.
    pub fn cells_between(self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
        let columns = first.column.max(0)..=last.column.min(self.columns - 1);
        (first.row.max(0)..=last.row.min(self.rows - 1))
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
    }

    /// Its cells at these offsets from `cell`, such as [`Cell::SIDES`] or [`Cell::AROUND`].
    pub fn neighbours(self, cell: Cell, offsets: &[Cell]) -> impl Iterator<Item = Cell> {
        offsets
            .iter()
            .map(move |&by| cell.offset(by))
            .filter(move |&neighbour| self.contains(neighbour))
    }
}

/// The default is a grid of one cell.
impl Default for Bounds {
    fn default() -> Self {
        Self { columns: 1, rows: 1 }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
