//! Things on grids: where they are, where they can go, and the transforms that follow from that.

mod navigation;
mod placement;
mod walking;

use glam::{DMat2, DVec2, DVec3, Vec3, Vec3Swizzles};
use gullin_grid::{Block, Bounds, Cell, Floor, GridError, Lattice, Stance, Volume};
use gullin_voxel::Terrain;
use gullin_world::components::{Placement, TileGrid, TileVolume, Tilemap, VoxelWorld, Walker};
use gullin_world::{EntityId, World, WorldError};

pub use navigation::{Route, occupancy_problems, step_toward};
pub use placement::{Placements, place};
pub use walking::walk;

/// An entity's grid, as it lies in the world. If the entity has both a flat map and a tile grid,
/// the flat map is used.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'w> {
    world: &'w World,
    entity: EntityId,
    bounds: Bounds,
    lattice: Lattice,
    volume: Option<&'w Volume>,
    /// The voxel world of a solid grid. Its surfaces are used in place of any volume's.
    terrain: Option<&'w Terrain>,
    is_solid: bool,
}

/// Why a query or a move on a grid failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GroundError {
    /// The entity with this label is not a grid.
    #[error("entity `{0}` has no `sindri.tilemap` or `sindri.tile_grid`")]
    NoGrid(String),
    /// The grid with this label does not lie in the world's XY plane.
    #[error("grid `{0}` is tilted, solid or scaled to nothing, so it has no place on the XY plane")]
    NotFlat(String),
    /// The solid grid with this label has no size.
    #[error("grid `{0}` is scaled to nothing, so no point is in one of its cells")]
    NoSize(String),
    /// The entity with this label is not a walker on a grid.
    #[error("entity `{0}` has no `gullin.walker` on a grid")]
    NoWalker(String),
    /// The entity with this label is off its grid, or overlaps another occupant.
    #[error("entity `{0}`: {1}")]
    Misplaced(String, GridError),
    /// A walker was sent to a cell with no floor that it fits on.
    #[error("cell {0} has no floor that it can stand on")]
    NoFooting(Cell),
    /// An error from the grid's geometry.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// An error from changing the world.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl<'w> Ground<'w> {
    /// The grid that an entity has.
    pub fn of(world: &'w World, entity: EntityId) -> Result<Self, GroundError> {
        let (bounds, lattice, volume) =
            match (world.get::<Tilemap>(entity), world.get::<TileGrid>(entity)) {
                (Some(map), _) => {
                    (map.bounds(), Lattice { space: map.space(), ..Lattice::default() }, None)
                }
                (None, Some(grid)) => (grid.bounds(), *grid.lattice(), volume_of(world, entity)),
                (None, None) => return Err(GroundError::NoGrid(world.label(entity))),
            };
        let is_solid = world.get::<Tilemap>(entity).is_none()
            && world.get::<TileGrid>(entity).is_some_and(|grid| grid.solid_cell().is_some());
        let terrain = world.get::<VoxelWorld>(entity).filter(|_| is_solid).map(VoxelWorld::terrain);
        Ok(Self { world, entity, bounds, lattice, volume, terrain, is_solid })
    }

    /// Returns the grid that a walker walks on, and the walker's component.
    pub(crate) fn under(
        world: &'w World,
        entity: EntityId,
    ) -> Result<(Self, &'w Walker), GroundError> {
        let found = world.get::<Walker>(entity).and_then(|walker| Some((walker.grid()?, walker)));
        let (grid, walker) = found.ok_or_else(|| GroundError::NoWalker(world.label(entity)))?;
        Ok((Self::of(world, grid)?, walker))
    }

    /// The size of the grid.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Returns an entity's position in cells. A walker stores that. For any other entity, it is the
    /// point at height zero that projects to the entity's X and Y, or on a solid grid the point under it.
    pub fn position_of(&self, entity: EntityId) -> Result<DVec2, GroundError> {
        match self.walker(entity) {
            Some(walker) => Ok(walker.position),
            None if self.is_solid => {
                self.under_point(self.world.world_transform(entity).unwrap_or_default().position)
            }
            None => self.unproject(
                self.world.world_transform(entity).unwrap_or_default().position_2d().as_dvec2(),
            ),
        }
    }

    /// The cell that an entity stands on.
    pub fn cell_of(&self, entity: EntityId) -> Result<Cell, GroundError> {
        match self.placement(entity).and_then(|placement| placement.cell) {
            Some(cell) => Ok(cell),
            None => Ok(Cell::containing(self.position_of(entity)?)?),
        }
    }

    /// The floor that an entity stands on: a walker's own, or else its column's surface.
    pub fn floor_of(&self, entity: EntityId) -> Result<Option<Floor>, GroundError> {
        let cell = self.cell_of(entity)?;
        Ok(match self.walker(entity) {
            Some(walker) => self.footing(walker, cell),
            None => self.surface(cell),
        })
    }

    /// Whether a position in cells is on the grid, and on a walkable surface if there is a volume.
    pub fn is_walkable(&self, position: DVec2) -> bool {
        let cell = Cell::containing(position).ok().filter(|&cell| self.bounds.contains(cell));
        cell.is_some_and(|cell| {
            !self.has_surfaces() || self.surface(cell).is_some_and(|floor| floor.walkable)
        })
    }

    /// Whether a volume or a voxel world says where the ground is. If not, it is flat.
    fn has_surfaces(&self) -> bool {
        self.terrain.is_some() || self.volume.is_some()
    }

    fn surface(&self, cell: Cell) -> Option<Floor> {
        let Some(terrain) = self.terrain else { return self.volume?.surface(cell) };
        let top = terrain.surface(cell.column, cell.row)?;
        Some(Floor::in_the_open(Block::new(cell, top.level), top.height, top.walkable))
    }

    /// The position in cells of a solid grid that is under a point of the world.
    fn under_point(&self, point: Vec3) -> Result<DVec2, GroundError> {
        let found = self.world.block_space(self.entity).inverse().transform_point3(point.into());
        let position = Some(found.xz() - 0.5).filter(|position| position.is_finite());
        position.ok_or_else(|| GroundError::NoSize(self.world.label(self.entity)))
    }

    /// Where a position in cells of a solid grid, at a height, is in the world.
    fn solid_point(&self, position: DVec2, height: f64) -> Vec3 {
        let own = DVec3::new(position.x + 0.5, height, position.y + 0.5);
        self.world.block_space(self.entity).transform_point3(own).as_vec3()
    }

    /// Returns where a walker on this grid goes in the draw order, if it stands on a volume.
    pub fn stance(&self, walker: &Walker) -> Option<Stance> {
        let floor = self.footing(walker, Cell::containing(walker.position).ok()?)?;
        Some(self.volume?.stance(walker.position, walker.radius(), floor))
    }

    /// Returns the floor of a cell that is nearest to a walker's level. So a walker follows ground
    /// that is raised or lowered.
    fn footing(&self, walker: &Walker, cell: Cell) -> Option<Floor> {
        let level = walker.level.unwrap_or(i32::MAX);
        self.volume?
            .footings(cell, walker.gait())
            .min_by_key(|floor| floor.block.level.abs_diff(level))
    }

    fn walker(&self, entity: EntityId) -> Option<&'w Walker> {
        self.world.get::<Walker>(entity).filter(|walker| walker.grid() == Some(self.entity))
    }

    fn placement(&self, entity: EntityId) -> Option<&'w Placement> {
        self.world
            .get::<Placement>(entity)
            .filter(|placement| placement.grid() == Some(self.entity))
    }

    /// Where a position in cells, at a height, is in the world.
    fn project(&self, position: DVec2, height: f64) -> Result<DVec2, GroundError> {
        let (origin, axes) = self.plane()?;
        Ok(origin + axes * self.lattice.point(position, height))
    }

    fn unproject(&self, point: DVec2) -> Result<DVec2, GroundError> {
        let (origin, axes) = self.plane()?;
        Ok(self.lattice.space.unproject(axes.inverse() * (point - origin)))
    }

    fn plane(&self) -> Result<(DVec2, DMat2), GroundError> {
        let pose = self.world.world_transform(self.entity).unwrap_or_default();
        let turned = glam::DMat3::from_quat(pose.unit_rotation().as_dquat());
        let axes = DMat2::from_mat3(turned) * DMat2::from_diagonal(pose.scale_2d().as_dvec2());
        if self.is_solid
            || turned.z_axis.truncate().length() > 1e-5
            || !axes.determinant().is_normal()
        {
            return Err(GroundError::NotFlat(self.world.label(self.entity)));
        }
        Ok((pose.position_2d().as_dvec2(), axes))
    }
}

fn volume_of(world: &World, grid: EntityId) -> Option<&Volume> {
    world.get::<TileVolume>(grid).filter(|volume| volume.has_tile_set()).map(TileVolume::volume)
}
