//! The platformer's rock, with its normal maps, and what is found in it.

use gullin_golden::Image;

use crate::canvas::*;

const MINER: [&str; 14] = [
    "...yyyy.....",
    "..yyyyyyw...",
    ".yyyyyyyyy..",
    "..ssss#s....",
    "..ssssss....",
    "..Essss.....",
    "..bbbbbb....",
    ".bbbbbbbs##.",
    ".sbbbbbb.yy.",
    "..BBBBBB.ww.",
    "..BBBBBB.yy.",
    "..BB..BB....",
    "..BB..BB....",
    "..EEE.EEE...",
];

const FLAG: [&str; 14] = [
    "ww..........",
    "wwrrrrrrrr..",
    "wwrrrrrrrrrr",
    "wwrrrrrrRRR.",
    "wwRRRRRR....",
    "ww..........",
    "ww..........",
    "ww..........",
    "ww..........",
    "ww..........",
    "ww..........",
    "ww..........",
    "ww..........",
    "ww..........",
];

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    let sprite = |rows: &'static [&str]| {
        paint(16, 16, |x, y| outlined(|x, y| lettered(rows, x - 2, y - 2), x, y))
    };
    let rock = |x, y| match (from_open_side(x, y), from_mortar(x, y)) {
        (0, _) => INK,
        (1..3, _) => LIGHT_STONE,
        (_, 0) => DARK_STONE,
        _ => STONE,
    };
    let coin = |x: i32, y: i32| match (2 * x - 9).pow(2) + (2 * y - 9).pow(2) {
        65.. => CLEAR,
        _ if x == 4 && (3..7).contains(&y) => CREAM,
        _ => YELLOW,
    };
    let boards = |x: i32, y: i32| match (x.min(15 - x).min(y.min(15 - y)), x == y || x + y == 15) {
        (0, _) => INK,
        (1, _) | (_, true) => WOOD,
        _ => EARTH,
    };
    let thorns =
        |x: i32, y: i32| if 7 - y < 2 * (x % 8).min(7 - x % 8) + 1 { DARK_RED } else { CLEAR };
    vec![
        ("miner", sprite(&MINER)),
        ("flag", sprite(&FLAG)),
        ("rock", paint(64, 64, rock)),
        (
            "rock-normals",
            normals(64, |x, y| from_open_side(x, y).min(3) + from_mortar(x, y).min(1)),
        ),
        ("wall", paint(16, 16, |x, y| if from_mortar(x, y) == 0 { DARK_EARTH } else { EARTH })),
        ("wall-normals", normals(16, |x, y| from_mortar(x, y).min(2))),
        ("coin", paint(10, 10, |x, y| outlined(coin, x, y))),
        ("crate", paint(16, 16, boards)),
        ("plank", paint(48, 6, |x, y| if y == 5 || x % 12 == 11 { DARK_EARTH } else { WOOD })),
        ("thorns", paint(160, 8, thorns)),
        ("spark", paint(1, 1, |_, _| WHITE)),
    ]
}

/// The rock is 16 tiles, numbered by the sides that have more of it: north 1, east 2, south 4, west 8.
fn from_open_side(x: i32, y: i32) -> i32 {
    let (tile, x, y) = (y / 16 * 4 + x / 16, x % 16, y % 16);
    let sides = [(1, y), (2, 15 - x), (4, 15 - y), (8, x)];
    sides
        .into_iter()
        .filter(|(bit, _)| tile & bit == 0)
        .map(|(_, distance)| distance)
        .min()
        .unwrap_or(16)
}

/// Blocks of 16 by 8, in courses.
fn from_mortar(x: i32, y: i32) -> i32 {
    let (across, down) = ((x + y / 8 % 2 * 8) % 16, y % 8);
    across.min(16 - across).min(down).min(8 - down)
}

/// Each texel faces away from its higher neighbours in the same tile.
fn normals(side: u32, height: impl Fn(i32, i32) -> i32) -> Image {
    Image::from_fn(side, side, |x, y| {
        let near = |at: u32, by: i32| (at / 16 * 16) as i32 + ((at % 16) as i32 + by).clamp(0, 15);
        let at = |across, down| f64::from(height(near(x, across), near(y, down)));
        let way = [at(-1, 0) - at(1, 0), at(0, 1) - at(0, -1), 2.0];
        let length = way.iter().map(|part| part * part).sum::<f64>().sqrt();
        let [red, green, blue] = way.map(|part| (part / length * 127.5 + 128.0) as u8);
        [red, green, blue, 255].into()
    })
}
