//! Cameras that follow, stay in bounds and shake.

use glam::Vec2;
use gullin_frame::Viewport;
use gullin_world::World;
use gullin_world::components::{
    Camera, CameraBehavior, CameraOrbit, CameraProjection, Confine, Follow, LookAhead, Shake,
};

/// How far a target must move in one direction before the camera looks ahead that way.
const TRAVEL: f32 = 0.25;

/// The fraction of the view that a confined camera keeps its target within.
const KEPT_IN_VIEW: f32 = 0.9;

/// Moves each active camera that has a behaviour, and no orbit, on by one step.
pub fn move_cameras(world: &mut World, viewport: Viewport, seconds: f32) {
    world.visit::<CameraBehavior>(|world, entity| {
        if world.get::<CameraOrbit>(entity).is_some() {
            return;
        }
        let active = world.get::<CameraBehavior>(entity).filter(|_| world.is_active(entity));
        let Some(mut behavior) = active.cloned() else { return };
        let camera = world
            .get::<Camera>(entity)
            .filter(|camera| camera.projection == CameraProjection::Orthographic);
        let half_view = camera.map_or(Vec2::ZERO, |camera| {
            (viewport.size() / (2.0 * camera.scale(viewport, world.get(entity)))).as_vec2()
        });
        let mut transform = world.transform(entity).copied().unwrap_or_default();
        // Targets and bounds are in world coordinates, whatever the camera's parent is.
        let seen = world.world_position(entity, transform.position);
        let start = seen.truncate() - Vec2::from(behavior.shake.offset);
        let mut position = start;

        let target = behavior
            .follow
            .as_ref()
            .and_then(Follow::target)
            .filter(|&target| world.is_active(target))
            .map(|target| world.position_in_plane(target));
        if let Some((follow, target)) = behavior.follow.as_mut().zip(target) {
            let ahead = follow
                .look_ahead
                .as_mut()
                .map_or(0.0, |ahead| look_ahead(ahead, target.x, half_view, seconds));
            position += catch_up(follow, target + Vec2::X * ahead - position, seconds);
        }
        if let Some(confine) = &behavior.confine {
            position = confined(confine, position, target, half_view);
        }
        if let Some((follow, target)) = behavior.follow.as_mut().zip(target) {
            follow.note_step(target, position - start);
        }
        position += shake(&mut behavior.shake, seconds);
        transform.set_position_2d(world.local_position(entity, position.extend(seen.z)).truncate());
        // If the target's position is not finite, the transform is refused and the camera stays
        // where it was.
        if world.set_transform(entity, Some(transform)).is_ok()
            && let Some(stored) = world.get_mut(entity)
        {
            *stored = behavior;
        }
    });
}

fn look_ahead(look: &mut LookAhead, x: f32, half_view: Vec2, seconds: f32) -> f32 {
    look.travel =
        (look.travel + x - look.previous_x.replace(x).unwrap_or(x)).clamp(-TRAVEL, TRAVEL);
    if look.travel.abs() == TRAVEL {
        look.direction = look.travel.signum();
    }
    let goal = if half_view.x < half_view.y {
        look.direction * look.fraction.clamp(0.0, 0.8) * half_view.x
    } else {
        0.0
    };
    look.offset += (goal - look.offset) * (1.0 - libm::expf(-3.0 * seconds));
    look.offset
}

fn catch_up(follow: &Follow, to_target: Vec2, seconds: f32) -> Vec2 {
    let (gap, free) =
        (to_target + Vec2::from_slice(&follow.offset), Vec2::from(follow.dead_zone) / 2.0);
    let step = (gap - gap.clamp(-free, free)) * (1.0 - libm::expf(-follow.smoothing * seconds));
    let longest = Vec2::splat(if follow.max_speed > 0.0 {
        follow.max_speed * seconds
    } else {
        f32::INFINITY
    });
    step.clamp(-longest, longest)
}

fn confined(confine: &Confine, position: Vec2, target: Option<Vec2>, half_view: Vec2) -> Vec2 {
    let (low, high) = (Vec2::from(confine.min), Vec2::from(confine.max));
    if !confine.contain_view {
        return position.clamp(low, high);
    }
    let position = target.map_or(position, |target| {
        position.clamp(target - half_view * KEPT_IN_VIEW, target + half_view * KEPT_IN_VIEW)
    });
    let middle = low.midpoint(high);
    position.clamp((low + half_view).min(middle), (high - half_view).max(middle))
}

fn shake(shake: &mut Shake, seconds: f32) -> Vec2 {
    shake.phase += shake.frequency * seconds;
    shake.trauma = (shake.trauma.clamp(0.0, 1.0) - shake.decay * seconds).max(0.0);
    let offset = Vec2::new(libm::sinf(shake.phase), libm::sinf(1.37 * shake.phase))
        * (shake.trauma * shake.trauma * shake.strength)
        + 0.0;
    shake.offset = offset.into();
    offset
}
