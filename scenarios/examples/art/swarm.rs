//! The arena shooter's ship, its enemies and its panel.

use gullin_golden::Image;

use crate::canvas::*;

const SHIP: [&str; 11] = [
    "...........",
    "BB.........",
    ".BbbB......",
    ".ybbbbB....",
    "..Bbbwwbb..",
    ".rybbwwbbw.",
    "..Bbbwwbb..",
    ".ybbbbB....",
    ".BbbB......",
    "BB.........",
    "...........",
];

const DRONE: [&str; 11] = [
    "...........",
    ".R.......R.",
    "..R.rrr.R..",
    "..rrrrrrr..",
    ".rrw#r#wrr.",
    ".rrwwrwwrr.",
    ".RrrrrrrrR.",
    "..RrrrrrR..",
    "..R.RRR.R..",
    ".R.......R.",
    "...........",
];

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    let sprite = |rows: &'static [&str]| {
        paint(13, 13, |x, y| outlined(|x, y| lettered(rows, x - 1, y - 1), x, y))
    };
    let panel = |x: i32, y: i32| match [x, y].map(|coordinate| coordinate.min(11 - coordinate)) {
        [0, 0] => CLEAR,
        [0, _] | [_, 0] | [1, 1] => LIGHT_BLUE,
        _ => INK,
    };
    let floor = |x, y| {
        if x == 0 || y == 0 {
            DARK_BLUE
        } else if speckle(x, y, 23) {
            STONE
        } else {
            DARK_STONE
        }
    };
    vec![
        ("ship", sprite(&SHIP)),
        ("drone", sprite(&DRONE)),
        ("spark", paint(1, 1, |_, _| WHITE)),
        ("panel", paint(12, 12, panel)),
        ("floor", paint(20, 20, floor)),
    ]
}
