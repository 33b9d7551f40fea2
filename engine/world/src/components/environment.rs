use gullin_frame::{Bloom, Grade, ToneMapping};
use schemars::JsonSchema;
use serde::Deserialize;

use super::prelude::*;
use crate::fields::{Described, Shape};

/// The background, the 2D lighting and the colour grading of a scene. A scene may have one that is active.
#[component(key = "sindri.environment", shows = [Appearance::Environment])]
pub struct Environment {
    /// The colour behind everything, in linear light.
    #[field(default = [0.035, 0.045, 0.065, 1.0], color, script)]
    pub background: [f32; 4],
    /// Whether 2D lights are used, and the light that reaches everywhere.
    pub lighting_2d: Lighting2d,
    /// The glow around bright colours.
    pub bloom: BloomSettings,
    /// What is done to the world's colours before the UI is drawn on them.
    pub post_process: GradeSettings,
    /// Fog that thickens with distance.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    fog: Effect,
    /// A blur on what is out of focus.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    depth_of_field: Effect,
    /// A night-vision effect.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    night_vision: Effect,
    /// The colour of the light that reaches meshes from everywhere.
    #[field(default = [1.0; 3], color, unsupported)]
    #[serde(skip_serializing)]
    ambient_color: [f32; 3],
    /// Multiplies `ambient_color`.
    #[field(default = 1.0, unsupported)]
    #[serde(skip_serializing)]
    ambient_intensity: f32,
    /// Darkening in the creases of meshes.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    ambient_occlusion: Effect,
    /// The shadows that meshes cast.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    shadows: Effect,
}

/// A glow around bright colours.
#[fields]
#[derive(Copy)]
pub struct BloomSettings {
    /// Whether bright colours glow.
    #[field(script)]
    pub enabled: bool,
    /// How bright a colour's brightest channel must be for it to glow.
    #[field(default = Bloom::default().threshold, min = 0, script)]
    pub threshold: f32,
    /// How far on each side of the threshold the glow fades in.
    #[field(default = Bloom::default().knee, min = 0.0001, max = 1, script)]
    pub knee: f32,
    /// Multiplies the glow.
    #[field(default = Bloom::default().intensity, min = 0, script)]
    pub intensity: f32,
    /// How many times the glow is blurred. Each time spreads it farther.
    #[field(default = Bloom::default().passes, min = 1, max = 8)]
    pub passes: u32,
}

/// What is done to the world's colours, in the order of these fields.
#[fields]
#[derive(Copy)]
pub struct GradeSettings {
    /// Brightens or darkens the world, in stops.
    #[field(min = -8, max = 8, script)]
    pub exposure: f32,
    /// The curve that brings bright colours into range.
    #[field(default = Grade::default().tone_mapping)]
    pub tone_mapping: ToneMapping,
    /// The contrast about mid grey. 1 changes nothing.
    #[field(default = Grade::default().contrast, min = 0, max = 4, script)]
    pub contrast: f32,
    /// How vivid colours are. 0 is grey, and 1 changes nothing.
    #[field(default = Grade::default().saturation, min = 0, max = 4, script)]
    pub saturation: f32,
    /// How much the corners are darkened.
    #[field(min = 0, max = 1, script)]
    pub vignette: f32,
}

impl From<BloomSettings> for Bloom {
    fn from(BloomSettings { enabled, threshold, knee, intensity, passes }: BloomSettings) -> Self {
        Self { enabled, threshold, knee, intensity, passes }
    }
}

impl From<GradeSettings> for Grade {
    fn from(settings: GradeSettings) -> Self {
        let GradeSettings { exposure, tone_mapping, contrast, saturation, vignette } = settings;
        Self { exposure, tone_mapping, contrast, saturation, vignette }
    }
}

/// Whether 2D pictures are lit, and the light that reaches them everywhere.
#[fields]
#[derive(Copy, PartialEq)]
#[non_exhaustive]
pub struct Lighting2d {
    /// Whether 2D lights are used. If not, every picture keeps its own colours.
    pub enabled: bool,
    /// The light that reaches everywhere, in linear RGB.
    #[field(default = [0.25, 0.25, 0.3], color)]
    pub ambient: [f32; 3],
    /// The shadows of drifting clouds.
    #[field(unsupported)]
    #[serde(skip_serializing)]
    clouds: Option<Clouds>,
}

/// The shadows of drifting clouds, which are not drawn.
#[fields]
#[derive(Copy, PartialEq)]
struct Clouds {
    /// The share of the sky that is cloud.
    cover: Option<f32>,
    /// The size of a cloud.
    size: Option<f32>,
    /// How dark a cloud's shadow is.
    darkness: Option<f32>,
    /// The velocity of the clouds.
    wind: Option<[f32; 2]>,
}

/// The settings of an effect that Gullin does not draw. Only whether it is enabled is read.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Effect {
    enabled: bool,
    #[serde(flatten)]
    #[schemars(with = "std::collections::BTreeMap<String, serde_json::Value>")]
    _settings: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
}

impl Described for Effect {
    fn shape() -> Shape {
        Shape::Json
    }
}

impl Environment {
    /// The fields that would change how a mesh is lit, each with what it would draw. Plain white
    /// ambient light changes nothing.
    pub(crate) fn mesh_lighting(&self) -> Vec<(&'static str, &'static str)> {
        let is_white =
            self.ambient_color.map(|channel| channel * self.ambient_intensity) == [1.0; 3];
        let ambient = "ambient light on meshes";
        let all = [
            (!is_white && self.ambient_color != [1.0; 3], "ambient_color", ambient),
            (!is_white && self.ambient_intensity != 1.0, "ambient_intensity", ambient),
            (self.ambient_occlusion.enabled, "ambient_occlusion", "ambient occlusion"),
            (self.shadows.enabled, "shadows", "the shadows of meshes"),
        ];
        all.into_iter()
            .filter(|(is_used, ..)| *is_used)
            .map(|(_, field, feature)| (field, feature))
            .collect()
    }
}

impl Checked for Environment {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.unsupported_if(self.fog.enabled, "fog", "fog");
        binder.unsupported_if(self.depth_of_field.enabled, "depth_of_field", "depth of field");
        binder.unsupported_if(self.night_vision.enabled, "night_vision", "night vision");
        let has_clouds = self.lighting_2d.clouds.is_some_and(|clouds| clouds.cover != Some(0.0));
        binder.unsupported_if(has_clouds, "lighting_2d.clouds", "the shadows of clouds");
    }
}
