use glam::DVec2;

/// One cell of a grid. As a continuous position it is the cell's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Counted from the left.
    pub column: i32,
    /// Counted from the top.
    pub row: i32,
}

impl Cell {
    /// The cell in this column and row.
    pub const fn new(column: i32, row: i32) -> Self {
        Self { column, row }
    }

    /// Its centre, in cells.
    pub fn position(self) -> DVec2 {
        DVec2::new(self.column.into(), self.row.into())
    }
}
