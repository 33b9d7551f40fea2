use gullin_frame::{Bloom, Blur, Clouds, DepthOfField, Grade, NightVision, ToneMapping};

use super::prelude::*;
use super::{AmbientOcclusionSettings, FogSettings, ShadowSettings};
use crate::Problem;

/// The background, the lighting, the fog and the colour grading of a scene. A scene may have one that is active.
#[component(key = "sindri.environment", shows = [Appearance::Environment])]
pub struct Environment {
    /// The colour behind everything, in linear light.
    #[field(default = [0.035, 0.045, 0.065, 1.0], color)]
    pub background: [f32; 4],
    /// Whether 2D lights are used, and the light that reaches everywhere.
    pub lighting_2d: Lighting2d,
    /// The glow around bright colours.
    pub bloom: BloomSettings,
    /// What is done to the world's colours before the UI is drawn on them.
    pub post_process: GradeSettings,
    /// Fog on meshes and models, which thickens with distance.
    pub fog: FogSettings,
    /// A blur above and below a sharp band of the frame.
    pub depth_of_field: DepthOfFieldSettings,
    /// A blur and a loss of colour in what is dark.
    pub night_vision: NightVisionSettings,
    /// The colour of the light that reaches meshes and models from everywhere, in linear RGB.
    #[field(default = [1.0; 3], color)]
    pub ambient_color: [f32; 3],
    /// Multiplies `ambient_color`.
    #[field(default = 1.0, min = 0)]
    pub ambient_intensity: f32,
    /// Darkening in the corners between voxel blocks.
    pub ambient_occlusion: AmbientOcclusionSettings,
    /// The shadows that meshes and models cast in the light of the sun.
    pub shadows: ShadowSettings,
}

/// A glow around bright colours.
#[fields]
#[derive(Copy)]
pub struct BloomSettings {
    /// Whether bright colours glow.
    pub enabled: bool,
    /// How bright a colour's brightest channel must be for it to glow.
    #[field(default = Bloom::default().threshold, min = 0)]
    pub threshold: f32,
    /// How far on each side of the threshold the glow fades in.
    #[field(default = Bloom::default().knee, min = 0.0001, max = 1)]
    pub knee: f32,
    /// Multiplies the glow.
    #[field(default = Bloom::default().intensity, min = 0)]
    pub intensity: f32,
    /// How many times the glow is blurred. Each time spreads it twice as far.
    #[field(default = Bloom::default().passes, min = 1, max = 8)]
    pub passes: u32,
}

/// What is done to the world's colours, in the order of these fields.
#[fields]
#[derive(Copy)]
pub struct GradeSettings {
    /// Brightens or darkens the world, in stops.
    #[field(min = -8, max = 8)]
    pub exposure: f32,
    /// The curve that brings bright colours into range.
    #[field(default = Grade::default().tone_mapping)]
    pub tone_mapping: ToneMapping,
    /// The contrast about mid grey. 1 changes nothing.
    #[field(default = Grade::default().contrast, min = 0, max = 4)]
    pub contrast: f32,
    /// How vivid colours are. 0 is grey, and 1 changes nothing.
    #[field(default = Grade::default().saturation, min = 0, max = 4)]
    pub saturation: f32,
    /// How much the corners are darkened.
    #[field(min = 0, max = 1)]
    pub vignette: f32,
}

/// A blur above and below a sharp band of the frame. Each number is a fraction of the frame's height.
#[fields]
#[derive(Copy)]
pub struct DepthOfFieldSettings {
    /// Whether the top and the bottom of the frame are blurred.
    pub enabled: bool,
    /// How far the middle of the sharp band is from the top of the frame.
    #[field(default = 0.55, min = 0, max = 1)]
    pub focus: f32,
    /// Half the height of the sharp band.
    #[field(default = 0.12, min = 0, max = 1)]
    pub range: f32,
    /// How far beyond the band the blur reaches its full radius.
    #[field(default = 0.3, min = 0.001, max = 1)]
    pub falloff: f32,
    /// The full radius of the blur.
    #[field(default = 0.004, min = 0, max = 0.02)]
    pub blur: f32,
}

