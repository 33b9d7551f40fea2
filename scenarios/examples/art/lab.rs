//! Test cards. Their colours are flat, so that a scenario can say what a pixel must be.

use gullin_golden::Image;

use crate::canvas::*;

const MAGENTA: Colour = 0xff_00ff;

const DIGITS: [[&str; 5]; 4] = [
    [".#.", "##.", ".#.", ".#.", "###"],
    ["##.", "..#", ".#.", "#..", "###"],
    ["##.", "..#", ".#.", "..#", "##."],
    ["#.#", "#.#", "###", "..#", "..#"],
];

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    let card = || paint(16, 16, |x, y| [RED, GREEN, BLUE, YELLOW][(y / 8 * 2 + x / 8) as usize]);
    vec![
        ("white", paint(1, 1, |_, _| WHITE)),
        ("ramp", paint(256, 1, |x, _| x as u32 * 0x01_0101)),
        ("card", card()),
        ("card-standing", card()),
        ("card-hanging", card()),
        ("digits", paint(36, 9, digit)),
        ("window", paint(8, 8, |x, y| if x.min(y) >= 2 && x.max(y) < 6 { CLEAR } else { SAND })),
        ("tiles", paint(40, 10, ringed_tile)),
        ("blocks", paint(120, 30, block)),
        ("pyramid-normals", paint(16, 16, pyramid)),
        ("tiles-normals", paint(40, 10, |x, y| pyramid((x % 10 - 1) * 2, (y - 1) * 2))),
        ("panel", paint(24, 24, panel)),
        ("keyhole", Image::from_fn(32, 32, |x, y| keyhole(x, y).into())),
    ]
}

/// Four faces, each leaning 45 degrees outward, as a normal map stores them.
fn pyramid(x: i32, y: i32) -> Colour {
    match (x > y, x + y < 15) {
        (true, true) => 0x80_dada,
        (true, false) => 0xda_80da,
        (false, true) => 0x25_80da,
        (false, false) => 0x80_25da,
    }
}

/// A border of six pixels, with a colour for the corners, for each pair of sides and for the middle.
fn panel(x: i32, y: i32) -> Colour {
    let [across, down] = [x, y].map(|coordinate| coordinate.min(23 - coordinate));
    match (across < 6, down < 6) {
        _ if across.min(down) == 0 => INK,
        (true, true) => RED,
        (true, false) => BLUE,
        (false, true) => GREEN,
        (false, false) => CREAM,
    }
}

/// An opaque disc, in a ring of half the alpha.
fn keyhole(x: u32, y: u32) -> [u8; 4] {
    let distance = (f64::from(x) - 15.5).hypot(f64::from(y) - 15.5);
    [
        255,
        255,
        255,
        if distance < 11.0 {
            255
        } else if distance < 16.0 {
            128
        } else {
            0
        },
    ]
}

fn digit(x: i32, y: i32) -> Colour {
    let frame = (x / 9) as usize;
    lettered(&DIGITS[frame], x % 9 - 3, y - 2).min([RED, GREEN, BLUE, YELLOW][frame])
}

/// Four tiles, each ringed with a magenta that must never be drawn.
fn ringed_tile(x: i32, y: i32) -> Colour {
    let (light, dark) =
        [(GREEN, LEAF), (SAND, DARK_SAND), (BLUE, DARK_BLUE), (RED, DARK_RED)][(x / 10) as usize];
    match (x % 10, y) {
        (0 | 9, _) | (_, 0 | 9) => MAGENTA,
        (8, _) | (_, 8) => dark,
        _ => light,
    }
}

/// Three 40 by 20 diamonds, each over sides that hang 10 pixels lower.
fn block(x: i32, y: i32) -> Colour {
    let top = [GREEN, SAND, BLUE][(x / 40) as usize];
    let (across, down) = (f64::from(x % 40) + 0.5 - 20.0, f64::from(y) + 0.5 - 10.0);
    let half_height = 10.0 - across.abs() / 2.0;
    match down {
        _ if down.abs() <= half_height => top,
        _ if down < 0.0 || down > half_height + 10.0 => CLEAR,
        _ if across < 0.0 => EARTH,
        _ => DARK_EARTH,
    }
}
