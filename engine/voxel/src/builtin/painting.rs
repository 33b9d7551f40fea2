//! The colour of each texel of the built-in blocks. Every picture joins up with copies of itself.

use super::{FRAMES, PICTURE_SIDE};
use crate::noise::lattice;

const SIDE: i32 = PICTURE_SIDE as i32;

type Colour = [u8; 3];

const GRASS: Colour = [104, 164, 70];
const DIRT: Colour = [134, 98, 66];

#[derive(Clone, Copy, Debug)]
pub(super) enum Painter {
    Top(&'static str),
    Side(&'static str),
    Grass(u32),
    Water(u32),
    Lava(u32),
    GrassSide,
    Dirt,
    LogEnd,
    Bark,
    Leaves,
}

impl Painter {
    pub(super) fn texel(self, x: i32, y: i32) -> [u8; 4] {
        let [red, green, blue] = match self {
            Self::Top(block) => plain(block, false, x, y),
            Self::Side(block) => plain(block, true, x, y),
            Self::Grass(look) => grass(look, x, y),
            Self::Water(frame) => water(frame, x, y),
            Self::Lava(frame) => lava(frame, x, y),
            Self::GrassSide => grass_side(x, y),
            Self::Dirt => dirt(x, y),
            Self::LogEnd => log_end(x, y),
            Self::Bark => bark(x, y),
            Self::Leaves => {
                shade([62, 128, 58], 0.5 * blotches(70, 4, x, y) + 0.2 * grain(71, x, y))
            }
        };
        let is_gap = matches!(self, Self::Leaves) && grain(72, x, y) > 0.36;
        [red, green, blue, if is_gap { 0 } else { u8::MAX }]
    }
}

fn plain(block: &str, is_side: bool, x: i32, y: i32) -> Colour {
    let key = block.bytes().fold(u64::from(is_side), |key, byte| key * 31 + u64::from(byte));
    let (fine, coarse) = (grain(key, x, y), blotches(key + 1, 4, x, y));
    // A side shows the layers that the ground was laid down in.
    let layers = if is_side { grain(key + 2, x / 8, y / 2) } else { 0.0 };
    match block {
        "clay" => shade([190, 126, 94], 0.05 * fine + 0.1 * coarse + 0.16 * layers),
        "earth" => shade([104, 78, 58], 0.18 * fine + 0.2 * coarse + 0.12 * layers),
        "gravel" => cobbles([146, 140, 132], key, 4, x, y),
        "ice" if (x + y) % 8 == 0 && coarse > 0.0 => [226, 242, 252],
        "ice" => shade([166, 208, 238], 0.12 * coarse),
        "moss" => shade([76, 120, 62], 0.16 * fine + 0.35 * coarse),
        "mud" => shade([88, 70, 58], 0.08 * fine + 0.3 * coarse),
        "planks" => planks(x, y),
        "rock" => cobbles([112, 110, 116], key, 8, x, y),
        "sand" => shade([222, 202, 146], 0.08 * fine + 0.06 * coarse + 0.06 * layers),
        "snow" => shade([238, 243, 250], 0.04 * fine + 0.05 * coarse),
        _ => shade([140, 141, 146], 0.08 * fine + 0.18 * coarse + 0.14 * layers),
    }
}

fn grass(look: u32, x: i32, y: i32) -> Colour {
    let key = 10 + 4 * u64::from(look);
    let is_blade = |y: i32| grain(key + 2, x, y) > 0.45;
    if look == 3 && (x, y) == (10, 5) {
        [244, 228, 130]
    } else if is_blade(y) || is_blade(y + 1) {
        shade(GRASS, 0.14)
    } else {
        shade(GRASS, 0.08 * grain(key, x, y) + 0.14 * blotches(key + 1, 4, x, y))
    }
}

fn dirt(x: i32, y: i32) -> Colour {
    if grain(32, x, y) > 0.47 {
        return [150, 140, 128];
    }
    shade(DIRT, 0.14 * grain(30, x, y) + 0.22 * blotches(31, 4, x, y))
}

fn grass_side(x: i32, y: i32) -> Colour {
    let fringe = 4 + (3.0 * grain(33, x, 0)).round() as i32;
    match y.cmp(&fringe) {
        std::cmp::Ordering::Less => shade(GRASS, 0.1 * grain(34, x, y) - 0.03 * y as f32),
        std::cmp::Ordering::Equal => shade(dirt(x, y), -0.25),
        std::cmp::Ordering::Greater => dirt(x, y),
    }
}

fn planks(x: i32, y: i32) -> Colour {
    let board = y / 4;
    let is_joint = y % 4 == 3 || x == (board * 9 + 3) % SIDE;
    let wood = 0.14 * grain(40, 0, board) + 0.1 * grain(41, x / 4, y);
    shade([186, 142, 88], if is_joint { -0.3 } else { wood })
}

fn log_end(x: i32, y: i32) -> Colour {
    let ring = (2 * x + 1 - SIDE).abs().max((2 * y + 1 - SIDE).abs()) / 2;
    if ring == SIDE / 2 - 1 {
        return bark(x, y);
    }
    shade([192, 154, 100], 0.05 * grain(50, x, y) - if ring % 2 == 1 { 0.16 } else { 0.0 })
}

fn bark(x: i32, y: i32) -> Colour {
    shade([104, 76, 50], 0.3 * grain(51, x, 0) + 0.22 * grain(52, x, (y + 3 * x) % SIDE / 4))
}

/// How far a liquid has drifted in a frame. After the last, it is back where it began.
fn drift(frame: u32) -> i32 {
    (frame * PICTURE_SIDE / FRAMES) as i32
}

fn water(frame: u32, x: i32, y: i32) -> Colour {
    let ripple = blotches(60, 4, x + drift(frame), 2 * y) + blotches(61, 8, x - drift(frame), y);
    shade([58, 128, 200], if ripple > 0.38 { 0.24 } else { 0.12 * ripple })
}

fn lava(frame: u32, x: i32, y: i32) -> Colour {
    let heat = blotches(62, 4, x + drift(frame), y) + blotches(63, 8, x, y + drift(frame));
    let colours = [[150, 36, 18], [214, 72, 20], [244, 128, 28], [255, 204, 82]];
    colours[[-0.25, 0.05, 0.32].into_iter().filter(|&step| heat > step).count()]
}

/// Stones of about `size` texels across, with dark cracks between them.
fn cobbles(colour: Colour, key: u64, size: i32, x: i32, y: i32) -> Colour {
    let stone = |(i, j): (i32, i32)| {
        let roll = |salt| grain(key + salt, i.rem_euclid(SIDE / size), j.rem_euclid(SIDE / size));
        let across = (i as f32 + 0.5 + 0.7 * roll(3)) * size as f32 - x as f32;
        let down = (j as f32 + 0.5 + 0.7 * roll(4)) * size as f32 - y as f32;
        ((across * across + down * down).sqrt(), roll(5))
    };
    let mut near: Vec<_> =
        (0..9).map(|n| stone((x / size + n % 3 - 1, y / size + n / 3 - 1))).collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_crack = near[1].0 - near[0].0 < 0.1 * size as f32;
    shade(colour, if is_crack { -0.22 } else { 0.24 * near[0].1 + 0.07 * grain(key, x, y) })
}

/// A number from -0.5 to 0.5 for each texel.
fn grain(key: u64, x: i32, y: i32) -> f32 {
    lattice(key, x.rem_euclid(SIDE).into(), 0, y.rem_euclid(SIDE).into()) - 0.5
}

/// A number from -0.5 to 0.5 that changes smoothly over `size` texels.
fn blotches(key: u64, size: i32, x: i32, y: i32) -> f32 {
    let corner = |across: i32, down: i32| {
        grain(key, (x.div_euclid(size) + across) * size, (y.div_euclid(size) + down) * size)
    };
    let blend =
        |from: f32, to: f32, at: i32| from + (to - from) * at.rem_euclid(size) as f32 / size as f32;
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}

/// A colour that is lighter or darker by a share of itself, in a few steps as pixel art is.
fn shade(colour: Colour, by: f32) -> Colour {
    let factor = 1.0 + (by * 25.0).round() / 25.0;
    colour.map(|channel| (f32::from(channel) * factor) as u8)
}
