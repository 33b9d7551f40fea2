//! Colliders, contacts and joints, as lines over the world.

use glam::{DVec2, DVec3};
use gullin_sim::Sim;
use gullin_sim::physics::{Outline, Role};
use gullin_sim::physics3d::Wireframe;
use gullin_world::World;

use crate::DrawError;
use crate::images::mark_quad;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;

const LINE_PIXELS: f64 = 2.0;

/// Queues the lines of 2D physics, and then those of 3D physics.
pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    draw_outlines(world, sim, view, queue)?;
    let wireframes = sim.physics3d.get().map(|simulation| simulation.wireframes(world));
    wireframes.iter().flatten().try_for_each(|wireframe| draw_wireframe(wireframe, view, queue))
}

/// Each line is drawn at its entity's Z, so that it lines up with the entity's sprite under a
/// perspective camera.
fn draw_outlines(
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
            let [corner, along, across] = line_sides(from, to, width);
            let sides = [plane.point(corner), plane.vector(along), plane.vector(across)];
            let quad = mark_quad(entity, sides, [red, green, blue, 1.0]);
            queue.quad(entity, view, Order::of_mark(u32::MAX), quad)?;
        }
    }
    Ok(())
}

/// Each line is brought forward to just behind the camera's near plane, so that no mesh hides it.
fn draw_wireframe(wireframe: &Wireframe, view: &View, queue: &mut Queue) -> Result<(), DrawError> {
    let (lens, entity, [red, green, blue]) = (view.lens, wireframe.entity, colour(wireframe.role));
    let front = -(lens.near + (lens.far - lens.near).min(lens.near.abs().max(0.01)) / 100.0);
    let divisor = lens.divisor(DVec3::Z * front);
    let width = LINE_PIXELS * divisor / lens.scale;
    for line in &wireframe.lines {
        let ends = line.map(|end| view.plane_at(end.as_dvec3()).origin);
        let Some(ends) = part_behind(ends, front) else { continue };
        let [from, to] = ends.map(|end| end.truncate() * divisor / lens.divisor(end));
        let [corner, along, across] = line_sides(from, to, width);
        let sides = [corner.extend(front), along.extend(0.0), across.extend(0.0)];
        let quad = mark_quad(entity, sides, [red, green, blue, 1.0]);
        queue.quad(entity, view, Order::of_mark(u32::MAX), quad)?;
    }
    Ok(())
}

/// A corner and two sides of the rectangle that draws a line. It overshoots each end by half its
/// width, which closes corners, and draws a line of no length as a dot.
fn line_sides(from: DVec2, to: DVec2, width: f64) -> [DVec2; 3] {
    let ahead = (to - from).normalize_or(DVec2::X) * width;
    [from - (ahead + ahead.perp()) / 2.0, to - from + ahead, ahead.perp()]
}

/// The part of a line in view space whose Z is at most `front`, if any is.
fn part_behind([a, b]: [DVec3; 2], front: f64) -> Option<[DVec3; 2]> {
    let (far, near) = if a.z <= b.z { (a, b) } else { (b, a) };
    if far.z > front {
        None
    } else if near.z > front {
        Some([far, far.lerp(near, (front - far.z) / (near.z - far.z))])
    } else {
        Some([far, near])
    }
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
