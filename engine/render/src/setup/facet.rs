//! Tilted quads, whose distance from the camera varies.
//!
//! Everything is a linear function of the screen position, taken from the corners before the
//! perspective divide, so a quad that reaches behind the camera needs no special case.

use glam::{DVec2, DVec3};
use gullin_frame::{Lens, Quad, Viewport, clip_outline};

use super::fixed::{self, NUDGE, ONE, Ramp, SAMPLE, Span};

/// A linear function of the screen position: its dot product with `(x, y, 1)`.
type Plane = DVec3;

/// Steps per pixel in the distance to an edge. The frame's diagonal must fit in 31 bits.
const EDGE_STEPS: f64 = 32_768.0;

/// The instance of `facet.wgsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct FacetInstance {
    /// The left, top, right and bottom of the pixels that the rasteriser covers.
    cover: [f32; 4],
    /// Its four sides, then the near and far planes. An unused one is zero, and passes.
    edges: [Ramp; 6],
    u: Ramp,
    v: Ramp,
    divisor: Ramp,
    depth: Ramp,
    pub(super) span: [u32; 4],
    multiply: [f32; 4],
    offset: [f32; 4],
    first_texel: [u32; 2],
    /// Bit `i` is set when the inside of edge `i` is its negative side.
    flipped: u32,
    pub(super) record: u32,
}

impl FacetInstance {
    pub(crate) const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Uint32x4, 2 => Uint32x4, 3 => Uint32x4, 4 => Uint32x4,
        5 => Uint32x4, 6 => Uint32x4, 7 => Uint32x4, 8 => Uint32x4, 9 => Uint32x4,
        10 => Uint32x4, 11 => Uint32x4, 12 => Float32x4, 13 => Float32x4, 14 => Uint32x4,
    ];

    /// How many pixels the rasteriser covers for it.
    pub(crate) fn pixels_covered(&self) -> f32 {
        let [left, top, right, bottom] = self.cover;
        ((right - left) * (bottom - top)).abs()
    }

    pub(super) fn quad(quad: &Quad, lens: &Lens, viewport: Viewport) -> Option<Self> {
        let corners = [quad.corner, quad.corner + quad.across, quad.corner + quad.down];
        let surface = Surface::new(corners, lens, viewport)?;
        let [_, u, v] = surface.weights;
        let divisor = surface.mix([1.0; 3]);
        let rect = quad.rect;
        let spans = [
            Span::new(rect.x.into(), rect.width.into(), 0.0)?,
            Span::new(rect.y.into(), rect.height.into(), 0.0)?,
        ];
        let instance = surface.instance([u, v, divisor - u, divisor - v], [u, v], &spans)?;
        Some(Self { multiply: quad.multiply, offset: quad.offset, ..instance })
    }
}

/// The plane through three corners, as the frame sees it.
struct Surface {
    viewport: Viewport,
    /// Each corner's share of a point, over that point's perspective divisor.
    weights: [Plane; 3],
    depths: [f64; 3],
}

impl Surface {
    fn new(corners: [DVec3; 3], lens: &Lens, viewport: Viewport) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| {
            let divisor = lens.divisor(corner);
            let offset = DVec2::new(corner.x, -corner.y) * lens.scale;
            (viewport.size() / 2.0 * divisor + offset).extend(divisor)
        });
        let determinant = a.dot(b.cross(c));
        let sides = [b.cross(c), c.cross(a), a.cross(b)].map(|side| side * determinant.signum());
        determinant.is_normal().then(|| Self {
            viewport,
            weights: sides.map(|side| side / determinant.abs()),
            depths: corners.map(|corner| fixed::clip_depth(corner, lens)),
        })
    }

    /// Interpolates a value given at each corner, over the perspective divisor.
    fn mix(&self, [a, b, c]: [f64; 3]) -> Plane {
        self.weights[0] * a + self.weights[1] * b + self.weights[2] * c
    }

    fn instance(
        &self,
        [a, b, c, d]: [Plane; 4],
        [u, v]: [Plane; 2],
        spans: &[Span; 2],
    ) -> Option<FacetInstance> {
        let (divisor, depth) = (self.mix([1.0; 3]), self.mix(self.depths));
        let (low, high) = (DVec2::NEG_ONE, self.viewport.size() + 1.0);
        let frame = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)];

        let mut outline = frame.to_vec();
        let (mut edges, mut flipped) = ([Ramp::default(); 6], 0);
        for (index, edge) in [a, b, c, d, depth, Plane::Z - depth].into_iter().enumerate() {
            if frame.iter().all(|&corner| at(edge, corner) >= 0.0) {
                continue;
            }
            outline = clip_outline(&outline, |point| at(edge, point));
            // Both neighbours of an edge must round the same function, so it always points the
            // same way, and one of the two reads its sign backwards.
            let backwards = edge.truncate().dot(NUDGE) < 0.0;
            let steps = if backwards { -EDGE_STEPS } else { EDGE_STEPS };
            edges[index] = ramp(edge * (steps / edge.truncate().length()));
            flipped |= u32::from(backwards) << index;
        }

        let peak = outline.iter().map(|&point| at(divisor, point)).reduce(f64::max)?;
        let top_left = (outline.iter().copied().reduce(DVec2::min)? - 1.0).floor().as_vec2();
        let bottom_right = (outline.iter().copied().reduce(DVec2::max)? + 1.0).ceil().as_vec2();
        let (span, first_texel) = Span::pack(spans);
        (peak > 0.0).then(|| FacetInstance {
            cover: [top_left.x, top_left.y, bottom_right.x, bottom_right.y],
            edges,
            u: ramp(u * (ONE / peak)),
            v: ramp(v * (ONE / peak)),
            divisor: ramp(divisor * (ONE / peak)),
            depth: ramp(depth * ONE),
            span,
            multiply: [1.0; 4],
            offset: [0.0; 4],
            first_texel,
            flipped,
            record: 0,
        })
    }
}

fn at(plane: Plane, point: DVec2) -> f64 {
    plane.dot(point.extend(1.0))
}

fn ramp(plane: Plane) -> Ramp {
    fixed::ramp(plane.truncate(), at(plane, SAMPLE))
}
