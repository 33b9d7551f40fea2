use std::sync::Arc;

use super::{has_derived_collider, has_static_collider, refuse_beside_2d};
use crate::Problem;
use crate::components::BodyKind;
use crate::components::prelude::*;

/// The gravity and the named layers of a scene's 3D physics. A scene without one has no gravity.
#[component(key = "sindri.physics3d.world")]
#[non_exhaustive]
pub struct PhysicsWorld3d {
    /// The acceleration of gravity, in units a second squared.
    #[field(default = [0.0, -9.81, 0.0])]
    pub gravity: [f32; 3],
    /// The name of each bit of a layer mask, from the lowest. There may be 32.
    pub layers: Arc<[String]>,
}

/// Makes the entity's 3D colliders a body that can move.
#[component(key = "sindri.physics3d.rigid_body")]
#[derive(Copy, PartialEq)]
pub struct RigidBody3d {
    /// What moves the body.
    #[field(default = BodyKind::Dynamic)]
    pub kind: BodyKind,
    /// Where the body starts, if its entity has no transform.
    pub position: [f32; 3],
    /// How the body is turned as it starts, if its entity has no transform. It is a quaternion: x, y,
    /// z and w.
    #[field(default = [0.0, 0.0, 0.0, 1.0])]
    pub rotation: [f32; 4],
    /// The body's velocity as it starts, in units a second. Changing this sets its velocity.
    pub linear_velocity: [f32; 3],
    /// How fast it turns about each of the world's axes as it starts, in radians a second.
    pub angular_velocity: [f32; 3],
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
}

impl Checked for PhysicsWorld3d {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require(self.layers.len() <= 32, &["layers"], "have at most 32 names");
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}

impl Checked for RigidBody3d {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        refuse_beside_2d(binder);
        let has_pieces = binder.siblings.colliders_3d.get(binder.entity).is_some();
        if !has_pieces && !has_derived_collider(binder) {
            let idle = Problem::warning("a body with no working collider is not simulated");
            binder.report(&[], idle.help("add a `sindri.physics3d.collider`"));
        }
        if self.kind != BodyKind::Static && has_static_collider(binder) {
            let problem =
                Problem::invalid("a body with a model collider or a voxel collider must be static");
            let help = "a moving body can have a `sindri.physics3d.model_convex_collider`";
            binder.refuse(&["kind"], problem.help(help));
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
