use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is done to the world's colours before the overlay is drawn on them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Grade {
    /// In stops.
    pub exposure: f32,
    /// Applied after the exposure.
    pub tone_mapping: ToneMapping,
    /// About mid grey. 1 changes nothing.
    pub contrast: f32,
    /// 0 is grey, and 1 changes nothing.
    pub saturation: f32,
    /// How dark the corners are, from 0 to 1.
    pub vignette: f32,
}

/// A curve that brings bright colours into range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToneMapping {
    /// They are clipped.
    None,
    /// `x / (1 + x)`.
    Reinhard,
    /// A filmic curve.
    Aces,
}

/// A glow around bright colours.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bloom {
    /// Whether there is one.
    pub enabled: bool,
    /// How bright a colour's brightest channel must be to glow.
    pub threshold: f32,
    /// How far on each side of that the glow fades in.
    pub knee: f32,
    /// How much of it is added.
    pub intensity: f32,
    /// How many times it is blurred, each time more widely.
    pub passes: u32,
}

impl Bloom {
    /// How many pixels the glow spreads from a bright pixel. It is always a whole number of texels
    /// of the quarter-size glow image.
    pub fn reach(&self) -> u32 {
        if self.enabled { 4 * (4 * (1..=self.passes).sum::<u32>() + 1) } else { 0 }
    }
}

impl Default for Grade {
    fn default() -> Self {
        Self {
            exposure: 0.0,
            tone_mapping: ToneMapping::None,
            contrast: 1.0,
            saturation: 1.0,
            vignette: 0.0,
        }
    }
}

impl Default for Bloom {
    fn default() -> Self {
        Self { enabled: false, threshold: 0.65, knee: 0.2, intensity: 0.45, passes: 3 }
    }
}
