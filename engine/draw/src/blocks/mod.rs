//! Blocks that are drawn as real boxes: those of voxel worlds, and those of solid grids.

mod boxes;
mod pick;
mod solid_grid;
mod voxels;

use std::collections::BTreeMap;

use gullin_frame::MeshInstance;
use gullin_world::components::{TileGrid, TileVolume, VoxelView, VoxelWorld};
use gullin_world::{EntityId, World};

pub(crate) use pick::pick;

use crate::DrawError;
use crate::meshes::{Moment, SharedMaps};
use solid_grid::KeptChunks;
use voxels::KeptSections;

/// The meshes of each entity's blocks. Only those near a change are made again.
#[derive(Debug, Default)]
pub(crate) struct KeptBlocks {
    voxels: BTreeMap<EntityId, KeptSections>,
    volumes: BTreeMap<EntityId, KeptChunks>,
}

/// An entity's voxel world, if that is viewed as blocks.
pub(crate) fn voxels_of(world: &World, entity: EntityId) -> Option<&VoxelWorld> {
    world.get::<VoxelWorld>(entity).filter(|voxels| voxels.view() == VoxelView::Blocks)
}

/// An entity's volume, if that is visible and on a solid grid.
pub(crate) fn solid_volume_of(world: &World, entity: EntityId) -> Option<&TileVolume> {
    world.get::<TileGrid>(entity)?.solid_cell()?;
    world.get::<TileVolume>(entity).filter(|volume| volume.visible)
}

impl KeptBlocks {
    pub(crate) fn add_voxels(
        &mut self,
        entity: EntityId,
        moment: Moment<'_>,
        maps: &mut SharedMaps,
        list: &mut Vec<MeshInstance>,
    ) -> Result<(), DrawError> {
        let Some(voxels) = voxels_of(moment.world, entity) else { return Ok(()) };
        let kept = self.voxels.entry(entity).or_default();
        kept.update(entity, voxels, moment);
        kept.add((entity, voxels), moment, maps, list)
    }

    pub(crate) fn add_volume(
        &mut self,
        entity: EntityId,
        world: &World,
        maps: &mut SharedMaps,
        list: &mut Vec<MeshInstance>,
    ) {
        let Some(volume) = solid_volume_of(world, entity) else { return };
        let kept = self.volumes.entry(entity).or_default();
        kept.update(volume, world);
        kept.add(entity, world, maps, list);
    }

    /// Drops the meshes of entities that no longer draw blocks.
    pub(crate) fn forget_unused(&mut self, world: &World) {
        self.voxels
            .retain(|&entity, _| world.is_active(entity) && voxels_of(world, entity).is_some());
        self.volumes.retain(|&entity, _| {
            world.is_active(entity) && solid_volume_of(world, entity).is_some()
        });
    }
}
