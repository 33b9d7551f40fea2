use glam::{DVec2, DVec3, Vec2};
use gullin_grid::{Bounds, GridSpace, Lattice, Projection};

use super::prelude::*;
use super::{Navigation, OneWay, TileVolume};

/// Where a grid's cells and levels are. A `sindri.tile_volume` says what is in them.
#[component(key = "sindri.tile_grid", shows = [Appearance::Volume])]
pub struct TileGrid {
    /// How many cells it has across.
    #[field(required)]
    columns: u32,
    /// How many cells it has down.
    #[field(required)]
    rows: u32,
    /// The width and height of a cell, in world units.
    #[field(default = [1.0; 2])]
    cell_size: [f32; 2],
    /// How far a block moves in X and Y for each level that it is raised.
    #[field(default = [0.0, 0.5])]
    level_step: [f32; 2],
    /// Whether the cells are rectangles or isometric diamonds.
    #[field(default = Projection::Orthogonal)]
    projection: Projection,
    /// The Z between one rank of cells and the next, which lets sprites sort among them.
    depth_step: f32,
    /// Whether the grid is a flat picture, or real boxes with levels along Y and rows along Z.
    #[field(default = Space::Projected)]
    space: Space,
    /// The height of a box in a solid grid. The default is a cell's width.
    #[field(above = 0)]
    cell_height: Option<f32>,
    /// The grid's cells and their positions, worked out from the other fields.
    #[field(derived)]
    bound: (Bounds, Lattice),
}

#[choices]
enum Space {
    Projected,
    Solid,
}

impl TileGrid {
    /// The cells that it has.
    pub fn bounds(&self) -> Bounds {
        self.bound.0
    }

    /// The positions of its cells, in its entity's space.
    #[inline]
    pub fn lattice(&self) -> &Lattice {
        &self.bound.1
    }

    /// The size of one box, if its cells are real boxes with levels along Y and rows along Z.
    pub fn solid_cell(&self) -> Option<DVec3> {
        let [width, depth] = self.cell_size;
        let size = glam::Vec3::new(width, self.cell_height.unwrap_or(width), depth);
        (self.space == Space::Solid).then(|| size.as_dvec3())
    }
}

impl Checked for TileGrid {
    const DEPENDENTS: &[&str] = &[TileVolume::KEY, Navigation::KEY, OneWay::KEY];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let bounds = binder.bounds(self.columns, self.rows);
        let space = binder.space("cell_size", self.projection, self.cell_size);
        let level_step: DVec2 = Vec2::from(self.level_step).as_dvec2();
        self.bound = (bounds, Lattice { space, level_step, depth_step: self.depth_step.into() });
    }
}

impl Binder<'_> {
    pub(super) fn bounds(&mut self, columns: u32, rows: u32) -> Bounds {
        for (field, count) in [("columns", columns), ("rows", rows)] {
            self.require(count > 0, &[field], "be at least 1");
            self.require(
                count <= Bounds::MAX_SIDE,
                &[field],
                format_args!("be at most {}", Bounds::MAX_SIDE),
            );
        }
        Bounds::new(columns, rows).unwrap_or_default()
    }

    pub(super) fn space(
        &mut self,
        field: &str,
        projection: Projection,
        size: [f32; 2],
    ) -> GridSpace {
        let space = GridSpace::of_map(projection, Vec2::from(size).as_dvec2());
        self.require(space.is_ok(), &[field], "be above 0");
        space.unwrap_or_default()
    }
}
