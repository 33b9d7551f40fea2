//! The shadows of clouds. [`Clouds::daylight_at`] and the renderer's shader do the same arithmetic.

use glam::DVec2;

use crate::lighting::smoothstep;

/// The weight of each layer of the noise. Each layer is twice as fine as the one before it.
const LAYERS: [f64; 3] = [4.0 / 7.0, 2.0 / 7.0, 1.0 / 7.0];

/// The range of the noise over which a shadow fades in.
const EDGE: f64 = 0.16;

/// A pattern of soft shadows that covers the XY plane, at one moment.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Clouds {
    /// Roughly what share of the ground is in shadow, from 0 to 1.
    pub cover: f64,
    /// Roughly how wide one shadow is, in world units.
    pub size: f64,
    /// The share of the ambient light that a shadow takes away, from 0 to 1.
    pub darkness: f64,
    /// How far the wind has carried the pattern, in world units.
    pub drift: DVec2,
}

impl Clouds {
    /// The pattern repeats after this many times its `size`.
    const PERIOD: u32 = 256;

    /// What the ambient light is multiplied by at a point of the world.
    pub fn daylight_at(&self, point: DVec2) -> f64 {
        let place = self.place_in_pattern(point);
        let layer = |(layer, weight): (u32, f64)| weight * noise(place, layer);
        let height: f64 = (0..).zip(LAYERS).map(layer).sum();
        1.0 - self.darkness * smoothstep((self.threshold() - height) / EDGE + 0.5)
    }

    /// Where a point of the world is within one repeat of the pattern, in units of `size`.
    pub fn place_in_pattern(&self, point: DVec2) -> DVec2 {
        ((point - self.drift) / self.size).rem_euclid(DVec2::splat(Self::PERIOD.into()))
    }

    /// The ground is in shadow where the noise is below this. The noise's values form a bell around
    /// 0.5, so a logistic curve turns a share of the ground into a value.
    pub fn threshold(&self) -> f64 {
        (0.5 + 0.087 * libm::log(self.cover / (1.0 - self.cover))).clamp(-1.0, 2.0)
    }
}

/// One layer of smooth noise, from 0 to 1.
fn noise(place: DVec2, layer: u32) -> f64 {
    // Shifting each layer keeps their grids from lining up.
    let place = place * f64::from(1 << layer) + 0.375 * f64::from(layer);
    let (cell, within) = (place.floor().as_uvec2(), place.fract().map(smoothstep));
    let corner = |right: u32, up: u32| {
        let [x, y] = [cell.x + right, cell.y + up].map(|index| index % (Clouds::PERIOD << layer));
        let mut hash = (x | y << 10 | (layer + 1) << 20).wrapping_mul(0x9E37_79B9);
        hash = (hash ^ hash >> 16).wrapping_mul(0x85EB_CA6B);
        hash = (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35);
        f64::from(hash >> 16) / 65535.0
    };
    let row = |up: u32| corner(0, up) + (corner(1, up) - corner(0, up)) * within.x;
    row(0) + (row(1) - row(0)) * within.y
}
