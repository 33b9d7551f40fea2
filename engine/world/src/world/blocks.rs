//! Where the cells of a voxel world, or of a solid grid, are in the world.

use glam::{DAffine3, DVec3};

use super::World;
use crate::EntityId;
use crate::components::TileGrid;

impl World {
    /// Transforms the space of an entity's blocks to the world. In that space, the block at column X,
    /// level Y and row Z fills the unit cube from that corner.
    ///
    /// With a solid `sindri.tile_grid`, a block is one of its cells. Otherwise it is a unit of the
    /// entity's own space.
    pub fn block_space(&self, entity: EntityId) -> DAffine3 {
        let own = self.world_transform(entity).unwrap_or_default().as_daffine3();
        match self.get::<TileGrid>(entity).and_then(TileGrid::solid_cell) {
            Some(size) => {
                own * DAffine3::from_scale(size)
                    * DAffine3::from_translation(DVec3::new(-0.5, 0.0, -0.5))
            }
            None => own,
        }
    }

    /// Transforms the plane of an entity's voxel map to the world. In that plane, the square at a
    /// column and a row is centred at (column + 0.5, −row − 0.5, 0).
    pub fn map_space(&self, entity: EntityId) -> DAffine3 {
        let pose = self.world_transform(entity).unwrap_or_default();
        // A map is flat, so a Z scale of zero must not stop this from being inverted.
        DAffine3::from_scale_rotation_translation(
            pose.scale.as_dvec3().with_z(1.0),
            pose.unit_rotation().as_dquat(),
            pose.position.as_dvec3(),
        )
    }

    /// Turns a ray's origin and direction into [the space of an entity's blocks](Self::block_space).
    /// Distances along the ray stay the same. It is `None` if the entity is scaled to nothing.
    pub fn ray_among_blocks(&self, entity: EntityId, ray: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let from_world = self.block_space(entity).inverse();
        let ray = [from_world.transform_point3(ray[0]), from_world.transform_vector3(ray[1])];
        ray.iter().all(|vector| vector.is_finite()).then_some(ray)
    }
}
