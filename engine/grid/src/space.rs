use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Face, GridError};

/// Places a grid on a plane. It does not say whether that plane is a world or a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridSpace {
    projection: Projection,
    /// A cell's size, with the height negated if the plane's Y grows upward.
    scale: DVec2,
    origin: DVec2,
}

/// The shape of a grid's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Projection {
    /// Rectangles: columns run right and rows run down.
    #[default]
    Orthogonal,
    /// Diamonds: columns run down to the right and rows down to the left.
    Isometric,
}

/// The way that a plane's Y grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum YAxis {
    /// Y grows upward, as in the world.
    Up,
    /// Y grows downward, as on a screen.
    Down,
}

impl GridSpace {
    /// A grid with the centre of cell (0, 0) at `origin`.
    pub fn new(
        projection: Projection,
        cell_size: DVec2,
        origin: DVec2,
        y_axis: YAxis,
    ) -> Result<Self, GridError> {
        if !cell_size.is_finite() || cell_size.min_element() <= 0.0 {
            return Err(GridError::CellSize);
        }
        if !origin.is_finite() {
            return Err(GridError::OutOfRange);
        }
        let scale = cell_size * DVec2::new(1.0, if y_axis == YAxis::Up { -1.0 } else { 1.0 });
        Ok(Self { projection, scale, origin })
    }

    /// Makes the space of a map within its entity, with +Y up. An orthogonal map has its top-left
    /// corner at the origin. An isometric map has the centre of its top diamond, cell (0, 0),
    /// there.
    pub fn of_map(projection: Projection, cell_size: DVec2) -> Result<Self, GridError> {
        let origin = match projection {
            Projection::Orthogonal => cell_size * DVec2::new(0.5, -0.5),
            Projection::Isometric => DVec2::ZERO,
        };
        Self::new(projection, cell_size, origin, YAxis::Up)
    }

    /// Whether the cells are rectangles or diamonds.
    #[inline]
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// The width and height of one cell on the plane.
    #[inline]
    pub fn cell_size(&self) -> DVec2 {
        self.scale.abs()
    }

    /// Where a cell's centre is on the plane.
    #[inline]
    pub fn centre(&self, cell: Cell) -> DVec2 {
        self.project(cell.position())
    }

    /// Where a position in cells is on the plane.
    #[inline]
    pub fn project(&self, position: DVec2) -> DVec2 {
        let DVec2 { x: column, y: row } = position;
        let turned = match self.projection {
            Projection::Orthogonal => position,
            Projection::Isometric => DVec2::new(column - row, column + row) / 2.0,
        };
        self.origin + turned * self.scale
    }

    /// The position in cells of a point on the plane: the inverse of [`project`](Self::project).
    pub fn unproject(&self, point: DVec2) -> DVec2 {
        let turned @ DVec2 { x, y } = (point - self.origin) / self.scale;
        match self.projection {
            Projection::Orthogonal => turned,
            Projection::Isometric => DVec2::new(y + x, y - x),
        }
    }

    /// Returns the bounding box, in cells, of a rectangle of the plane.
    pub fn cells_under(&self, rectangle: [DVec2; 2]) -> [DVec2; 2] {
        bounds_once_mapped(rectangle, |point| self.unproject(point))
    }

    /// Returns the bounding box, on the plane, of a rectangle that is measured in cells.
    pub(crate) fn points_under(&self, rectangle: [DVec2; 2]) -> [DVec2; 2] {
        bounds_once_mapped(rectangle, |position| self.project(position))
    }

    /// Returns the cell that contains a point of the plane. A point on a boundary belongs to the
    /// cell with the higher number.
    pub fn cell_at(&self, point: DVec2) -> Result<Cell, GridError> {
        Cell::containing(self.unproject(point))
    }
}

/// The default is an orthogonal map of unit squares.
impl Default for GridSpace {
    fn default() -> Self {
        let scale = DVec2::new(1.0, -1.0);
        Self { projection: Projection::Orthogonal, scale, origin: scale / 2.0 }
    }
}

impl Projection {
    /// How near to the viewer a position in cells is: its row or, on an isometric grid, its column
    /// plus its row.
    #[inline]
    pub fn depth(self, position: DVec2) -> f64 {
        match self {
            Self::Orthogonal => position.y,
            Self::Isometric => position.x + position.y,
        }
    }

    /// The faces of a block that can be seen, in the order they are drawn.
    pub fn visible_faces(self) -> &'static [Face] {
        match self {
            Self::Orthogonal => &[Face::South, Face::Top],
            Self::Isometric => &[Face::East, Face::South, Face::Top],
        }
    }

    /// The offsets of the side neighbours that are one step nearer the viewer.
    pub(crate) fn steps_ahead(self) -> &'static [Cell] {
        match self {
            Self::Orthogonal => &Cell::SIDES[2..3],
            Self::Isometric => &Cell::SIDES[1..3],
        }
    }
}

fn bounds_once_mapped([low, high]: [DVec2; 2], map: impl Fn(DVec2) -> DVec2) -> [DVec2; 2] {
    let [a, b, c, d] = [low, high, low.with_x(high.x), low.with_y(high.y)].map(map);
    [a.min(b).min(c).min(d), a.max(b).max(c).max(d)]
}
