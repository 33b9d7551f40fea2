use glam::{DAffine3, DQuat, DVec3, EulerRot, Quat, Vec2, Vec3};
use gullin_derive::fields;

/// Where an entity is, relative to its parent. There is no separate 2D transform.
///
/// The `_2d` accessors have nowhere to put a Z, so code that thinks in 2D cannot flatten a
/// layered scene by accident.
#[fields]
#[derive(Copy, PartialEq)]
pub struct Transform {
    /// Its X, Y and Z.
    #[schemars(with = "[f32; 3]")]
    pub position: Vec3,
    /// Its rotation, as a quaternion: x, y, z and w. It need not have a length of 1.
    #[schemars(with = "[f32; 4]")]
    pub rotation: Quat,
    /// Its scale on each axis. A negative one mirrors it.
    #[field(default = Vec3::ONE)]
    #[schemars(with = "[f32; 3]")]
    pub scale: Vec3,
    /// Whether any write that would change `position.z` is refused.
    pub z_locked: bool,
}

impl Transform {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE, z_locked: false };

    /// X and Y.
    pub fn position_2d(&self) -> Vec2 {
        self.position.truncate()
    }

    /// Sets X and Y.
    pub fn set_position_2d(&mut self, position: Vec2) {
        self.position = position.extend(self.position.z);
    }

    /// The scale on X and Y.
    pub fn scale_2d(&self) -> Vec2 {
        self.scale.truncate()
    }

    /// Sets the scale on X and Y.
    pub fn set_scale_2d(&mut self, scale: Vec2) {
        self.scale = scale.extend(self.scale.z);
    }

    /// The turn about Z in radians, from −π to π, counter-clockwise.
    pub fn rotation_z(&self) -> f32 {
        let right = self.unit_rotation() * Vec3::X;
        libm::atan2f(right.y, right.x)
    }

    /// Replaces the whole rotation with a turn about Z.
    pub fn set_rotation_z(&mut self, radians: f32) {
        self.rotation = Quat::from_rotation_z(radians);
    }

    /// The rotation that points −Z along a direction, with no roll. Straight up or down, its yaw is 0.
    pub fn rotation_facing(direction: DVec3) -> DQuat {
        let DVec3 { x, y, z } = direction;
        let level = libm::hypot(x, z);
        let yaw = if level == 0.0 { 0.0 } else { libm::atan2(-x, -z) };
        DQuat::from_euler(EulerRot::YXZ, yaw, libm::atan2(y, level), 0.0)
    }

    /// The rotation, normalised. One too small or too large to normalise is no rotation.
    #[inline]
    pub fn unit_rotation(&self) -> Quat {
        unit(self.rotation)
    }

    /// The same transform as a matrix, in double precision.
    #[inline]
    pub fn as_daffine3(&self) -> DAffine3 {
        DAffine3::from_scale_rotation_translation(
            self.scale.as_dvec3(),
            self.unit_rotation().as_dquat(),
            self.position.as_dvec3(),
        )
    }

    /// Whether every number in it is finite.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.position.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// `child` as seen from outside this transform. Scale stays per axis, so nothing shears.
    #[inline]
    pub fn apply_to(&self, child: &Self) -> Self {
        let rotation = self.unit_rotation();
        Self {
            position: self.position + rotation * (child.position * self.scale),
            rotation: unit(rotation * child.unit_rotation()),
            scale: child.scale * self.scale,
            z_locked: child.z_locked,
        }
    }

    /// The position a child needs in order to be at `point`. Not finite if a scale is zero.
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.unit_rotation().conjugate() * (point - self.position) / self.scale
    }
}

#[inline]
fn unit(rotation: Quat) -> Quat {
    match rotation.length_squared() {
        1.0 => rotation,
        squared if squared.is_normal() => rotation / squared.sqrt(),
        _ => Quat::IDENTITY,
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn the_2d_accessors_leave_z_alone() {
        let mut transform = Transform {
            position: Vec3::new(1.0, 2.0, -50.0),
            scale: Vec3::splat(3.0),
            ..Transform::IDENTITY
        };
        transform.set_position_2d(Vec2::new(4.0, 5.0));
        transform.set_position_2d(transform.position_2d() + Vec2::ONE);
        transform.set_scale_2d(Vec2::new(-1.0, 2.0));
        transform.set_rotation_z(-2.5);
        assert_eq!(transform.position, Vec3::new(5.0, 6.0, -50.0));
        assert_eq!((transform.scale_2d(), transform.scale.z), (Vec2::new(-1.0, 2.0), 3.0));
        assert!((transform.rotation_z() + 2.5).abs() < 1e-6);
    }

    #[test]
    fn a_child_is_scaled_then_turned_then_moved_and_never_shears() {
        let mut parent = Transform {
            position: Vec3::X * 10.0,
            scale: Vec3::new(2.0, 3.0, 1.0),
            ..Transform::IDENTITY
        };
        parent.set_rotation_z(FRAC_PI_2);
        let mut child = Transform { position: Vec3::new(1.0, 1.0, 0.0), ..Transform::IDENTITY };
        child.set_rotation_z(FRAC_PI_2 / 2.0);
        let placed = parent.apply_to(&child);
        assert!(placed.position.abs_diff_eq(Vec3::new(7.0, 2.0, 0.0), 1e-5));
        assert_eq!(placed.scale, parent.scale);
        assert!((placed.rotation_z() - FRAC_PI_2 * 1.5).abs() < 1e-5);
        assert!(parent.to_local(placed.position).abs_diff_eq(child.position, 1e-5));
    }

    #[test]
    fn a_degenerate_rotation_is_none_and_a_long_one_is_normalised() {
        let turned = |rotation| Transform { rotation, ..Transform::IDENTITY }.unit_rotation();
        assert_eq!(turned(Quat::from_array([0.0; 4])), Quat::IDENTITY);
        assert_eq!(turned(Quat::from_array([0.0, 0.0, 4.0, 0.0])).to_array(), [0.0, 0.0, 1.0, 0.0]);
    }
}
