use std::sync::Arc;

use gullin_grid::Projection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, positive, rule, share};

/// `sindri.light2d`: a point of light in the plane.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Light2d {
    /// Whether it lights anything.
    pub enabled: bool,
    /// Its alpha dims it.
    pub color: [f32; 4],
    /// Multiplies its colour.
    pub intensity: f32,
    /// How far it reaches.
    pub radius: f32,
    /// The power that it fades by.
    pub falloff: f32,
    /// How far it is above the plane, which only a normal map can tell.
    pub height: f32,
    /// Where it is in its entity's space.
    pub offset: [f32; 2],
    /// Whether occluders block it.
    pub shadows: bool,
    /// How far it goes past an edge, so that the face of a wall is lit.
    pub shadow_reach: f32,
    /// The radius of what emits it, which softens its shadows.
    pub shadow_source_radius: f32,
    /// The whole width of its beam, in degrees.
    pub cone_angle: f32,
    /// In degrees, counter-clockwise from its entity's +X.
    pub cone_direction: f32,
    /// The share of the beam that fades.
    pub cone_softness: f32,
    flicker: f32,
}

/// `sindri.light2d.occluder`: edges that block light, in the entity's own space.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Occluder {
    /// Whether it blocks anything.
    pub enabled: bool,
    /// Where its edges come from.
    pub shape: OccluderShape,
    /// A box's width and height.
    pub size: [f32; 2],
    /// A polygon's vertices.
    pub points: Arc<[[f32; 2]]>,
}

/// Where an occluder's edges come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OccluderShape {
    /// Its `size`.
    Box,
    /// Its `points`.
    Polygon,
    /// The solid cells of its entity's tilemap.
    Tilemap,
}

impl Default for Light2d {
    fn default() -> Self {
        Self {
            enabled: true,
            color: [1.0, 0.85, 0.6, 1.0],
            intensity: 1.0,
            radius: 4.0,
            falloff: 1.5,
            height: 1.0,
            offset: [0.0; 2],
            shadows: false,
            shadow_reach: 0.1,
            shadow_source_radius: 0.0,
            cone_angle: 360.0,
            cone_direction: 0.0,
            cone_softness: 0.3,
            flicker: 0.0,
        }
    }
}

impl Default for Occluder {
    fn default() -> Self {
        Self { enabled: true, shape: OccluderShape::Box, size: [1.0; 2], points: Arc::default() }
    }
}

impl Ruled for Light2d {
    fn broken_rule(&self) -> Option<Rule> {
        first([
            not_negative("intensity", self.intensity),
            positive("radius", self.radius),
            positive("falloff", self.falloff),
            not_negative("height", self.height),
            not_negative("shadow_reach", self.shadow_reach),
            not_negative("shadow_source_radius", self.shadow_source_radius),
            rule(
                self.cone_angle > 0.0 && self.cone_angle <= 360.0,
                "cone_angle",
                "be above 0 and at most 360",
            ),
            share("cone_softness", self.cone_softness),
            share("flicker", self.flicker),
        ])
    }
}

impl Declared for Light2d {
    const KEY: &str = "sindri.light2d";
    const REQUIRED: &[&str] = &[];
    const HAS_PARTS: bool = true;

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        binder.unsupported_if(
            self.flicker != 0.0,
            "flicker",
            "flickering; a script can vary `intensity`",
        );
    }
}

impl Declared for Occluder {
    const KEY: &str = "sindri.light2d.occluder";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        match (self.shape, binder.siblings.tilemaps.get(binder.entity)) {
            (OccluderShape::Box, _) => {
                binder.require(self.size.iter().all(|it| *it > 0.0), &["size"], "be above 0")
            }
            (OccluderShape::Polygon, _) => {
                binder.require(self.points.len() >= 2, &["points"], "hold at least two points")
            }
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
