use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_grid::{Block, Content, Palette, TileId, Visual, Volume};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::prelude::*;
use crate::assets::TileSet;
use crate::fields::{Described, Shape};
use crate::suggestion::one_of;
use crate::{Problem, Region, json};

/// Blocks from a tile set, stacked on the entity's tile grid.
#[component(key = "sindri.tile_volume", shows = [Appearance::Volume])]
pub struct TileVolume {
    /// The `.tileset` file that says what each block can be.
    #[field(required, asset = TileSet)]
    tileset: Arc<str>,
    /// The blocks. Each has a `position` of column, row and level, a `tile`, and perhaps a `visual_override`.
    #[field(bulk)]
    #[schemars(with = "Vec<Written>")]
    cells: Cells,
    /// Its layer. A higher layer draws in front, however far away it is.
    #[field(layer, live)]
    pub layer: i32,
    /// Seeds the choice among each tile's looks.
    variant_seed: u64,
    /// Whether it is drawn. Things still stand on a hidden volume, and still collide with it.
    #[field(default = true, live)]
    pub visible: bool,
    /// How dark a corner is when blocks shut it in, from 0 for no darker to 1 for black.
    #[field(min = 0, max = 1)]
    pub corner_darkening: f32,
    /// The tile set that `tileset` names.
    #[field(derived)]
    bound: Arc<TileSet>,
}

/// A volume's blocks. They are read from the file's list. For hashing and observing, they are
/// written as one line for each column.
#[derive(Clone, Debug, Default)]
struct Cells {
    /// The list from the file. It is emptied when the component is bound.
    written: Vec<Written>,
    volume: Arc<Volume>,
    changed: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
struct Written {
    position: Block,
    tile: String,
    visual_override: Option<Arc<str>>,
}

impl TileVolume {
    /// Its blocks.
    #[inline]
    pub fn volume(&self) -> &Volume {
        &self.cells.volume
    }

    /// Whether it names a tile set. Without one it says nothing about the ground.
    pub fn has_tile_set(&self) -> bool {
        !self.tileset.is_empty()
    }

    /// What one of its faces shows.
    #[inline]
    pub fn region(&self, visual: &Visual) -> &Region {
        self.picture(visual.image)
    }

    /// The picture with this [number](Visual::image).
    #[inline]
    pub fn picture(&self, number: u32) -> &Region {
        &self.bound.images[number as usize]
    }

    /// The tile with this name in its tile set.
    pub fn tile(&self, name: &str) -> Result<TileId, Problem> {
        let palette = self.volume().palette();
        palette.id(name).ok_or_else(|| self.lacks("tile", name, palette.names()))
    }

    /// Fills or empties a block, and returns what it held.
    pub fn set(
        &mut self,
        block: Block,
        content: Option<Content>,
    ) -> Result<Option<Content>, Problem> {
        self.cells.changed = true;
        let before = Arc::make_mut(&mut self.cells.volume).set(block, content);
        before.map_err(|error| Problem::invalid(error.to_string()))
    }

    pub(crate) fn lacks<'a>(
        &self,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Problem {
        match &*self.tileset {
            "" => Problem::invalid(format!(
                "the volume has no tile set, so it has no {kind} `{name}`"
            ))
            .help("give its `tileset` a file"),
            set => Problem::invalid(format!("`{set}` has no {kind} `{name}`"))
                .maybe_help(one_of(name, known)),
        }
    }

    /// Returns a problem if a tile has no look with this name.
    pub(crate) fn unknown_look(palette: &Palette, tile: TileId, name: &str) -> Option<Problem> {
        let looks = &palette.tile(tile).looks;
        palette.pinned(tile, name).is_none().then(|| {
            let known = looks
                .iter()
                .zip(0..)
                .map(|(look, at)| look.name.clone().unwrap_or(format!("{at}")));
            Problem::warning(format!("tile `{}` has no look `{name}`", palette.name(tile)))
                .maybe_help(one_of(name, known))
        })
    }

    fn load_cell(&mut self, binder: &mut Binder<'_>, position: usize, written: Written) -> bool {
        let Written { position: block, tile, visual_override: look } = written;
        let place = || position.to_string();
        let filled = self.tile(&tile).map_err(|problem| ("tile", problem)).and_then(|tile| {
            let unknown =
                look.as_ref().and_then(|look| Self::unknown_look(&self.bound.palette, tile, look));
            if let Some(problem) = unknown {
                binder.report(&["cells", &place(), "visual_override"], problem);
            }
            match self
                .set(block, Some(Content { tile, look }))
                .map_err(|problem| ("position", problem))?
            {
                Some(_) => {
                    Err(("position", Problem::invalid(format!("block {block} is listed twice"))))
                }
                None => Ok(()),
            }
        });
        filled.map_err(|(key, problem)| binder.refuse(&["cells", &place(), key], problem)).is_ok()
    }

