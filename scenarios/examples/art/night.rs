//! The art of the meadow's night scene, at 16 pixels to a unit. It is painted in daylight colours,
//! and the scene's lights do the rest.

use gullin_golden::Image;

use crate::atlas::{self, Prop};
use crate::canvas::*;
use crate::props::{from_axis, oak, pine, rock};

const ORANGE: Colour = 0xf2_8a30;
const DEEP_GRASS: Colour = 0x55_9f50;

pub(crate) const PROPS: [Prop; 17] = [
    ("pine", 32, 52, |x, y| outlined(pine, x, y - 2)),
    ("oak", 32, 44, |x, y| outlined(oak, x, y - 2)),
    ("rock", 16, 12, |x, y| outlined(rock, x, y - 3)),
    ("stone", 16, 28, |x, y| outlined(standing_stone, x, y - 1)),
    ("tent", 48, 32, |x, y| outlined(tent, x, y - 1)),
    ("cottage", 72, 64, |x, y| outlined(cottage, x, y - 1)),
    ("window", 10, 10, window),
    ("log", 24, 10, |x, y| outlined(log, x, y - 1)),
    ("hearth", 24, 12, |x, y| outlined(hearth, x, y - 1)),
    ("flame-1", 16, 20, |x, y| flame(x, y, 0.0)),
    ("flame-2", 16, 20, |x, y| flame(x, y, 2.1)),
    ("flame-3", 16, 20, |x, y| flame(x, y, 4.2)),
    ("grass", 12, 12, grass),
    ("daisies", 12, 14, daisies),
    ("reeds", 12, 22, reeds),
    ("toadstools", 14, 10, toadstools),
    ("spark", 2, 2, |_, _| WHITE),
];

pub(crate) fn textures() -> Vec<(&'static str, Image)> {
    vec![("night-ground", paint(352, 208, ground)), ("night", atlas::image(&PROPS))]
}

/// Grass, with a clearing, a path and a pond. The world's origin is at the middle of the image.
fn ground(column: i32, row: i32) -> Colour {
    let (x, y) = (f64::from(column - 176) / 16.0, f64::from(104 - row) / 16.0);
    let ripple = (1.3 * x + 2.0 * (0.9 * y).sin()).sin() * (1.7 * y + 1.5 * (0.7 * x).sin()).cos();
    let grain = f64::from(speckle(column / 2, row, 2)) - 0.5;
    // Each of these is below 1 inside its shape.
    let pond = ((x - 5.6) / 4.3).hypot((y + 3.7) / 1.9) + 0.08 * ripple;
    let clearing = ((x + 2.6) / 2.7).hypot((y + 0.5) / 1.8) + 0.1 * ripple;
    let path_at = -0.35 + 0.3 * x + 0.45 * (0.8 * x + 2.2).sin();
    let path = (y - path_at.min(1.1)).abs() / 0.5 + (x - 5.2).max(0.0) + 0.15 * ripple;
    let worn = clearing.min(path) + 0.16 * grain;
    let moonlit = ((x - 5.2) / 1.5).hypot((y + 3.6) / 1.3);
    match () {
        () if pond < 0.9
            && moonlit < 1.0
            && row % 2 == 0
            && speckle(column / 4, row, 2 + (6.0 * moonlit * moonlit) as u32) =>
        {
            CREAM
        }
        () if pond < 0.9 && speckle(column / 5, row, 30) => LIGHT_BLUE,
        () if pond + 0.1 * grain < 0.7 => DARK_BLUE,
        () if pond < 0.94 => BLUE,
        () if pond < 0.97 => LIGHT_BLUE,
        () if pond < 1.05 && y > -3.7 => DARK_EARTH,
        () if pond + 0.06 * grain < 1.12 => LEAF,
        () if worn < 0.85 && speckle(column / 2, row, 45) => EARTH,
        () if worn < 0.7 && !speckle(column / 2, row, 9) => SAND,
        () if worn < 1.0 => DARK_SAND,
        () if speckle(column, row / 2, 40) => LIGHT_GREEN,
        () if speckle(column + 7, row / 2, 30) => LEAF,
        () if ripple + 0.35 * grain > 0.15 => DEEP_GRASS,
        () => GREEN,
    }
}

