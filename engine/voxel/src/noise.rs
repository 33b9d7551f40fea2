//! The hashes and the noise that generators are made of. Stored scenes depend on every bit of them.

use glam::{Vec2, Vec3};

/// The last stage of SplitMix64, which spreads each bit of a number over all the others.
pub fn mix_bits(mut value: u64) -> u64 {
    value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// A number from 0 up to 1 for a point of the lattice.
#[inline]
pub(crate) fn lattice(key: u64, x: i64, y: i64, z: i64) -> f32 {
    let mut value = key
        ^ x.cast_unsigned().wrapping_mul(0x9E37_79B9_7F4A_7C15)
        ^ y.cast_unsigned().wrapping_mul(0x1656_67B1_9E37_79F9)
        ^ z.cast_unsigned().wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
    value = (value ^ value >> 33).wrapping_mul(0xFF51_AFD7_ED55_8CCD);
    value = (value ^ value >> 33).wrapping_mul(0xC4CE_B9FE_1A85_EC53);
    ((value ^ value >> 33) >> 40) as i32 as f32 / 16_777_216.0
}

/// The lattice point at or before a coordinate, and the eased weight of the next one.
#[inline]
fn split(coordinate: f32) -> (i64, f32) {
    let whole = coordinate as i64;
    let whole = whole - i64::from(whole as f32 > coordinate);
    let part = coordinate - whole as f32;
    (whole, part * part * (3.0 - 2.0 * part))
}

#[inline]
fn blend(from: f32, to: f32, weight: f32) -> f32 {
    from + (to - from) * weight
}

#[inline]
fn layer(key: u64, (x, across): (i64, f32), y: i64, (z, along): (i64, f32)) -> f32 {
    let near = blend(lattice(key, x, y, z), lattice(key, x + 1, y, z), across);
    let far = blend(lattice(key, x, y, z + 1), lattice(key, x + 1, y, z + 1), across);
    blend(near, far, along)
}

/// Smooth noise from 0 to 1 over the ground, where a point is an X and a Z.
pub(crate) fn flat(key: u64, point: Vec2) -> f32 {
    layer(key, split(point.x), 0, split(point.y))
}

/// Smooth noise from 0 to 1 through space.
pub(crate) fn solid(key: u64, point: Vec3) -> f32 {
    let (x, (y, up), z) = (split(point.x), split(point.y), split(point.z));
    blend(layer(key, x, y, z), layer(key, x, y + 1, z), up)
}

/// Several octaves of flat noise, each half as wide and half as strong as the one before.
pub(crate) fn fractal(key: u64, point: Vec2, octaves: u64, size: f32) -> f32 {
    let (mut sum, mut total, mut weight, mut frequency) = (0.0, 0.0, 1.0, 1.0 / size);
    for octave in 0..octaves {
        sum += weight * flat(key ^ octave << 17, point * frequency);
        total += weight;
        weight *= 0.5;
        frequency *= 2.0;
    }
    sum / total
}

/// Stretches a value away from one half, and keeps it from 0 to 1.
pub(crate) fn spread(value: f32, factor: f32) -> f32 {
    ((value - 0.5) * factor + 0.5).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lattice_gives_the_formats_check_value() {
        assert_eq!(lattice(7, -3, 0, 5), 2_101_969.0 / 16_777_216.0);
    }

    #[test]
    fn noise_is_the_lattice_at_whole_points_and_their_mean_halfway() {
        assert_eq!(flat(7, Vec2::new(-3.0, 5.0)), lattice(7, -3, 0, 5));
        let mean = (lattice(7, -3, 2, 5) + lattice(7, -3, 3, 5)) / 2.0;
        assert!((solid(7, Vec3::new(-3.0, 2.5, 5.0)) - mean).abs() < 1e-7);
        let quarter = lattice(7, -3, 0, 5) * 0.843_75 + lattice(7, -2, 0, 5) * 0.156_25;
        assert!((flat(7, Vec2::new(-2.75, 5.0)) - quarter).abs() < 1e-7);
    }
}
