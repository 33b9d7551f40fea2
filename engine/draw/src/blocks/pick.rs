//! Finding the box under a pixel.

use glam::{DVec2, DVec3};
use gullin_voxel::{BlockHit, RayWalk, Terrain, block_of};
use gullin_world::components::{TileVolume, VoxelWorld};
use gullin_world::edit::Hit;
use gullin_world::{EntityId, World};

use super::voxels::drawn_cells;
use super::{solid_volume_of, voxels_of};
use crate::view::View;

/// The nearest face of a drawn box. `pixels` is measured right and up from the frame's centre.
pub(crate) fn pick(world: &World, view: &View, pixels: DVec2) -> Option<Hit> {
    let ((from, along), to_world) = (view.lens.sight_line(pixels), view.to_world());
    let start = to_world.transform_point3(from + along * view.lens.near);
    let (ray, farthest) =
        ([start, to_world.transform_vector3(along)], view.lens.far - view.lens.near);
    let in_voxels = world.active::<VoxelWorld>().filter_map(|(entity, _)| {
        let voxels = voxels_of(world, entity)?;
        let [low, high] = drawn_cells(world, (entity, voxels), view);
        let ray = world.ray_among_blocks(entity, ray)?;
        let is_drawn = |cell: glam::IVec3, _: &_| cell.clamp(low, high) == cell;
        Some((entity, voxels.terrain().cast(ray, farthest, is_drawn)?))
    });
    let in_volumes = world
        .active::<TileVolume>()
        .filter_map(|(entity, _)| Some((entity, cast_at_volume(world, entity, ray, farthest)?)));
    let hits =
        in_voxels.chain(in_volumes).filter_map(|(entity, hit)| Some((entity, hit, hit.face?)));
    let (entity, hit, face) =
        hits.min_by(|(_, a, _), (_, b, _)| a.distance.total_cmp(&b.distance))?;
    Some(Hit { grid: world.label(entity), block: block_of(hit.cell), face })
}

fn cast_at_volume(
    world: &World,
    entity: EntityId,
    ray: [DVec3; 2],
    farthest: f64,
) -> Option<BlockHit> {
    let volume = solid_volume_of(world, entity)?.volume();
    let [origin, direction] = world.ray_among_blocks(entity, ray)?;
    let limit = Terrain::LONGEST_CAST as f64 / direction.abs().element_sum();
    RayWalk::new(origin, direction).first_box(farthest.min(limit), |cell| {
        Some(volume.palette().tile(volume.get(block_of(cell))?.tile).extent)
    })
}
