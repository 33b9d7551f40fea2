//! Rectangles of a frame, and which of their pixels differ.

use glam::{DVec2, IVec2};
use gullin_golden::{Image, Options, Rect, differing};
use serde::{Deserialize, Serialize};

/// A rectangle of pixels, as its left, top, right and bottom. The right and the bottom are just
/// outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Area([u16; 4]);

/// The pixels that differ between two frames, as running sums, so that any area is counted at once.
pub(super) struct Differing {
    pixels: Vec<[u16; 2]>,
    bounds: Area,
    sums: Grid,
}

/// A number for each corner of a pixel within some bounds.
struct Grid {
    origin: IVec2,
    columns: usize,
    values: Vec<i32>,
}

impl Area {
    pub(super) fn whole([width, height]: [u32; 2]) -> Self {
        Self([0, 0, width as u16, height as u16])
    }

    /// The pixels of a frame that a shape through these points could touch, if there are any.
    pub(super) fn around(points: impl IntoIterator<Item = DVec2>, size: [u32; 2]) -> Option<Self> {
        let (low, high) = points
            .into_iter()
            .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), corner| {
                (low.min(corner), high.max(corner))
            });
        let (low, high) = (low.floor(), high.ceil());
        Self([low.x, low.y, high.x, high.y].map(|edge| edge as u16)).intersection(Self::whole(size))
    }

    /// The least area that holds both. The default area is empty, and adds nothing.
    pub(super) fn union(self, Self(other): Self) -> Self {
        if self == Self::default() || Self(other) == Self::default() {
            return if self == Self::default() { Self(other) } else { self };
        }
        Self(std::array::from_fn(|at| {
            if at < 2 { self.0[at].min(other[at]) } else { self.0[at].max(other[at]) }
        }))
    }

    pub(super) fn intersection(self, Self(other): Self) -> Option<Self> {
        let both = Self(std::array::from_fn(|at| {
            if at < 2 { self.0[at].max(other[at]) } else { self.0[at].min(other[at]) }
        }));
        (both.size() > 0).then_some(both)
    }

    pub(super) fn grown(self, by: u16) -> Self {
        let [left, top, right, bottom] = self.0;
        Self([
            left.saturating_sub(by),
            top.saturating_sub(by),
            right.saturating_add(by),
            bottom.saturating_add(by),
        ])
    }

    pub(super) fn corners(self) -> [DVec2; 2] {
        let [left, top, right, bottom] = self.0.map(f64::from);
        [DVec2::new(left, top), DVec2::new(right, bottom)]
    }

    pub(super) fn size(self) -> u64 {
        let Rect { width, height, .. } = self.rect();
        u64::from(width) * u64::from(height)
    }

    pub(super) fn rect(self) -> Rect {
        let [x, y, right, bottom] = self.0.map(u32::from);
        Rect { x, y, width: right.saturating_sub(x), height: bottom.saturating_sub(y) }
    }

    fn of_pixel([x, y]: [u16; 2]) -> Self {
        Self([x, y, x + 1, y + 1])
    }

    /// Each corner, with the sign that it has in a sum over the area.
    fn signed_corners(self) -> [([u16; 2], i32); 4] {
        let [left, top, right, bottom] = self.0;
        [([left, top], 1), ([right, top], -1), ([left, bottom], -1), ([right, bottom], 1)]
    }
}

impl Differing {
    pub(super) fn new([expected, actual]: [&Image; 2], options: &Options) -> Self {
        let pixels: Vec<_> = differing(expected, actual, options)
            .map(|pixel| pixel.map(|coordinate| coordinate as u16))
            .collect();
        let bounds =
            pixels.iter().copied().map(Area::of_pixel).reduce(Area::union).unwrap_or_default();
        let sums = Grid::summed(bounds, pixels.iter().map(|&[x, y]| ([x + 1, y + 1], 1)));
        Self { pixels, bounds, sums }
    }

    pub(super) fn count(&self) -> u64 {
        self.pixels.len() as u64
    }

    pub(super) fn within(&self, area: Area) -> u64 {
        let corners = area.intersection(self.bounds).into_iter().flat_map(Area::signed_corners);
        corners.map(|(corner, sign)| sign * self.sums.at(corner)).sum::<i32>() as u64
    }

    /// How many differing pixels are in none of these areas, and the area that holds them.
    pub(super) fn outside(&self, areas: impl Iterator<Item = Area>) -> Option<(usize, Area)> {
        let corners =
            areas.filter_map(|area| area.intersection(self.bounds)).flat_map(Area::signed_corners);
        let cover = Grid::summed(self.bounds, corners);
        let left = self.pixels.iter().copied().filter(|&pixel| cover.at(pixel) == 0);
        Some((left.clone().count(), left.map(Area::of_pixel).reduce(Area::union)?))
    }
}

impl Grid {
    /// Makes a grid of running sums: each number is the sum of the terms at or above it, and at or
    /// to its left.
    fn summed(bounds: Area, terms: impl Iterator<Item = ([u16; 2], i32)>) -> Self {
        let Rect { x, y, width, height } = bounds.rect();
        let columns = width as usize + 1;
        let mut grid = Self {
            origin: IVec2::new(x as i32, y as i32),
            columns,
            values: vec![0; columns * (height as usize + 1)],
        };
        for (corner, term) in terms {
            let at = grid.position(corner);
            grid.values[at] += term;
        }
        let mut across = 0;
        for at in 0..grid.values.len() {
            across = if at % columns == 0 { 0 } else { across } + grid.values[at];
            grid.values[at] =
                across + at.checked_sub(columns).map_or(0, |above| grid.values[above]);
        }
        grid
    }

    fn at(&self, corner: [u16; 2]) -> i32 {
        self.values[self.position(corner)]
    }

    fn position(&self, corner: [u16; 2]) -> usize {
        let within = IVec2::from(corner.map(i32::from)) - self.origin;
        within.y as usize * self.columns + within.x as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn running_sums_agree_with_counting(
            pixels in prop::collection::btree_set([0..12_u16, 0..9], 0..30),
            areas in prop::collection::vec([0..14_u16, 0..14, 0..14, 0..14].prop_map(Area), 0..4),
        ) {
            let lit = |x, y| [255 * u8::from(pixels.contains(&[x as u16, y as u16])); 4].into();
            let found = Differing::new([&Image::new(12, 9), &Image::from_fn(12, 9, lit)], &Options::default());
            let holds = |area: &Area, pixel| area.intersection(Area::of_pixel(pixel)).is_some();
            for area in &areas {
                prop_assert_eq!(found.within(*area), pixels.iter().filter(|&&pixel| holds(area, pixel)).count() as u64);
            }
            let outside = pixels.iter().filter(|&&pixel| !areas.iter().any(|area| holds(area, pixel))).count();
            prop_assert_eq!(found.outside(areas.into_iter()).map_or(0, |outside| outside.0), outside);
        }
    }
}
