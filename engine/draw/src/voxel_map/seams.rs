//! `soft_edges`: the wandering seam between two different blocks.

use glam::{DVec2, IVec2};
use gullin_voxel::mix_bits;

use super::painter::{Painter, Piece};
use super::squares::{Square, Squares};
use super::water::Water;
use crate::DrawError;

/// How many strips a seam is cut into.
pub(super) const STRIPS: usize = 8;

/// The steps from a square to its four neighbours.
pub(super) const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y];

/// sin πt and sin 2πt, where t is how far along its seam the middle of each strip is.
const WAVES: [[f32; 2]; STRIPS] = [
    [0.195_090_32, 0.382_683_43],
    [0.555_570_24, 0.923_879_5],
    [0.831_469_6, 0.923_879_5],
    [0.980_785_25, 0.382_683_43],
    [0.980_785_25, -0.382_683_43],
    [0.831_469_6, -0.923_879_5],
    [0.555_570_24, -0.923_879_5],
    [0.195_090_32, -0.382_683_43],
];

/// Draws on each square the strips of its neighbours that reach into it.
pub(super) fn draw(
    squares: &Squares,
    water: Option<&Water<'_>>,
    painter: &mut Painter<'_>,
) -> Result<(), DrawError> {
    let seed = painter.voxels.variant_seed;
    for (at, square) in squares.iter() {
        for side in SIDES {
            let other = squares.get(at + side).filter(|other| other.voxel != square.voxel);
            let Some((other, top)) = other.and_then(|other| Some((other, other.top?))) else {
                continue;
            };
            // Moving water has no tint of its own, so there a strip continues the bank.
            let tint = match water {
                Some(water) if square.is_water() => other.tint * (1.0 - water.wetness()),
                _ => square.tint,
            };
            for (strip, reach) in
                intrusions(seed, (at, square), side, other).into_iter().enumerate()
            {
                if reach > 0 {
                    painter.block((at, square), strip_piece(side, strip, [0, reach]), top, tint)?;
                }
            }
        }
    }
    Ok(())
}

/// How many sixteenths each strip of the neighbour on one side reaches into a square.
pub(super) fn intrusions(
    seed: u64,
    (at, square): (IVec2, &Square),
    side: IVec2,
    other: &Square,
) -> [i32; STRIPS] {
    if !other.is_walkable || other.is_water() {
        return [0; STRIPS];
    }
    let reaches = reaches(seed, at.min(at + side), side.x != 0);
    if !square.is_walkable || square.is_water() {
        return reaches.map(i32::abs);
    }
    reaches.map(|reach| (-reach * side.element_sum()).max(0))
}

/// The part of one strip that lies between two distances, in sixteenths, from a side of its square.
pub(super) fn strip_piece(side: IVec2, strip: usize, [near, far]: [i32; 2]) -> Piece {
    let start = if side.element_sum() < 0 { near } else { 16 - far };
    let corner = DVec2::new(f64::from(start) / 16.0, strip as f64 / STRIPS as f64);
    let size = DVec2::new(f64::from(far - near) / 16.0, 1.0 / STRIPS as f64);
    let turned = |pair: DVec2| if side.x == 0 { DVec2::new(pair.y, pair.x) } else { pair };
    Piece { corner: turned(corner), size: turned(size) }
}

/// How many sixteenths each strip of a seam reaches to the east or the south. `first` is the square
/// on its west or its north. Stored goldens depend on every bit of this.
fn reaches(seed: u64, first: IVec2, is_between_columns: bool) -> [i32; STRIPS] {
    let mix = |value: u64| mix_bits(value.wrapping_add(0x9E37_79B9_7F4A_7C15));
    let [column, row] = first.to_array().map(|index| u64::from(index.cast_unsigned()));
    let mut state = mix(seed ^ column << 1 ^ row << 33 ^ u64::from(is_between_columns));
    let mut draw_within = |most: i32| {
        state = mix(state);
        (state % (2 * most + 1) as u64) as i32 - most
    };
    let [bulge, twist] = [4, 2].map(|most| draw_within(most) as f32);
    std::array::from_fn(|strip| {
        let [once, twice] = WAVES[strip];
        let jitter = if (1..STRIPS - 1).contains(&strip) { draw_within(1) } else { 0 };
        ((bulge * once + twist * twice).round() as i32 + jitter).clamp(-6, 6)
    })
}
