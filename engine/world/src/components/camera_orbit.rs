use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use super::Reference;
use super::prelude::*;
use crate::EntityId;

/// Keeps a camera at a distance from an entity, and facing it. While a camera has this, its
/// `sindri.camera.behavior` does nothing.
#[component(key = "sindri.camera.orbit", shows = [Appearance::Camera])]
#[non_exhaustive]
pub struct CameraOrbit {
    /// The complete id of the entity to orbit.
    pub(crate) target: Reference,
    /// From the target to the point that the camera faces, along the world's axes.
    pub offset: [f32; 3],
    /// The camera's angle around the target, in radians. It is on the target's +Z side at 0, and on its
    /// +X side at π/2.
    #[field(radians)]
    pub yaw: f32,
    /// The camera's angle above the target, in radians.
    #[field(default = 0.35, radians, above = -FRAC_PI_2, below = FRAC_PI_2, must = "be above −π/2 and below π/2 radians")]
    pub pitch: f32,
    /// How far the camera stays from the point that it faces, in world units.
    #[field(default = 6.0, above = 0)]
    pub distance: f32,
    /// How quickly the camera catches up, each second. With 0 it never lags.
    #[field(default = 8.0, min = 0)]
    pub smoothing: f32,
    /// The layers of 3D colliders that the camera stays in front of. With 0 it goes through them all.
    #[field(default = u32::MAX, mask)]
    pub collision_mask: u32,
    /// How far the camera stays in front of such a collider. It is always less than `distance`.
    #[field(default = 0.2, min = 0)]
    pub collision_padding: f32,
}

impl CameraOrbit {
    /// The entity that the camera orbits, if it was found. It may have been despawned since.
    pub fn target(&self) -> Option<EntityId> {
        self.target.entity
    }

    /// The scene id of its target. It is empty if there is no target, or if that was spawned.
    pub fn target_id(&self) -> &str {
        &self.target.id
    }

    /// Orbits another entity. `id` is that entity's scene id, if it has one.
    pub fn set_target(&mut self, entity: EntityId, id: Option<Arc<str>>) {
        self.target = Reference { id: id.unwrap_or_default(), entity: Some(entity) };
    }
}

impl Checked for CameraOrbit {
    fn broken_rule(&self) -> Option<BrokenRule> {
        let fits = self.collision_padding < self.distance;
        rule(fits, "collision_padding", "be less than `distance`")
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        if binder.siblings.cameras.get(binder.entity).is_none() {
            binder.needs("sindri.camera");
        }
    }

    fn scene_opens_despite_wrong_shape(_: &[String]) -> bool {
        true
    }
}
