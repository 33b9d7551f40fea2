use glam::{DVec2, IVec2};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bounds, Cell, GridError};

/// Where cells are on a screen of whole pixels, whose Y grows down. It is written as its six numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i32; 6]", into = "[i32; 6]")]
pub struct ProjectionSpec {
    /// The anchor of cell (0, 0).
    #[schemars(with = "[i32; 2]")]
    pub origin: IVec2,
    /// The way from one column to the next.
    #[schemars(with = "[i32; 2]")]
    pub x_axis: IVec2,
    /// The way from one row to the next.
    #[schemars(with = "[i32; 2]")]
    pub y_axis: IVec2,
}

impl ProjectionSpec {
    /// How far from pixel (0, 0) a map's corners may be.
    pub(crate) const REACH: i32 = 32_767;

    /// Checks that the projection is valid for a map of this size.
    pub fn check(self, bounds: Bounds) -> Result<(), GridError> {
        if self.determinant() < 1 {
            return Err(GridError::Determinant(self.determinant()));
        }
        let is_far =
            |cell: &Cell| self.anchor(*cell).as_i64vec2().abs().max_element() > Self::REACH.into();
        let far = corners(bounds.last().offset(Cell::new(1, 1))).into_iter().find(is_far);
        far.map_or(Ok(()), |corner| Err(GridError::FarCorner(corner, self.anchor(corner))))
    }

    /// The pixel that a cell's art is placed from.
    #[inline]
    pub fn anchor(self, cell: Cell) -> IVec2 {
        let along = |axis: IVec2, count: i32| axis.as_i64vec2() * i64::from(count);
        let exact = (along(self.x_axis, cell.column) + self.origin.as_i64vec2())
            .saturating_add(along(self.y_axis, cell.row));
        exact.clamp(IVec2::MIN.as_i64vec2(), IVec2::MAX.as_i64vec2()).as_ivec2()
    }

    /// Like [`anchor`](Self::anchor), for a column and a row that need not be whole.
    pub fn point(self, cells: DVec2) -> DVec2 {
        self.origin.as_dvec2() + self.x_axis.as_dvec2() * cells.x + self.y_axis.as_dvec2() * cells.y
    }

    /// The cell that holds a pixel. It rounds down, so cell −1 is as large as any other.
    pub fn cell_at(self, pixel: IVec2) -> Cell {
        let away = (pixel.as_i64vec2() - self.origin.as_i64vec2()).to_array().map(i128::from);
        let cross = |axis: IVec2| away[0] * i128::from(axis.y) - away[1] * i128::from(axis.x);
        let whole = |area: i128| {
            area.div_euclid(self.determinant().max(1).into())
                .clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        Cell::new(whole(cross(self.y_axis)), whole(-cross(self.x_axis)))
    }

    /// Returns the first and last cells of a range that includes every cell whose anchor is in the
    /// rectangle between two pixels.
    pub fn cells_between(self, low: IVec2, high: IVec2) -> [Cell; 2] {
        let cells = [low, high, low.with_x(high.x), high.with_x(low.x)]
            .map(|corner| IVec2::from(<[i32; 2]>::from(self.cell_at(corner))));
        [IVec2::min, IVec2::max]
            .map(|pick| cells.into_iter().fold(cells[0], pick).to_array().into())
    }

    /// Whether drawing row by row is certain to draw nearer cells later. When this is false, a
    /// particular map may still draw correctly.
    pub fn row_major_is_painter_order(self) -> bool {
        self.x_axis.y > 0 && self.y_axis.y > 0
    }

    /// The size of one cell in pixels, whatever the size of its art.
    pub fn stride(self) -> IVec2 {
        let [x, y] = [self.x_axis, self.y_axis].map(|axis| axis.max(-IVec2::MAX).abs());
        match (x.y == 0 || y.x == 0, x.x == 0 || y.y == 0) {
            (true, _) => IVec2::new(x.x, y.y),
            (_, true) => IVec2::new(y.x, x.y),
            _ => x.saturating_add(y),
        }
    }

    fn determinant(self) -> i64 {
        let [x, y] = [self.x_axis, self.y_axis].map(|axis| axis.as_i64vec2());
        x.x * y.y - x.y * y.x
    }
}

pub(crate) fn corners(last: Cell) -> [Cell; 4] {
    [Cell::default(), Cell::new(last.column, 0), Cell::new(0, last.row), last]
}

/// The default has one pixel for each cell.
impl Default for ProjectionSpec {
    fn default() -> Self {
        [0, 0, 1, 0, 0, 1].into()
    }
}

impl From<[i32; 6]> for ProjectionSpec {
    fn from(numbers: [i32; 6]) -> Self {
        let [origin, x_axis, y_axis] = [0, 2, 4].map(|at| IVec2::from_slice(&numbers[at..]));
        Self { origin, x_axis, y_axis }
    }
}

impl From<ProjectionSpec> for [i32; 6] {
    fn from(ProjectionSpec { origin, x_axis, y_axis }: ProjectionSpec) -> Self {
        [origin.x, origin.y, x_axis.x, x_axis.y, y_axis.x, y_axis.y]
    }
}
