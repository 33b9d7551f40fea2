//! The words for a move, a turn and a scale.

use glam::{DAffine3, DQuat, DVec2, DVec3, Quat};
use gullin_scenario::snapshot::spell;
use gullin_session::Observed;
use gullin_world::Transform;

use super::sketch::Entity;

pub(super) fn scale_text(entity: &Entity) -> String {
    let [x, y, z] = entity.scale.unwrap_or([1.0; 3]).map(|factor| Observed::Number(factor.into()));
    spell(&Observed::List(vec![x, y, z]))
}

/// A turn in the plane has its two angles, and any other has how far it went and its axis.
pub(super) fn turn_text(old: &Entity, new: &Entity) -> String {
    let poses = [old, new].map(|entity| Transform {
        rotation: entity.rotation.map_or(Quat::IDENTITY, Quat::from_array),
        ..Transform::IDENTITY
    });
    if poses.iter().all(|pose| pose.rotation.x == 0.0 && pose.rotation.y == 0.0) {
        let [then, now] = poses.map(|pose| degrees(pose.rotation_z().into()));
        return format!("turned {then}° -> {now}°");
    }
    let [then, now] = poses.map(|pose| pose.unit_rotation().as_dquat().normalize());
    turn_between(then, now)
}

/// How a camera has moved and turned in three dimensions. A turn too small to give is left out.
pub(super) fn view_text(then: &DAffine3, now: &DAffine3) -> String {
    let [old, new] = [then, now].map(|view| DQuat::from_mat3(&view.matrix3));
    let moved = format!("moved by {}", units(now.translation - then.translation));
    match (then.translation == now.translation, degrees(old.angle_between(new)) == 0.0) {
        (true, _) => turn_between(old, new),
        (false, true) => moved,
        (false, false) => format!("{moved}, {}", turn_between(old, new)),
    }
}

fn turn_between(then: DQuat, now: DQuat) -> String {
    let turn = now * then.conjugate();
    let (axis, angle) = if turn.w < 0.0 { -turn } else { turn }.to_axis_angle();
    format!("turned {}° about {}", degrees(angle), units(axis))
}

fn degrees(radians: f64) -> f64 {
    (radians.to_degrees() * 100.0).round() / 100.0 + 0.0
}

/// Writes a vector of the world, such as `(1.5, 0, -2)`.
pub(super) fn units(vector: DVec3) -> String {
    let steps = if vector.abs().max_element() < 0.01 { 1e6 } else { 1e3 };
    let [x, y, z] = vector.to_array().map(|number| (number * steps).round() / steps + 0.0);
    format!("({x}, {y}, {z})")
}

/// Writes an offset in pixels, such as `(+3, 0)`. Y counts downward.
pub(super) fn pixels(by: DVec2) -> String {
    let steps = if by.abs().max_element() < 0.01 { 10_000.0 } else { 100.0 };
    let [x, y] = by
        .to_array()
        .map(|distance| (distance * steps).round() / steps)
        .map(|distance| if distance == 0.0 { "0".to_owned() } else { format!("{distance:+}") });
    format!("({x}, {y})")
}
