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
    /// How many times it is blurred, each time twice as widely.
    pub passes: u32,
}

/// The effects that blur the world before it is graded. They share one set of samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Blur {
    /// Blurs the top and the bottom of the frame.
    pub depth_of_field: Option<DepthOfField>,
    /// Blurs and greys what is dark.
    pub night_vision: Option<NightVision>,
}

/// A sharp band across the frame, with blur above and below it. All of its numbers are fractions of
/// the frame's height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DepthOfField {
    /// How far the middle of the band is from the top.
    pub focus: f32,
    /// Half the band's height.
    pub range: f32,
    /// How far beyond the band the blur reaches its full radius.
    pub falloff: f32,
    /// The full radius of the blur.
    pub blur: f32,
}

/// How an eye sees in the dark: softly, and with little colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct NightVision {
    /// The luminance from which colours are left as they are.
    pub threshold: f32,
    /// How much of its colour the darkest pixel loses.
    pub grey: f32,
    /// The radius of the blur at the darkest pixel, as a fraction of the frame's height.
    pub blur: f32,
}

impl Blur {
    /// How many pixels away a pixel's samples can be, in a frame of this height. It is rounded up
    /// to a multiple of four, as [`Bloom::reach`] is.
    pub fn reach(&self, height: u32) -> u32 {
        let radii =
            [self.depth_of_field.map(|lens| lens.blur), self.night_vision.map(|eye| eye.blur)];
        let widest = radii.into_iter().flatten().fold(0.0, f32::max);
        ((widest * height as f32).ceil() as u32).next_multiple_of(4)
    }
}

impl Bloom {
    /// How many pixels the glow spreads from a bright pixel. It is always a whole number of texels
    /// of the quarter-size glow image.
    pub fn reach(&self) -> u32 {
        if self.enabled { 4 * (4 * ((1 << self.passes) - 1) + 1) } else { 0 }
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
