//! The depth of whatever stands on a volume. Ground is not a wall: nothing that is no higher than
//! its feet may be drawn over it, although the ground that it walks into is nearer the viewer.

use glam::DVec2;

use super::{Floor, Volume};
use crate::{Block, Cell, Projection};

/// Past the faces of the cells a step ahead, which are at a half, and short of the next.
const FORWARD: f64 = 0.75;

/// A walker's depth within its cell is scaled by this, so that it still sorts against others in
/// that cell, but never strays past a face.
const WITHIN_CELL: f64 = 0.2;

/// Where a placed thing sorts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// Its depth.
    pub depth: f64,
    /// The higher column a step ahead that kept it from sorting forward, if there is one.
    pub wall: Option<Cell>,
}

/// Where a walker sorts, which unlike a [`Standing`] has an answer under a deck and in a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// Its depth.
    pub depth: f64,
    /// The block over its head. It sorts just before that block's faces.
    pub deck: Option<Block>,
    /// What it stands on.
    pub floor: Floor,
    /// The columns whose blocks, where no higher than its feet, must be drawn early, and the depth
    /// to draw them at. There are none when it has sorted forward past them.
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
        // Across an orthogonal row, a walker between two cells overlaps both at one depth.
        let (ahead, leans) = match projection {
            Projection::Orthogonal => (&ROW_AHEAD[..], [0.0, -radius, radius]),
            Projection::Isometric => (projection.steps_ahead(), [0.0; 3]),
        };
        let deck_over = |lean: f64| {
            let cell = Cell::containing(position + DVec2::X * lean).ok()?;
            let under = self.floors(cell).find(|it| !floor.is_below(it.height))?;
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
        let is_higher = |it: Floor| it.height > height + super::palette::SLACK;
        self.bounds.neighbours(cell, offsets).find(|&it| self.surface(it).is_some_and(is_higher))
    }
}
