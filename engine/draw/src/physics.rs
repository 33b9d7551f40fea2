//! Colliders, contacts and joints, as lines over the world.

use glam::{DVec2, DVec3};
use gullin_sim::Sim;
use gullin_sim::physics::{Outline, Role};
use gullin_world::World;

use crate::DrawError;
use crate::images::mark_quad;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;

const LINE_PIXELS: f64 = 2.0;

/// Queues the physics outlines. Each line is drawn at its entity's Z, so that it lines up with the
/// entity's sprite under a perspective camera.
pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    for Outline { entity, role, points, .. } in sim.physics.outlines(world) {
        let depth = world.world_transform(entity).map_or(0.0, |transform| transform.position.z);
        let plane = view.plane_at(DVec3::Z * f64::from(depth));
        let [red, green, blue] = colour(role);
        for &[from, to] in points.array_windows() {
            let width = LINE_PIXELS * view.lens.divisor(plane.point(from)).abs() / view.lens.scale;
            // Each line overshoots its ends by half its width. That closes corners, and draws a
            // line of no length as a dot.
            let ahead = (to - from).normalize_or(DVec2::X) * width;
            let sides = [
                plane.point(from - (ahead + ahead.perp()) / 2.0),
                plane.vector(to - from + ahead),
                plane.vector(ahead.perp()),
            ];
            let quad = mark_quad(entity, sides, [red, green, blue, 1.0]);
            queue.quad(entity, view, Order::of_text(i32::MAX, u32::MAX), quad)?;
        }
    }
    Ok(())
}

fn colour(role: Role) -> [f32; 3] {
    match role {
        Role::Static => [0.0, 1.0, 0.0],
        Role::Kinematic => [0.0, 1.0, 1.0],
        Role::Asleep => [0.0, 0.0, 1.0],
        Role::Dynamic => [1.0, 1.0, 1.0],
        Role::Sensor => [1.0, 1.0, 0.0],
        Role::Joint => [1.0, 0.0, 1.0],
        Role::Contact => [1.0, 0.0, 0.0],
    }
}
