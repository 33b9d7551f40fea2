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
