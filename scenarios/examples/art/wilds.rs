//! The art of the wilds, at 16 pixels to a square.

use gullin_golden::Image;

use crate::atlas::{self, Prop};
use crate::canvas::*;
use crate::meadow;
use crate::night::{daisies, grass, reeds, standing_stone};
use crate::props::{beacon, oak, pine, rock};

const HEATH: Colour = 0xa9_b75c;
const DARK_HEATH: Colour = 0x8d_a050;
const HEATHER: Colour = 0xb4_7cb8;
const MOSS: Colour = 0x52_9a52;
const PINK: Colour = 0xf4_a6b4;
const DARK_PINK: Colour = 0xcf_6f8e;

pub(crate) const PROPS: [Prop; 12] = [
    ("pine", 32, 52, |x, y| outlined(pine, x, y - 2)),
    ("oak", 32, 44, |x, y| outlined(oak, x, y - 2)),
    ("rock", 16, 12, |x, y| outlined(rock, x, y - 3)),
    ("stone", 16, 28, |x, y| outlined(standing_stone, x, y - 1)),
    ("beacon", 24, 60, |x, y| outlined(|x, y| beacon(x, y, false), x, y - 4)),
    ("lit-beacon", 24, 60, |x, y| outlined(|x, y| beacon(x, y, true), x, y - 4)),
    ("grass", 12, 12, grass),
    ("daisies", 12, 14, daisies),
    ("reeds", 12, 22, reeds),
    ("pearl", 16, 12, |x, y| outlined(pearl, x, y - 1)),
    ("arrow", 12, 12, |x, y| outlined(arrow, x, y - 1)),
    ("spark", 2, 2, |_, _| WHITE),
];

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    vec![
        ("ground", paint(64, 112, ground)),
        ("props", atlas::image(&PROPS)),
        ("hero", paint(48, 16, meadow::hero)),
    ]
}

/// A row of four looks for each block. The last row has the sides of earth and of crag.
fn ground(x: i32, y: i32) -> Colour {
    let tuft = |one_in| speckle(x, y / 2, one_in);
    match y / 16 {
        0 if tuft(26) => LIGHT_GREEN,
        0 if speckle(x + 5, y / 2, 45) => MOSS,
        0 => GREEN,
        1 if speckle(x, y, 70) => HEATHER,
        1 if tuft(14) => DARK_HEATH,
        1 => HEATH,
        2 if tuft(12) => LEAF,
        2 if speckle(x + 5, y, 50) => GREEN,
        2 => MOSS,
        3 if speckle(x / 2, y, 30) => DARK_SAND,
        3 if speckle(x + 5, y, 60) => CREAM,
        3 => SAND,
        4 => crag(x, y % 16),
        5 if speckle(x / 3, y, 18) => LIGHT_BLUE,
        5 => BLUE,
        _ if x < 16 && y % 16 < 1 + i32::from(speckle(x, 0, 2)) => LEAF,
        _ if x < 16 && speckle(x / 2, y, 5) => EARTH,
        _ if x < 16 => WOOD,
        _ if speckle(x, y / 5, 4) => STONE,
        _ => LIGHT_STONE,
    }
}

/// Packed boulders, lit from the north-west. Only the middle one differs between the looks.
fn crag(x: i32, y: i32) -> Colour {
    let (look, x) = (x / 16, x % 16);
    let middle = (7 + look % 2 * 2, 7 + look / 2 * 2);
    let offset_from =
        |(a, b): (i32, i32)| ((x - a + 8).rem_euclid(16) - 8, (y - b + 8).rem_euclid(16) - 8);
    let mut offsets = [middle, (1, 2), (0, 11), (9, 0)].map(offset_from);
    let distance = |(east, south): (i32, i32)| f64::from(east).hypot(f64::from(south));
    offsets.sort_by(|a, b| distance(*a).total_cmp(&distance(*b)));
    let (east, south) = offsets[0];
    match () {
        () if distance(offsets[1]) - distance(offsets[0]) < 0.9 => DARK_STONE,
        () if east + 2 * south < -3 => LIGHT_STONE,
        () => STONE,
    }
}

/// An open shell, with a pearl in it.
fn pearl(x: i32, y: i32) -> Colour {
    let across = (2 * x + 1).pow(2);
    match () {
        () if across + (2 * y - 8).pow(2) < 20 => {
            if x > 0 || y < 3 {
                LIGHT_BLUE
            } else {
                WHITE
            }
        }
        () if y < 0 || across + 3 * (y * 2 - 8).pow(2) / 2 > 140 => CLEAR,
        () if y < 3 || (2 * x + 1).abs() % 6 == 3 => DARK_PINK,
        () => PINK,
    }
}

/// It points up.
fn arrow(x: i32, y: i32) -> Colour {
    let width = (2 * x + 1).abs();
    if width < 10 - y && y >= 2 - width / 4 { YELLOW } else { CLEAR }
}
