//! The edits that change what a grid holds.

use std::sync::Arc;

use gullin_grid::{Block, Cell, Content, Volume};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Target;
use super::change::Transaction;
use super::target::{no_ground, within_height, within_limit};
use crate::components::{TileVolume, Tilemap};
use crate::json::to_json;
use crate::{EntityId, Problem};

const MOST_FRAY: f64 = 64.0;

/// Paints a terrain by name.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Paint {
    /// The grid's id. It may be left out if the scene has only one.
    pub grid: Option<String>,
    /// The columns.
    pub at: Target,
    /// A terrain or a tile of a volume's tile set, or a terrain or a sprite of a flat map's sheet.
    /// `""` erases.
    pub terrain: String,
    /// The level to bring each surface to. Without one, each stays where it is.
    pub level: Option<i32>,
    /// How many cells the shape's border may wander by.
    #[serde(default)]
    pub fray: f64,
}

/// Raises or lowers surfaces.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lift {
    /// The grid's id. It may be left out if the scene has only one.
    pub grid: Option<String>,
    /// The columns. Holes among them are left alone.
    pub at: Target,
    /// How many levels. The default is one.
    pub by: Option<std::num::NonZeroU32>,
}

/// Fills or empties exact blocks.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SetBlock {
    /// The grid's id. It may be left out if the scene has only one.
    pub grid: Option<String>,
    /// The blocks.
    pub at: Target,
    /// The tile. `""` empties.
    pub tile: String,
}

/// Sets blocks' `visual_override`.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pin {
    /// The grid's id. It may be left out if the scene has only one.
    pub grid: Option<String>,
    /// The blocks.
    pub at: Target,
    /// A variant's name or number, or another tile. `""` lets the hash choose again.
    pub to: String,
}

impl Paint {
    /// The edit that paints some columns of a grid, and leaves their surfaces where they are.
    pub fn new(grid: &str, at: Target, terrain: &str) -> Self {
        Self {
            grid: Some(grid.to_owned()),
            at,
            terrain: terrain.to_owned(),
            level: None,
            fray: 0.0,
        }
    }
}

impl Lift {
    /// The edit that moves some columns of a grid by one level.
    pub fn new(grid: &str, at: Target) -> Self {
        Self { grid: Some(grid.to_owned()), at, by: None }
    }
}

impl SetBlock {
    /// The edit that fills some blocks of a grid with a tile.
    pub fn new(grid: &str, at: Target, tile: &str) -> Self {
        Self { grid: Some(grid.to_owned()), at, tile: tile.to_owned() }
    }
}

impl Pin {
    /// The edit that gives some blocks of a grid a look.
    pub fn new(grid: &str, at: Target, to: &str) -> Self {
        Self { grid: Some(grid.to_owned()), at, to: to.to_owned() }
    }
}

impl Transaction {
    pub(super) fn paint(&mut self, paint: &Paint) -> Result<(), Problem> {
        if !(0.0..=MOST_FRAY).contains(&paint.fray) {
            return Err(Problem::invalid(format!("`fray` must be from 0 to {MOST_FRAY}")));
        }
        let grid = self.grid(paint.grid.as_deref())?;
        if let Some(map) = self.world.get::<Tilemap>(grid) {
            return self.paint_flat(grid, map.clone(), paint);
        }
        if let Some(voxels) = self.voxels(grid) {
            return self.paint_voxels((grid, &voxels), paint);
        }
        let component = self.volume(grid)?;
        let (volume, name) = (component.volume(), &paint.terrain);
        let cells = paint.at.cells(volume.bounds(), paint.fray, volume.seed())?;
        paint.at.require_open_sky(volume)?;
        if name.is_empty() {
            return self.set_blocks(
                grid,
                cells.iter().flat_map(|&cell| volume.plan_erase(cell)).collect(),
            );
        }
        let known = volume.palette().terrain_names().chain(volume.palette().names());
        let terrain = volume
            .palette()
            .terrain(name)
            .ok_or_else(|| component.lacks("terrain", name, known))?;
        if !volume.palette().tile(terrain.surface).supports {
            return Err(Problem::invalid(format!(
                "tile `{name}` supports nothing, so it cannot be a surface"
            ))
            .help("put it on top of one with a `block` edit"));
        }
        self.set_blocks(
            grid,
            cells.iter().flat_map(|&cell| volume.plan_paint(cell, &terrain)).collect(),
        )?;
        paint.level.map_or(Ok(()), |level| self.level(grid, &cells, |_| level))
    }

