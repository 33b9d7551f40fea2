//! The plain values that go into 3D physics and come out of it.

use glam::{DVec3, Quat, Vec3};
use gullin_world::EntityId;
use gullin_world::components::{PieceShape3d, RigidBody3d};
use serde::Serialize;

use crate::physics::Role;

/// The largest coordinate that is simulated. Beyond it, an `f32` cannot tell one side of a body from
/// the other.
pub const FARTHEST: f32 = 1e9;

/// The largest size of a shape, measured from its centre.
pub const LARGEST: f32 = 1e6;

/// How fast a body moves and turns, along the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Velocity {
    /// In units a second.
    pub linear: Vec3,
    /// In radians a second.
    pub angular: Vec3,
}

/// A change to a body's motion, along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub enum Push {
    /// Replaces its velocity.
    Velocity(Vec3),
    /// Replaces its angular velocity.
    Spin(Vec3),
    /// An impulse through the body's centre of mass, which acts at once.
    Impulse(Vec3),
}

/// The shape that a query looks with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// Its shape, or `None` for a point.
    pub shape: Option<PieceShape3d>,
    /// Where its centre is.
    pub centre: DVec3,
    /// How it is turned. The length must be 1.
    pub rotation: Quat,
}

/// Which pieces a query looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    /// A mask of layers. A piece must be on at least one of them.
    pub mask: u32,
    /// Whether sensors count.
    pub sensors: bool,
    /// The entities whose pieces are ignored.
    pub exclude: [Option<EntityId>; 2],
}

/// The first thing that a cast touches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The entity that was hit.
    pub entity: EntityId,
    /// The point of contact.
    pub point: DVec3,
    /// The normal of the surface that was hit, or zero if a query began inside it.
    pub normal: DVec3,
    /// How far the cast went.
    pub distance: f64,
}

/// All that came of a character's move in one step.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Motion {
    /// How the body that it stood on carried it.
    pub platform: Option<Carry>,
    /// The move that it then made itself.
    pub movement: Movement,
    /// Whether it ended on walkable ground, and had not asked to go up.
    pub grounded: bool,
    /// What was under it at the end.
    pub ground: Option<Hit>,
    /// Whether that ground is gentle enough to walk on.
    pub ground_walkable: bool,
    /// Whether it overlapped that ground.
    pub ground_started_penetrating: bool,
}

/// One sweep of a character through the world.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Movement {
    /// How far it went.
    pub translation: Vec3,
    /// Whether it ended on or just above something, however steep.
    pub grounded: bool,
    /// Whether it slid freely along something that it hit.
    pub sliding_down_slope: bool,
    /// What it hit, in order.
    pub collisions: Vec<Collision>,
}

/// One thing that a character hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Collision {
    /// The hit. Its distance is measured from the hit before.
    pub hit: Hit,
    /// How far the character had gone by then.
    pub translation_applied: Vec3,
    /// How much of its move was left.
    pub translation_remaining: Vec3,
}

/// A character's ride on the body that it stood on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Carry {
    /// The body's entity.
    pub entity: EntityId,
    /// How far the body moved the character's origin.
    pub requested: Vec3,
    /// How much of that the character could follow.
    pub motion: Movement,
}

/// Lines that show a collider, a rope or a contact.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wireframe {
    /// The entity that it belongs to.
    pub entity: EntityId,
    /// What it shows.
    pub role: Role,
    /// The two ends of each line, in world coordinates.
    pub lines: Vec<[Vec3; 2]>,
}

impl Velocity {
    /// The velocity that a body starts with.
    pub(super) fn of(body: &RigidBody3d) -> Self {
        Self { linear: body.linear_velocity.into(), angular: body.angular_velocity.into() }
    }
}

impl Probe {
    /// A point, which a cast makes into a ray.
    pub fn point(centre: DVec3) -> Self {
        Self { shape: None, centre, rotation: Quat::IDENTITY }
    }
}

impl Motion {
    /// The whole move, including the ride on a platform.
    pub fn translation(&self) -> Vec3 {
        let carried = self.platform.as_ref().map_or(Vec3::ZERO, |carry| carry.motion.translation);
        carried + self.movement.translation
    }
}
