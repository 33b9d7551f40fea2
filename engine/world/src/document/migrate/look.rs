use glam::DVec3;

/// The quaternion that turns −Z toward `direction`, with +Y as close to `up` as it can be.
///
/// A quaternion and its negation turn alike, and the format fixes which one is saved, so this
/// does not use glam's conversion.
pub(super) fn look(direction: DVec3, up: DVec3) -> [f64; 4] {
    let unit = |vector: DVec3| (vector.length() > 1e-12).then(|| vector / vector.length());
    let Some(forward) = unit(direction) else { return [0.0, 0.0, 0.0, 1.0] };
    let fallback = if forward.y.abs() < 0.999 { DVec3::Y } else { DVec3::Z };
    let right = unit(forward.cross(unit(up).unwrap_or(DVec3::Y)))
        .unwrap_or_else(|| forward.cross(fallback).normalize());
    let (x, y, z) = (right, right.cross(forward).normalize(), -forward);

    // Each candidate is the quaternion times four times its own main component.
    let trace = x.x + y.y + z.z;
    let scaled = if trace > 0.0 {
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + trace]
    } else if x.x > y.y && x.x > z.z {
        [1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y]
    } else if y.y > z.z {
        [x.y + y.x, 1.0 + y.y - x.x - z.z, y.z + z.y, z.x - x.z]
    } else {
        [z.x + x.z, y.z + z.y, 1.0 + z.z - x.x - y.y, x.y - y.x]
    };
    glam::DVec4::from(scaled).normalize().into()
}

#[cfg(test)]
mod tests {
    use glam::DQuat;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_rotation_faces_the_direction_and_keeps_the_horizon_level(
            direction in prop::array::uniform3(-3..=3),
        ) {
            let direction = glam::IVec3::from(direction).as_dvec3();
            prop_assume!(direction != DVec3::ZERO);
            let rotation = DQuat::from_array(look(direction, DVec3::Y));
            prop_assert!((rotation * DVec3::NEG_Z).abs_diff_eq(direction.normalize(), 1e-12));
            prop_assert!((rotation * DVec3::X).y.abs() < 1e-12);
            prop_assert!((rotation * DVec3::Y).y > -1e-12);
        }
    }

    #[test]
    fn the_degenerate_cases_have_fixed_answers() {
        assert_eq!(look(DVec3::ZERO, DVec3::Y), [0.0, 0.0, 0.0, 1.0]);
        assert_eq!(look(DVec3::Z, DVec3::ZERO), [0.0, 1.0, 0.0, 0.0]);
        let down = DQuat::from_array(look(DVec3::NEG_Y, DVec3::Y));
        assert!((down * DVec3::Y).abs_diff_eq(DVec3::Z, 1e-12));
    }
}
