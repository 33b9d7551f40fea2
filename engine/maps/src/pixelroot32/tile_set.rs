//! A map's art at four bits to a pixel.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::IVec2;
use gullin_grid::ProjectionSpec;
use gullin_world::components::{MapArt, ProjectedMap};
use gullin_world::{Assets, Problem};

use super::{BYTE, within};

const MOST_COLOURS: usize = 15;

pub(super) struct TileSet {
    /// The projection to draw with: the map's own, moved sideways to the middle of its tiles.
    pub(super) projection: ProjectionSpec,
    /// The palette in RGB565, starting at index 1.
    pub(super) colours: Vec<u16>,
    /// The tiles, starting at slot 1.
    pub(super) tiles: Vec<Bitmap>,
}

pub(super) struct Bitmap {
    pub(super) size: IVec2,
    pub(super) foot_y: i32,
    /// Palette indices of four bits each. Each row is a whole number of bytes, with the left pixel
    /// in the low half.
    pub(super) bytes: Vec<u8>,
}

impl TileSet {
    pub(super) fn of(map: &ProjectedMap, assets: &Assets) -> Result<Self, Problem> {
        let mut colours: Vec<_> = map.background_bank().into_iter().flatten().map(rgb565).collect();
        let is_in = |id, is_visible| {
            map.layers().any(|(layer, _)| {
                layer.visible == is_visible && layer.indices.contains(&(id as u16))
            })
        };
        // A tile that only marks cells of a hidden layer is never drawn, so it uses none of the
        // palette.
        let is_drawn = |id| is_in(id, true) || !is_in(id, false);
        let drawn = (1..map.tiles().len()).filter(|&id| is_drawn(id));
        let mut projection = map.projection();
        projection.origin.x += commonest_middle(drawn.map(|id| map.art_at(id as u16, 0)));
        if projection.check(map.bounds()).is_err() {
            projection = map.projection();
        }
        let middle = projection.origin.x - map.projection().origin.x;
        let bitmap = |id| {
            if !is_drawn(id) {
                return Ok(Bitmap { size: IVec2::ONE, foot_y: 0, bytes: vec![0] });
            }
            Bitmap::of(map.art_at(id as u16, 0), middle, assets, &mut colours)
                .map_err(|problem| problem.about(format_args!("tile {id}")))
        };
        let tiles = (1..map.tiles().len()).map(bitmap).collect::<Result<_, _>>()?;
        within(colours.len(), MOST_COLOURS, "colours")?;
        Ok(Self { projection, colours, tiles })
    }
}

impl Bitmap {
    /// Converts a tile's art. The target centres a tile on its anchor and allows no negative foot,
    /// so the art is padded with transparent pixels. The target's anchor is `middle` pixels to the
    /// right of the map's.
    fn of(
        art: &MapArt,
        middle: i32,
        assets: &Assets,
        colours: &mut Vec<u16>,
    ) -> Result<Self, Problem> {
        let (start, end) = (art.extent.start, art.extent.end);
        let (width, foot_y) =
            ((2 * (middle - start.x)).max(2 * (end.x - middle) - 1), (-start.y).max(0));
        let (size, mut bytes) = (IVec2::new(width, end.y + foot_y), Vec::new());
        let padded = if size == art.extent.size() { "" } else { " once it is padded to centre it" };
        within(size.max_element() as usize, BYTE, &format!("pixels on a side{padded}"))?;
        within(foot_y as usize, BYTE, "pixels above its anchor")?;
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))) {
            let pixel = at - IVec2::new(width / 2 - middle, foot_y);
            let index = match art.texel(assets, pixel) {
                [.., 0] => 0,
                [colour @ .., u8::MAX] => 1 + position_in(colours, rgb565(colour)) as u8 % 15,
                [.., alpha] => {
                    return Err(Problem::invalid(format!(
                        "pixel {} has alpha {alpha}, and PixelRoot32 does not blend",
                        pixel - start
                    ))
                    .help("make it clear, or opaque"));
                }
            };
            match bytes.last_mut().filter(|_| at.x % 2 == 1) {
                Some(pair) => *pair |= index << 4,
                None => bytes.push(index),
            }
        }
        Ok(Self { size, foot_y, bytes })
    }
}

/// How far to the right of its anchor the middle of most tiles is. A tie goes to the nearest.
fn commonest_middle<'a>(tiles: impl Iterator<Item = &'a MapArt>) -> i32 {
    let mut counts = BTreeMap::<i32, usize>::new();
    for art in tiles {
        *counts.entry(art.extent.start.x + art.extent.size().x / 2).or_default() += 1;
    }
    let commonest =
        counts.into_iter().max_by_key(|&(middle, count)| (count, Reverse(middle.abs())));
    commonest.map_or(0, |(middle, _)| middle)
}

fn position_in(colours: &mut Vec<u16>, colour: u16) -> usize {
    let position = colours.iter().position(|&known| known == colour).unwrap_or(colours.len());
    if position == colours.len() {
        colours.push(colour);
    }
    position
}

fn rgb565(colour: [u8; 3]) -> u16 {
    let [red, green, blue] = colour.map(u16::from);
    red >> 3 << 11 | green >> 2 << 5 | blue >> 3
}
