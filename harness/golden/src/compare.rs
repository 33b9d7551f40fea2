//! The comparison. It goes pixel by pixel and channel by channel, with no averaging or
//! perceptual weighting for a small change to hide behind.

use std::fmt;

use crate::{Image, Options, Rect, Tolerance};

/// How two images of one size differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The pixels that are off by more than the tolerance's levels.
    pub pixels: u64,
    /// The smallest rectangle that holds them.
    pub region: Option<Rect>,
    /// The most that any channel is off by, whether or not that is tolerated.
    pub largest: u8,
    /// The first pixel that is off by that much, and its expected and actual colours.
    worst: ((u32, u32), [u8; 4], [u8; 4]),
    tolerance: Tolerance,
}

/// Two images that cannot be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sizes differ: expected {}x{}, found {}x{}", .expected.0, .expected.1, .actual.0, .actual.1)]
pub struct SizeMismatch {
    /// The expected image's width and height.
    pub expected: (u32, u32),
    /// The actual image's width and height.
    pub actual: (u32, u32),
}

/// Compares two images.
pub fn compare(
    expected: &Image,
    actual: &Image,
    options: &Options,
) -> Result<Difference, SizeMismatch> {
    if expected.dimensions() != actual.dimensions() {
        return Err(SizeMismatch { expected: expected.dimensions(), actual: actual.dimensions() });
    }
    let tolerance = options.tolerance;
    let mut found =
        Difference { pixels: 0, region: None, largest: 0, worst: Default::default(), tolerance };
    let row = (expected.width() as usize * 4).max(1);
    let rows = (0..).zip(expected.as_raw().chunks(row).zip(actual.as_raw().chunks(row)));
    for (y, (expected, actual)) in rows.filter(|(_, (expected, actual))| expected != actual) {
        // A frame from another GPU is a level off somewhere in most rows, so a quick scan skips the
        // rows with nothing worse.
        let most = expected.iter().zip(actual).map(|(a, b)| a.abs_diff(*b)).fold(0, u8::max);
        if most <= found.largest.min(tolerance.channel) {
            continue;
        }
        for (x, (&expected, &actual)) in
            (0..).zip(expected.as_chunks().0.iter().zip(actual.as_chunks().0))
        {
            let levels = levels_apart(expected, actual);
            if levels == 0 || !options.covers(x, y) {
                continue;
            }
            if levels > found.largest {
                (found.largest, found.worst) = (levels, ((x, y), expected, actual));
            }
            if levels > tolerance.channel {
                found.pixels += 1;
                found.region =
                    Some(found.region.map_or(Rect { x, y, width: 1, height: 1 }, |region| {
                        region.including(x, y)
                    }));
            }
        }
    }
    Ok(found)
}

/// The expected image in dim grey, with each differing pixel from magenta (slightly) to yellow
/// (wholly), and the pixels that were not compared in dark blue.
pub fn diff_image(expected: &Image, actual: &Image, options: &Options) -> Image {
    Image::from_fn(expected.width(), expected.height(), |x, y| {
        let colour @ [r, g, b, _] = expected[(x, y)].0;
        let levels =
            actual.get_pixel_checked(x, y).map_or(u8::MAX, |found| levels_apart(colour, found.0));
        let grey = ((u16::from(r) + 2 * u16::from(g) + u16::from(b)) / 12) as u8;
        let shown = if !options.covers(x, y) {
            [0, grey / 2, 60 + grey, 255]
        } else if levels > options.tolerance.channel {
            [255, levels, 255 - levels, 255]
        } else {
            [grey, grey, grey, 255]
        };
        shown.into()
    })
}

/// The pixels of two images of one size that are compared, and are off by more than is tolerated.
pub fn differing(
    expected: &Image,
    actual: &Image,
    options: &Options,
) -> impl Iterator<Item = [u32; 2]> {
    expected.enumerate_pixels().zip(actual.pixels()).filter_map(|((x, y, expected), actual)| {
        (levels_apart(expected.0, actual.0) > options.tolerance.channel && options.covers(x, y))
            .then_some([x, y])
    })
}

/// How alike two images of one size look, from 0 to 1: structural similarity for brightness, and
/// distance for colour and alpha. Pixels that are not compared count as the same.
pub fn similarity(expected: &Image, actual: &Image, options: &Options) -> Option<f64> {
    let covered = Image::from_fn(actual.width(), actual.height(), |x, y| {
        *expected
            .get_pixel_checked(x, y)
            .filter(|_| !options.covers(x, y))
            .unwrap_or(&actual[(x, y)])
    });
    let score = image_compare::rgba_hybrid_compare(expected, &covered).ok()?.score;
    score.is_finite().then_some(score)
}

pub(crate) fn levels_apart(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

impl Difference {
    /// Whether the images match.
    pub fn is_tolerated(&self) -> bool {
        self.pixels <= self.tolerance.pixels
    }

    #[cfg(feature = "store")]
    pub(crate) fn worst_pixel(&self) -> [u32; 2] {
        self.worst.0.into()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Tolerance { channel, pixels: allowed }, largest) = (self.tolerance, self.largest);
        if largest == 0 {
            return f.write_str("no pixel differs");
        }
        match self.pixels {
            0 => f.write_str("no pixel differs")?,
            1 => f.write_str("1 pixel differs")?,
            many => write!(f, "{many} pixels differ")?,
        }
        if channel > 0 {
            write!(f, " by more than {channel}")?;
        }
        if allowed > 0 {
            write!(f, " ({allowed} may)")?;
        }
        if let Some(region) = self.region {
            write!(f, ", in the region {region}")?;
        }
        let ((x, y), expected, actual) = self.worst;
        let [expected, actual] = [expected, actual].map(u32::from_be_bytes);
        write!(
            f,
            "\nthe largest difference is {largest}, at ({x}, {y}): expected #{expected:08x}, found #{actual:08x}"
        )
    }
}
