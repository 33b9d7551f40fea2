//! What stands on the island, at 16 pixels to a unit.

use gullin_golden::Image;

use crate::canvas::*;
use crate::meadow;

/// A prop's colour this far to the right of its feet and this far above them.
type Shape = fn(i32, i32) -> Colour;

/// Each with the half-width of its shadow. They are 32 by 64 pixels, with their feet 8 from the bottom.
const PROPS: [(Shape, i32); 8] = [
    (oak, 11),
    (pine, 9),
    (menhir, 9),
    (rock, 8),
    (|x, y| beacon(x, y, false), 11),
    (|x, y| beacon(x, y, true), 11),
    (|x, y| ember(x, y - 4), 4),
    (boat, 0),
];

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    let prop = |x: i32, y: i32| {
        let ((shape, shadow), x, y) = (PROPS[(x / 32) as usize], x % 32 - 16, 55 - y);
        match outlined(shape, x, y) {
            CLEAR if (2 * x + 1).pow(2) + (4 * y + 2).pow(2) < 4 * shadow * shadow => SHADOW,
            colour => colour,
        }
    };
    vec![
        ("props", paint(256, 64, prop)),
        ("hero", paint(48, 16, meadow::hero)),
        ("hut", paint(64, 64, |x, y| outlined(hut, x - 32, 39 - y))),
        ("ember", paint(16, 16, |x, y| outlined(ember, x - 8, 13 - y))),
    ]
}

/// Twice the distance from the line through the feet, so that a shape is the same on both sides.
pub(crate) fn from_axis(x: i32) -> i32 {
    (2 * x + 1).abs()
}

fn trunk(x: i32, y: i32, top: i32) -> Colour {
    let is_inside = (0..top).contains(&(y + 1)) && from_axis(x) <= if y < 1 { 5 } else { 3 };
    if !is_inside {
        CLEAR
    } else if x < 0 && y < top - 6 {
        EARTH
    } else {
        DARK_EARTH
    }
}

pub(crate) fn oak(x: i32, y: i32) -> Colour {
    let clumps = [(0, 19, 8), (-7, 22, 8), (6, 23, 8), (0, 31, 10)];
    let within =
        |&(a, b, radius): &(i32, i32, i32)| (x - a).pow(2) + (y - b).pow(2) < radius * radius;
    let Some((a, b, radius)) = clumps.into_iter().rev().find(within) else {
        return trunk(x, y, 16);
    };
    match (a - x + 2 * (y - b)) * 8 / radius + i32::from(speckle(x / 2, y, 3)) * 3 {
        13.. => LIGHT_GREEN,
        4.. => GREEN,
        -7.. => LEAF,
        _ => DARK_LEAF,
    }
}

pub(crate) fn pine(x: i32, y: i32) -> Colour {
    let tiers = [(33, 14, 14), (24, 16, 20), (15, 17, 24), (7, 17, 28)];
    let within = |&(base, height, width): &(i32, i32, i32)| {
        y >= base - (width - from_axis(x)) / 8
            && from_axis(x) * height < width * (base + height - y)
    };
    match tiers.into_iter().find(within) {
        None => trunk(x, y, 9),
        Some((base, ..)) if x > 1 || y > base + 5 && base < 30 => DARK_LEAF,
        Some(_) if x < -2 && speckle(x / 2, y, 3) => GREEN,
        Some(_) => LEAF,
    }
}

/// Its lit side is one plain colour, which scenarios look for.
fn menhir(x: i32, y: i32) -> Colour {
    let is_inside = from_axis(x) < 16 && y >= from_axis(x) / 4 - 4 && y < 36 - from_axis(x) / 4;
    if !is_inside {
        CLEAR
    } else if y >= 28 + from_axis(x) / 4 {
        CREAM
    } else if x < 0 {
        LIGHT_STONE
    } else {
        STONE
    }
}

