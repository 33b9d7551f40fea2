//! The `perspective-camera` rule.

use glam::DVec3;
use gullin_frame::Viewport;
use gullin_world::components::{Camera, CameraProjection, Fit};
use gullin_world::edit::{Edit, Set};
use gullin_world::{Problem, World};

/// The edits that give each orthographic camera a perspective, and keep its framing of the plane
/// Z = 0. Whatever is on that plane stays where it is, and the rest gains parallax.
pub(super) fn edits(world: &World, viewport: Viewport) -> Result<Vec<Edit>, Problem> {
    let mut edits = Vec::new();
    for (entity, camera) in world.all::<Camera>().filter(|(entity, camera)| {
        world.is_in_scene(*entity) && camera.projection == CameraProjection::Orthographic
    }) {
        let (id, pose) = (world.label(entity), world.world_transform(entity).unwrap_or_default());
        let distance = f64::from(pose.position.z) / (pose.unit_rotation().as_dquat() * DVec3::Z).z;
        if !(distance > 0.0 && distance.is_finite()) {
            return Err(Problem::invalid(format!(
                "camera `{id}` has no distance from the plane Z = 0 to take a perspective from"
            ))
            .help("move it back along its own Z"));
        }
        let spans = if camera.fit == Fit::Shorter { viewport.aspect().min(1.0) } else { 1.0 };
        let half_height = f64::from(camera.vertical_size) / spans / 2.0;
        let degrees = (2.0 * libm::atan2(half_height, distance)).to_degrees();
        let near = if camera.near > 0.0 { camera.near.into() } else { distance / 1000.0 };
        edits.extend([
            Set::new(&id, "sindri.camera/vertical_fov_degrees", degrees),
            Set::new(&id, "sindri.camera/near", near),
            Set::new(&id, "sindri.camera/projection", "perspective"),
        ]);
    }
    Ok(edits.into_iter().map(Edit::Set).collect())
}
