use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::components::binder::Binder;
use crate::components::registry::Declared;
use crate::components::rules::{Rule, Ruled, first, not_negative};

/// `sindri.physics2d.world`. A scene without one has no gravity.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct PhysicsWorld {
    /// In units a second squared.
    pub gravity: [f32; 2],
    /// The name of each bit of a mask, from the lowest.
    pub layers: Arc<[String]>,
}

/// `sindri.physics2d.rigid_body`: how an entity's colliders move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RigidBody {
    /// What moves it.
    pub kind: BodyKind,
    /// Where it starts, if its entity has no transform.
    pub pose: BodyPose,
    /// As it starts.
    pub linear_velocity: [f32; 2],
    /// As it starts, counter-clockwise.
    pub angular_velocity: f32,
    /// How much of the world's gravity it feels.
    pub gravity_scale: f32,
    /// How quickly it slows.
    pub linear_damping: f32,
    /// How quickly it stops turning.
    pub angular_damping: f32,
    /// Whether it never turns.
    pub lock_rotation: bool,
    /// Whether it is swept against other moving bodies, and not only against static ones.
    pub continuous_collision: bool,
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Gravity, forces and contacts.
    Dynamic,
    /// Its transform, which it reaches over the next step.
    KinematicPosition,
    /// Its velocity alone.
    KinematicVelocity,
}

/// A place in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BodyPose {
    /// X and Y.
    pub position: [f32; 2],
    /// In radians, counter-clockwise.
    pub rotation: f32,
}

impl Default for PhysicsWorld {
    fn default() -> Self {
        Self { gravity: [0.0, -9.81], layers: Arc::default() }
    }
}

impl Default for RigidBody {
    fn default() -> Self {
        Self {
            kind: BodyKind::Dynamic,
            pose: BodyPose::default(),
            linear_velocity: [0.0; 2],
            angular_velocity: 0.0,
            gravity_scale: 1.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            lock_rotation: false,
            continuous_collision: false,
        }
    }
}

impl Ruled for RigidBody {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            not_negative("linear_damping", self.linear_damping),
            not_negative("angular_damping", self.angular_damping),
        ])
    }
}

impl Declared for PhysicsWorld {
    const KEY: &str = "sindri.physics2d.world";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require(self.layers.len() <= 32, &["layers"], "have at most 32 names");
    }
}

impl Declared for RigidBody {
    const KEY: &str = "sindri.physics2d.rigid_body";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        let (all, entity) = (binder.siblings, binder.entity);
        if all.colliders.get(entity).is_none() && all.tilemap_colliders.get(entity).is_none() {
            let idle = crate::Problem::warning("a body with no working collider is not simulated");
            binder.report(&[], idle.help("add a `sindri.physics2d.collider`"));
        }
        let is_idle = self.continuous_collision && self.kind != BodyKind::Dynamic;
        binder.warn_if(is_idle, "continuous_collision", "only a dynamic body is swept");
    }
}
