//! The quarry's props. Its land is made of the built-in blocks.

use gullin_golden::Image;

use crate::canvas::*;

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    vec![
        ("crate", paint(16, 16, crate_side)),
        ("cursor", paint(16, 16, |x, y| if from_edge(x, y, 16) == 0 { WHITE } else { CLEAR })),
        ("deck", paint(48, 48, deck_marking)),
        ("chip", paint(1, 1, |_, _| WHITE)),
    ]
}

/// How many texels lie between one and the nearest edge of a square.
fn from_edge(x: i32, y: i32, side: i32) -> i32 {
    x.min(y).min(side - 1 - x.max(y))
}

fn crate_side(x: i32, y: i32) -> Colour {
    let is_nail = [1, 14].contains(&x) && [1, 14].contains(&y);
    match from_edge(x, y, 16) {
        _ if is_nail => LIGHT_STONE,
        0 | 3 => DARK_RED,
        1 | 2 => RED,
        _ if (x - y).abs() <= 1 => RED,
        _ if y % 3 == 0 || speckle(x, y, 11) => EARTH,
        _ => WOOD,
    }
}

fn deck_marking(x: i32, y: i32) -> Colour {
    match from_edge(x, y, 48) {
        0..4 if (x + y) % 8 < 4 => YELLOW,
        0..4 => INK,
        _ => CLEAR,
    }
}
