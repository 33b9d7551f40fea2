use std::fmt;

use serde::{Deserialize, Serialize};

/// What a comparison looks at, and how much it forgives.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How far apart the images may be.
    pub tolerance: Tolerance,
    /// If given, only these pixels are compared.
    pub region: Option<Rect>,
    /// These pixels are not compared.
    pub mask: Vec<Rect>,
    /// If given, an image passes when its [similarity](crate::similarity) is at least this, whatever
    /// the tolerance. A small change can hide behind that, so it is for renderers that need it.
    pub similarity: Option<f64>,
    /// If given, [`check`](crate::check) keeps a separate golden for the adapter with this name.
    pub adapter: Option<String>,
    /// Whether the image is meant to be one that a [blank](crate::Blank) frame would pass for.
    pub allow_blank: bool,
}

/// How far two images may be apart. The default is one level a channel, with no outliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tolerance {
    /// A pixel differs when any channel, alpha included, is off by more than this.
    pub channel: u8,
    /// How many pixels may differ.
    pub pixels: u64,
}

/// A rectangle of pixels, from the top-left corner of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    /// Its first column.
    pub x: u32,
    /// Its first row.
    pub y: u32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Options {
    /// Compares the whole image, within this tolerance.
    pub fn within(tolerance: Tolerance) -> Self {
        Self { tolerance, ..Self::default() }
    }

    /// Compares by structure: the similarity has to be at least this, where 1 is the same image.
    pub fn similar(least: f64) -> Self {
        Self { similarity: Some(least), ..Self::default() }
    }

    /// Keeps a separate golden for each adapter.
    #[must_use]
    pub fn per_adapter(self, adapter: impl Into<String>) -> Self {
        Self { adapter: Some(adapter.into()), ..self }
    }

    /// Says that the image is meant to be of one colour. Without this, such an image is refused.
    #[must_use]
    pub fn allowing_blank(self) -> Self {
        Self { allow_blank: true, ..self }
    }

    /// Whether any image of this size could fail. A check that cannot is a mistake.
    pub fn can_fail(&self, width: u32, height: u32) -> bool {
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let allowed = usize::try_from(self.tolerance.pixels).unwrap_or(usize::MAX);
        self.tolerance.channel < u8::MAX
            && self.similarity.is_none_or(|least| least > 0.0)
            && pixels.filter(|&(x, y)| self.covers(x, y)).nth(allowed).is_some()
    }

    /// Whether a pixel is compared: it is in the region, and is not masked.
    pub fn covers(&self, x: u32, y: u32) -> bool {
        self.region.is_none_or(|region| region.contains(x, y))
            && !self.mask.iter().any(|masked| masked.contains(x, y))
    }
}

impl Tolerance {
    /// No difference at all.
    pub const EXACT: Self = Self { channel: 0, pixels: 0 };
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { channel: 1, pixels: 0 }
    }
}

impl Rect {
    fn contains(self, x: u32, y: u32) -> bool {
        x >= self.x && y >= self.y && x - self.x < self.width && y - self.y < self.height
    }

    /// The smallest rectangle that holds this one and a pixel.
    pub(crate) fn including(self, x: u32, y: u32) -> Self {
        let (left, top) = (self.x.min(x), self.y.min(y));
        let (right, bottom) = ((self.x + self.width).max(x + 1), (self.y + self.height).max(y + 1));
        Self { x: left, y: top, width: right - left, height: bottom - top }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}
