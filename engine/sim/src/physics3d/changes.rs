//! Finding the entities whose bodies may be out of date, from the world's logs of writes.
//!
//! This only saves time. Looking at an entity that has not changed does nothing, so a checkpoint,
//! which has no logs and looks at every entity, plays the same.

use gullin_world::components::{
    Character3d, Collider3d, ModelCollider, ModelConvexCollider, PhysicsMaterial3d, RigidBody3d,
    VoxelCollider,
};
use gullin_world::{EntityId, Revision, World};

/// How far each log has been read.
#[derive(Default)]
pub(super) struct Changes {
    entities: Revision,
    components: [Revision; 7],
    /// Working memory: whether each slot has been listed. All are false between calls.
    is_listed: Vec<bool>,
}

impl Changes {
    /// The slots whose entity may have changed since the last call, each once and in no particular
    /// order. It is `None` if they are not known.
    pub(super) fn take(&mut self, world: &World) -> Option<Vec<u32>> {
        let [pieces, mesh, hull, voxels, body, material, character] = &mut self.components;
        let logs = [
            world.entities_written(&mut self.entities),
            world.components_written::<Collider3d>(pieces),
            world.components_written::<ModelCollider>(mesh),
            world.components_written::<ModelConvexCollider>(hull),
            world.components_written::<VoxelCollider>(voxels),
            world.components_written::<RigidBody3d>(body),
            world.components_written::<PhysicsMaterial3d>(material),
            world.components_written::<Character3d>(character),
        ];
        let mut pending = Vec::new();
        for log in logs {
            pending.extend_from_slice(log?);
        }
        self.is_listed.resize(world.slot_count(), false);
        let mut slots = Vec::with_capacity(pending.len());
        while let Some(slot) = pending.pop() {
            if std::mem::replace(&mut self.is_listed[slot as usize], true) {
                continue;
            }
            slots.push(slot);
            // Whatever moves an entity moves its descendants too.
            if let Some(entity) = world.entity_in(slot) {
                pending.extend(world.children(entity).iter().copied().map(EntityId::slot));
            }
        }
        for &slot in &slots {
            self.is_listed[slot as usize] = false;
        }
        Some(slots)
    }
}

impl Clone for Changes {
    fn clone(&self) -> Self {
        Self::default()
    }
}
