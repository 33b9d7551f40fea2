use std::collections::BTreeMap;

use gullin_grid::Autotile;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Origin;
use crate::json::{self, Fault};
use crate::{Place, Problem, SourceFile};

const MOST_CELLS: u64 = 1 << 20;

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
struct Grid {
    columns: u32,
    rows: u32,
    #[serde(default)]
    names: Vec<String>,
    size: Option<[f64; 2]>,
    #[serde(default)]
    margin: [f64; 2],
    #[serde(default)]
    spacing: [f64; 2],
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Anchor {
    Word(#[schemars(regex(pattern = "^(center|bottom)$"))] String),
    Point([f32; 2]),
    #[schemars(skip)]
    Other(IgnoredAny),
}

/// The sprites that one terrain of a flat map chooses among.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub(crate) struct SheetTerrain {
    pub(crate) kind: Autotile,
    pub(crate) sprites: Vec<String>,
}

const KEYS: &str = "grid sprites anchor tile_overhang_ratio size borders terrains columns rows names margin spacing";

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
        sheet.grid_cell =
            file.grid.as_ref().and_then(Grid::cell).map(|cell| (cell, origin.place(&["grid"])));
        Ok(sheet)
    }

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

impl Grid {
    fn cells(&self) -> Result<BTreeMap<String, [f64; 4]>, Fault> {
        let count = u64::from(self.columns) * u64::from(self.rows);
        if !(1..=MOST_CELLS).contains(&count) {
            return Err(Fault::new(
                &["grid"],
                format!("a grid has 1 to {MOST_CELLS} cells, not {count}"),
            ));
        }
        if self.names.len() as u64 > count {
            let cause = format!("there are {} names for {count} cells", self.names.len());
            return Err(Fault::new(&["grid", "names"], cause));
        }
        let (across, down) = (self.axis(0, self.columns)?, self.axis(1, self.rows)?);
        let mut cells = BTreeMap::new();
        for index in 0..count as u32 {
            let name = self.names.get(index as usize).filter(|name| !name.is_empty());
            let name = name.cloned().unwrap_or_else(|| index.to_string());
            let ([x, width], [y, height]) =
                (across(index % self.columns), down(index / self.columns));
            if cells.insert(name.clone(), [x, y, width, height]).is_some() {
                return Err(Fault::new(
                    &["grid", "names"],
                    format!("two cells are called `{name}`"),
                ));
            }
        }
        Ok(cells)
    }

    /// The width and height of a cell, as fractions of the image.
    fn cell(&self) -> Option<[f64; 2]> {
        let (across, down) = (self.axis(0, self.columns).ok()?, self.axis(1, self.rows).ok()?);
        Some([across(0)[1], down(0)[1]])
    }

    /// The start and length of each cell along one axis, as fractions.
    fn axis(&self, axis: usize, cells: u32) -> Result<impl Fn(u32) -> [f64; 2], Fault> {
        let fail = |cause| Err(Fault::new(&["grid"], cause));
        let (margin, spacing, cells) = (self.margin[axis], self.spacing[axis], f64::from(cells));
        let image = match self.size {
            _ if margin < 0.0 || spacing < 0.0 => {
                return fail("`margin` and `spacing` cannot be negative");
            }
            _ if margin == 0.0 && spacing == 0.0 => cells,
            Some(size) => size[axis],
            None => {
                return fail(
                    "`margin` and `spacing` are in pixels, so the grid needs the image's `size`",
                );
            }
        };
        let cell = (image - 2.0 * margin - (cells - 1.0) * spacing) / cells;
        if cell <= 0.0 {
            return fail("`margin` and `spacing` leave no room for the cells");
        }
        Ok(move |index| [(margin + f64::from(index) * (cell + spacing)) / image, cell / image])
    }
}