pub(crate) fn standing_stone(x: i32, y: i32) -> Colour {
    let is_inside = y >= 0 && from_axis(x) < 13 - y / 6 && y < 25 - (x + 1) * (x + 1) / 5;
    match () {
        () if !is_inside => CLEAR,
        () if y < 5 && speckle(x / 2, y, 2 + y as u32) => LEAF,
        () if x > 1 + y / 12 || speckle(x / 2, y, 17) => DARK_STONE,
        () if x < -2 + y / 10 || y > 21 => LIGHT_STONE,
        () => STONE,
    }
}

/// A ridge tent, with its open end to the right.
fn tent(x: i32, y: i32) -> Colour {
    let (slope, from_pole) = (26 - y, x - 8);
    let is_end = 2 * from_pole.abs() <= slope;
    match () {
        () if from_pole == 0 && (26..30).contains(&y) => WOOD,
        () if y < 0 || slope < 0 => CLEAR,
        () if is_end && 3 * from_pole.abs() < 18 - y => INK,
        () if is_end && 3 * from_pole.abs() < 24 - y => SAND,
        () if is_end => CREAM,
        () if from_pole > 0 || 2 * from_pole + slope < -36 => CLEAR,
        () if (2 * from_pole + slope).rem_euclid(18) < 9 => RED,
        () => SAND,
    }
}

fn cottage(x: i32, y: i32) -> Colour {
    let width = from_axis(x);
    let is_roof = (24..54).contains(&y) && width < 69 - (y - 24) * 2 / 3;
    let (course, shingle) = ((y - 24) / 5, x + (y - 24) / 5 * 3);
    let is_door = (-17..-5).contains(&x) && y < 18 - (2 * x + 23).pow(2) / 40;
    match () {
        () if (14..22).contains(&x) && (46..62).contains(&y) => {
            if y > 58 {
                LIGHT_STONE
            } else if speckle(x / 3, y / 2, 3) {
                DARK_STONE
            } else {
                STONE
            }
        }
        () if is_roof && ((y - 24) % 5 == 0 || shingle.rem_euclid(6) == 0) => DARK_EARTH,
        () if is_roof && speckle(shingle.div_euclid(6), course, 3) => DARK_RED,
        () if is_roof => RED,
        () if !(0..24).contains(&y) || width > 58 => CLEAR,
        () if is_door && (x, y) == (-8, 8) => YELLOW,
        () if is_door && x.rem_euclid(4) == 1 => DARK_EARTH,
        () if is_door => EARTH,
        () if y < 5 => {
            if speckle(x / 4, y / 2, 3) {
                DARK_STONE
            } else {
                STONE
            }
        }
        () if width > 53 || y > 21 || x == 0 || x == 1 => DARK_EARTH,
        () if y > 19 => DARK_SAND,
        () => CREAM,
    }
}

fn window(x: i32, y: i32) -> Colour {
    match () {
        () if from_axis(x) == 9 || y == 0 || y == 9 => DARK_EARTH,
        () if x == 0 || y == 5 => ORANGE,
        () if y < 5 => CREAM,
        () => YELLOW,
    }
}

fn log(x: i32, y: i32) -> Colour {
    let from_core = (2 * x - 15).pow(2) * 2 + (2 * y - 6).pow(2);
    match () {
        () if from_core < 12 => WOOD,
        () if from_core < 58 => SAND,
        () if !(0..7).contains(&y) || x > 7 || x < -11 + (y - 3).abs() / 3 => CLEAR,
        () if y < 2 || speckle(x / 4, y, 5) => DARK_EARTH,
        () if y > 4 => WOOD,
        () => EARTH,
    }
}

