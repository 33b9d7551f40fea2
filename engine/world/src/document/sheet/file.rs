//! Reading and checking a `.sheet` file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::grid::Grid;
use super::{SLACK, Sheet, SheetTerrain};
use crate::document::Origin;
use crate::json::{self, Fault};
use crate::{Problem, SourceFile};

const KEYS: &str = "grid sprites anchor tile_overhang_ratio size borders terrains columns rows names margin spacing";

#[derive(Deserialize, JsonSchema)]
struct File {
    format_version: u32,
    grid: Option<Grid>,
    #[serde(default)]
    sprites: BTreeMap<String, [f64; 4]>,
    anchor: Option<Anchor>,
    tile_overhang_ratio: Option<f32>,
    size: Option<[f64; 2]>,
    #[serde(default)]
    borders: BTreeMap<String, [f64; 4]>,
    #[serde(default)]
    terrains: BTreeMap<String, SheetTerrain>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Anchor {
    Word(#[schemars(regex(pattern = "^(center|bottom)$"))] String),
    Point([f32; 2]),
    #[schemars(skip)]
    Other(IgnoredAny),
}

impl Sheet {
    /// The JSON Schema of a sheet's file.
    pub fn schema() -> serde_json::Value {
        let mut schema = crate::schema::of::<File>("Gullin sheet");
        for key in ["$schema", "editor"] {
            schema["properties"][key] = true.into();
        }
        schema
    }

    /// Reads a sheet.
    pub fn parse(file: SourceFile) -> Result<Self, Problem> {
        let value = json::parse(&file)?;
        let origin = Origin::new(file);
        let (file, unknown) =
            json::decode_noting(&value).map_err(|fault| origin.problem(&fault))?;
        let mut sheet = Self::check(&file).map_err(|fault| origin.problem(&fault))?;
        sheet.warnings = origin.unknown_keys(&unknown, KEYS);
        sheet.grid_cell = file
            .grid
            .as_ref()
            .and_then(Grid::cell_size)
            .map(|cell| (cell, origin.place(&["grid"])));
        Ok(sheet)
    }

    fn check(file: &File) -> Result<Self, Fault> {
        if file.format_version != 1 {
            return Err(Fault::new(&["format_version"], "this Gullin reads sheet format 1"));
        }
        let mut sprites = file.grid.as_ref().map_or(Ok(BTreeMap::new()), Grid::cells)?;
        for (name, &rect) in &file.sprites {
            let [x, y, width, height] = rect;
            let fail = |cause| Err(Fault::new(&["sprites", name], cause));
            if width <= 0.0
                || height <= 0.0
                || x.min(y) < 0.0
                || (x + width).max(y + height) > 1.0 + SLACK
            {
                return fail(
                    "expected [x, y, width, height] as fractions of the image, inside 0 to 1",
                );
            }
            if sprites.insert(name.clone(), rect).is_some() {
                return fail("a cell of the grid already has this name");
            }
        }
        if sprites.is_empty() && !file.borders.contains_key("") {
            return Err(Fault::new(
                &[],
                "this sheet has no sprites: give it a `grid` or `sprites`",
            ));
        }
        let anchor = match &file.anchor {
            None => [0.5, 0.5],
            Some(Anchor::Word(word)) if word == "center" => [0.5, 0.5],
            Some(Anchor::Word(word)) if word == "bottom" => [0.5, 1.0],
            Some(Anchor::Point(point))
                if point.iter().all(|number| (0.0..=1.0).contains(number)) =>
            {
                *point
            }
            Some(_) => {
                return Err(Fault::new(
                    &["anchor"],
                    "expected \"center\", \"bottom\", or [x, y] inside 0 to 1",
                ));
            }
        };
        let tile_overhang_ratio = file.tile_overhang_ratio.unwrap_or(0.0);
        if !(0.0..=f32::MAX).contains(&tile_overhang_ratio) {
            return Err(Fault::new(
                &["tile_overhang_ratio"],
                "expected a finite number that is not negative",
            ));
        }
        let sheet = Self {
            sprites,
            anchor,
            states_anchor: file.anchor.is_some(),
            anchors: BTreeMap::new(),
            frame_count: 1,
            grid_cell: None,
            clips: BTreeMap::new(),
            tile_overhang_ratio,
            borders: file.borders.clone(),
            size: file.size.or(file.grid.as_ref().and_then(|grid| grid.size)),
            terrains: file.terrains.clone(),
            warnings: Vec::new(),
        };
        sheet.check_borders(file)?;
        sheet.check_terrains(file)?;
        Ok(sheet)
    }

    fn check_borders(&self, file: &File) -> Result<(), Fault> {
        for (name, border) in &file.borders {
            let fail = |cause| Fault::new(&["borders", name], cause);
            let size = self
                .size
                .ok_or_else(|| fail("borders are in pixels, so the sheet needs a `size`"))?;
            if size.iter().any(|&side| side <= 0.0) {
                return Err(fail("borders are in pixels, so the sheet's `size` must be above 0"));
            }
            let rect = if name.is_empty() { Some([0.0, 0.0, 1.0, 1.0]) } else { self.sprite(name) };
            let rect = rect.ok_or_else(|| fail("the sheet has no sprite of this name"))?;
            let fits =
                |axis: usize| border[axis] + border[axis + 2] <= rect[axis + 2] * size[axis] + 0.5;
            if border.iter().any(|&width| width < 0.0) || !fits(0) || !fits(1) {
                return Err(fail(
                    "a border is negative, or two opposite ones are wider than the sprite",
                ));
            }
        }
        Ok(())
    }

    fn check_terrains(&self, file: &File) -> Result<(), Fault> {
        for (name, SheetTerrain { kind, sprites }) in &file.terrains {
            let fail = |cause| Err(Fault::new(&["terrains", name, "sprites"], cause));
            let wanted = kind.sprites();
            if sprites.len() != wanted {
                return fail(format!(
                    "this kind of terrain has {wanted} sprites, not {}",
                    sprites.len()
                ));
            }
            if let Some(missing) = sprites.iter().find(|name| self.sprite(name).is_none()) {
                return fail(format!("the sheet has no sprite `{missing}`"));
            }
        }
        Ok(())
    }
}
