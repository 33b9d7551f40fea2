//! Limits on a map's layer data, which are checked before any of it is unpacked.

use std::collections::BTreeSet;

use gullin_world::Problem;
use tiled::ChunkData;

use super::spellings::Attributes;
use super::{MOST_CELLS, unsupported};

const FARTHEST_CELL: u32 = 1 << 15;
/// The `tiled` crate stores a layer in squares of this side. It allocates a whole square for even
/// one cell, so a thin chunk takes far more memory than its cells suggest.
const SQUARE_SIDE: i32 = ChunkData::WIDTH as i32;
/// Twice what the most cells would fill, which allows for partly used squares at a layer's edges.
const MOST_SQUARES: u64 = 2 * MOST_CELLS / ChunkData::TILE_COUNT as u64;

/// How much the chunks of a map, and of the files that it names, have claimed so far.
#[derive(Default)]
pub(super) struct ChunkTotals {
    cells: u64,
    squares: u64,
    /// The squares of the current layer. Several small chunks can share one.
    layer_squares: BTreeSet<[i32; 2]>,
}

impl ChunkTotals {
    pub(super) fn start_layer(&mut self) {
        self.layer_squares.clear();
    }

    /// Counts a chunk, and returns how many cells it has. It fails if that passes a limit.
    pub(super) fn add(&mut self, chunk: &Attributes) -> Result<u64, Problem> {
        // The `tiled` crate refuses a number that is missing or malformed.
        let numbers @ [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|key| chunk.get(key).and_then(|text| text.parse::<i32>().ok()).unwrap_or(0));
        let cells = u64::from(width.unsigned_abs()) * u64::from(height.unsigned_abs());
        self.cells += cells;
        let is_far = numbers.iter().any(|number| number.unsigned_abs() > FARTHEST_CELL);
        if is_far || self.cells > MOST_CELLS {
            return Err(unsupported(
                format_args!(
                    "layers of over {MOST_CELLS} cells in all, or one that reaches past cell {FARTHEST_CELL}"
                ),
                "split the map",
            ));
        }
        if cells == 0 {
            return Ok(0);
        }
        let squares_along = |start: i32, length: i32| {
            start.div_euclid(SQUARE_SIDE)..=(start + length - 1).div_euclid(SQUARE_SIDE)
        };
        for row in squares_along(y, height) {
            for column in squares_along(x, width) {
                self.squares += u64::from(self.layer_squares.insert([column, row]));
            }
        }
        if self.squares > MOST_SQUARES {
            return Err(unsupported(
                format_args!(
                    "layers that touch over {MOST_SQUARES} squares of {SQUARE_SIDE}x{SQUARE_SIDE} cells in all"
                ),
                "split the map",
            ));
        }
        Ok(cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chunk(numbers: [i32; 4]) -> Attributes {
        let keys = ["x", "y", "width", "height"].map(str::to_owned);
        keys.into_iter().zip(numbers.map(|number| number.to_string())).collect()
    }

    #[test]
    fn thin_chunks_count_as_the_squares_that_they_touch() {
        let mut totals = ChunkTotals::default();
        for column in 0..64 {
            assert_eq!(totals.add(&chunk([16 * column, 0, 1, 32_768])).ok(), Some(32_768));
        }
        let problem = totals.add(&chunk([-1, 0, 1, 1])).unwrap_err();
        assert!(problem.message().contains("over 131072 squares of 16x16"), "{problem}");
    }

    #[test]
    fn small_chunks_share_a_square_only_within_their_layer() {
        let mut totals = ChunkTotals::default();
        for _ in 0..2 {
            totals.start_layer();
            for x in [0, 4, 8, 12] {
                totals.add(&chunk([x, 0, 4, 4])).unwrap();
            }
        }
        assert_eq!(totals.squares, 2);
    }
}
