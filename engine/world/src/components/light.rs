use std::sync::Arc;

use gullin_grid::Projection;

use super::prelude::*;

/// A point of light in the plane. It shows when the environment's `lighting_2d` is enabled.
#[component(key = "sindri.light2d", shows = [Appearance::Light], has_parts)]
#[serde(deny_unknown_fields)]
pub struct Light2d {
    /// Whether it lights anything.
    #[field(default = true)]
    pub enabled: bool,
    /// The light's colour, in linear RGB. Alpha scales its brightness.
    #[field(default = [1.0, 0.85, 0.6, 1.0], color)]
    pub color: [f32; 4],
    /// Multiplies the light's colour.
    #[field(default = 1.0, min = 0)]
    pub intensity: f32,
    /// How far the light reaches, in world units.
    #[field(default = 4.0, above = 0)]
    pub radius: f32,
    /// The power by which the light fades toward its radius.
    #[field(default = 1.5, above = 0)]
    pub falloff: f32,
    /// How far the light is above the plane. This shows on a normal map, and in the length of
    /// cast shadows.
    #[field(default = 1.0, min = 0)]
    pub height: f32,
    /// Where the light is, in its entity's space.
    pub offset: [f32; 2],
    /// Whether occluders block it.
    pub shadows: bool,
    /// How far the light goes past an occluder's edge, so that the face of a wall is lit.
    #[field(default = 0.1, min = 0)]
    pub shadow_reach: f32,
    /// The radius of the light's source. A larger one softens its shadows.
    #[field(min = 0)]
    pub shadow_source_radius: f32,
    /// The whole width of its beam, in degrees.
    #[field(default = 360.0, degrees, above = 0, max = 360)]
    pub cone_angle: f32,
    /// The way that its beam points, in degrees counter-clockwise from its entity's +X.
    #[field(degrees)]
    pub cone_direction: f32,
    /// The share of the beam that fades toward its edges.
    #[field(default = 0.3, min = 0, max = 1)]
    pub cone_softness: f32,
    /// The greatest share of its brightness that the light loses as it flickers.
    #[field(min = 0, max = 1)]
    pub flicker: f32,
}

/// The viewer. Whatever is lit is dimmed where occluders hide it from this entity.
#[component(key = "sindri.sight2d", shows = [Appearance::Sight])]
#[serde(deny_unknown_fields)]
pub struct Sight2d {
    /// Whether it dims anything. Only the first one that is enabled counts.
    #[field(default = true)]
    pub enabled: bool,
    /// How far it sees, in world units, or 0 for no limit.
    #[field(min = 0)]
    pub radius: f32,
    /// How far it sees past an occluder's edge, so that the face of a wall shows.
    #[field(default = 0.3, min = 0)]
    pub reach: f32,
    /// What light is multiplied by where it cannot see.
    #[field(default = 0.3, min = 0, max = 1)]
    pub unseen: f32,
}

/// Edges that block 2D light, in the entity's own space.
#[component(key = "sindri.light2d.occluder", shows = [Appearance::Occluder])]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Occluder {
    /// Whether it blocks anything.
    #[field(default = true)]
    pub enabled: bool,
    /// Where its edges come from.
    #[field(default = OccluderShape::Box)]
    pub shape: OccluderShape,
    /// The width and height of a box.
    #[field(default = [1.0; 2])]
    pub size: [f32; 2],
    /// The vertices of a polygon. There must be at least two.
    pub points: Arc<[[f32; 2]]>,
}

/// Where an occluder's edges come from.
#[choices]
pub enum OccluderShape {
    /// Its `size`.
    Box,
    /// Its `points`.
    Polygon,
    /// The solid cells of its entity's tilemap.
    Tilemap,
}

impl Checked for Light2d {}

impl Checked for Sight2d {}

impl Checked for Occluder {
    fn broken_rule(&self) -> Option<BrokenRule> {
        match self.shape {
            OccluderShape::Box => {
                rule(self.size.iter().all(|side| *side > 0.0), "size", "be above 0")
            }
            OccluderShape::Polygon => {
                rule(self.points.len() >= 2, "points", "hold at least two points")
            }
            OccluderShape::Tilemap => None,
        }
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        match (self.shape, binder.siblings.tilemaps.get(binder.entity)) {
            (OccluderShape::Box | OccluderShape::Polygon, _) => {}
            (OccluderShape::Tilemap, None) => binder.needs("sindri.tilemap"),
            (OccluderShape::Tilemap, Some(map)) => {
                binder.require(
                    map.space().projection() == Projection::Orthogonal,
                    &["shape"],
                    "not be `tilemap` on an isometric map",
                );
            }
        }
    }
}
