use std::sync::Arc;

use glam::DVec2;
use gullin_frame::{TexelRect, TextureId};
use gullin_grid::{Bounds, Cell, GridSpace, Projection};

use super::prelude::*;
use super::{Navigation, OneWay};
use crate::assets::Picture;

/// A flat grid of sprites from one sheet.
#[component(key = "sindri.tilemap", shows = [Appearance::Tilemap])]
pub struct Tilemap {
    /// The whole image that its tiles are parts of.
    #[field(required, asset = Texture)]
    pub(crate) texture: Arc<str>,
    /// The names of the sprites that `tiles` refers to.
    #[field(required, bulk)]
    pub(crate) palette: Arc<Vec<String>>,
    /// How many cells it has across.
    #[field(required)]
    columns: u32,
    /// How many cells it has down.
    #[field(required)]
    rows: u32,
    /// For each cell, row by row, a position in `palette`, or null for an empty cell.
    #[field(required, bulk)]
    pub(crate) tiles: Arc<Vec<Option<u32>>>,
    /// The width and height of a cell, in world units.
    #[field(default = [1.0; 2])]
    tile_size: [f32; 2],
    /// How far each tile's art hangs below its cell. With 0, the sheet decides.
    #[field(min = 0)]
    tile_overhang: f32,
    /// Whether the cells are rectangles or isometric diamonds.
    #[field(default = Projection::Orthogonal)]
    projection: Projection,
    /// The colour that multiplies each texel, in linear light.
    #[field(default = [1.0; 4], color, live)]
    pub tint: [f32; 4],
    /// Its layer. A higher layer draws in front, however far away it is.
    #[field(layer, live)]
    pub layer: i32,
    /// An image of its surface's normals, for 2D lights, or empty for none.
    #[field(asset = Texture)]
    normal_map: Arc<str>,
    /// The picture and the geometry that are worked out from the other fields.
    #[field(derived)]
    pub(super) bound: Bound,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Bound {
    pub(super) picture: Arc<Picture>,
    pub(super) palette: Arc<Vec<TexelRect>>,
    pub(super) occupied: usize,
    normals: Option<TextureId>,
    overhang: f64,
    bounds: Bounds,
    space: GridSpace,
}

impl Tilemap {
    /// The cells that it has.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.bound.bounds
    }

    /// How many of its cells hold a tile.
    pub fn occupied(&self) -> usize {
        self.bound.occupied
    }

    /// Where its cells are, in its entity's space.
    pub fn space(&self) -> GridSpace {
        self.bound.space
    }

    /// How far each tile's art hangs below its cell.
    pub fn overhang(&self) -> f64 {
        self.bound.overhang
    }

    /// The image that its tiles are parts of.
    pub fn texture(&self) -> TextureId {
        self.bound.picture.texture
    }

    /// Its normal map, if it has one that could be read.
    pub fn normal_map(&self) -> Option<TextureId> {
        self.bound.normals
    }

    /// The lower left and upper right of rectangles that cover an orthogonal map's solid cells.
    /// In reading order, each takes the longest run to its right, and then as many rows as it can.
    pub fn solid_boxes(&self, passable: &[String]) -> Vec<[DVec2; 2]> {
        let is_solid: Vec<_> = self.palette.iter().map(|name| !passable.contains(name)).collect();
        let mut left: Vec<_> = self
            .tiles
            .iter()
            .map(|tile| tile.is_some_and(|tile| is_solid[tile as usize]))
            .collect();
        let (columns, mut boxes) = (self.columns as usize, Vec::new());
        for first in 0..left.len() {
            let (column, row) = (first % columns, first / columns);
            let width =
                left[first..first - column + columns].iter().take_while(|solid| **solid).count();
            if width > 0 {
                let rows = left
                    .chunks_mut(columns)
                    .skip(row)
                    .map(|cells| &mut cells[column..column + width]);
                let height =
                    rows.take_while(|run| !run.contains(&false)).map(|run| run.fill(false)).count();
                let corners = [[column, row + height], [column + width, row]];
                boxes
                    .push(corners.map(|[x, y]| {
                        DVec2::new(x as f64, -(y as f64)) * self.space().cell_size()
                    }));
            }
        }
        boxes
    }

    /// The art in a cell, unless the cell is empty or outside the map.
    #[inline]
    pub fn art(&self, cell: Cell) -> Option<TexelRect> {
        Some(self.bound.palette[self.tile(cell)? as usize])
    }

    /// A cell's position in the palette, unless the cell is empty or outside the map.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<u32> {
        self.bounds().contains(cell).then(|| self.tiles[self.position(cell)])?
    }

    /// Whether another map has the same sprites in the same places.
    pub fn has_cells_of(&self, other: &Self) -> bool {
        (self.columns, self.tile_size) == (other.columns, other.tile_size)
            && self.tiles == other.tiles
            && self.palette == other.palette
    }

    /// Whether its palette has a sprite, or painting could add it.
    pub(super) fn has_sprite(&self, name: &str) -> bool {
        let painted = self.bound.picture.terrains().flat_map(|(_, terrain)| &terrain.sprites);
        self.palette.iter().chain(painted).any(|known| known == name)
    }

    /// The name of a cell's sprite, unless the cell is empty or outside the map.
    pub fn name(&self, cell: Cell) -> Option<&str> {
        Some(&self.palette[self.tile(cell)? as usize])
    }

    #[inline]
    pub(super) fn position(&self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }
}

impl Checked for Tilemap {
    const DEPENDENTS: &[&str] = &[Navigation::KEY, OneWay::KEY];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let Self { columns, rows, .. } = *self;
        let bounds = binder.bounds(columns, rows);
        let (cells, given) = (u64::from(columns) * u64::from(rows), self.tiles.len() as u64);
        let rule = format_args!("have {columns} × {rows} = {cells} entries, not {given}");
        binder.require(given == cells, &["tiles"], rule);
        let names = self.palette.len();
        if let Some(stray) =
            self.tiles.iter().position(|tile| tile.is_some_and(|tile| tile as usize >= names))
        {
            let rule = format_args!("be null, or an index below the palette's length of {names}");
            binder.require(false, &["tiles", &stray.to_string()], rule);
        }
        let space = binder.space("tile_size", self.projection, self.tile_size);

        binder.require(
            !self.texture.contains('#'),
            &["texture"],
            "name a whole image, with no `#`",
        );

        let picture = binder.picture(&self.texture);
        let from_sheet = f64::from(picture.tile_overhang_ratio()) * f64::from(self.tile_size[1]);
        self.bound = Bound {
            palette: binder.asset(&["palette"], |_, problems| {
                Arc::new(picture.palette(&self.palette, problems))
            }),
            occupied: self.tiles.iter().flatten().count(),
            overhang: if self.tile_overhang > 0.0 { self.tile_overhang.into() } else { from_sheet },
            normals: binder.normal_map(&self.normal_map, picture.texture),
            picture,
            bounds,
            space,
        };
    }
}
