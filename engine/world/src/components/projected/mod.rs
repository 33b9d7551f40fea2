//! `gullin.projected_map`: layers of tiles under one integer projection, at one unit to a pixel.

mod banks;
mod hiding;
mod links;
mod obligations;
mod parts;

use std::sync::Arc;

use glam::IVec2;
use gullin_frame::{TexelRect, TextureId};
use gullin_grid::{Bounds, Cell, DrawOrder, ProjectionSpec, ScreenBounds};

use super::prelude::*;
use crate::{Problem, one_of};
use banks::Banks;
pub use links::{MapConfine, MapPlacement};
pub use parts::{MapFlag, MapFrame, MapLayer, MapTile};

/// Layers of tiles under one whole-number projection, at one world unit to a pixel.
#[component(key = "gullin.projected_map", shows = [Appearance::Tilemap])]
pub struct ProjectedMap {
    /// Six numbers of pixels: the anchor of cell (0, 0), the step to the next column, and the step to the next row.
    #[field(required)]
    projection: ProjectionSpec,
    /// How many cells it has across.
    #[field(required)]
    columns: u32,
    /// How many cells it has down.
    #[field(required)]
    rows: u32,
    /// The stride of a cell, in pixels.
    #[field(required)]
    #[schemars(with = "[i32; 2]")]
    tile_size: IVec2,
    /// The order in which each layer's cells are drawn.
    order: DrawOrder,
    /// Its tile set. A tile's id is its position here, and slot 0 is empty.
    #[field(required)]
    tiles: Arc<[MapTile]>,
    /// For each tile, how many pixels of its art are above its cell's anchor.
    foot_y: Option<Arc<[i16]>>,
    /// For indexed art, the colours that it is painted in, and those that layers show.
    palettes: Option<Arc<Banks>>,
    /// Its layers, from the back.
    #[field(required, bulk)]
    layers: Vec<Arc<MapLayer>>,
    /// The map's layer among other things. A higher layer draws in front.
    #[field(layer, live)]
    pub layer: i32,
    /// The cells that it has.
    #[field(derived)]
    bounds: Bounds,
    /// The picture of each tile.
    #[field(derived)]
    art: Arc<[MapArt]>,
    /// The pixels that any tile can cover, from its cell's anchor.
    #[field(derived)]
    extent: ScreenBounds,
    /// How many of each layer's cells hold a tile.
    #[field(derived)]
    occupied: Vec<usize>,
}

/// A tile's picture, and where that goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MapArt {
    /// Its image as a layer shows it, through the background bank.
    pub texture: TextureId,
    /// Its image as a sprite shows it.
    pub as_sprite: TextureId,
    /// Its part of either.
    pub rect: TexelRect,
    /// The pixels that it covers, from its cell's anchor.
    pub extent: ScreenBounds,
}

impl ProjectedMap {
    /// Where its cells are.
    pub fn projection(&self) -> ProjectionSpec {
        self.projection
    }

    /// The cells that it has.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The order that each layer's cells are drawn in.
    pub fn order(&self) -> DrawOrder {
        self.order
    }

    /// Its tiles, by id.
    pub fn tiles(&self) -> &[MapTile] {
        &self.tiles
    }

    /// Its layers, from the back, each with the number of its cells that hold a tile.
    pub fn layers(&self) -> impl Iterator<Item = (&MapLayer, usize)> + Clone {
        self.layers.iter().map(|layer| &**layer).zip(self.occupied.iter().copied())
    }

    /// The colours of its background bank, from index 1, if its art is indexed.
    pub fn background_bank(&self) -> Option<Vec<[u8; 3]>> {
        self.palettes
            .as_ref()
            .map(|palettes| palettes.background.iter().map(|colour| colour.0).collect())
    }

    /// The pixels that any tile can cover, from its cell's anchor.
    pub fn extent(&self) -> ScreenBounds {
        self.extent
    }

    /// The pixels that the map can cover.
    pub fn screen_bounds(&self) -> ScreenBounds {
        let unmoved = ScreenBounds::of_map(self.projection, self.bounds, self.extent);
        let offsets =
            self.layers.iter().map(|layer| glam::Vec2::from(layer.offset).round().as_ivec2());
        offsets
            .map(|offset| unmoved.moved(offset))
            .fold(ScreenBounds::default(), ScreenBounds::union)
    }

    /// Whether no tile's art is larger than a cell, so that the order of cells cannot show.
    pub fn art_fits_cells(&self) -> bool {
        self.extent.size().cmple(self.tile_size).all()
    }

    /// The id in a cell. It is 0 if the cell is empty or outside the map.
    #[inline]
    pub fn id(&self, layer: &MapLayer, cell: Cell) -> u16 {
        self.position(cell).and_then(|at| layer.indices.get(at)).copied().unwrap_or(0)
    }

    /// The picture that a tile shows at a time.
    #[inline]
    pub fn art_at(&self, id: u16, milliseconds: u64) -> &MapArt {
        let frames = &self.tiles[usize::from(id)].frames;
        let length: u64 = frames.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let mut left = milliseconds.checked_rem(length);
        let shown = frames.iter().find(|frame| {
            left = left.and_then(|left| left.checked_sub(frame.milliseconds.into()));
            left.is_none()
        });
        &self.art[usize::from(shown.map_or(id, |frame| frame.tile))]
    }

