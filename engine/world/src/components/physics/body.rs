use std::sync::Arc;

use crate::components::prelude::*;

/// The gravity and the named layers of a scene's physics. A scene without one has no gravity.
#[component(key = "sindri.physics2d.world")]
#[non_exhaustive]
pub struct PhysicsWorld {
    /// The acceleration of gravity, in units a second squared.
    #[field(default = [0.0, -9.81])]
    pub gravity: [f32; 2],
    /// The name of each bit of a layer mask, from the lowest. There may be 32.
    pub layers: Arc<[String]>,
}

/// Makes the entity's colliders a body that can move.
#[component(key = "sindri.physics2d.rigid_body")]
#[derive(Copy, PartialEq)]
pub struct RigidBody {
    /// What moves the body.
    #[field(default = BodyKind::Dynamic)]
    pub kind: BodyKind,
    /// Where the body starts, if its entity has no transform.
    pub pose: BodyPose,
    /// The body's velocity as it starts, in units a second. Changing this sets its velocity.
    pub linear_velocity: [f32; 2],
    /// How fast it turns as it starts, in radians a second, counter-clockwise.
    pub angular_velocity: f32,
    /// How much of the world's gravity it feels.
    #[field(default = 1.0)]
    pub gravity_scale: f32,
    /// How quickly it slows down.
    #[field(min = 0)]
    pub linear_damping: f32,
    /// How quickly it stops turning.
    #[field(min = 0)]
    pub angular_damping: f32,
    /// Whether it never turns.
    pub lock_rotation: bool,
    /// Whether it is swept against other moving bodies, and not only against static ones.
    pub continuous_collision: bool,
}

/// What moves a body.
#[choices]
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
#[fields]
#[derive(Copy, PartialEq)]
pub struct BodyPose {
    /// Its X and Y.
    pub position: [f32; 2],
    /// Its turn, in radians counter-clockwise.
    #[field(radians)]
    pub rotation: f32,
}

impl Checked for PhysicsWorld {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require(self.layers.len() <= 32, &["layers"], "have at most 32 names");
    }
}

impl Checked for RigidBody {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        let (all, entity) = (binder.siblings, binder.entity);
        let has_pieces = all.colliders.get(entity).is_some()
            || all.tilemap_colliders.get(entity).is_some()
            || all.volume_colliders.get(entity).is_some();
        if !has_pieces {
            let idle = crate::Problem::warning("a body with no working collider is not simulated");
            binder.report(&[], idle.help("add a `sindri.physics2d.collider`"));
        }
        let is_idle = self.continuous_collision && self.kind != BodyKind::Dynamic;
        binder.warn_if(is_idle, "continuous_collision", "only a dynamic body is swept");
    }
}
