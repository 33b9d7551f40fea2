use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cell;

/// The order in which a layer's cells are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DrawOrder {
    /// Row by row, where that is known to put nearer cells in front.
    #[default]
    RowMajor,
    /// Row by row, by choice.
    RightDown,
    /// From the last row.
    RightUp,
    /// Each row from its last column.
    LeftDown,
    /// From the last row, and each from its last column.
    LeftUp,
    /// By column plus row, and then by column.
    Diagonal,
}

impl DrawOrder {
    /// The cells from `first` to `last`, both included.
    pub fn cells(self, first: Cell, last: Cell) -> impl Iterator<Item = Cell> {
        let (across, down) =
            (last.column.saturating_sub(first.column), last.row.saturating_sub(first.row));
        let lines = match self {
            _ if across < 0 || down < 0 => 0,
            Self::Diagonal => across + down + 1,
            _ => down + 1,
        };
        (0..lines).flat_map(move |line| {
            let steps = if self == Self::Diagonal {
                (line - down).max(0)..=line.min(across)
            } else {
                0..=across
            };
            steps.map(move |step| {
                first.offset(match self {
                    Self::RowMajor | Self::RightDown => Cell::new(step, line),
                    Self::RightUp => Cell::new(step, down - line),
                    Self::LeftDown => Cell::new(across - step, line),
                    Self::LeftUp => Cell::new(across - step, down - line),
                    Self::Diagonal => Cell::new(step, line - step),
                })
            })
        })
    }
}
