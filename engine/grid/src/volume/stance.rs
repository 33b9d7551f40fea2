//! Works out the depth at which to sort a thing that stands on a volume.
//!
//! Ground that is no higher than the thing's feet must never be drawn over it, even though the
//! ground just ahead of the thing is nearer to the viewer.

use glam::DVec2;

use super::{Floor, Volume};
use crate::{Block, Cell, Projection};

/// The depth that is added to sort a thing in front of the cells one step ahead. Their faces are at
/// +0.5, and the faces of the cells after them are at +1.5.
const FORWARD: f64 = 0.75;

/// A walker's depth within its cell is scaled by this. So it still sorts against other things in
/// that cell, but never crosses the depth of a face.
const WITHIN_CELL: f64 = 0.2;

/// Where a thing with a placement goes in the draw order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The grid depth at which to sort the thing.
    pub depth: f64,
    /// The higher column one step ahead that stopped the thing from sorting forward, if there is
    /// one.
    pub wall: Option<Cell>,
}

/// Where a walker goes in the draw order. Unlike a [`Standing`], this is also correct under a deck,
/// and in a corner between a wall and open ground.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// The grid depth at which to sort the walker.
    pub depth: f64,
    /// The block above the walker's head, if there is one. The walker is drawn just before that
    /// block's faces.
    pub deck: Option<Block>,
    /// The floor that the walker stands on.
    pub floor: Floor,
    /// The offsets of the columns whose low blocks must be drawn early, and the depth to draw those
    /// at. A low block is one that is no higher than the walker's feet. There are no such columns
    /// when the walker sorts in front of them anyway.
    pub ahead: (&'static [Cell], f64),
}

impl Volume {
    /// The depth of a thing at a position in cells, with its feet at a height.
    pub fn standing(&self, position: DVec2, height: f64) -> Standing {
        let projection = self.painter.projection;
        let wall = Cell::nearest(position)
            .ok()
            .and_then(|cell| self.higher_than(height, cell, projection.steps_ahead()));
        let forward = if wall.is_some() { 0.0 } else { FORWARD };
        Standing { depth: projection.depth(position) + forward, wall }
    }

    /// The depth of a walker on a floor. It reaches `radius` cells to either side.
    pub fn stance(&self, position: DVec2, radius: f64, floor: Floor) -> Stance {
        const ROW_AHEAD: [Cell; 3] = [Cell::new(-1, 1), Cell::new(0, 1), Cell::new(1, 1)];
        let (projection, cell) = (self.painter.projection, floor.block.cell);
        // On an orthogonal grid, a walker between two cells of a row overlaps both at one depth.
        let (ahead, leans) = match projection {
            Projection::Orthogonal => (&ROW_AHEAD[..], [0.0, -radius, radius]),
            Projection::Isometric => (projection.steps_ahead(), [0.0; 3]),
        };
        let deck_over = |lean: f64| {
            let cell = Cell::containing(position + DVec2::X * lean).ok()?;
            let under = self.floors(cell).find(|candidate| !floor.is_below(candidate.height))?;
            under
                .ceiling
                .filter(|&(_, low)| floor.is_below(low))
                .map(|(at, _)| Block::new(cell, at))
        };
        let deck = leans.into_iter().find_map(deck_over);
        let own = projection.depth(cell.position());
        let within = (projection.depth(position) - own) * WITHIN_CELL;
        let (depth, ahead) = match deck {
            Some(_) => (own - 0.5, (ahead, own - 0.5)),
            None if self.higher_than(floor.height, cell, ahead).is_some() => {
                (own + within, (ahead, own - WITHIN_CELL * 1.1))
            }
            None => (own + FORWARD + within, (&[][..], own)),
        };
        Stance { depth, deck, floor, ahead }
    }

    fn higher_than(&self, height: f64, cell: Cell, offsets: &[Cell]) -> Option<Cell> {
        let is_higher = |floor: Floor| floor.height > height + super::palette::SLACK;
        self.bounds
            .neighbours(cell, offsets)
            .find(|&neighbour| self.surface(neighbour).is_some_and(is_higher))
    }
}
