use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Cell;

/// Places a grid on a plane whose +Y is up.
///
/// An orthogonal grid has its top-left corner at the origin. An isometric one has the centre of
/// cell (0, 0), its top diamond, there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridSpace {
    /// Squares or diamonds.
    pub projection: Projection,
    /// The width and height of one cell on the plane.
    pub cell_size: DVec2,
}

/// The shape of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Projection {
    /// Rectangles: columns run right and rows run down.
    #[default]
    Orthogonal,
    /// Diamonds: columns run down to the right and rows down to the left.
    Isometric,
}

impl GridSpace {
    /// Where a cell's centre is on the plane.
    #[inline]
    pub fn centre(&self, cell: Cell) -> DVec2 {
        self.project(cell.position())
    }

    /// Where a position in cells is on the plane.
    #[inline]
    pub fn project(&self, position: DVec2) -> DVec2 {
        let DVec2 { x: column, y: row } = position;
        self.cell_size
            * match self.projection {
                Projection::Orthogonal => DVec2::new(column + 0.5, -(row + 0.5)),
                Projection::Isometric => DVec2::new(column - row, -(column + row)) / 2.0,
            }
    }

    /// The position in cells of a point on the plane: the inverse of [`project`](Self::project).
    pub fn unproject(&self, point: DVec2) -> DVec2 {
        let DVec2 { x, y } = point / self.cell_size;
        match self.projection {
            Projection::Orthogonal => DVec2::new(x - 0.5, -y - 0.5),
            Projection::Isometric => DVec2::new(x - y, -y - x),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_orthogonal_grid_hangs_from_its_top_left_corner() {
        let space =
            GridSpace { projection: Projection::Orthogonal, cell_size: DVec2::new(2.0, 4.0) };
        assert_eq!(space.centre(Cell::new(0, 0)), DVec2::new(1.0, -2.0));
        assert_eq!(space.centre(Cell::new(3, 1)), DVec2::new(7.0, -6.0));
        assert_eq!(space.unproject(DVec2::ZERO), DVec2::splat(-0.5));
    }
}
