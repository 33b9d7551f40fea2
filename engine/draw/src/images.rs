//! Helpers that several kinds of quad share: blend modes, plain colours and nine-slicing.

use glam::DVec3;
use gullin_frame::{Blend, Part, Quad, Source, TexelRect};
use gullin_world::components::BlendMode;
use gullin_world::{Borders, EntityId, Region, World};

#[inline]
pub(crate) fn blend_of(world: &World, entity: EntityId) -> Blend {
    world.get::<BlendMode>(entity).map_or(Blend::Alpha, |blend| blend.mode)
}

/// Makes a quad of one plain colour, for a debugging mark that belongs to an entity.
pub(crate) fn mark_quad(entity: EntityId, sides: [DVec3; 3], colour: [f32; 4]) -> Quad {
    let (source, any) = (Source { entity: entity.to_bits(), part: Part::Mark }, Region::default());
    Quad { multiply: [0.0; 4], offset: colour, ..Quad::new(source, sides, any.texture, any.rect) }
}

/// Cuts a quad into up to nine pieces along its borders. A quad with no borders stays whole.
///
/// Each piece comes with its left, top, width and height, as fractions of the whole quad. `scale`
/// is the length that one pixel of a border is drawn at.
pub(crate) fn slices(
    quad: Quad,
    borders: &Borders,
    scale: f32,
) -> impl Iterator<Item = (Quad, [f32; 4])> {
    let [left, top, right, bottom] = borders.of(quad.rect).unwrap_or_default();
    let TexelRect { x, y, width, height } = quad.rect;
    let columns =
        cuts([left, right], scale, quad.across.length(), borders.texels_per_pixel[0], [x, width]);
    let rows =
        cuts([top, bottom], scale, quad.down.length(), borders.texels_per_pixel[1], [y, height]);
    let piece = move |at: usize| {
        let ([(x0, u0), (x1, u1)], [(y0, v0), (y1, v1)]) =
            ([0, 1].map(|side| columns[at % 3 + side]), [0, 1].map(|side| rows[at / 3 + side]));
        let piece = Quad {
            corner: quad.corner + quad.across * x0 + quad.down * y0,
            across: quad.across * (x1 - x0),
            down: quad.down * (y1 - y0),
            rect: TexelRect { x: u0, y: v0, width: u1 - u0, height: v1 - v0 },
            ..quad
        };
        (x1 > x0 && y1 > y0 && u1 > u0 && v1 > v0)
            .then_some((piece, [x0, y0, x1 - x0, y1 - y0].map(|number| number as f32)))
    };
    (0..9).filter_map(piece)
}

/// Finds the four cuts along one side of a sliced quad, each as a fraction of the side and as a
/// position in texels. Borders that do not fit are shrunk in proportion.
fn cuts(
    [first, last]: [f32; 2],
    scale: f32,
    length: f64,
    texels_per_pixel: f32,
    [start, texels]: [f32; 2],
) -> [(f64, f32); 4] {
    let share = (f64::from(scale) / length).min(1.0 / f64::from(first + last)).min(f64::MAX);
    let texel = texels_per_pixel.min(texels / (first + last));
    let inner = f64::from(first) * share;
    [
        (0.0, start),
        (inner, start + first * texel),
        ((1.0 - f64::from(last) * share).max(inner), start + texels - last * texel),
        (1.0, start + texels),
    ]
}
