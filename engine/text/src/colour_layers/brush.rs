//! The colour that a COLR brush gives to a point, and how one layer's colour meets another's.

use cosmic_text::skrifa::color::{Brush, ColorStop, CompositeMode, Extend};
use cosmic_text::skrifa::{FontRef, MetadataProvider};

/// sRGB from 0 to 1, multiplied by its alpha.
pub(super) type Colour = [f32; 4];

/// A font's first palette.
pub(super) struct Palette(Vec<Colour>);

impl Palette {
    pub(super) fn of(face: &FontRef<'_>) -> Self {
        let mut colours = Vec::new();
        if let Some(palette) = face.color_palettes().get(0) {
            for entry in palette.colors() {
                let alpha = f32::from(entry.alpha) / 255.0;
                colours.push(
                    [entry.red, entry.green, entry.blue, u8::MAX]
                        .map(|level| f32::from(level) / 255.0 * alpha),
                );
            }
        }
        Self(colours)
    }

    /// The entry that stands for the colour of the text is white.
    fn colour(&self, index: u16, alpha: f32) -> Colour {
        self.0
            .get(usize::from(index))
            .unwrap_or(&[1.0; 4])
            .map(|level| level * alpha.clamp(0.0, 1.0))
    }

    /// `point` is in the brush's own units.
    pub(super) fn colour_at(&self, brush: &Brush<'_>, [x, y]: [f32; 2]) -> Colour {
        let (share, stops, extend) = match *brush {
            Brush::Solid { palette_index, alpha } => return self.colour(palette_index, alpha),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let along = [p1.x - p0.x, p1.y - p0.y];
                (dot([x - p0.x, y - p0.y], along) / dot(along, along), color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => (
                radial_share([x - c0.x, y - c0.y], [c1.x - c0.x, c1.y - c0.y], r0, r1 - r0),
                color_stops,
                extend,
            ),
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // skrifa gives angles clockwise.
                let angle = libm::atan2f(c0.y - y, x - c0.x).to_degrees().rem_euclid(360.0);
                ((angle - start_angle) / (end_angle - start_angle), color_stops, extend)
            }
        };
        let share = match extend {
            Extend::Repeat => share.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (share.rem_euclid(2.0) - 1.0).abs(),
            _ => share.clamp(0.0, 1.0),
        };
        if share.is_nan() || stops.is_empty() { [0.0; 4] } else { self.between(stops, share) }
    }

    fn between(&self, stops: &[ColorStop], share: f32) -> Colour {
        let next = stops.partition_point(|stop| stop.offset <= share);
        let (from, to) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
        let gap = to.offset - from.offset;
        let part = if gap > 0.0 { (share - from.offset) / gap } else { 0.0 };
        let [from, to] = [from, to].map(|stop| self.colour(stop.palette_index, stop.alpha));
        std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * part)
    }
}

fn dot(first: [f32; 2], second: [f32; 2]) -> f32 {
    first[0] * second[0] + first[1] * second[1]
}

/// How far a circle has moved and grown when it last passes through a point, which is measured
/// from where its centre starts. It is NaN if it never does.
fn radial_share(point: [f32; 2], travel: [f32; 2], radius: f32, growth: f32) -> f32 {
    // The share t solves a t² - 2 b t + c = 0.
    let a = dot(travel, travel) - growth * growth;
    let b = dot(point, travel) + radius * growth;
    let c = dot(point, point) - radius * radius;
    let root = (b * b - a * c).sqrt();
    let shares = if a == 0.0 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
    shares.into_iter().filter(|share| radius + share * growth >= 0.0).fold(f32::NAN, f32::max)
}

/// Joins two layers. The modes that mix hue, saturation and luminosity are drawn as plain cover.
pub(super) fn composite(mode: CompositeMode, over: Colour, under: Colour) -> Colour {
    use CompositeMode as Mode;
    let (over_alpha, under_alpha) = (over[3], under[3]);
    let [over_share, under_share] = match mode {
        Mode::Clear => [0.0, 0.0],
        Mode::Src => [1.0, 0.0],
        Mode::Dest => [0.0, 1.0],
        Mode::DestOver => [1.0 - under_alpha, 1.0],
        Mode::SrcIn => [under_alpha, 0.0],
        Mode::DestIn => [0.0, over_alpha],
        Mode::SrcOut => [1.0 - under_alpha, 0.0],
        Mode::DestOut => [0.0, 1.0 - over_alpha],
        Mode::SrcAtop => [under_alpha, 1.0 - over_alpha],
        Mode::DestAtop => [1.0 - under_alpha, over_alpha],
        Mode::Xor => [1.0 - under_alpha, 1.0 - over_alpha],
        Mode::Plus => [1.0, 1.0],
        _ => [1.0, 1.0 - over_alpha],
    };
    std::array::from_fn(|channel| {
        let mut level = over[channel] * over_share + under[channel] * under_share;
        let overlap = over_alpha * under_alpha;
        if channel < 3 && overlap > 0.0 {
            let (over, under) = (over[channel] / over_alpha, under[channel] / under_alpha);
            level += (blend(mode, over, under) - over) * overlap;
        }
        level.clamp(0.0, 1.0)
    })
}

/// One channel of a blend mode, by the W3C's "Compositing and Blending".
fn blend(mode: CompositeMode, over: f32, under: f32) -> f32 {
    use CompositeMode as Mode;
    match mode {
        Mode::Multiply => over * under,
        Mode::Screen => over + under - over * under,
        Mode::Overlay => blend(Mode::HardLight, under, over),
        Mode::Darken => over.min(under),
        Mode::Lighten => over.max(under),
        Mode::ColorDodge if under == 0.0 => 0.0,
        Mode::ColorDodge => (under / (1.0 - over)).min(1.0),
        Mode::ColorBurn => 1.0 - blend(Mode::ColorDodge, 1.0 - over, 1.0 - under),
        Mode::HardLight if over <= 0.5 => 2.0 * over * under,
        Mode::HardLight => blend(Mode::Screen, 2.0 * over - 1.0, under),
        Mode::SoftLight if over <= 0.5 => under - (1.0 - 2.0 * over) * under * (1.0 - under),
        Mode::SoftLight => {
            let lightest = if under <= 0.25 {
                ((16.0 * under - 12.0) * under + 4.0) * under
            } else {
                under.sqrt()
            };
            under + (2.0 * over - 1.0) * (lightest - under)
        }
        Mode::Difference => (over - under).abs(),
        Mode::Exclusion => over + under - 2.0 * over * under,
        _ => over,
    }
}