/// How an eye sees in the dark: softly, and with little colour. It brightens nothing.
#[fields]
#[derive(Copy)]
pub struct NightVisionSettings {
    /// Whether what is dark is blurred and greyed.
    pub enabled: bool,
    /// The luminance from which colours are left as they are.
    #[field(default = 0.12, min = 0.001, max = 1)]
    pub threshold: f32,
    /// How much of its colour the darkest pixel loses.
    #[field(default = 0.85, min = 0, max = 1)]
    pub grey: f32,
    /// The radius of the blur at the darkest pixel, as a fraction of the frame's height.
    #[field(default = 0.006, min = 0, max = 0.02)]
    pub blur: f32,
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
    /// The shadows of drifting clouds, which dim the ambient light.
    pub clouds: Option<CloudSettings>,
}

/// The shadows of drifting clouds.
#[fields]
#[derive(Copy, PartialEq)]
pub struct CloudSettings {
    /// Roughly what share of the ground is in shadow, from 0 to 1.
    #[field(default = 0.5)]
    pub cover: f32,
    /// Roughly how wide one shadow is, in world units.
    #[field(default = 12.0)]
    pub size: f32,
    /// The share of the ambient light that a shadow takes away, from 0 to 1.
    #[field(default = 0.35)]
    pub darkness: f32,
    /// How far the shadows move in a second, in world units.
    #[field(default = [0.6, 0.2])]
    pub wind: [f32; 2],
}

impl CloudSettings {
    /// The clouds after the game has played this long, unless they would dim nothing.
    pub fn at(&self, seconds: f64) -> Option<Clouds> {
        (self.cover > 0.0 && self.size > 0.0 && self.darkness > 0.0).then(|| Clouds {
            cover: self.cover.min(1.0).into(),
            size: self.size.into(),
            darkness: self.darkness.min(1.0).into(),
            drift: glam::Vec2::from(self.wind).as_dvec2() * seconds,
        })
    }

    /// The format gives these fields no ranges, so an odd value is a warning and not an error.
    fn warn_of_odd_values(&self, binder: &mut Binder<'_>) {
        let share = "is outside 0 to 1, so the nearer of those is used";
        for (is_usual, field, what) in [
            ((0.0..=1.0).contains(&self.cover), "cover", share),
            ((0.0..=1.0).contains(&self.darkness), "darkness", share),
            (self.size > 0.0, "size", "is not above 0, so there are no clouds"),
        ] {
            if !is_usual {
                let problem = Problem::warning(format!("`lighting_2d.clouds.{field}` {what}"));
                binder.report(&["lighting_2d", "clouds", field], problem);
            }
        }
    }
}

impl Environment {
    /// Its depth of field and its night vision, where they are enabled.
    pub fn blur(&self) -> Blur {
        let DepthOfFieldSettings { enabled, focus, range, falloff, blur } = self.depth_of_field;
        let depth_of_field = enabled.then_some(DepthOfField { focus, range, falloff, blur });
        let NightVisionSettings { enabled, threshold, grey, blur } = self.night_vision;
        Blur {
            depth_of_field,
            night_vision: enabled.then_some(NightVision { threshold, grey, blur }),
        }
    }
}

impl Checked for Environment {
    fn broken_rule(&self) -> Option<BrokenRule> {
        self.shadows.broken_rule()
    }

    fn scene_opens_despite_wrong_shape(path: &[String]) -> bool {
        matches!(path.first().map(String::as_str), Some("fog" | "shadows" | "ambient_occlusion"))
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        if let Some(clouds) = &self.lighting_2d.clouds {
            clouds.warn_of_odd_values(binder);
        }
    }
}