/// A ring of stones around the embers.
fn hearth(x: i32, y: i32) -> Colour {
    let stones = [(0, 1), (-5, 2), (5, 2), (-8, 5), (8, 5), (-4, 8), (4, 8)];
    let holds = |&(a, b): &(i32, i32)| (2 * (x - a) + 1).pow(2) + 6 * (y - b).pow(2) < 30;
    match stones.into_iter().find(holds) {
        Some((_, middle)) if y >= middle => STONE,
        Some(_) => DARK_STONE,
        None if from_axis(x) > 14 || !(2..8).contains(&y) => CLEAR,
        None if speckle(x, y, 3) => ORANGE,
        None => DARK_EARTH,
    }
}

fn flame(x: i32, y: i32, phase: f64) -> Colour {
    let height = f64::from(y) / 19.0;
    let bent = f64::from(x) + 0.5 - 2.2 * height * (6.0 * height - phase).sin();
    let half_width = 11.0 * (height + 0.08).sqrt() * (1.0 - height).powf(1.3) + 0.3;
    let heat = 1.0 - bent.abs() / half_width - 0.55 * height + 0.12 * (1.7 * bent + phase).sin();
    match () {
        () if bent.abs() > half_width => CLEAR,
        () if heat > 0.55 => CREAM,
        () if heat > 0.25 => YELLOW,
        () if heat > -0.05 => ORANGE,
        () => RED,
    }
}

/// How far up a blade a pixel is, from 0 to 10. Each blade is its root, its height and its lean.
fn along_blade(blades: &[(i32, i32, i32)], x: i32, y: i32) -> Option<i32> {
    let holds = |&&(root, height, lean): &&(i32, i32, i32)| {
        (0..height).contains(&y) && x == root + lean * y * y / (height * height)
    };
    blades.iter().find(holds).map(|(_, height, _)| 10 * y / height)
}

pub(crate) fn grass(x: i32, y: i32) -> Colour {
    match along_blade(
        &[(-3, 7, -4), (-2, 10, -3), (-1, 6, 0), (0, 12, 2), (1, 8, 3), (3, 9, 4)],
        x,
        y,
    ) {
        None => CLEAR,
        Some(0..=2) => DARK_LEAF,
        Some(3..=5) => LEAF,
        Some(_) => LIGHT_GREEN,
    }
}

pub(crate) fn daisies(x: i32, y: i32) -> Colour {
    let from_head = [(-4, 8), (0, 12), (4, 7)].map(|(a, b)| (x - a).abs() + (y - b).abs());
    match () {
        () if from_head.contains(&0) => YELLOW,
        () if from_head.contains(&1) => WHITE,
        () if along_blade(&[(-2, 8, -3), (0, 12, 0), (2, 7, 3)], x, y).is_some() => LEAF,
        () => CLEAR,
    }
}

pub(crate) fn reeds(x: i32, y: i32) -> Colour {
    let is_head = [(-3, 13), (1, 17)]
        .iter()
        .any(|&(a, b)| (a..a + 2).contains(&x) && (b..b + 4).contains(&y));
    match along_blade(&[(-3, 12, -4), (-2, 19, -2), (1, 22, 0), (2, 14, 4), (0, 10, -2)], x, y) {
        _ if is_head => WOOD,
        None => CLEAR,
        Some(0..=3) => DARK_LEAF,
        Some(_) => GREEN,
    }
}

/// They glow, so they are drawn unlit.
fn toadstools(x: i32, y: i32) -> Colour {
    for (middle, stalk, radius) in [(4, 2, 3), (-2, 5, 5)] {
        let (aside, above) = (from_axis(x - middle), y - stalk);
        if above >= 0 && aside.pow(2) + (2 * above + 2).pow(2) < 4 * radius * radius {
            return if speckle(x, y, 5) { WHITE } else { LIGHT_BLUE };
        }
        if above < 0 && aside == 1 {
            return BLUE;
        }
    }
    CLEAR
}
