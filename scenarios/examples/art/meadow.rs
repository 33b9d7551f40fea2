//! The art of the meadow game, at 16 pixels to a tile.

use gullin_golden::Image;

use crate::canvas::*;

const BODY: [&str; 13] = [
    "................",
    ".....######.....",
    "....#ywyyyy#....",
    "....#yyyyyy#....",
    ".####rrrrrr####.",
    "#yyyyyyyyyyyyyy#",
    "...#Essssssss#..",
    "...#Ess#ss#ss#..",
    "....#sssssss#...",
    "....#bbbbbbB#...",
    "...#sbbybbbBs#..",
    "...#sbbbbbBBs#..",
    "....#BBBBBBB#...",
];

/// Standing, and then the two strides.
const LEGS: [[&str; 3]; 3] = [
    ["....#ee#.#ee#...", "....#EE#.#EE#...", ".....##...##...."],
    ["...#ee#..#EE#...", "...#EE#...##....", "....##.........."],
    ["....#EE#..#ee#..", ".....##...#EE#..", "...........##..."],
];

const BERRY: [&str; 11] = [
    "....#..#...",
    "...#g##g#..",
    "..##gggg##.",
    ".#rrrggrrR#",
    ".#rwrrrrrR#",
    ".#rrrrryrR#",
    ".#ryrrrrRR#",
    "..#rrrrRR#.",
    "..#rrryRR#.",
    "...#rRRR#..",
    "....####...",
];

/// Three frames side by side.
pub(crate) fn hero(x: i32, y: i32) -> Colour {
    lettered(&BODY, x % 16, y).min(lettered(&LEGS[(x / 16) as usize], x % 16, y - 13))
}

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    vec![
        ("ground", paint(80, 16, ground)),
        ("hero", paint(48, 16, hero)),
        ("berry", paint(16, 16, |x, y| lettered(&BERRY, x - 2, y - 3))),
        ("tree", paint(32, 48, tree)),
    ]
}

/// Grass, flowers, path, shore and water.
fn ground(x: i32, y: i32) -> Colour {
    let (tile, across) = (x / 16, x % 16);
    let from_flower =
        [(4, 4), (11, 10)].map(|(at_x, at_y)| (across - at_x).abs() + (y - at_y).abs());
    let shore = 5 + [0, 1, 1, 0][(across / 4) as usize];
    match tile {
        1 if from_flower.contains(&0) => YELLOW,
        1 if from_flower.contains(&1) => CREAM,
        2 if (y == 0 || y == 15) && speckle(x, y, 2) => GREEN,
        2 if speckle(x, y, 14) => DARK_SAND,
        2 => SAND,
        3 if y == shore || y == shore + 1 => EARTH,
        3 if y == shore + 2 => DARK_EARTH,
        3 if y == shore + 3 => LIGHT_BLUE,
        3 if y > shore => BLUE,
        4 if speckle(x / 3, y, 18) => LIGHT_BLUE,
        4 => BLUE,
        _ if speckle(x, y / 2, 22) => LIGHT_GREEN,
        _ => GREEN,
    }
}

fn tree(x: i32, y: i32) -> Colour {
    let crown = |x: i32, y: i32| {
        let clumps = [(15, 11, 10), (9, 22, 8), (22, 22, 8), (15, 26, 8)];
        clumps
            .iter()
            .any(|(at_x, at_y, radius)| (x - at_x).pow(2) + (y - at_y).pow(2) < radius * radius)
    };
    let trunk =
        |x: i32, y: i32| (30..46).contains(&y) && (2 * x - 31).abs() <= if y > 43 { 7 } else { 3 };
    let beside = |shape: &dyn Fn(i32, i32) -> bool| {
        [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| shape(x + dx, y + dy))
    };
    match () {
        () if crown(x, y) && !crown(x + 2, y + 4) => DARK_LEAF,
        () if crown(x, y) && (!crown(x - 2, y - 3) || speckle(x / 2, y, 16)) => GREEN,
        () if crown(x, y) => LEAF,
        () if beside(&crown) => INK,
        () if trunk(x, y) && (x > 15 || y < 37) => DARK_EARTH,
        () if trunk(x, y) => EARTH,
        () if beside(&trunk) => INK,
        () if (2 * x - 31).pow(2) + (8 * (y - 45)).pow(2) < 500 => LEAF,
        () => CLEAR,
    }
}