    pub(super) fn lift(&mut self, lift: &Lift, sign: i64) -> Result<(), Problem> {
        let grid = self.grid(lift.grid.as_deref())?;
        let by = sign * i64::from(lift.by.map_or(1, u32::from));
        let lifted =
            |level: i32| (i64::from(level) + by).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        if let Some(voxels) = self.voxels(grid) {
            return self.level_voxels((grid, &voxels), &lift.at, lifted);
        }
        let cells = lift.at.cells(self.volume(grid)?.volume().bounds(), 0.0, 0)?;
        lift.at.require_open_sky(self.volume(grid)?.volume())?;
        self.level(grid, &cells, lifted)
    }

    pub(super) fn set_block(&mut self, set: &SetBlock) -> Result<(), Problem> {
        let grid = self.grid(set.grid.as_deref())?;
        if let Some(voxels) = self.voxels(grid) {
            return self.fill_voxels((grid, &voxels), set);
        }
        let volume = self.volume(grid)?;
        let content = (!set.tile.is_empty())
            .then(|| volume.tile(&set.tile).map(Content::from))
            .transpose()?;
        let blocks = set.at.blocks(volume.volume())?;
        self.set_blocks(grid, blocks.into_iter().map(|block| (block, content.clone())).collect())
    }

    pub(super) fn pin(&mut self, pin: &Pin) -> Result<(), Problem> {
        let grid = self.grid(pin.grid.as_deref())?;
        let volume = self.volume(grid)?.volume();
        let look: Option<Arc<str>> = (!pin.to.is_empty()).then(|| pin.to.as_str().into());
        let pinned = |(block, tile)| match look
            .as_ref()
            .and_then(|look| TileVolume::unknown_look(volume.palette(), tile, look))
        {
            Some(problem) => Err(problem.into_error()),
            None => Ok((block, Some(Content { tile, look: look.clone() }))),
        };
        let filled = pin
            .at
            .blocks(volume)?
            .into_iter()
            .filter_map(|block| Some((block, volume.get(block)?.tile)));
        match filled.map(pinned).collect::<Result<Vec<_>, _>>()? {
            plan if plan.is_empty() => Err(Problem::invalid("there is no block there")),
            plan => self.set_blocks(grid, plan),
        }
    }

    /// Moves each surface to the level that `to` gives for its own.
    fn level(
        &mut self,
        grid: EntityId,
        cells: &[Cell],
        to: impl Fn(i32) -> i32,
    ) -> Result<(), Problem> {
        let surfaces = |volume: &Volume| -> Vec<Block> {
            cells.iter().filter_map(|&cell| Some(volume.surface(cell)?.block)).collect()
        };
        let surfaces = surfaces(self.volume(grid)?.volume());
        if surfaces.is_empty() {
            return Err(no_ground().help("`paint` some first"));
        }
        within_limit(
            surfaces
                .iter()
                .map(|block| within_height(block.level.abs_diff(to(block.level))))
                .sum::<Result<_, _>>()?,
        )?;
        surfaces.into_iter().try_for_each(|Block { cell, level }| {
            self.set_blocks(grid, self.volume(grid)?.volume().plan_level(cell, to(level)))
        })
    }

    fn paint_flat(
        &mut self,
        grid: EntityId,
        mut map: Tilemap,
        paint: &Paint,
    ) -> Result<(), Problem> {
        if paint.level.is_some() {
            return Err(
                Problem::invalid("a flat map has no levels").help("`convert` it to a volume")
            );
        }
        for cell in paint.at.cells(map.bounds(), paint.fray, 0)? {
            map.paint(cell, &paint.terrain)?;
        }
        let id = self.world.saved_id(grid);
        self.set(&id, "sindri.tilemap/palette", Some(to_json(&map.palette)))?;
        self.set(&id, "sindri.tilemap/tiles", Some(to_json(&map.tiles)))
    }
}