    /// The bits of a cell's own flags in a layer, and of its tile's.
    pub fn flags(&self, layer: &MapLayer, cell: Cell) -> u8 {
        let own = self.position(cell).and_then(|at| layer.flags.get(at)).copied().unwrap_or(0);
        self.tiles[usize::from(self.id(layer, cell))]
            .flags
            .iter()
            .fold(own, |bits, &flag| bits | flag as u8)
    }

    /// The bits of a cell's flags and its tiles' flags in all layers, including hidden ones.
    pub fn all_flags(&self, cell: Cell) -> u8 {
        self.layers.iter().fold(0, |bits, layer| bits | self.flags(layer, cell))
    }

    /// The layer with this name.
    pub fn layer_named(&self, name: &str) -> Result<&MapLayer, Problem> {
        Ok(&self.layers[self.layer_position(name)?])
    }

    /// Puts a tile in a cell, or with 0 empties it.
    pub fn set_id(&mut self, layer: &str, cell: Cell, id: i32) -> Result<(), Problem> {
        let layer = self.layer_position(layer)?;
        self.bounds.check(cell).map_err(|error| Problem::invalid(error.to_string()))?;
        let id = u16::try_from(id)
            .ok()
            .filter(|&id| usize::from(id) < self.tiles.len())
            .ok_or_else(|| {
                Problem::invalid(format!(
                    "there is no tile {id}: the last is {}, and 0 is none",
                    self.tiles.len() - 1
                ))
            })?;
        if let Some(at) = self.position(cell) {
            let old =
                std::mem::replace(&mut Arc::make_mut(&mut self.layers[layer]).indices[at], id);
            self.occupied[layer] =
                self.occupied[layer] + usize::from(id != 0) - usize::from(old != 0);
        }
        Ok(())
    }

    fn layer_position(&self, name: &str) -> Result<usize, Problem> {
        let names = || self.layers.iter().map(|layer| &layer.name);
        let unknown = || {
            Problem::invalid(format!("the map has no layer `{name}`"))
                .maybe_help(one_of(name, names()))
        };
        names().position(|known| known == name).ok_or_else(unknown)
    }

    #[inline]
    fn position(&self, cell: Cell) -> Option<usize> {
        self.bounds
            .contains(cell)
            .then(|| cell.row as usize * self.columns as usize + cell.column as usize)
    }

    fn find_art(&self, id: usize, binder: &mut Binder<'_>) -> MapArt {
        let (tile, field) = (&self.tiles[id], ["tiles", &id.to_string(), "texture"]);
        let mut region = crate::Region::default();
        if tile.texture.is_empty() {
            (region.rect.width, region.rect.height) = (0.0, 0.0);
        } else {
            region =
                binder.asset(&field, |assets, problems| assets.region(&tile.texture, problems));
        }
        let TexelRect { x, y, width, height } = region.rect;
        let is_whole = [x, y, width, height].iter().all(|number| number.fract() == 0.0);
        binder.require(is_whole, &field, "be cut on whole pixels");
        let foot = self.foot_y.as_ref().and_then(|feet| feet.get(id)).copied().unwrap_or(0);
        let size = IVec2::new(width as i32, height as i32);
        let start = IVec2::new(i32::from(tile.offset_x) - size.x / 2, -i32::from(foot));
        let extent = ScreenBounds { start, end: start + size };
        MapArt { texture: region.texture, as_sprite: region.texture, rect: region.rect, extent }
    }
}

impl MapArt {
    /// The texel of its image that is drawn at a pixel from the anchor.
    pub fn texel(&self, assets: &crate::Assets, pixel: IVec2) -> [u8; 4] {
        let (texture, at) =
            (&assets.textures()[self.texture.0 as usize], pixel - self.extent.start);
        let index = || {
            (self.rect.y as usize + at.y as usize) * texture.width() as usize
                + self.rect.x as usize
                + at.x as usize
        };
        self.extent
            .contains(pixel)
            .then(|| texture.texels().get(index()).copied())
            .flatten()
            .unwrap_or_default()
    }
}

impl Checked for ProjectedMap {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.bounds = binder.bounds(self.columns, self.rows);
        if let Err(error) = self.projection.check(self.bounds) {
            binder.refuse(
                &["projection"],
                Problem::invalid(format!("this projection is not valid: {error}")),
            );
        }
        self.art = (0..self.tiles.len()).map(|id| self.find_art(id, binder)).collect();
        self.extent = self
            .art
            .iter()
            .map(|art| art.extent)
            .fold(ScreenBounds::default(), ScreenBounds::union);
        self.occupied = self
            .layers
            .iter()
            .map(|layer| layer.indices.iter().filter(|&&id| id != 0).count())
            .collect();
        self.check_parts(binder);
        self.check_obligations(binder);
        if binder.usable {
            self.apply_banks(binder);
            self.warn_of_hiding(binder);
        }
    }
}
