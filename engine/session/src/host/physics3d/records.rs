//! The structs that 3D physics gives to scripts. Each is a copy.

use glam::{DVec3, Vec3};
use gullin_sim::physics3d::{Carry, Collision, Hit, Motion, Movement};
use gullin_world::EntityId;

use crate::host::records::{records, results};

pub(super) struct MaybeHit(pub(super) Option<Hit>);
pub(super) struct LastMotion(pub(super) Option<Motion>);

records! {
    Hit as "RayHit3d", |hit| {
        entity: Option<EntityId> = Some(hit.entity),
        point: DVec3 = hit.point,
        normal: DVec3 = hit.normal,
        distance: f64 = hit.distance,
    }
    Collision as "CharacterCollision3d", |collision| {
        hit: Hit = collision.hit,
        translation_applied: Vec3 = collision.translation_applied,
        translation_remaining: Vec3 = collision.translation_remaining,
    }
    Movement as "CharacterMovement3d", |movement| {
        translation: Vec3 = movement.translation,
        grounded: bool = movement.grounded,
        sliding_down_slope: bool = movement.sliding_down_slope,
        collisions: Vec<Collision> = movement.collisions,
    }
    Carry as "CharacterCarry3d", |carry| {
        entity: Option<EntityId> = Some(carry.entity),
        requested: Vec3 = carry.requested,
        motion: Movement = carry.motion,
    }
    Motion as "CharacterMotion3d", |motion| {
        translation: Vec3 = motion.translation(),
        movement: Movement = motion.movement,
        platform: Option<Carry> = motion.platform,
        grounded: bool = motion.grounded,
        ground: Option<Hit> = motion.ground,
        ground_walkable: bool = motion.ground_walkable,
        ground_started_penetrating: bool = motion.ground_started_penetrating,
    }
}

// As in 2D, a cast's type is not optional, although it may be null. So its fields can be read directly.
results! {
    MaybeHit as Hit;
    LastMotion as Option<Motion>;
}
