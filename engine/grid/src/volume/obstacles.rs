//! What a volume puts in the way of something that slides over it at one height.

use std::collections::BTreeSet;

use glam::{DVec2, Vec3Swizzles};

use super::palette::SLACK;
use super::{Content, TileId, Volume};
use crate::Cell;

/// The heights at which something moves over a volume. All are in levels.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// The height of its feet.
    pub height: f64,
    /// How far above its feet a block may reach and still be stepped over.
    pub climb: f64,
    /// How far below its feet a floor may be and still be walked on.
    pub drop: f64,
    /// The headroom that it needs above its feet.
    pub clearance: f64,
    /// Whether it is kept out of columns that have no floor for it.
    pub needs_floor: bool,
    /// The tiles that never block it.
    pub passable: Vec<TileId>,
}

impl Volume {
    /// Returns the rectangles that are in the way, each as its least and greatest position in
    /// cells. Whole cells are merged into few rectangles, and come first.
    pub fn obstacles(&self, passage: &Passage) -> Vec<[DVec2; 2]> {
        // The sets hold a row and then a column, so that they are in reading order.
        let (mut whole, mut partial, mut floored) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        for (cell, column) in self.columns() {
            for &(level, Content { tile: id, .. }) in column {
                let tile = self.palette.tile(id);
                let [bottom, top] = [tile.extent.min.y, tile.extent.max.y]
                    .map(|share| f64::from(level) + share - passage.height);
                if !tile.supports || top < -passage.drop - SLACK {
                    continue;
                }
                if top <= passage.climb + SLACK {
                    if tile.walkable {
                        floored.insert((cell.row, cell.column));
                    } else {
                        // Water over a bed of sand is still water.
                        floored.remove(&(cell.row, cell.column));
                    }
                } else if bottom < passage.clearance - SLACK && !passage.passable.contains(&id) {
                    let footprint = [tile.extent.min.xz(), tile.extent.max.xz()];
                    if tile.extent.fills_footprint() {
                        whole.insert((cell.row, cell.column));
                    } else {
                        partial.push(footprint.map(|share| cell.position() + share - 0.5));
                    }
                }
            }
        }
        // Only the cells beside a floor can be reached, so the rest of the void needs no pieces.
        for &(row, column) in floored.iter().filter(|_| passage.needs_floor) {
            let around = Cell::AROUND.map(|by| (row + by.row, column + by.column));
            whole.extend(around.into_iter().filter(|neighbour| !floored.contains(neighbour)));
        }
        partial.dedup();
        [merged(whole), partial].concat()
    }
}

/// Covers cells with rectangles. From each cell in reading order, it takes the longest run to the
/// right, and then as many rows down as have that whole run.
fn merged(mut cells: BTreeSet<(i32, i32)>) -> Vec<[DVec2; 2]> {
    let mut rectangles = Vec::new();
    while let Some((top, left)) = cells.pop_first() {
        let (mut right, mut bottom) = (left, top);
        while cells.remove(&(top, right + 1)) {
            right += 1;
        }
        while (left..=right).all(|column| cells.contains(&(bottom + 1, column))) {
            bottom += 1;
            for column in left..=right {
                cells.remove(&(bottom, column));
            }
        }
        let [first, last] = [Cell::new(left, top), Cell::new(right, bottom)];
        rectangles.push([first.position() - 0.5, last.position() + 0.5]);
    }
    rectangles
}
