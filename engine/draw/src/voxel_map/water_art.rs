//! The one texture that moving water is drawn with. It is made of tiles of 16 by 16 texels.

use std::sync::{Arc, LazyLock};

use gullin_frame::{TexelRect, Texture, srgb_from_linear};
use gullin_voxel::mix_bits;

const TILE: u32 = 16;
/// How many values each corner of a gradient can have.
const LEVELS: u32 = 5;
/// The gradients fill a block of this many tiles a side, one for each choice of four corners.
const TILES_A_ROW: u32 = LEVELS * LEVELS;
/// Below the gradients, each kind of ripple has a row of frames. The last row has a glint's.
pub(super) const RIPPLE_KINDS: u32 = 8;
pub(super) const RIPPLE_FRAMES: u32 = 10;
pub(super) const GLINT_FRAMES: u32 = 5;
/// A glint takes this many texels on each side, in the corner of its tile.
pub(super) const GLINT_SIDE: u32 = 5;

pub(super) static TEXTURE: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    let [width, height] = [TILES_A_ROW, TILES_A_ROW + RIPPLE_KINDS + 1].map(|tiles| tiles * TILE);
    let encoded: Vec<_> = (0..=u8::MAX).map(srgb_of).collect();
    Arc::new(Texture::from_fn("builtin:water", width, height, |x, y| {
        let (column, row, texel) = (x / TILE, y / TILE, [x % TILE, y % TILE]);
        match row.checked_sub(TILES_A_ROW) {
            None => {
                let value = gradient_at([column, row], texel);
                let grey = encoded[usize::from(value)];
                [grey, grey, grey, value]
            }
            Some(RIPPLE_KINDS) => [255, 255, 255, glint_at(column, texel)],
            Some(kind) => [255, 255, 255, ripple_at(kind, column, texel)],
        }
    }))
});

/// A tile whose grey and alpha blend between four corners: north-west, north-east, south-west and
/// south-east. Each is from 0 to 1, and is rounded to a quarter.
pub(super) fn gradient(corners: [f32; 4]) -> TexelRect {
    let [a, b, c, d] = corners.map(|corner| (corner * (LEVELS - 1) as f32 + 0.5) as u32);
    tile(a * LEVELS + b, c * LEVELS + d)
}

/// An opaque white tile.
pub(super) fn plain() -> TexelRect {
    gradient([1.0; 4])
}

pub(super) fn ripple(kind: u32, frame: u32) -> TexelRect {
    tile(frame, TILES_A_ROW + kind)
}

pub(super) fn glint(frame: u32) -> TexelRect {
    let side = GLINT_SIDE as f32;
    TexelRect { width: side, height: side, ..tile(frame, TILES_A_ROW + RIPPLE_KINDS) }
}

fn tile(column: u32, row: u32) -> TexelRect {
    let [x, y, side] = [column * TILE, row * TILE, TILE].map(|texels| texels as f32);
    TexelRect { x, y, width: side, height: side }
}

fn gradient_at([north, south]: [u32; 2], [x, y]: [u32; 2]) -> u8 {
    let blend = |from: u32, to: u32, at: u32| from * (2 * (TILE - at) - 1) + to * (2 * at + 1);
    let [north, south] = [north, south].map(|pair| blend(pair / LEVELS, pair % LEVELS, x));
    let whole = (LEVELS - 1) * 4 * TILE * TILE;
    ((blend(north, south, y) * 255 + whole / 2) / whole) as u8
}

/// A ripple is a low crest that widens, drifts east and fades.
fn ripple_at(kind: u32, frame: u32, [x, y]: [u32; 2]) -> u8 {
    if frame >= RIPPLE_FRAMES {
        return 0;
    }
    let strength = (frame + 1).min(RIPPLE_FRAMES - frame).min(4);
    let middle = 5 + mix_bits(u64::from(kind) + 1) as u32 % 4 + frame / 3;
    let from_middle = x.abs_diff(middle);
    let crest = 1 + kind * 13 / RIPPLE_KINDS + u32::from(from_middle > 1);
    if y == crest && from_middle <= strength { (63 * strength) as u8 } else { 0 }
}

/// A glint is a cross that opens and closes.
fn glint_at(frame: u32, texel: [u32; 2]) -> u8 {
    let [x, y] = texel.map(|at| at.abs_diff(GLINT_SIDE / 2));
    let is_lit = frame < GLINT_FRAMES && x * y == 0 && x + y <= frame.min(GLINT_FRAMES - 1 - frame);
    if is_lit { (255 - 70 * (x + y)) as u8 } else { 0 }
}

/// The sRGB byte of a linear value from 0 to 255.
fn srgb_of(value: u8) -> u8 {
    (srgb_from_linear(f64::from(value) / 255.0) * 255.0).round() as u8
}
