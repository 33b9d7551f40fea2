//! What a quad's shader needs beyond its instance, which has no room left. It is kept in a texture.
//!
//! | Entry | Of every record | |
//! | --- | --- | --- |
//! | 0 | How far along the quad one pixel right, and one down, are | |
//! | 1 to 3 | Its corner in the world, from the camera, with a pixel's size; its two sides, with the X and the Y of its sprite's base | |
//! | | **Of an image** | **Of a shape** |
//! | 4 to 7 | Its mask | Its form, pattern and sizes, and from 7 on its points |
//! | 8 to 10 | Its shader's parameters, rectangle and part | |

use glam::{DMat2, DMat3, DVec2, DVec3};
use gullin_frame::{DrawList, Figure, Finish, Lens, Mask, Quad, Shape, Surface};

use super::fixed::{self, Span};

/// Four 32-bit words, as one texel of a table or one vector of a uniform holds them.
pub(crate) type Entry = [u32; 4];

pub(super) fn is_needed(finish: &Finish) -> bool {
    finish.surface != Surface::Image
        || finish.lit
        || finish.shader.is_some()
        || finish.mask.is_some()
}

/// Adds a quad's record, if its finish needs one, and says where that is. `extents` are those of its spans.
#[inline]
pub(super) fn add(
    entries: &mut Vec<Entry>,
    list: &DrawList,
    (finish, lens): (&Finish, &Lens),
    quad: &Quad,
    extents: [u32; 2],
) -> u32 {
    let first = entries.len() as u32;
    if !is_needed(finish) {
        return 0;
    }
    let (pixel, to_world) = (lens.divisor(quad.centre()).abs() / lens.scale, list.to_world.matrix3);
    let mut base = DVec3::ZERO;
    if finish.lit_from_base {
        let [left, top, width, height] = list.sprites[quad.detail as usize].part.map(f64::from);
        let from_corner = quad.across * ((0.5 - left) / width) + quad.down * ((1.0 - top) / height);
        base = to_world * (quad.corner + from_corner);
    }
    entries.extend([
        steps(quad, lens),
        point(to_world * quad.corner, pixel),
        point(to_world * quad.across, base.x),
        point(to_world * quad.down, base.y),
    ]);
    if finish.surface == Surface::Shape {
        shape(&list.shapes[quad.detail as usize], entries);
    } else if finish.mask.is_some() || finish.shader.is_some() {
        entries.extend(
            finish
                .mask
                .and_then(|at| mask(&list.masks[at as usize], quad, extents))
                .unwrap_or_default(),
        );
    }
    if finish.shader.is_some() {
        let (sprite, whole) =
            (&list.sprites[quad.detail as usize], list.textures[quad.texture.0 as usize].whole());
        let rect = [
            sprite.rect.x / whole.width,
            sprite.rect.y / whole.height,
            sprite.rect.width / whole.width,
            sprite.rect.height / whole.height,
        ];
        entries.extend([sprite.params, rect, sprite.part].map(bits));
    }
    first
}

/// For a tilted quad, these are exact only at its middle.
fn steps(quad: &Quad, lens: &Lens) -> Entry {
    let (centre, divisor) = (quad.centre(), lens.divisor(quad.centre()));
    let on_screen = |side: DVec3| {
        let receding =
            if lens.perspective { centre.truncate() * side.z / divisor } else { DVec2::ZERO };
        (side.truncate() + receding) * DVec2::new(1.0, -1.0) * lens.scale / divisor
    };
    as_floats(
        DMat2::from_cols(on_screen(quad.across), on_screen(quad.down))
            .inverse_or_zero()
            .to_cols_array(),
    )
}

fn shape(shape: &Shape, entries: &mut Vec<Entry>) {
    let (kind, number, [width, height]) = match shape.figure {
        Figure::Rect { size, corner } => (0.0, corner, size),
        Figure::Ellipse => (1.0, 0.0, [1.0; 2]),
        Figure::Polygon(sides) => (2.0, sides, [1.0; 2]),
        Figure::Outline(_, count) => (3.0, count.into(), [1.0; 2]),
        Figure::Grid(cells) => (4.0, cells, [1.0; 2]),
    };
    let Shape { dashes, sweep, reach, .. } = *shape;
    let form = [kind, number, shape.stroke_width, shape.feather];
    entries.extend(
        [form, [dashes[0], dashes[1], sweep[0], sweep[1]], [width, height, reach[0], reach[1]]]
            .map(bits),
    );
    if let Figure::Outline(points, _) = shape.figure {
        entries.extend(points.as_flattened().as_chunks().0.iter().copied().map(bits));
    }
}

/// The mask's texel as a function of the place along the quad. With none, nothing is inside it.
fn mask(mask: &Mask, quad: &Quad, extents: [u32; 2]) -> Option<[Entry; 4]> {
    let to_mask =
        DMat3::from_cols(mask.across, mask.down, mask.across.cross(mask.down).normalize())
            .try_inverse()?;
    let (corner, across, down) =
        (to_mask * (quad.corner - mask.corner), to_mask * quad.across, to_mask * quad.down);
    let axis = |axis: usize, from: f32, length: f32| {
        let slack =
            f64::from(length) * (corner[axis].abs() + across[axis].abs() + down[axis].abs());
        let span = Span::new(from.into(), length.into(), slack)?;
        let scale = f64::from(span.extent);
        let slopes = [
            across[axis] * scale / f64::from(extents[0]),
            down[axis] * scale / f64::from(extents[1]),
        ];
        let [x, y] = slopes.map(|slope| fixed::nearest(slope * 4_294_967_296.0));
        Some((
            [(x >> 32) as u32, (y >> 32) as u32, fixed::nearest(corner[axis] * scale) as u32],
            [x as u32, y as u32],
            span,
        ))
    };
    let ((u, of_u, u_span), (v, of_v, v_span)) =
        (axis(0, mask.rect.x, mask.rect.width)?, axis(1, mask.rect.y, mask.rect.height)?);
    let (span, first) = Span::pack(&[u_span, v_span]);
    Some([
        [u[0], u[1], u[2], first[0]],
        [v[0], v[1], v[2], first[1]],
        [of_u[0], of_u[1], of_v[0], of_v[1]],
        span,
    ])
}

/// An entry of a point and one more number.
pub(super) fn point(point: DVec3, last: f64) -> Entry {
    as_floats(point.extend(last).into())
}

/// An entry of four numbers, each narrowed to `f32`.
pub(super) fn as_floats(numbers: [f64; 4]) -> Entry {
    bits(numbers.map(|number| number as f32))
}

fn bits(numbers: [f32; 4]) -> Entry {
    numbers.map(f32::to_bits)
}
