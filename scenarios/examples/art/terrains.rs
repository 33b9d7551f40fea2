//! A sprite for every pattern of the three kinds of flat terrain, at 8 pixels to a tile.

use std::collections::BTreeMap;

use gullin_golden::Image;
use gullin_grid::{Autotile, Cell};

use crate::canvas::*;

/// Sixteen to a row: `edges`, then `corners`, then three rows of `blob`.
pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    let has = |mask: u8, by: Cell| {
        Cell::AROUND.iter().position(|offset| *offset == by).is_none_or(|at| mask >> at & 1 == 1)
    };
    let masks = |kind: Autotile| -> BTreeMap<_, _> {
        (0..=u8::MAX)
            .filter_map(|mask| Some((kind.choose(|by| has(mask, by))? as i32, mask)))
            .collect()
    };
    let (edges, blobs) = (masks(Autotile::Edges), masks(Autotile::Blob));
    let colour = |x: i32, y: i32| {
        let (number, (x, y)) = (y / 8 * 16 + x / 8, (x % 8, y % 8));
        // The neighbour that a pixel borders on, along each axis.
        let [across, down] =
            [x, y].map(|coordinate| i32::from(coordinate > 5) - i32::from(coordinate < 2));
        let is_rim = |mask: u8| {
            [(across, 0), (0, down), (across, down)]
                .iter()
                .any(|&(a, b)| !has(mask, Cell::new(a, b)))
        };
        match (number, blobs.get(&(number - 32))) {
            (0..16, _) => {
                if is_rim(edges[&number]) {
                    DARK_EARTH
                } else {
                    EARTH
                }
            }
            (16..32, _) => {
                if (number - 16) & 8 >> (x / 4 + y / 4 * 2) != 0 {
                    SAND
                } else {
                    GREEN
                }
            }
            (_, Some(&mask)) => {
                if is_rim(mask) {
                    LIGHT_BLUE
                } else {
                    BLUE
                }
            }
            (_, None) => CLEAR,
        }
    };
    vec![("terrains", paint(128, 40, colour))]
}
