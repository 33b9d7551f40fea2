//! Painting one pixel over another with Aseprite's blend modes, and with its rounding.
//!
//! The modes are those of the W3C's "Compositing and Blending", on sRGB bytes.

type Pixel = [u8; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColourDodge,
    ColourBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Colour,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

use BlendMode::*;

impl BlendMode {
    /// The mode that has this number in a file.
    pub(super) fn numbered(number: u16) -> Option<Self> {
        let all = [
            Normal,
            Multiply,
            Screen,
            Overlay,
            Darken,
            Lighten,
            ColourDodge,
            ColourBurn,
            HardLight,
            SoftLight,
            Difference,
            Exclusion,
            Hue,
            Saturation,
            Colour,
            Luminosity,
            Addition,
            Subtract,
            Divide,
        ];
        all.get(usize::from(number)).copied()
    }

    /// The colour that an opaque `over` gives on an opaque `under`, with the alpha of `over`.
    fn mix(self, under: Pixel, over: Pixel) -> Pixel {
        let each = |mix: fn(u8, u8) -> u8| [0, 1, 2].map(|at| mix(under[at], over[at]));
        let [below, above] =
            [under, over].map(|pixel| [0, 1, 2].map(|at| f64::from(pixel[at]) / 255.0));
        let shaded = |colour, like| {
            with_luminosity(colour, luminosity(like)).map(|level| (level * 255.0) as u8)
        };
        let [red, green, blue] = match self {
            Normal => return over,
            Multiply => each(multiply),
            Screen => each(screen),
            Overlay => each(|under, over| hard_light(over, under)),
            Darken => each(u8::min),
            Lighten => each(u8::max),
            ColourDodge => each(|under, over| divide(under, !over)),
            ColourBurn => each(|under, over| !divide(!under, over)),
            HardLight => each(hard_light),
            SoftLight => each(soft_light),
            Difference => each(u8::abs_diff),
            Exclusion => each(|under, over| screen(under, over) - multiply(under, over)),
            Hue => shaded(with_saturation(above, saturation(below)), below),
            Saturation => shaded(with_saturation(below, saturation(above)), below),
            Colour => shaded(above, below),
            Luminosity => shaded(below, above),
            Addition => each(u8::saturating_add),
            Subtract => each(u8::saturating_sub),
            Divide => each(divide),
        };
        [red, green, blue, over[3]]
    }
}

/// The pixel that is left when `over` is painted on `under`. Neither is premultiplied.
pub(super) fn paint(under: Pixel, over: Pixel, opacity: u8, mode: BlendMode) -> Pixel {
    if over == [0; 4] {
        return under;
    }
    let plain = cover(under, over, opacity);
    if mode == Normal || under[3] == 0 {
        return plain;
    }
    // A mode has its full effect only where there is something opaque to blend with.
    let blended = cover(under, mode.mix(under, over), opacity);
    let overlap = multiply(under[3], multiply(over[3], opacity));
    between(between(plain, blended, under[3]), blended, overlap)
}

fn cover(under: Pixel, over: Pixel, opacity: u8) -> Pixel {
    let share = multiply(over[3], opacity);
    if under[3] == 0 {
        return [over[0], over[1], over[2], share];
    }
    let alpha = screen(share, under[3]);
    let [red, green, blue] = [0, 1, 2].map(|at| {
        let (under, over) = (i32::from(under[at]), i32::from(over[at]));
        (under + (over - under) * i32::from(share) / i32::from(alpha)) as u8
    });
    [red, green, blue, alpha]
}

/// The pixel that is `share` 255ths of the way from one to another.
fn between(from: Pixel, to: Pixel, share: u8) -> Pixel {
    [0, 1, 2, 3].map(|at| {
        let (from, to) = (i32::from(from[at]), i32::from(to[at]));
        (from + scaled(to - from, share)) as u8
    })
}

/// `value * share / 255`, rounded.
fn scaled(value: i32, share: u8) -> i32 {
    let product = value * i32::from(share) + 128;
    ((product >> 8) + product) >> 8
}

pub(super) fn multiply(first: u8, second: u8) -> u8 {
    scaled(first.into(), second) as u8
}

fn screen(first: u8, second: u8) -> u8 {
    first + (second - multiply(first, second))
}

fn divide(under: u8, over: u8) -> u8 {
    if under == 0 {
        0
    } else if under >= over {
        u8::MAX
    } else {
        ((u32::from(under) * 255 + u32::from(over) / 2) / u32::from(over)) as u8
    }
}

fn hard_light(under: u8, over: u8) -> u8 {
    if over < 128 { multiply(under, over * 2) } else { screen(under, (over - 128) * 2 + 1) }
}

fn soft_light(under: u8, over: u8) -> u8 {
    let (under, over) = (f64::from(under) / 255.0, f64::from(over) / 255.0);
    let lightest =
        if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    let level = if over <= 0.5 {
        under - (1.0 - 2.0 * over) * under * (1.0 - under)
    } else {
        under + (2.0 * over - 1.0) * (lightest - under)
    };
    (level * 255.0 + 0.5) as u8
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// The least and the greatest of a colour's channels.
fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(colour: [f64; 3]) -> f64 {
    let (least, greatest) = extremes(colour);
    greatest - least
}

fn with_saturation(colour: [f64; 3], wanted: f64) -> [f64; 3] {
    let (least, greatest) = extremes(colour);
    if least == greatest {
        return [0.0; 3];
    }
    colour.map(|level| (level - least) * wanted / (greatest - least))
}

/// Shifts a colour to a luminosity, and then greys it just enough to fit from 0 to 1.
fn with_luminosity(colour: [f64; 3], wanted: f64) -> [f64; 3] {
    let shift = wanted - luminosity(colour);
    let mut colour = colour.map(|level| level + shift);
    let (grey, (least, greatest)) = (luminosity(colour), extremes(colour));
    if least < 0.0 {
        colour = colour.map(|level| grey + (level - grey) * grey / (grey - least));
    }
    if greatest > 1.0 {
        colour = colour.map(|level| grey + (level - grey) * (1.0 - grey) / (greatest - grey));
    }
    colour
}
