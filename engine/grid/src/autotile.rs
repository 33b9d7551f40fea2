use schemars::JsonSchema;
use serde::Deserialize;

use crate::Cell;

/// How a flat map's terrain chooses among its sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Autotile {
    /// By which sides are the same terrain: north 1, east 2, south 4 and west 8.
    Edges,
    /// By which of the tile's own corners are the terrain.
    Corners,
    /// By all eight neighbours, where a corner counts only if both sides beside it do.
    Blob,
}

impl Autotile {
    /// The four tiles that meet where two grid lines cross. Each is an offset from the tile whose
    /// north-west corner is the crossing, with the bit that stands for the crossing in that tile's
    /// sprite number.
    pub const AT_CROSSING: [(Cell, usize); 4] = [
        (Cell::new(0, 0), 8),
        (Cell::new(-1, 0), 4),
        (Cell::new(0, -1), 2),
        (Cell::new(-1, -1), 1),
    ];

    /// How many sprites a terrain of this kind has.
    pub fn sprites(self) -> usize {
        if self == Self::Blob { 47 } else { 16 }
    }

    /// Returns the sprite number for a cell. `is_same` says whether the cell at an offset has the
    /// same terrain. A corners terrain does not depend on its neighbours, so it gives `None`.
    pub fn choose(self, is_same: impl Fn(Cell) -> bool) -> Option<usize> {
        let mask = |offsets: &[Cell]| {
            offsets.iter().rev().fold(0_u8, |mask, &by| mask << 1 | u8::from(is_same(by)))
        };
        match self {
            Self::Edges => Some(mask(&Cell::SIDES).into()),
            Self::Corners => None,
            Self::Blob => {
                let own = without_lone_corners(mask(&Cell::AROUND));
                Some((0..own).filter(|&lower| without_lone_corners(lower) == lower).count())
            }
        }
    }
}

fn without_lone_corners(mask: u8) -> u8 {
    const SIDES: u8 = 0b0101_0101;
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}
