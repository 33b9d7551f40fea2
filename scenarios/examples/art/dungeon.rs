//! The dungeon's tiles, its pillar and its hero. The tiles keep to a palette of a few colours.

use gullin_golden::Image;

use crate::canvas::{
    BLUE, CLEAR, CREAM, Colour, DARK_BLUE, DARK_EARTH, DARK_SAND, DARK_STONE, INK, LIGHT_STONE,
    RED, SAND, SKIN, STONE, YELLOW, outlined, paint,
};

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    vec![
        ("floors", paint(128, 16, |x, y| floor(x / 32, x % 32, y))),
        ("walls", paint(96, 40, |x, y| wall(x / 32, x % 32, y))),
        ("pillar", paint(12, 32, |x, y| outlined(pillar, x, y))),
        ("hero", paint(20, 28, |x, y| outlined(hero, x, y))),
    ]
}

/// How far a pixel is from the middle of a 32×16 diamond, whose edge is at 32.
fn from_middle(x: i32, y: i32) -> i32 {
    (2 * x - 31).abs() + 2 * (2 * y - 15).abs()
}

/// Light, dark, spikes and a coin.
fn floor(kind: i32, x: i32, y: i32) -> Colour {
    match (kind, from_middle(x, y)) {
        (_, 33..) => CLEAR,
        (2, ..24) if x % 4 == 1 && y % 4 < 2 => [RED, LIGHT_STONE][y as usize % 2],
        (2, ..26) => DARK_EARTH,
        (3, _) if (2 * x - 31).pow(2) + (2 * y - 15).pow(2) < 30 => YELLOW,
        (3, _) if (2 * x - 31).pow(2) + (2 * y - 16).pow(2) < 60 => INK,
        (0, _) => SAND,
        _ => DARK_SAND,
    }
}

/// Plain, and two frames of a torch.
fn wall(kind: i32, x: i32, y: i32) -> Colour {
    let depth = (0..=24).find(|lower| from_middle(x, y - lower) <= 32);
    match depth {
        None => CLEAR,
        Some(0) => LIGHT_STONE,
        _ if kind > 0 && (7..9).contains(&x) && (22..28).contains(&y) => DARK_EARTH,
        _ if kind > 0 && (2 * x - 15).abs() + (y - 20_i32).abs() < 3 + kind => {
            [RED, YELLOW][(kind + y) as usize % 2]
        }
        Some(depth) if depth % 8 == 0 || (x + depth / 8 * 4) % 8 == 3 => INK,
        _ => {
            if x < 16 {
                STONE
            } else {
                DARK_STONE
            }
        }
    }
}

fn pillar(x: i32, y: i32) -> Colour {
    match (x, y) {
        (1..11, 1..4 | 27..31) => CREAM,
        (2..4, 4..27) => LIGHT_STONE,
        (4..8, 4..27) => STONE,
        (8..10, 4..27) => DARK_STONE,
        _ => CLEAR,
    }
}

fn hero(x: i32, y: i32) -> Colour {
    match (x, y) {
        (7 | 12, 6) => INK,
        (5..15, 1..4) => RED,
        (5..15, 4..10) | (1..4 | 16..19, 16..19) => SKIN,
        (1..19, 10..16) | (4..16, 16..21) => BLUE,
        (5..9 | 11..15, 21..27) => DARK_BLUE,
        _ => CLEAR,
    }
}
