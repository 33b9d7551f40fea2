use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cell;

/// One cell of a volume, written `[column, row, level]`. It spans the heights `level` to `level + 1`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Block {
    /// The column that it is in.
    pub cell: Cell,
    /// Counted upward. It may be negative.
    pub level: i32,
}

/// A side of a block. North is the row before, and west the column before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Face {
    Bottom,
    North,
    West,
    East,
    South,
    Top,
}

impl Block {
    /// The block at this level of a column.
    pub const fn new(cell: Cell, level: i32) -> Self {
        Self { cell, level }
    }

    /// The block on the other side of one of its faces.
    #[must_use]
    pub fn beyond(self, face: Face) -> Self {
        let (column, row, up) = match face {
            Face::Bottom => (0, 0, -1),
            Face::North => (0, -1, 0),
            Face::West => (-1, 0, 0),
            Face::East => (1, 0, 0),
            Face::South => (0, 1, 0),
            Face::Top => (0, 0, 1),
        };
        Self::new(self.cell.offset(Cell::new(column, row)), self.level.saturating_add(up))
    }
}

impl Face {
    /// Every face, in the order that the faces of one block are drawn.
    pub const ALL: [Self; 6] =
        [Self::Bottom, Self::North, Self::West, Self::East, Self::South, Self::Top];

    /// The face on the other side of a block.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[Self::ALL.len() - 1 - self as usize]
    }

    /// The face's name in files.
    pub fn name(self) -> &'static str {
        ["bottom", "north", "west", "east", "south", "top"][self as usize]
    }
}

impl From<[i32; 3]> for Block {
    fn from([column, row, level]: [i32; 3]) -> Self {
        Self::new(Cell::new(column, row), level)
    }
}

impl From<Block> for [i32; 3] {
    fn from(Block { cell, level }: Block) -> Self {
        [cell.column, cell.row, level]
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.cell.column, self.cell.row, self.level)
    }
}
