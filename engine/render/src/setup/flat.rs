//! Quads that face the camera, which is nearly everything in a 2D game.

use glam::{DMat2, DVec2, DVec3};
use gullin_frame::{Lens, Quad, Viewport};

use super::fixed::{self, ONE, Ramp, SAMPLE, Span};

/// The instance of `flat.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct FlatInstance {
    /// The two sides of the parallelogram that the rasteriser covers, in pixels.
    cover_sides: [f32; 4],
    cover_corner: [f32; 2],
    first_texel: [u32; 2],
    pub(super) span: [u32; 4],
    u: Ramp,
    v: Ramp,
    multiply: [f32; 4],
    offset: [f32; 4],
    depth: u32,
    pub(super) record: u32,
}

impl FlatInstance {
    pub(crate) const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x2, 2 => Uint32x2, 3 => Uint32x4, 4 => Uint32x4,
        5 => Uint32x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint32x2,
    ];

    /// Whether it can cover no pixel, as one that is all zeros cannot.
    pub(crate) fn is_blank(&self) -> bool {
        self.cover_sides == [0.0; 4]
    }

    /// How many pixels the rasteriser covers for it, some of which may be outside the frame.
    pub(crate) fn pixels_covered(&self) -> f32 {
        glam::Mat2::from_cols_array(&self.cover_sides).determinant().abs()
    }

    /// Sets a quad up, unless it is clipped or has no area.
    #[inline]
    pub(super) fn new(quad: &Quad, lens: &Lens, viewport: Viewport) -> Option<Self> {
        if !(lens.near..=lens.far).contains(&-quad.corner.z) {
            return None;
        }
        let divisor = lens.divisor(quad.corner);
        let side = |side: DVec3| DVec2::new(side.x, -side.y) * (lens.scale / divisor);
        let corner = lens.to_screen(quad.corner, viewport);
        let sides = DMat2::from_cols(side(quad.across), side(quad.down));
        // Row `i` is how far along side `i`, from 0 to 1, one pixel right and one pixel down are.
        let determinant = sides.determinant();
        let rows = [-sides.y_axis.perp() / determinant, sides.x_axis.perp() / determinant];

        let rect = quad.rect;
        let [u, v] = [(rows[0], rect.x, rect.width), (rows[1], rect.y, rect.height)].map(
            |(row, from, length)| {
                let length = f64::from(length);
                Span::new(from.into(), length, 4.0 * length * row.abs().element_sum())
            },
        );
        let spans = [u?, v?];
        let [u, v] = [0, 1].map(|axis| {
            let slope = rows[axis] * f64::from(spans[axis].extent);
            fixed::ramp(slope, slope.dot(SAMPLE - corner))
        });

        let (cover_corner, cover_sides) = if sides.x_axis.y == 0.0 && sides.y_axis.x == 0.0 {
            upright_cover(corner, DVec2::new(sides.x_axis.x, sides.y_axis.y), viewport)?
        } else {
            let (s, t) = (
                covered_range(rows[0], corner, viewport)?,
                covered_range(rows[1], corner, viewport)?,
            );
            (
                corner + sides * DVec2::new(s.x, t.x),
                sides * DMat2::from_diagonal(DVec2::new(s.y - s.x, t.y - t.x)),
            )
        };
        let (span, first_texel) = Span::pack(&spans);
        Some(Self {
            cover_sides: cover_sides.as_mat2().to_cols_array(),
            cover_corner: cover_corner.as_vec2().into(),
            first_texel,
            span,
            u,
            v,
            multiply: quad.multiply,
            offset: quad.offset,
            depth: fixed::nearest(fixed::clip_depth(quad.corner, lens) / divisor * ONE) as u32,
            record: 0,
        })
    }
}

/// The corner and the sides of what the rasteriser covers for a quad that is not turned: just the
/// pixels whose samples it holds, or all but holds. Whole edges are half a pixel from any pixel's
/// middle, so every rasteriser agrees on them.
#[inline]
fn upright_cover(corner: DVec2, size: DVec2, viewport: Viewport) -> Option<(DVec2, DMat2)> {
    let pixel = |edge: DVec2| {
        (edge - SAMPLE + 1.0).max(DVec2::ZERO).min(viewport.size()).as_ivec2().as_dvec2()
    };
    // More than the ramps can be off by.
    let margin = ((size.abs() + 1.0) / 65_536.0).min(DVec2::ONE);
    let low = pixel(corner.min(corner + size) - margin);
    let high = pixel(corner.max(corner + size) + margin);
    low.cmplt(high).all().then(|| (low, DMat2::from_diagonal(high - low)))
}

/// How much of one side the rasteriser covers: the quad's 0..1 grown by a pixel at each end.
///
/// It is cut down to what the frame can show, because the corners of a quad that is millions of
/// pixels wide would lose that pixel to `f32`.
fn covered_range(row: DVec2, corner: DVec2, viewport: Viewport) -> Option<DVec2> {
    let half = viewport.size() / 2.0;
    let (middle, reach) = (row.dot(half - corner), row.abs().dot(half));
    let pixel = row.length();
    let range = DVec2::new((middle - reach).max(0.0) - pixel, (middle + reach).min(1.0) + pixel);
    (range.x < range.y).then_some(range)
}
