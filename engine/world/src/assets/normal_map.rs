//! Deriving a normal map from a sprite's outline and brightness.
//!
//! Each pixel is given a height, and its normal is that of the slope between its neighbours.

use glam::{DVec2, IVec2};
use image::{RgbaImage, imageops};

use crate::Sheet;

/// The normal of a surface that faces the viewer.
const FLAT: [u8; 4] = [128, 128, 255, 255];

/// The shape that a sprite is taken to have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relief {
    /// Over how many pixels the sprite rounds off towards its outline. With 0 it does not.
    pub bevel: u32,
    /// How many pixels higher white stands than black. If it is negative, black is the higher.
    pub detail: f64,
    /// What every slope is multiplied by.
    pub strength: f64,
    /// Whether the art goes on past the edges of each sprite, as that of a tile does. A sprite with
    /// no transparent pixel is always taken for a tile.
    pub is_tile: bool,
}

impl Relief {
    /// The normal map of an image: red is right, green is up, and blue is towards the viewer. Each
    /// sprite of the sheet is shaped alone, so that its neighbours do not show in it.
    pub fn normal_map(&self, image: &RgbaImage, sheet: Option<&Sheet>) -> RgbaImage {
        let mut map = self.of_sprite(image);
        let mut is_shaped = vec![false; image.len() / 4];
        for [left, top, width, height] in largest_first(image, sheet) {
            let row = |y: u32| {
                (y * image.width() + left) as usize..(y * image.width() + left + width) as usize
            };
            // A sprite that is part of a larger one, such as a slice of a frame, has no edge of its own.
            if (top..top + height).any(|y| is_shaped[row(y)].contains(&true)) {
                continue;
            }
            for y in top..top + height {
                is_shaped[row(y)].fill(true);
            }
            let sprite = imageops::crop_imm(image, left, top, width, height).to_image();
            imageops::replace(&mut map, &self.of_sprite(&sprite), left.into(), top.into());
        }
        map
    }

    fn of_sprite(&self, sprite: &RgbaImage) -> RgbaImage {
        let size = IVec2::new(sprite.width() as i32, sprite.height() as i32);
        let is_inside = |at: IVec2| at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
        let shown = |at: IVec2| {
            Some(at)
                .filter(|&at| is_inside(at))
                .map(|at| sprite.get_pixel(at.x as u32, at.y as u32).0)
                .filter(|pixel| pixel[3] > 0)
        };
        let has_edges = !self.is_tile && sprite.pixels().any(|pixel| pixel[3] == 0);
        let domes = self.domes(sprite, has_edges);
        let dome = |at: IVec2| {
            if has_edges && !is_inside(at) {
                return 0.0;
            }
            let at = at.clamp(IVec2::ZERO, size - 1);
            domes[(at.y * size.x + at.x) as usize]
        };
        RgbaImage::from_fn(sprite.width(), sprite.height(), |x, y| {
            let at = IVec2::new(x as i32, y as i32);
            let Some(own) = shown(at) else { return FLAT.into() };
            // The colour that is hidden in a transparent pixel means nothing.
            let height = |at: IVec2| dome(at) + self.detail * brightness(shown(at).unwrap_or(own));
            let slope = |step: IVec2| (height(at + step) - height(at - step)) / 2.0 * self.strength;
            let downhill = -DVec2::new(slope(IVec2::X), slope(IVec2::NEG_Y));
            let [red, green, blue] = downhill
                .extend(1.0)
                .normalize()
                .to_array()
                .map(|part| (part * 127.5 + 127.5).round() as u8);
            [red, green, blue, u8::MAX].into()
        })
    }

    /// How high the bevel lifts each pixel. It rises at 45 degrees from the outline, and levels off.
    /// With `has_edges`, all that is outside the sprite counts as transparent.
    fn domes(&self, sprite: &RgbaImage, has_edges: bool) -> Vec<f64> {
        let (width, height) = (sprite.width() as usize, sprite.height() as usize);
        let reach = self.bevel as usize;
        if reach == 0 {
            return vec![0.0; width * height];
        }
        // First the distance along its row from each pixel to a transparent one.
        let beyond = if has_edges { 0 } else { reach };
        let mut along: Vec<_> =
            sprite.pixels().map(|pixel| if pixel[3] == 0 { 0 } else { reach }).collect();
        for row in along.chunks_mut(width) {
            for _ in ["rightwards", "leftwards"] {
                let mut previous = beyond;
                for distance in row.iter_mut() {
                    previous = (*distance).min(previous + 1);
                    *distance = previous;
                }
                row.reverse();
            }
        }
        let dome = |at: usize| {
            let (x, y) = (at % width, at / width);
            let rows = y.saturating_sub(reach)..height.min(y + reach + 1);
            let mut nearest =
                if has_edges { reach.min(y + 1).min(height - y) } else { reach }.pow(2);
            for row in rows {
                nearest = nearest.min(along[row * width + x].pow(2) + row.abs_diff(y).pow(2));
            }
            let distance = (nearest as f64).sqrt();
            distance - distance * distance / (2 * reach) as f64
        };
        (0..width * height).map(dome).collect()
    }
}

/// The left, top, width and height of each sprite, in pixels.
fn largest_first(image: &RgbaImage, sheet: Option<&Sheet>) -> Vec<[u32; 4]> {
    let Some(sheet) = sheet else { return Vec::new() };
    let size = DVec2::new(image.width().into(), image.height().into());
    let mut rectangles = Vec::new();
    for [x, y, width, height] in sheet.names().filter_map(|name| sheet.sprite(name)) {
        let [start, end] = [DVec2::new(x, y), DVec2::new(x + width, y + height)]
            .map(|corner| (corner * size).round().min(size).as_uvec2());
        if start.cmplt(end).all() {
            rectangles.push([start.x, start.y, end.x - start.x, end.y - start.y]);
        }
    }
    rectangles.sort_by_key(|[.., width, height]| std::cmp::Reverse(width * height));
    rectangles
}

/// How light a colour looks, from 0 to 1.
fn brightness([red, green, blue, _]: [u8; 4]) -> f64 {
    (0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)) / 255.0
}
