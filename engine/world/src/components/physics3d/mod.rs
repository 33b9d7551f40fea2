//! `sindri.physics3d.*`. Its material and its joint are declared beside the 2D ones, which they match.

mod body;
mod character;
mod collider;
mod model_colliders;
mod voxel_collider;

pub use body::{PhysicsWorld3d, RigidBody3d};
pub use character::Character3d;
pub use collider::{Collider3d, Piece3d, PieceShape3d};
pub use model_colliders::{ModelCollider, ModelConvexCollider};
pub use voxel_collider::VoxelCollider;

pub use super::physics::{DistanceJoint3d, PhysicsMaterial3d};
use super::prelude::Binder;
use crate::Problem;

/// Whether the entity has a collider that cannot move: a model's triangles, or a voxel world.
fn has_static_collider(binder: &Binder<'_>) -> bool {
    let (all, entity) = (binder.siblings, binder.entity);
    all.model_colliders.get(entity).is_some() || all.voxel_colliders.get(entity).is_some()
}

/// Whether the entity has a collider that comes from a model or from a voxel world.
fn has_derived_collider(binder: &Binder<'_>) -> bool {
    has_static_collider(binder)
        || binder.siblings.model_convex_colliders.get(binder.entity).is_some()
}

/// Refuses a 3D component on an entity that is part of 2D physics.
fn refuse_beside_2d(binder: &mut Binder<'_>) {
    let (all, entity) = (binder.siblings, binder.entity);
    if all.colliders.get(entity).is_some()
        || all.tilemap_colliders.get(entity).is_some()
        || all.volume_colliders.get(entity).is_some()
        || all.rigid_bodies.get(entity).is_some()
    {
        let problem = Problem::invalid("an entity cannot be in both 2D and 3D physics");
        binder.refuse(&[], problem.help("remove one of them, or move it to a child entity"));
    }
}
