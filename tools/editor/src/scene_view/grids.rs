//! Where the cells of each kind of grid are in the Scene view.

use egui::{Color32, Pos2, Stroke};
use glam::{DAffine3, DVec2, DVec3};
use gullin_grid::{Block, Bounds, Cell, Face, Lattice};
use gullin_world::components::{TileGrid, TileVolume, Tilemap, VoxelView, VoxelWorld};
use gullin_world::{EntityId, World};

use super::Sight;
use super::lines::Lines;

/// A grid with more lines than this shows only its border.
const MOST_LINES: u32 = 300;

pub(super) struct GridShape {
    pub(super) entity: EntityId,
    pub(super) id: String,
    /// A voxel world has none.
    bounds: Option<Bounds>,
    /// Transforms a column, a height in levels and a row to the world. A cell's centre is at whole numbers.
    to_world: DAffine3,
    /// Whether its cells have no levels.
    pub(super) is_flat: bool,
    is_solid: bool,
}

/// The face of a block that is under the pointer. Over an empty cell, it is the top of the level under
/// level 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) block: Block,
    pub(super) face: Face,
    pub(super) is_empty: bool,
}

impl GridShape {
    pub(super) fn of(world: &World, entity: EntityId) -> Option<Self> {
        let own = world.world_transform(entity).unwrap_or_default().as_daffine3();
        let projected = |lattice: &dyn Fn(DVec2, f64) -> DVec2| {
            let origin = lattice(DVec2::ZERO, 0.0);
            let [x, y, z] = [(DVec2::X, 0.0), (DVec2::ZERO, 1.0), (DVec2::Y, 0.0)]
                .map(|(cell, height)| (lattice(cell, height) - origin).extend(0.0));
            own * DAffine3::from_cols(x, y, z, origin.extend(0.0))
        };
        let solid =
            world.block_space(entity) * DAffine3::from_translation(DVec3::new(0.5, 0.0, 0.5));
        let (grid, voxels) = (world.get::<TileGrid>(entity), world.get::<VoxelWorld>(entity));
        let (bounds, to_world, is_flat, is_solid) =
            match (world.get::<Tilemap>(entity), voxels, grid) {
                (Some(map), ..) => (
                    Some(map.bounds()),
                    projected(&|cell, _| map.space().project(cell)),
                    true,
                    false,
                ),
                (_, Some(voxels), _) if voxels.view() == VoxelView::Map => {
                    (None, projected(&|cell, _| (cell + 0.5) * DVec2::new(1.0, -1.0)), false, false)
                }
                (_, Some(_), _) => (None, solid, false, true),
                (.., Some(grid)) if grid.solid_cell().is_some() => {
                    (Some(grid.bounds()), solid, false, true)
                }
                (.., Some(grid)) => (
                    Some(grid.bounds()),
                    projected(&|cell, height| Lattice::point(grid.lattice(), cell, height)),
                    false,
                    false,
                ),
                _ => return None,
            };
        Some(Self { entity, id: world.label(entity), bounds, to_world, is_flat, is_solid })
    }

    pub(super) fn point(&self, cell: DVec2, height: f64) -> DVec3 {
        self.to_world.transform_point3(DVec3::new(cell.x, height, cell.y))
    }

    /// The column and the row that are under the pointer at some height, with their fractions.
    pub(super) fn position_at(&self, sight: &Sight, pointer: Pos2, height: f64) -> Option<DVec2> {
        let (across, along) = (self.to_world.matrix3.x_axis, self.to_world.matrix3.z_axis);
        let (origin, normal) = (self.point(DVec2::ZERO, height), across.cross(along));
        let offset = sight.on_plane(pointer, origin, normal)? - origin;
        Some((glam::DMat3::from_cols(across, along, normal).try_inverse()? * offset).truncate())
    }

    /// The cell that is under the pointer at some height, if the grid has it.
    pub(super) fn cell_at(&self, sight: &Sight, pointer: Pos2, height: f64) -> Option<Cell> {
        let cell = Cell::containing(self.position_at(sight, pointer, height)?).ok()?;
        self.has(cell).then_some(cell)
    }

    pub(super) fn has(&self, cell: Cell) -> bool {
        self.bounds.is_none_or(|bounds| bounds.contains(cell))
    }

    /// Picking uses the shapes that drawing uses.
    pub(super) fn spot_at(&self, world: &World, sight: &Sight, pointer: Pos2) -> Option<Spot> {
        let hit = gullin_draw::pick_from(&sight.eye, world, sight.viewport, sight.pixel(pointer));
        match hit.filter(|hit| hit.grid == self.id && !self.is_flat) {
            Some(hit) => Some(Spot { block: hit.block, face: hit.face, is_empty: false }),
            None => Some(Spot {
                block: Block::new(self.cell_at(sight, pointer, 0.0)?, -1),
                face: Face::Top,
                is_empty: true,
            }),
        }
    }

    /// The height of a column's surface, or 0 if it has none.
    pub(super) fn surface(&self, world: &World, cell: Cell) -> f64 {
        let of_volume = world
            .get::<TileVolume>(self.entity)
            .and_then(|volume| Some(volume.volume().surface(cell)?.height));
        let of_voxels = || {
            Some(
                world
                    .get::<VoxelWorld>(self.entity)?
                    .terrain()
                    .surface(cell.column, cell.row)?
                    .height,
            )
        };
        of_volume.or_else(of_voxels).unwrap_or(0.0)
    }

    /// The corners of a rectangle of cells at some height.
    pub(super) fn corners(&self, [first, last]: [Cell; 2], height: f64) -> [DVec3; 4] {
        let (low, high) = (
            first.position().min(last.position()) - 0.5,
            first.position().max(last.position()) + 0.5,
        );
        [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)]
            .map(|corner| self.point(corner, height))
    }

    /// The box of the world around the grid's floor, if it has edges.
    pub(super) fn world_bounds(&self) -> Option<[DVec3; 2]> {
        let corners = self.corners([Cell::new(0, 0), self.bounds?.last()], 0.0).into_iter();
        Some([corners.clone().reduce(DVec3::min)?, corners.reduce(DVec3::max)?])
    }

    pub(super) fn paint_lines(&self, lines: &Lines<'_>, height: f64) {
        let Some(bounds) = self.bounds else { return };
        let (stroke, far) =
            (Stroke::new(1.0, Color32::from_white_alpha(28)), bounds.last().position() + 0.5);
        if bounds.columns() + bounds.rows() <= MOST_LINES {
            for column in (1..bounds.columns()).map(|column| f64::from(column) - 0.5) {
                lines.line(
                    self.point(DVec2::new(column, -0.5), height),
                    self.point(DVec2::new(column, far.y), height),
                    stroke,
                );
            }
            for row in (1..bounds.rows()).map(|row| f64::from(row) - 0.5) {
                lines.line(
                    self.point(DVec2::new(-0.5, row), height),
                    self.point(DVec2::new(far.x, row), height),
                    stroke,
                );
            }
        }
        lines.outline(
            &self.corners([Cell::new(0, 0), bounds.last()], height),
            (1.0, Color32::from_white_alpha(90)),
        );
    }

    pub(super) fn paint_block(
        &self,
        lines: &Lines<'_>,
        Block { cell, level }: Block,
        colour: Color32,
    ) {
        let low = DVec3::new(f64::from(cell.column) - 0.5, level.into(), f64::from(cell.row) - 0.5);
        lines.cuboid(
            &self.to_world,
            [low, low + 1.0],
            (if self.is_solid { 2.0 } else { 1.5 }, colour),
        );
    }
}
