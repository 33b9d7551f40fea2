//! 2D lighting. [`Lighting::at`] and the renderer's shader do the same arithmetic.

use glam::{DVec2, DVec3};

use crate::{Clouds, ShadowMap};

/// The light that reaches lit quads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lighting {
    /// The light that reaches every point, in linear RGB.
    pub ambient: DVec3,
    /// At most [`Lighting::MOST_LIGHTS`] lights, each with a shadow map for each of its
    /// [origins](Light::origins).
    pub lights: Vec<(Light, Vec<ShadowMap>)>,
    /// The clouds that dim the ambient light.
    pub clouds: Option<Clouds>,
    /// The viewer, and what blocks its view. All light is dimmed where it cannot see.
    pub sight: Option<(Sight, ShadowMap)>,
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

/// A viewer, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Sight {
    /// The handle of its entity, as in a [`Source`](crate::Source).
    pub entity: u64,
    /// Where it looks from, in the XY plane.
    pub eye: DVec2,
    /// How far it sees, or 0 for no limit. The view fades over the last quarter of this.
    pub radius: f64,
    /// How far it sees past an occluder's edge.
    pub reach: f64,
    /// What light is multiplied by where it cannot see.
    pub unseen: f64,
}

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
        let daylight = self.clouds.map_or(1.0, |clouds| clouds.daylight_at(point));
        let seen = self.sight.as_ref().map_or(1.0, |(sight, map)| sight.factor(map, point, pixel));
        (self.ambient * daylight + each.sum::<DVec3>()) * seen
    }
}

impl Sight {
    /// What the light at a point is multiplied by. `pixel` is as for [`Lighting::at`].
    fn factor(&self, map: &ShadowMap, point: DVec2, pixel: f64) -> f64 {
        let way = point - self.eye;
        let mut seen = map.lets_through(way, self.reach, pixel);
        if self.radius > 0.0 {
            seen *= smoothstep((self.radius - way.length()) / (0.25 * self.radius).max(pixel));
        }
        self.unseen + (1.0 - self.unseen) * seen
    }
}

/// An S-shaped curve from 0 to 1, as `share` goes from 0 to 1. It is flat beyond those.
pub(crate) fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Light {
    /// Returns what this light adds at a point, ignoring shadows. `pixel` is as for
    /// [`Lighting::at`].
    pub fn unshadowed(&self, point: DVec2, pixel: f64) -> DVec3 {
        let (way, distance) = (point - self.position, point.distance(self.position).max(1e-6));
        let faded = libm::pow((1.0 - distance / self.radius).max(1e-4), self.falloff);
        // The light's own position is in no direction from it, and counts as inside its beam.
        let cone = self.cone.filter(|_| distance > 1e-6);
        let beam = cone.map_or(1.0, |Cone { direction, outer, inner }| {
            let width =
                (inner - outer).max(pixel / distance * (1.0 - outer * outer).sqrt()).max(1e-3);
            smoothstep((direction.dot(way) / distance - outer) / width)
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
