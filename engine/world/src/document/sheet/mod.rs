//! The named parts of an image. `file` reads them from a `.sheet`, and an Aseprite file has its own.

mod file;
mod grid;

use std::collections::BTreeMap;

use gullin_grid::Autotile;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Place, Problem};

/// Fractions are authored in decimal, so an edge may overshoot by a rounding error.
const SLACK: f64 = 1e-6;

/// The named parts of one image. It lives beside the image, as `name.sheet`, or in an Aseprite file.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub(crate) sprites: BTreeMap<String, [f64; 4]>,
    pub(crate) anchor: [f32; 2],
    /// Whether its file gives an `anchor`.
    states_anchor: bool,
    /// The anchors of the sprites that have their own.
    pub(crate) anchors: BTreeMap<String, [f32; 2]>,
    tile_overhang_ratio: f32,
    /// The nine-slice borders by sprite name, in pixels of the sheet's `size`.
    pub(crate) borders: BTreeMap<String, [f64; 4]>,
    pub(crate) size: Option<[f64; 2]>,
    pub(crate) terrains: BTreeMap<String, SheetTerrain>,
    /// How many frames its image holds. If there are several, they are the sprites `0`, `1` and so on.
    pub(crate) frame_count: usize,
    pub(crate) clips: BTreeMap<String, SheetClip>,
    /// The width and height of its grid's cells as fractions of the image, and where the grid is written.
    grid_cell: Option<([f64; 2], Place)>,
    pub(crate) warnings: Vec<Problem>,
}

/// An animation that an image's own file holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SheetClip {
    /// The number of each frame to show, and for how many seconds. There is at least one.
    pub(crate) frames: Vec<(usize, f32)>,
    pub(crate) looping: bool,
}

/// The sprites that one terrain of a flat map chooses among.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) struct SheetTerrain {
    pub(crate) kind: Autotile,
    pub(crate) sprites: Vec<String>,
}

impl Sheet {
    /// A sheet with no sprites yet, for an image of this size that holds some frames.
    pub(crate) fn of_frames(size: [f64; 2], frame_count: usize) -> Self {
        Self {
            sprites: BTreeMap::new(),
            anchor: [0.5; 2],
            states_anchor: false,
            anchors: BTreeMap::new(),
            tile_overhang_ratio: 0.0,
            borders: BTreeMap::new(),
            size: Some(size),
            terrains: BTreeMap::new(),
            frame_count,
            clips: BTreeMap::new(),
            grid_cell: None,
            warnings: Vec::new(),
        }
    }

    /// Joins the sheet in an image's own file with the one `beside` it. Where both name a sprite,
    /// the one beside it wins, except for the frames of an animation.
    pub fn joined(own: Option<Self>, beside: Option<Self>) -> Option<Self> {
        let (mut sheet, mut beside) = match (own, beside) {
            (Some(own), Some(beside)) => (own, beside),
            (own, beside) => return own.or(beside),
        };
        if sheet.frame_count > 1 {
            for frame in 0..sheet.frame_count {
                beside.sprites.remove(&frame.to_string());
            }
        }
        for name in beside.sprites.keys() {
            sheet.anchors.remove(name);
            sheet.borders.remove(name);
        }
        sheet.sprites.extend(beside.sprites);
        let [own_size, size] = [sheet.size, beside.size].map(|size| size.unwrap_or([1.0; 2]));
        for (name, border) in beside.borders {
            let scaled =
                std::array::from_fn(|side| border[side] * own_size[side % 2] / size[side % 2]);
            sheet.borders.insert(name, scaled);
        }
        if beside.states_anchor {
            sheet.anchor = beside.anchor;
        }
        sheet.warnings.extend(beside.warnings);
        Some(Self {
            tile_overhang_ratio: beside.tile_overhang_ratio,
            terrains: beside.terrains,
            grid_cell: beside.grid_cell,
            ..sheet
        })
    }

    /// A warning if its grid does not cut an image of this size into cells of whole pixels.
    pub(crate) fn misfit(&self, image: &str, [width, height]: [f32; 2]) -> Option<Problem> {
        let ([across, down], place) = self.grid_cell.as_ref()?;
        let cell = [across * f64::from(width), down * f64::from(height)];
        cell.iter().any(|side| (side - side.round()).abs() > SLACK).then(|| {
            let [x, y] = cell.map(|side| (side * 100.0).round() / 100.0);
            Problem::warning(format!("this grid does not divide `{image}`, which is {width}x{height}: each cell is {x} by {y} pixels"))
                .at(place.clone())
                .help("check `columns` and `rows`, and any `margin` and `spacing`")
        })
    }

    /// The names of its clips, sorted.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.clips.keys().map(String::as_str)
    }

    /// A sprite's left, top, width and height, as fractions of the image.
    pub fn sprite(&self, name: &str) -> Option<[f64; 4]> {
        self.sprites.get(name).copied()
    }

    /// The names of its sprites, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().map(String::as_str)
    }

    /// The point of each sprite that sits on its entity, as fractions from the top-left.
    pub fn anchor(&self) -> [f32; 2] {
        self.anchor
    }

    /// How far tile art hangs below its cell, in cell heights.
    pub(crate) fn tile_overhang_ratio(&self) -> f32 {
        self.tile_overhang_ratio
    }

    /// A warning for each part of its file that was left out.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }
}
