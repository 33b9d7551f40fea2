//! Cameras that orbit an entity.

use glam::{DVec3, Vec3};
use gullin_world::components::{CameraBehavior, CameraOrbit};
use gullin_world::{EntityId, Problem, Transform, World, WorldError};

use crate::physics3d::{Filter, Physics3d, Probe};

/// Moves each active camera that has an orbit on by one step. Returns a problem for each that could
/// not be moved, and leaves that one where it was.
pub fn move_orbiting_cameras(world: &mut World, physics: &Physics3d, seconds: f32) -> Vec<Problem> {
    let mut problems = Vec::new();
    world.visit::<CameraOrbit>(|world, camera| {
        if world.is_active(camera)
            && let Err(problem) = move_camera(world, physics, camera, seconds)
        {
            problems.push(world.blame(camera, &["components", "sindri.camera.orbit"], problem));
        }
    });
    problems
}

/// Fails unless a camera can orbit this target now.
pub fn check_orbit(world: &World, camera: EntityId, target: EntityId) -> Result<(), Problem> {
    let cannot_orbit = |cause: &str| {
        Problem::invalid(format!("the camera cannot orbit `{}`, {cause}", world.label(target)))
    };
    if world.transform(camera).is_none() {
        Err(Problem::invalid("the camera cannot orbit, because it has no transform")
            .help("give it a `transform_3d`"))
    } else if !world.exists(target) {
        Err(Problem::invalid("the camera's orbit has a target that has been despawned")
            .help("call `Camera.orbit` with another target, or call `Camera.clear_orbit`"))
    } else if !world.is_active(target) {
        Err(cannot_orbit("which is not active")
            .help("switch the target on, or call `Camera.clear_orbit`"))
    } else if world.with_ancestors(target).any(|above| above == camera) {
        Err(cannot_orbit("which moves with it")
            .help("choose a target that is neither the camera nor one of its descendants"))
    } else {
        Ok(())
    }
}

fn move_camera(
    world: &mut World,
    physics: &Physics3d,
    camera: EntityId,
    seconds: f32,
) -> Result<(), Problem> {
    let Some(orbit) = world.get::<CameraOrbit>(camera) else { return Ok(()) };
    let target = match orbit.target() {
        Some(target) => target,
        None if orbit.target_id().is_empty() => {
            return Err(Problem::invalid("the camera's orbit has no `target`")
                .help("give it an entity's id, or call `Camera.orbit`"));
        }
        // An id that names nothing was reported when it was resolved.
        None => return Ok(()),
    };
    check_orbit(world, camera, target)?;

    let focus = position_in_world(world, target) + Vec3::from(orbit.offset).as_dvec3();
    let position = next_position(orbit, position_in_world(world, camera), focus, seconds);
    let filter = Filter {
        mask: orbit.collision_mask,
        sensors: false,
        exclude: [Some(target), Some(camera)],
    };
    let (outward, distance) = (position - focus).normalize_and_length();
    let obstacle =
        physics.get().filter(|_| filter.mask != 0 && distance > 0.0).and_then(|simulation| {
            simulation.cast(world, &Probe::point(focus), outward, distance, filter)
        });
    let in_front = obstacle.map_or(position, |hit| {
        focus + outward * (hit.distance - f64::from(orbit.collision_padding)).max(0.0)
    });
    place_facing(world, camera, in_front, focus - position)?;
    // A behaviour that starts again takes its last shake off the position, which no longer has one.
    if let Some(behavior) = world.get_mut::<CameraBehavior>(camera) {
        behavior.shake.offset = [0.0; 2];
    }
    Ok(())
}

/// An entity with no transform of its own is where its parent is.
fn position_in_world(world: &World, entity: EntityId) -> DVec3 {
    world.pose(entity).position.as_dvec3()
}

/// Where a camera that is at `position` is after one step.
fn next_position(orbit: &CameraOrbit, position: DVec3, focus: DVec3, seconds: f32) -> DVec3 {
    let (sin_yaw, cos_yaw) = libm::sincos(orbit.yaw.into());
    let (sin_pitch, cos_pitch) = libm::sincos(orbit.pitch.into());
    let outward = DVec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch);
    let goal = focus + outward * f64::from(orbit.distance);
    if orbit.smoothing == 0.0 {
        return goal;
    }
    let share = 1.0 - libm::exp(-f64::from(orbit.smoothing) * f64::from(seconds));
    let eased = position + (goal - position) * share;
    // From the focus itself there is no direction to face.
    if eased == focus { goal } else { eased }
}

/// Puts a camera at a position in the world, and turns it to look along `direction`.
fn place_facing(
    world: &mut World,
    camera: EntityId,
    position: DVec3,
    direction: DVec3,
) -> Result<(), Problem> {
    let parent = world.parent_space(camera).unwrap_or_default();
    if parent.scale.cmpeq(Vec3::ZERO).any() {
        return Err(Problem::invalid(
            "the camera cannot orbit, because its parent has a scale of 0",
        )
        .help("give the parent another scale, or move the camera out of it"));
    }
    let undo_parent = parent.unit_rotation().as_dquat().normalize().conjugate();
    let rotation = undo_parent * Transform::rotation_facing(direction);
    let transform = Transform {
        position: parent.to_local(position.as_vec3()),
        rotation: rotation.normalize().as_quat(),
        ..world.transform(camera).copied().unwrap_or_default()
    };
    world.set_transform(camera, Some(transform)).map_err(|error| match error {
        // The error's own words hold a Z that changes on each step, so it would be reported again.
        WorldError::ZLocked { .. } => {
            Problem::invalid("the camera cannot orbit, because that would change its locked Z")
                .help("remove `z_locked` from its transform")
        }
        other => Problem::invalid(format!("the camera cannot orbit: {other}"))
            .help("use a smaller `distance` or `offset`"),
    })
}
