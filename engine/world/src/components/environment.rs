use gullin_frame::{Bloom, Grade};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use super::rules::{Rule, Ruled, first, not_negative, rule, share};

/// `sindri.environment`: what surrounds a scene. It may have one.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Environment {
    /// The colour behind everything, in linear light.
    pub background: [f32; 4],
    /// Light in the plane.
    pub lighting_2d: Lighting2d,
    /// The glow around bright colours.
    pub bloom: Bloom,
    /// What is done to the world's colours.
    pub post_process: Grade,
    #[serde(skip_serializing)]
    fog: Effect,
    #[serde(skip_serializing)]
    depth_of_field: Effect,
    #[serde(skip_serializing)]
    night_vision: Effect,
    // These light solid things, and meshes are unlit.
    #[serde(skip_serializing)]
    ambient_color: [f32; 3],
    #[serde(skip_serializing)]
    ambient_intensity: f32,
    #[serde(skip_serializing)]
    ambient_occlusion: Effect,
    #[serde(skip_serializing)]
    shadows: Effect,
}

/// Whether pictures are lit, and what reaches them everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Lighting2d {
    /// If not, every picture is its own colour.
    pub enabled: bool,
    /// In linear light.
    pub ambient: [f32; 3],
    #[serde(skip_serializing)]
    clouds: Option<Clouds>,
}

/// The shadows of drifting clouds, which are not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
struct Clouds {
    cover: Option<f32>,
    size: Option<f32>,
    darkness: Option<f32>,
    wind: Option<[f32; 2]>,
}

/// One that is not drawn, so only whether it is wanted matters.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Effect {
    enabled: bool,
    #[serde(flatten)]
    #[schemars(with = "std::collections::BTreeMap<String, serde_json::Value>")]
    _settings: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            background: [0.035, 0.045, 0.065, 1.0],
            lighting_2d: Lighting2d::default(),
            bloom: Bloom::default(),
            post_process: Grade::default(),
            fog: Effect::default(),
            depth_of_field: Effect::default(),
            night_vision: Effect::default(),
            ambient_color: [1.0; 3],
            ambient_intensity: 1.0,
            ambient_occlusion: Effect::default(),
            shadows: Effect::default(),
        }
    }
}

impl Default for Lighting2d {
    fn default() -> Self {
        Self { enabled: false, ambient: [0.25, 0.25, 0.3], clouds: None }
    }
}

impl Environment {
    /// The fields that it reads and keeps, but that nothing acts on.
    pub(super) const IDLE_FIELDS: &[&str] = &[
        "ambient_color",
        "ambient_intensity",
        "ambient_occlusion",
        "depth_of_field",
        "fog",
        "lighting_2d.clouds",
        "night_vision",
        "shadows",
    ];

    /// The fields that make its ambient light anything but the plain white which changes no mesh.
    pub(crate) fn changed_ambient_fields(&self) -> Vec<&'static str> {
        let mut fields = Vec::new();
        if self.ambient_color.map(|channel| channel * self.ambient_intensity) == [1.0; 3] {
            return fields;
        }
        if self.ambient_color != [1.0; 3] {
            fields.push("ambient_color");
        }
        if self.ambient_intensity != 1.0 {
            fields.push("ambient_intensity");
        }
        fields
    }
}

impl Ruled for Environment {
    fn broken_rule(&self) -> Option<Rule> {
        let Self { bloom, post_process: grade, .. } = self;
        first([
            not_negative("bloom.threshold", bloom.threshold),
            not_negative("bloom.intensity", bloom.intensity),
            rule((0.0001..=1.0).contains(&bloom.knee), "bloom.knee", "be from 0.0001 to 1"),
            rule((1..=8).contains(&bloom.passes), "bloom.passes", "be from 1 to 8"),
            rule(grade.exposure.abs() <= 8.0, "post_process.exposure", "be from -8 to 8"),
            rule((0.0..=4.0).contains(&grade.contrast), "post_process.contrast", "be from 0 to 4"),
            rule(
                (0.0..=4.0).contains(&grade.saturation),
                "post_process.saturation",
                "be from 0 to 4",
            ),
            share("post_process.vignette", grade.vignette),
        ])
    }
}

impl Declared for Environment {
    const KEY: &str = "sindri.environment";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.keep_rules(self);
        binder.unsupported_if(self.fog.enabled, "fog", "fog");
        binder.unsupported_if(self.depth_of_field.enabled, "depth_of_field", "depth of field");
        binder.unsupported_if(self.night_vision.enabled, "night_vision", "night vision");
        let has_clouds = self.lighting_2d.clouds.is_some_and(|clouds| clouds.cover != Some(0.0));
        binder.unsupported_if(has_clouds, "lighting_2d.clouds", "the shadows of clouds");
    }
}
