//! Finding the block that a ray points at.

use glam::{DVec3, IVec3};
use gullin_voxel::{RayWalk, Terrain, block_of};
use gullin_world::components::{TileGrid, TileVolume, VoxelWorld};
use gullin_world::{EntityId, World};
use serde::Serialize;

/// How many cells of a voxel world a ray looks through.
const VOXEL_REACH: usize = 512;

/// The block under the pointer. Cells are X, Y and Z, with Y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Aim {
    /// The block's cell.
    pub cell: IVec3,
    /// The cell that the ray was in just before. It is `cell` if the ray starts in the block.
    pub before: IVec3,
}

impl Aim {
    /// The entities that can be aimed at, in list order: those with a solid grid.
    pub fn targets(world: &World) -> Vec<EntityId> {
        let solid = world.active::<TileGrid>().filter(|(_, grid)| grid.solid_cell().is_some());
        let mut targets: Vec<_> = solid.map(|(entity, _)| entity).collect();
        targets.sort_by_key(|&entity| world.rank(entity));
        targets
    }

    /// The first block of one target that a ray meets. Every block counts as a full cube.
    pub fn at(world: &World, target: EntityId, ray: [DVec3; 2]) -> Option<Self> {
        let [origin, direction] = world.ray_among_blocks(target, ray)?;
        let walk = RayWalk::new(origin, direction);
        let found = if let Some(voxels) = world.get::<VoxelWorld>(target) {
            walk.take(VOXEL_REACH).find(|step| !voxels.terrain().voxel(step.cell).is_air())
        } else {
            let volume = world.get::<TileVolume>(target)?.volume();
            walk.take(Terrain::LONGEST_CAST).find(|step| volume.get(block_of(step.cell)).is_some())
        };
        found.map(|step| Self { cell: step.cell, before: step.before })
    }
}
