//! `sindri.physics2d.*`, and the collider of a tile volume.

mod body;
mod character;
mod collider;
mod joints;
mod surface;
mod volume_collider;

pub use body::{BodyKind, BodyPose, PhysicsWorld, RigidBody};
pub use character::Character;
pub use collider::{Collider, Layers, Piece, PieceShape, TilemapCollider};
pub use joints::{
    DistanceJoint, DistanceJoint3d, HingeJoint, Joint, MotorMode, SliderJoint, SpringJoint,
};
pub use surface::{OneWayCollider, PhysicsMaterial, PhysicsMaterial3d};
pub use volume_collider::VolumeCollider;

use super::prelude::{BrokenRule, rule};

/// A broken rule unless a direction has a length of 1.
fn unit(field: &str, direction: [f32; 2]) -> Option<BrokenRule> {
    rule((glam::Vec2::from(direction).length() - 1.0).abs() <= 1e-4, field, "have a length of 1")
}
