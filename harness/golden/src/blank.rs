//! Pictures that prove nothing, because a frame with nothing in it would pass for them.

use std::fmt;

use crate::compare::levels_apart;
use crate::{Image, Options, Tolerance};

/// Why a frame of one colour would pass for a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// The picture is all of this colour.
    Frame([u8; 4]),
    /// Every pixel that is compared is of this colour, which is the picture's background.
    Region([u8; 4]),
    /// The tolerance is so wide that a frame of this colour would pass.
    Tolerance([u8; 4]),
}

impl Blank {
    /// Whether a blank frame would pass for an image under some options. `background` is the colour
    /// that its renderer leaves where nothing is drawn, if that is known.
    pub fn of(image: &Image, options: &Options, background: Option<[u8; 4]>) -> Option<Self> {
        let commonest = majority(image.pixels().map(|pixel| pixel.0))?;
        let mut strict = Options::within(Tolerance::default());
        strict.tolerance.channel = strict.tolerance.channel.min(options.tolerance.channel);
        if passes(commonest, image, &strict) {
            return Some(Self::Frame(commonest));
        }
        // A region of one colour is a fair check of that colour, as long as it is not the background.
        (strict.region, strict.mask) = (options.region, options.mask.clone());
        let mut candidates = vec![commonest];
        candidates.extend(background);
        if let Some(&colour) = candidates.iter().find(|&&colour| passes(colour, image, &strict)) {
            return Some(Self::Region(colour));
        }
        if options.tolerance == strict.tolerance && options.similarity.is_none() {
            return None;
        }
        if let Some(least) = options.similarity {
            let flat = Image::from_pixel(image.width(), image.height(), commonest.into());
            let is_alike =
                crate::similarity(image, &flat, options).is_some_and(|found| found >= least);
            return is_alike.then_some(Self::Tolerance(commonest));
        }
        let nearest = nearest_colour(image, options);
        if !majority(compared(image, options)).is_some_and(|colour| passes(colour, image, &strict))
        {
            candidates.push(nearest);
            candidates.extend(majority(compared(image, options)));
        }
        candidates.into_iter().find(|&colour| passes(colour, image, options)).map(Self::Tolerance)
    }

    /// What to say after the name of its golden.
    pub fn verdict(self) -> String {
        format!("proves nothing, because {self}")
    }

    /// The next step, apart from saying that it is meant.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Frame(_) => {
                "check that something is drawn, is not transparent, and is in the camera's sight"
            }
            Self::Region(_) => "compare a part of the frame that has something in it",
            Self::Tolerance(_) => "tighten the tolerance",
        }
    }
}

impl fmt::Display for Blank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Frame(colour) | Self::Region(colour) | Self::Tolerance(colour)) = *self;
        let colour = u32::from_be_bytes(colour);
        match self {
            Self::Frame(_) => write!(f, "the frame is blank: it is all one colour, #{colour:08x}"),
            Self::Region(_) => {
                write!(
                    f,
                    "a blank frame would pass: all that is compared is the background, #{colour:08x}"
                )
            }
            Self::Tolerance(_) => {
                write!(
                    f,
                    "a blank frame would pass: the tolerance lets through one that is all #{colour:08x}"
                )
            }
        }
    }
}

fn compared(image: &Image, options: &Options) -> impl Iterator<Item = [u8; 4]> {
    let covered = image.enumerate_pixels().filter(|&(x, y, _)| options.covers(x, y));
    covered.map(|(.., pixel)| pixel.0)
}

/// Whether a frame of one colour would match the image.
fn passes(colour: [u8; 4], image: &Image, options: &Options) -> bool {
    let Tolerance { channel, pixels } = options.tolerance;
    let mut outliers =
        compared(image, options).filter(|&pixel| levels_apart(pixel, colour) > channel);
    outliers.nth(usize::try_from(pixels).unwrap_or(usize::MAX)).is_none()
}

/// The colour of more than half of some pixels, if they have one, and otherwise one of their colours.
/// This is Boyer and Moore's vote.
fn majority(pixels: impl Iterator<Item = [u8; 4]>) -> Option<[u8; 4]> {
    let (mut leader, mut lead) = (None, 0_u64);
    for pixel in pixels {
        if lead == 0 {
            leader = Some(pixel);
        }
        lead = if leader == Some(pixel) { lead + 1 } else { lead - 1 };
    }
    leader
}

/// For each channel, the level that has the most pixels within the tolerance of it.
fn nearest_colour(image: &Image, options: &Options) -> [u8; 4] {
    let mut counts = [[0_u64; 256]; 4];
    for pixel in compared(image, options) {
        for (channel, level) in pixel.into_iter().enumerate() {
            counts[channel][usize::from(level)] += 1;
        }
    }
    let reach = options.tolerance.channel;
    counts.map(|counts| {
        let near = |level: &u8| -> u64 {
            let [low, high] = [level.saturating_sub(reach), level.saturating_add(reach)];
            counts[usize::from(low)..=usize::from(high)].iter().sum()
        };
        (0..=u8::MAX).max_by_key(near).unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rect;

    const DARK: [u8; 4] = [20, 20, 20, 255];
    const GREY: [u8; 4] = [128, 128, 128, 255];

    /// A grey square of 9 pixels on a dark frame of 100.
    fn picture() -> Image {
        Image::from_fn(10, 10, |x, y| if x < 3 && y < 3 { GREY } else { DARK }.into())
    }

    fn blank(options: &Options) -> Option<Blank> {
        Blank::of(&picture(), options, None)
    }

    #[test]
    fn a_frame_of_one_colour_is_blank_even_if_it_varies_by_a_level() {
        let dithered = Image::from_fn(4, 4, |x, _| [20, 20, 20 + u8::from(x == 0), 255].into());
        assert_eq!(Blank::of(&dithered, &Options::default(), None), Some(Blank::Frame(DARK)));
        assert_eq!(blank(&Options::default()), None);
    }

    #[test]
    fn a_tolerance_is_refused_from_the_point_where_one_colour_would_pass() {
        let within = |channel, pixels| blank(&Options::within(Tolerance { channel, pixels }));
        // The two colours are 108 apart, so one half way between is within 54 of both.
        assert_eq!(within(53, 0), None);
        assert!(matches!(within(54, 0), Some(Blank::Tolerance([74, 74, 74, _]))));
        assert_eq!(within(1, 8), None);
        assert_eq!(within(1, 9), Some(Blank::Tolerance(DARK)));
    }

    #[test]
    fn a_region_may_be_of_one_colour_unless_that_is_the_background() {
        let region = |x| Options {
            region: Some(Rect { x, y: 0, width: 3, height: 3 }),
            ..Options::default()
        };
        assert_eq!(blank(&region(0)), None);
        assert_eq!(blank(&region(5)), Some(Blank::Region(DARK)));
        assert_eq!(Blank::of(&picture(), &region(0), Some(GREY)), Some(Blank::Region(GREY)));
        let masked =
            Options { mask: vec![Rect { x: 0, y: 0, width: 3, height: 3 }], ..Options::default() };
        assert_eq!(blank(&masked), Some(Blank::Region(DARK)));
    }
}
