//! 2D lighting. [`Lighting::at`] and the renderer's shader do the same arithmetic.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use glam::{DVec2, DVec3};

static WAYS: LazyLock<[DVec2; ShadowMap::DIRECTIONS]> = LazyLock::new(|| {
    std::array::from_fn(|n| {
        DVec2::from_angle((n as f64 + 0.5) * TAU / ShadowMap::DIRECTIONS as f64)
    })
});

/// The light that reaches lit quads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lighting {
    /// The light that reaches every point, in linear RGB.
    pub ambient: DVec3,
    /// At most [`Lighting::MOST_LIGHTS`] lights, each with a shadow map for each of its
    /// [origins](Light::origins).
    pub lights: Vec<(Light, Vec<ShadowMap>)>,
}

/// A point light, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Light {
    /// The handle of its entity, as in a [`Source`](crate::Source).
    pub entity: u64,
    /// The light's position in the XY plane.
    pub position: DVec2,
    /// The light's height above the plane. It matters only to normal maps.
    pub height: f64,
    /// The light's colour at its centre, in linear RGB, including its intensity.
    pub radiance: DVec3,
    /// The distance at which the light has faded to nothing.
    pub radius: f64,
    /// The exponent of the light's fading with distance.
    pub falloff: f64,
    /// The light's beam, or `None` if it shines in every direction.
    pub cone: Option<Cone>,
    /// Whether occluders block it.
    pub shadows: bool,
    /// How far the light goes past an occluder's edge, so that the face of a wall is lit.
    pub reach: f64,
    /// The radius of the light's source. A larger source has softer shadows.
    pub source_radius: f64,
}

/// A light's beam.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Cone {
    /// The unit vector along the middle of the beam.
    pub direction: DVec2,
    /// The cosine of the angle from `direction` at which the light ends.
    pub outer: f64,
    /// The cosine of the angle from `direction` within which the light is at full strength.
    pub inner: f64,
}

/// The distance from a point to the nearest occluder's edge, in each of 256 directions.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadowMap([f32; Self::DIRECTIONS]);

impl Lighting {
    /// The most lights in one frame.
    pub const MOST_LIGHTS: usize = 16;

    /// Returns the light that a point receives, ignoring normal maps.
    ///
    /// `pixel` is the size of one pixel in the world. Every edge of a light fades over that
    /// distance, so that a rounding error cannot flip a pixel from lit to unlit.
    pub fn at(&self, point: DVec2, pixel: f64) -> DVec3 {
        let each = self.lights.iter().map(|(light, maps)| {
            let seen = light
                .origins()
                .zip(maps)
                .map(|(origin, map)| map.lets_through(point - origin, light.reach, pixel));
            light.unshadowed(point, pixel)
                * if maps.is_empty() { 1.0 } else { seen.sum::<f64>() / maps.len() as f64 }
        });
        self.ambient + each.sum::<DVec3>()
    }
}

impl Light {
    /// Returns what this light adds at a point, ignoring shadows. `pixel` is as for
    /// [`Lighting::at`].
    pub fn unshadowed(&self, point: DVec2, pixel: f64) -> DVec3 {
        let (way, distance) = (point - self.position, point.distance(self.position).max(1e-6));
        let faded = libm::pow((1.0 - distance / self.radius).max(1e-4), self.falloff);
        let beam = self.cone.map_or(1.0, |Cone { direction, outer, inner }| {
            let width =
                (inner - outer).max(pixel / distance * (1.0 - outer * outer).sqrt()).max(1e-3);
            let share = ((direction.dot(way) / distance - outer) / width).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        });
        self.radiance * faded * beam * ((self.radius - distance) / pixel).clamp(0.0, 1.0)
    }

    /// The points that the light's shadows are cast from. There are none without shadows, only the
    /// centre for hard shadows, and four more around the centre for soft ones.
    pub fn origins(&self) -> impl Iterator<Item = DVec2> {
        let count = if !self.shadows {
            0
        } else if self.source_radius > 0.0 {
            5
        } else {
            1
        };
        [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
            .into_iter()
            .take(count)
            .map(|way| self.position + way * self.spread())
    }

    /// How far the four outer [origins](Self::origins) are from the light's centre.
    pub fn spread(&self) -> f64 {
        0.75 * self.source_radius
    }
}

impl ShadowMap {
    /// How many directions are measured. Direction `n` is at `(n + 0.5) / 256` of a turn,
    /// counter-clockwise from +X.
    pub const DIRECTIONS: usize = 256;

    /// Measures the distances from `origin` to some edges. No distance is greater than `limit`.
    pub fn new(origin: DVec2, limit: f64, edges: impl Iterator<Item = [DVec2; 2]>) -> Self {
        let ways = &*WAYS;
        let mut depths = [limit as f32; Self::DIRECTIONS];
        for [a, b] in edges.map(|edge| edge.map(|end| end - origin)) {
            let (a, b) = if a.perp_dot(b) < 0.0 { (b, a) } else { (a, b) };
            let first = Self::place_of(a).floor() as isize;
            let count =
                (Self::place_of(b).ceil() as isize - first).rem_euclid(Self::DIRECTIONS as isize);
            for n in
                (first..=first + count).map(|n| n.rem_euclid(Self::DIRECTIONS as isize) as usize)
            {
                let facing = ways[n].perp_dot(b - a);
                if a.perp_dot(ways[n]) >= 0.0 && ways[n].perp_dot(b) >= 0.0 && facing > 0.0 {
                    depths[n] = depths[n].min((a.perp_dot(b) / facing) as f32);
                }
            }
        }
        Self(depths)
    }

    /// Returns four distances: for the direction before this one, for this one, and for the two
    /// after.
    pub fn around(&self, direction: isize) -> [f32; 4] {
        [-1, 0, 1, 2]
            .map(|by| self.0[(direction + by).rem_euclid(Self::DIRECTIONS as isize) as usize])
    }

    /// Returns the fraction of the light that arrives at the offset `way` from the origin. That is
    /// the average over three neighbouring directions, blended with the next such average.
    fn lets_through(&self, way: DVec2, reach: f64, pixel: f64) -> f64 {
        let place = Self::place_of(way);
        let [a, b, c, d] = self
            .around(place.floor() as isize)
            .map(|depth| ((f64::from(depth) + reach - way.length()) / pixel + 0.5).clamp(0.0, 1.0));
        (a + b + c + (d - a) * (place - place.floor())) / 3.0
    }

    fn place_of(way: DVec2) -> f64 {
        libm::atan2(way.y, way.x) / TAU * Self::DIRECTIONS as f64 - 0.5
    }
}
