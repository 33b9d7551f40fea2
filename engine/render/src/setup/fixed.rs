//! Fixed-point forms of the quantities that vary across the screen.

use glam::{DVec2, DVec3};
use gullin_frame::Lens;

/// Where a pixel is sampled, from its top-left corner.
///
/// It is a hair off the centre, in a direction that no tidy edge follows, so that art placed on
/// half pixels is never sampled exactly on an edge.
pub(super) const SAMPLE: DVec2 = DVec2::new(0.5 + NUDGE.x, 0.5 + NUDGE.y);
pub(super) const NUDGE: DVec2 = DVec2::new(1.0 / 1024.0, 0.618 / 1024.0);

/// The integer that stands for 1 in depths and in perspective numerators.
pub(super) const ONE: f64 = (1_u32 << 30) as f64;

/// A linear function of the integer pixel, as `ramp` in `common.wgsl` reads it.
///
/// The slopes have 16 more bits than the result, or the error would grow across the frame. The
/// words are the slopes' high halves, the value at pixel (0, 0), and the two low halves. All of
/// it wraps, so only the values near the primitive need to fit in 32 bits.
pub(super) type Ramp = [u32; 4];

pub(super) fn ramp(slope: DVec2, at_first_pixel: f64) -> Ramp {
    let [x, y] = [slope.x, slope.y].map(|slope| nearest(slope * 65_536.0));
    let low = (x & 0xffff) | (y & 0xffff) << 16;
    [(x >> 16) as u32, (y >> 16) as u32, nearest(at_first_pixel) as u32, low as u32]
}

/// Rounds halves away from zero, without the library call that `round` is on older processors.
pub(super) fn nearest(value: f64) -> i64 {
    (value + 0.5_f64.copysign(value)) as i64
}

/// A point's depth before the perspective divide; after it, 0 is the near plane and 1 the far.
pub(super) fn clip_depth(point: DVec3, lens: &Lens) -> f64 {
    let share = (-point.z - lens.near) / (lens.far - lens.near);
    if lens.perspective { share * lens.far } else { share }
}

/// One axis of the texels that a primitive shows.
///
/// A position `u` in `0..extent` is in texel `first + ((start + u) >> shift)`, so nothing outside
/// the primitive's own rectangle is ever fetched.
pub(super) struct Span {
    pub(super) first: u32,
    pub(super) start: u32,
    pub(super) extent: u32,
    pub(super) shift: u32,
}

impl Span {
    /// Takes as many fraction bits as fit, given that positions up to `slack` texels outside the
    /// span must not wrap into it. That keeps a one-texel image as exact as a large one.
    pub(super) fn new(from: f64, length: f64, slack: f64) -> Option<Self> {
        let reach = 1.0 + length + slack;
        if !(1.0..ONE).contains(&reach) {
            return None;
        }
        let shift = (reach as u32).leading_zeros() - 1;
        let unit = f64::from(1_u32 << shift);
        let first = from as u32;
        let start = ((from - f64::from(first)) * unit) as u32;
        Some(Self { first, start, extent: (length * unit) as u32, shift })
    }

    /// Packs two spans as `texel_at` in `common.wgsl` reads them.
    pub(super) fn pack([u, v]: &[Self; 2]) -> ([u32; 4], [u32; 2]) {
        ([u.extent, v.extent, u.start, v.start], [u.first | u.shift << 24, v.first | v.shift << 24])
    }
}
