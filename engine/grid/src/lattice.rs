use glam::DVec2;

use crate::{Block, Cell, Face, GridSpace};

/// A grid with levels above its plane, and a Z for each depth.
///
/// Height moves a thing within the plane, by `level_step`, and never toward the viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lattice {
    /// Where the cells are at height zero.
    pub space: GridSpace,
    /// How far along the plane one level moves a thing.
    pub level_step: DVec2,
    /// Z for each unit of depth. Zero or less leaves everything at one Z.
    pub depth_step: f64,
}

impl Lattice {
    /// Where a position in cells, at a height in levels, is on the plane.
    #[inline]
    pub fn point(&self, position: DVec2, height: f64) -> DVec2 {
        self.space.project(position) + self.level_step * height
    }

    /// Converts a grid depth to a Z.
    #[inline]
    pub fn z(&self, depth: f64) -> f64 {
        depth * self.depth_step.max(0.0)
    }

    /// The depth that every face of a column sorts at: half a cell behind what stands on it.
    #[inline]
    pub fn face_depth(&self, cell: Cell) -> f64 {
        self.space.projection().depth(cell.position()) - 0.5
    }

    /// Returns the outline of a block's face on the plane, as a corner and two edges. `top` is the
    /// fraction of its level that the block fills.
    pub fn outline(&self, block: Block, top: f64, face: Face) -> [DVec2; 3] {
        let (low, high) = (f64::from(block.level), f64::from(block.level) + top);
        let at = |x, y, height| self.point(block.cell.position() + DVec2::new(x, y), height);
        let flat = |height| [at(-0.5, -0.5, height), at(0.5, -0.5, height), at(-0.5, 0.5, height)];
        let wall = |[x, y]: [f64; 2], [to_x, to_y]: [f64; 2]| {
            [at(x, y, low), at(to_x, to_y, low), at(x, y, high)]
        };
        let [corner, first, second] = match face {
            Face::Bottom => flat(low),
            Face::Top => flat(high),
            Face::North => wall([-0.5, -0.5], [0.5, -0.5]),
            Face::South => wall([-0.5, 0.5], [0.5, 0.5]),
            Face::West => wall([-0.5, -0.5], [-0.5, 0.5]),
            Face::East => wall([0.5, -0.5], [0.5, 0.5]),
        };
        [corner, first - corner, second - corner]
    }

    /// Whether a point on the plane is in a face's [outline](Self::outline), edges included.
    pub(crate) fn is_on_face(&self, point: DVec2, block: Block, top: f64, face: Face) -> bool {
        let [corner, first, second] = self.outline(block, top, face);
        let (from_corner, area) = (point - corner, first.perp_dot(second));
        // The slack keeps a point on a shared edge from falling between two faces.
        [from_corner.perp_dot(second), first.perp_dot(from_corner)]
            .iter()
            .all(|share| (-1e-9..=1.0 + 1e-9).contains(&(share / area)))
    }
}
