use glam::{DVec2, DVec3, Vec2};
use gullin_grid::{Bounds, GridSpace, Lattice, Projection};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;

/// `sindri.tile_grid`: where a grid's cells and levels are, and nothing of what is in them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct TileGrid {
    columns: u32,
    rows: u32,
    cell_size: [f32; 2],
    level_step: [f32; 2],
    projection: Projection,
    depth_step: f32,
    space: Space,
    cell_height: Option<f32>,
    #[serde(skip)]
    bound: (Bounds, Lattice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Space {
    Projected,
    Solid,
}

impl TileGrid {
    /// The cells that it has.
    pub fn bounds(&self) -> Bounds {
        self.bound.0
    }

    /// Where they are, in its entity's space.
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

impl Default for TileGrid {
    fn default() -> Self {
        Self {
            columns: 0,
            rows: 0,
            cell_size: [1.0; 2],
            level_step: [0.0, 0.5],
            projection: Projection::Orthogonal,
            depth_step: 0.0,
            space: Space::Projected,
            cell_height: None,
            bound: Default::default(),
        }
    }
}

impl Declared for TileGrid {
    const KEY: &str = "sindri.tile_grid";
    const REQUIRED: &[&str] = &["columns", "rows"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let bounds = binder.bounds(self.columns, self.rows);
        let space = binder.space("cell_size", self.projection, self.cell_size);
        binder.require(self.cell_height.is_none_or(|it| it > 0.0), &["cell_height"], "be above 0");
        binder.unsupported_if(self.space == Space::Solid, "space", "solid grids");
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
