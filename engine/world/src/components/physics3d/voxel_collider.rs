use super::refuse_beside_2d;
use crate::components::Layers;
use crate::components::prelude::*;

/// Makes the blocks of the entity's voxel world solid.
#[component(key = "sindri.physics3d.voxel_collider")]
#[derive(Copy, PartialEq)]
pub struct VoxelCollider {
    /// How far beyond a body's next move the blocks are made ready, in world units.
    #[field(default = 2.0, min = 0, max = 32)]
    pub margin: f32,
    /// The layers that the blocks are on, and those that they meet.
    pub layers: Layers,
    /// The blocks' friction. When two pieces meet, the lesser counts.
    #[field(default = 0.5, min = 0)]
    pub friction: f32,
    /// How much things bounce off the blocks.
    #[field(min = 0, max = 1)]
    pub restitution: f32,
}

impl Checked for VoxelCollider {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        refuse_beside_2d(binder);
        if binder.siblings.voxel_worlds.get(binder.entity).is_none() {
            binder.needs("sindri.voxel_world");
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