pub(crate) fn rock(x: i32, y: i32) -> Colour {
    let is_inside = y >= from_axis(x) / 5 - 2 && (2 * x + 1).pow(2) + (2 * y - 1).pow(2) < 170;
    if !is_inside {
        CLEAR
    } else if y - x / 2 > 4 {
        LIGHT_STONE
    } else if y - x > -2 {
        STONE
    } else {
        DARK_STONE
    }
}

pub(crate) fn beacon(x: i32, y: i32, is_lit: bool) -> Colour {
    // Rings curve toward the viewer.
    let (width, shaded) = (from_axis(x), x > 2);
    let ring = y + 3 - width * width / 90;
    match ring {
        _ if (47..54).contains(&y) && width < 2 * (54 - y) + 1 => {
            if shaded {
                DARK_RED
            } else {
                RED
            }
        }
        _ if (39..47).contains(&y) && width < 10 => match (width > 7, is_lit) {
            (true, _) => DARK_STONE,
            (_, true) if width < 5 && (41..45).contains(&y) => WHITE,
            (_, true) => YELLOW,
            (_, false) => DARK_BLUE,
        },
        _ if (36..39).contains(&y) && width < 17 => {
            if y == 38 {
                STONE
            } else {
                DARK_STONE
            }
        }
        _ if y > 36 || ring < 0 || width >= 19 - y / 6 => CLEAR,
        0..9 if (-4..0).contains(&x) => DARK_EARTH,
        _ if ring / 8 % 2 == 1 => {
            if shaded {
                DARK_RED
            } else {
                RED
            }
        }
        _ if shaded => LIGHT_STONE,
        _ => CREAM,
    }
}

fn ember(x: i32, y: i32) -> Colour {
    const GEM: [&str; 11] = [
        "...wy...", "..wyyy..", ".wwyyyr.", ".wyyyyr.", "wwyyyyrr", "yyyyrrrR", ".yyyrrR.",
        ".yyrrrR.", "..yrrR..", "..rrRR..", "...rR...",
    ];
    lettered(&GEM, x + 4, 10 - y)
}

fn boat(x: i32, y: i32) -> Colour {
    let in_rim = |y: i32, slack: i32| (2 * x + 1).pow(2) / 3 + (4 * y + x).pow(2) < 190 - slack;
    match () {
        () if (7..24).contains(&y) && (1..(26 - y) / 2 + 1).contains(&x) => {
            if y / 4 == 3 {
                RED
            } else {
                CREAM
            }
        }
        () if x == 0 && (2..25).contains(&y) => DARK_EARTH,
        () if in_rim(y - 3, 110) => EARTH,
        () if in_rim(y - 3, 0) => WOOD,
        () if in_rim(y - 1, 0) || in_rim(y, 30) => DARK_EARTH,
        () => CLEAR,
    }
}

/// It covers two cells by two, and is measured from the farthest of them.
fn hut(x: i32, y: i32) -> Colour {
    let (width, lit) = (from_axis(x), x < 0);
    let wall = y + 20 - (width + 2) / 4;
    let eave = wall - 15;
    match () {
        () if width < 58 && eave >= 0 && y < 26 - width * 7 / 25 => match (lit, eave % 5 != 0) {
            (true, true) => RED,
            (true, false) | (false, true) => DARK_RED,
            (false, false) => DARK_EARTH,
        },
        () if width >= 48 || !(0..15).contains(&wall) => CLEAR,
        () if lit && (17..31).contains(&width) && wall < 11 => {
            if (width, wall) == (19, 5) {
                YELLOW
            } else {
                DARK_EARTH
            }
        }
        () if !lit && (17..31).contains(&width) && (5..11).contains(&wall) => {
            if width == 23 {
                DARK_EARTH
            } else {
                YELLOW
            }
        }
        () if !(3..45).contains(&width) || wall == 0 => EARTH,
        () if lit && wall < 13 => CREAM,
        () => DARK_SAND,
    }
}
