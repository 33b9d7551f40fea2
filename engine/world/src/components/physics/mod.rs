//! `sindri.physics2d.*`.

mod body;
mod character;
mod collider;
mod joints;
mod surface;

pub use body::{BodyKind, BodyPose, PhysicsWorld, RigidBody};
pub use character::Character;
pub use collider::{Collider, Layers, Piece, PieceShape, TilemapCollider};
pub use joints::{DistanceJoint, HingeJoint, Joint, MotorMode, SliderJoint, SpringJoint};
pub use surface::{OneWayCollider, PhysicsMaterial};

use super::rules::{Rule, rule};

fn unit(field: &'static str, way: [f32; 2]) -> Option<Rule> {
    rule((glam::Vec2::from(way).length() - 1.0).abs() <= 1e-4, field, "have a length of 1")
}

fn acute(field: &'static str, radians: f32) -> Option<Rule> {
    rule((0.0..=std::f32::consts::FRAC_PI_2).contains(&radians), field, "be from 0 to π/2 radians")
}