    /// The list of blocks to save. Those that are still there keep their place in the original
    /// list, and their unknown fields.
    fn saved_cells(&self, original: Option<&Value>) -> Vec<Value> {
        let volume = self.volume();
        let fill = |mut record: Value, content: &Content| {
            record["tile"] = volume.palette().name(content.tile).into();
            match &content.look {
                Some(look) => record["visual_override"] = json!(look),
                None => drop(record.as_object_mut().map(|fields| fields.remove("visual_override"))),
            }
            record
        };
        let (mut cells, mut listed) = (Vec::new(), BTreeSet::new());
        for record in original.and_then(Value::as_array).into_iter().flatten() {
            let Ok(Written { position, .. }) = json::decode(record) else { continue };
            listed.insert(position);
            let record =
                if record.is_object() { record.clone() } else { json!({ "position": position }) };
            cells.extend(volume.get(position).map(|content| fill(record, content)));
        }
        let all = volume.columns().flat_map(|(cell, column)| {
            column.iter().map(move |(at, content)| (Block::new(cell, *at), content))
        });
        let added: BTreeMap<_, _> = all.filter(|(block, _)| !listed.contains(block)).collect();
        cells.extend(
            added.into_iter().map(|(block, content)| fill(json!({ "position": block }), content)),
        );
        cells
    }
}

impl Checked for TileVolume {
    fn rebind(&mut self, binder: &mut Binder<'_>) {
        let changed = self.cells.changed;
        self.cells.written =
            self.saved_cells(None).iter().filter_map(|record| json::decode(record).ok()).collect();
        self.bind(binder);
        self.cells.changed = changed;
    }

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let written = std::mem::take(&mut self.cells.written);
        let Some(grid) = binder.siblings.tile_grids.get(binder.entity) else {
            return binder.needs("sindri.tile_grid");
        };
        if self.has_tile_set() {
            let found = binder
                .asset(&["tileset"], |assets, problems| assets.tile_set(&self.tileset, problems));
            binder.usable &= found.is_some();
            let Some(found) = found else { return };
            self.bound = found;
        }
        let (projection, palette) = (grid.lattice().space.projection(), self.bound.palette.clone());
        let volume = Volume::new(grid.bounds(), projection, palette, self.variant_seed);
        self.cells.volume = Arc::new(volume.with_dark_corners(self.corner_darkening > 0.0));
        // One bad block is enough to report: finding each in a large file takes time.
        let _ = written.into_iter().enumerate().all(|(at, cell)| self.load_cell(binder, at, cell));
        self.cells.changed = false;
    }

    fn save(&self, original: &Value) -> Option<Value> {
        let mut payload = original.clone();
        if payload["layer"].as_f64().unwrap_or(0.0) != f64::from(self.layer) {
            payload["layer"] = self.layer.into();
        }
        if json::whole_number(&payload["variant_seed"]).unwrap_or(0) != self.variant_seed {
            payload["variant_seed"] = self.variant_seed.into();
        }
        if payload["visible"].as_bool().unwrap_or(true) != self.visible {
            payload["visible"] = self.visible.into();
        }
        if payload["corner_darkening"].as_f64().unwrap_or(0.0) as f32 != self.corner_darkening {
            payload["corner_darkening"] = json::to_json(&self.corner_darkening);
        }
        let cells = self.cells.changed.then(|| self.saved_cells(original.get("cells")));
        if let Some(cells) =
            cells.filter(|cells| !cells.is_empty() || original.get("cells").is_some())
        {
            payload["cells"] = cells.into();
        }
        Some(payload)
    }
}

impl Described for Cells {
    fn shape() -> Shape {
        Shape::Opaque
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { written: Vec::deserialize(deserializer)?, ..Self::default() })
    }
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spell = |(level, Content { tile, look }): &(i32, Content)| {
            let look = look.as_ref().map(|look| format!("#{look}")).unwrap_or_default();
            format!("{level}:{}{look}", self.volume.palette().name(*tile))
        };
        let lines = self.volume.columns().map(|(cell, column)| {
            let blocks: Vec<_> = column.iter().map(spell).collect();
            (format!("{},{}", cell.column, cell.row), blocks.join(" "))
        });
        serializer.collect_map(lines.collect::<Vec<_>>())
    }
}
