//! Light in the plane. [`Lighting::at`] and the renderer's shader are the same arithmetic.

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
    /// What reaches everywhere, in linear light.
    pub ambient: DVec3,
    /// At most [`Lighting::MOST_LIGHTS`], each with a map for each of its [origins](Light::origins).
    pub lights: Vec<(Light, Vec<ShadowMap>)>,
}

/// A point of light, in the world.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Light {
    /// The handle of its entity, as in a [`Source`](crate::Source).
    pub entity: u64,
    /// Where it is.
    pub position: DVec2,
    /// How far it is above the plane, which only a normal map can tell.
    pub height: f64,
    /// Its colour at its centre.
    pub radiance: DVec3,
    /// How far it reaches.
    pub radius: f64,
    /// The power that it fades by.
    pub falloff: f64,
    /// Its beam, unless it shines every way.
    pub cone: Option<Cone>,
    /// Whether occluders block it.
    pub shadows: bool,
    /// How far it goes past an edge.
    pub reach: f64,
    /// The radius of what emits it, which softens its shadows.
    pub source_radius: f64,
}

/// A light's beam.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Cone {
    /// Along its middle, with a length of one.
    pub direction: DVec2,
    /// The cosine of the angle off that at which the light ends.
    pub outer: f64,
    /// And of that within which it is whole.
    pub inner: f64,
}

/// How far it is from a point to the nearest edge, in each of 256 directions.
#[derive(Clone, Debug, PartialEq)]
pub struct ShadowMap([f32; Self::DIRECTIONS]);

impl Lighting {
    /// The most lights in one frame.
    pub const MOST_LIGHTS: usize = 16;

    /// What a point with no normal map receives. Every edge of a light fades over `pixel`, the
    /// size of one in the world, so that no rounding can put a pixel on the other side of it.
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
    /// What it gives a point if nothing is in the way. `pixel` is as for [`Lighting::at`].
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

    /// The points that its shadows are cast from: none, its centre, or that and four around it.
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

    /// How far those four are from its centre.
    pub fn spread(&self) -> f64 {
        0.75 * self.source_radius
    }
}

impl ShadowMap {
    /// Direction `n` is `n + 0.5` of these parts of a turn, counter-clockwise from +X.
    pub const DIRECTIONS: usize = 256;

    /// Nothing is seen to be farther than `limit`.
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

    /// The distances in one direction, the one before it and the two after.
    pub fn around(&self, direction: isize) -> [f32; 4] {
        [-1, 0, 1, 2]
            .map(|by| self.0[(direction + by).rem_euclid(Self::DIRECTIONS as isize) as usize])
    }

    /// The average of three neighbouring directions, blended with the next such average.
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
