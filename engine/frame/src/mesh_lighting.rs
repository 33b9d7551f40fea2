//! The light that falls on meshes, and the fog in front of them. Colours are in linear light.

use glam::{DAffine3, DMat3, DVec3};
use serde::Serialize;

use crate::{Lens, Viewport};

/// All that lights the meshes of a frame. The default leaves their colours as they are.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshLighting {
    /// The light that reaches every surface.
    pub ambient: [f32; 3],
    /// The light from one direction.
    pub sun: Option<Sun>,
    /// The point lights and the spot lights. Only the first [`MOST_LAMPS`](Self::MOST_LAMPS) count.
    pub lamps: Vec<Lamp>,
    /// The fog.
    pub fog: Option<Fog>,
    /// How dark a vertex with no [openness](crate::BakedLight::openness) is, from 0 to 1 for black.
    pub corner_darkening: f32,
}

impl MeshLighting {
    /// The most point lights and spot lights in one frame.
    pub const MOST_LAMPS: usize = 8;

    /// The sun's shadows, if there is a sun and it casts them.
    pub fn shadows(&self) -> Option<&SunShadows> {
        self.sun.as_ref()?.shadows.as_ref()
    }
}

impl Default for MeshLighting {
    fn default() -> Self {
        Self { ambient: [1.0; 3], sun: None, lamps: Vec::new(), fog: None, corner_darkening: 0.0 }
    }
}

/// A light that is infinitely far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// The handle of its entity.
    pub entity: u64,
    /// The way that its light travels in the world, as a unit vector.
    pub direction: DVec3,
    /// Its colour times its intensity.
    pub radiance: [f32; 3],
    /// The map of its shadows, if it casts them.
    pub shadows: Option<SunShadows>,
}

/// The view from which the sun's shadow map is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SunShadows {
    /// The size of the map.
    pub size: Viewport,
    /// Its projection, which is orthographic.
    pub lens: Lens,
    /// Transforms its view space to the world.
    pub to_world: DAffine3,
    /// How far behind a caster a surface may be and still be lit, as a share of the map's depth.
    pub bias: f32,
}

impl SunShadows {
    /// A map that reaches `distance` on each side of the point halfway through a camera's depth
    /// buffer. For a perspective camera, that is just past its near plane.
    pub fn around(
        (camera, camera_to_world): (&Lens, &DAffine3),
        direction: DVec3,
        distance: f64,
        size: Viewport,
        bias: f32,
    ) -> Self {
        let Lens { near, far, perspective, .. } = *camera;
        let ahead = if perspective { 2.0 * near * far / (near + far) } else { (near + far) / 2.0 };
        let centre = camera_to_world.transform_point3(DVec3::NEG_Z * ahead);
        let up = if direction.y.abs() > 0.98 { DVec3::Z } else { DVec3::Y };
        let right = direction.cross(up).normalize();
        let axes = DMat3::from_cols(right, right.cross(direction), -direction);
        let scale = size.size().y / (2.0 * distance);
        Self {
            size,
            lens: Lens { scale, perspective: false, near: 0.1, far: 2.5 * distance },
            to_world: DAffine3::from_mat3_translation(axes, centre - direction * distance),
            bias,
        }
    }
}

/// A point light or a spot light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lamp {
    /// The handle of its entity.
    pub entity: u64,
    /// Where it is in the world.
    pub position: DVec3,
    /// Its colour times its intensity.
    pub radiance: [f32; 3],
    /// The distance at which its light has faded to nothing.
    pub range: f32,
    /// The cone that it shines in, if it is a spot light.
    pub beam: Option<Beam>,
}

/// The cone of a spot light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Beam {
    /// Its axis in the world, as a unit vector.
    pub direction: DVec3,
    /// The cosine of the angle from the axis within which the light is at full strength.
    pub inner_cosine: f64,
    /// The cosine of the angle beyond which there is no light. It is the lesser of the two.
    pub outer_cosine: f64,
}

/// Fog that thickens with distance from the camera, and below a height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fog {
    /// Its colour.
    pub colour: [f32; 3],
    /// How far from the camera it begins.
    pub start: f32,
    /// How far beyond `start` it hides everything.
    pub distance: f32,
    /// The rate of an exponential thickening, which applies where it gives more fog.
    pub density: f32,
    /// The height in the world below which more fog is added.
    pub height: f32,
    /// How much is added for each unit below `height`.
    pub height_falloff: f32,
}
