//! Where things can rest in a volume, and where a walker can go.

use super::Volume;
use super::palette::SLACK;
use crate::{Block, Cell};

/// The top of a block that holds things up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// The block.
    pub block: Block,
    /// The height of the floor in levels. A full block at level 0 has a height of 1.
    pub height: f64,
    /// Whether a walker can stand on it.
    pub walkable: bool,
    /// The level of the next supporting block above it, and the height of that block's underside.
    pub ceiling: Option<(i32, f64)>,
}

/// The limits on a walker's steps, in levels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    /// The highest step up.
    pub climb: f64,
    /// The deepest step down.
    pub drop: f64,
    /// The least room that it needs above its feet.
    pub clearance: f64,
}

impl Volume {
    /// The top of a column's highest supporting block. A column with none is a hole.
    pub fn surface(&self, cell: Cell) -> Option<Floor> {
        self.floors(cell).next()
    }

    /// The floors of a column that have any room above them, from the top down.
    pub fn floors(&self, cell: Cell) -> impl Iterator<Item = Floor> {
        let tiles = self
            .column(cell)
            .iter()
            .rev()
            .map(|(at, content)| (*at, self.palette.tile(content.tile)));
        let floors =
            tiles.filter(|(_, tile)| tile.supports).scan(None, move |above, (level, tile)| {
                Some(Floor {
                    block: Block::new(cell, level),
                    height: f64::from(level) + tile.extent.max.y,
                    walkable: tile.walkable,
                    ceiling: above.replace((level, f64::from(level) + tile.extent.min.y)),
                })
            });
        floors.filter(|floor| floor.underside() > floor.height + SLACK)
    }

    /// The floors of a column that a walker fits on, from the top down.
    pub fn footings(&self, cell: Cell, gait: Gait) -> impl Iterator<Item = Floor> {
        self.floors(cell).filter(move |floor| gait.allows(floor, floor))
    }

    /// Returns the floor that a step into a neighbouring column ends on. Of the floors within the
    /// walker's limits, that is the one nearest in height to `from`.
    pub fn step(&self, from: &Floor, to: Cell, gait: Gait) -> Option<Floor> {
        let rise = |floor: &Floor| (floor.height - from.height).abs();
        self.floors(to)
            .filter(|floor| gait.allows(from, floor))
            .min_by(|a, b| rise(a).total_cmp(&rise(b)))
    }
}

impl Floor {
    /// A floor with nothing above it.
    pub fn in_the_open(block: Block, height: f64, walkable: bool) -> Self {
        Self { block, height, walkable, ceiling: None }
    }

    fn underside(&self) -> f64 {
        self.ceiling.map_or(f64::INFINITY, |(_, height)| height)
    }

    /// Whether this floor is below a height, by more than a rounding error.
    pub fn is_below(&self, height: f64) -> bool {
        height > self.height + SLACK
    }
}

impl Gait {
    /// Whether a walker can step from one floor to another. Its headroom is measured from the
    /// higher floor to the lower ceiling.
    fn allows(self, from: &Floor, to: &Floor) -> bool {
        let gap = from.underside().min(to.underside()) - from.height.max(to.height);
        to.walkable
            && (-self.drop - SLACK..=self.climb + SLACK).contains(&(to.height - from.height))
            && gap >= (self.clearance - SLACK).max(SLACK)
    }
}
