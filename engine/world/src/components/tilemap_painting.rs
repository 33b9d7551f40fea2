//! Changing what a flat map's cells hold.

use std::sync::Arc;

use gullin_frame::TexelRect;
use gullin_grid::{Autotile, Cell};

use super::Tilemap;
use crate::Problem;
use crate::assets::Picture;
use crate::document::SheetTerrain;
use crate::suggestion::one_of;

/// Something that a flat map can be painted with.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapBrush {
    /// The name of the terrain or the sprite.
    pub name: String,
    /// Whether it is a terrain, which redraws its neighbours.
    pub is_terrain: bool,
    /// The texels that stand for it. A terrain's are those of a cell with more of it all around.
    pub art: TexelRect,
}

impl Tilemap {
    /// The terrains that are painted by cells, and then the sprites.
    pub fn brushes(&self) -> Vec<MapBrush> {
        let picture = &self.bound.picture;
        let brush = |name: &str, sprite: &str, is_terrain| MapBrush {
            name: name.to_owned(),
            is_terrain,
            art: picture.sprite(sprite, &mut Vec::new()),
        };
        let terrains = picture.terrains().filter(|(_, terrain)| terrain.kind != Autotile::Corners);
        let terrains = terrains.filter_map(|(name, terrain)| {
            Some(brush(name, &terrain.sprites[terrain.kind.choose(|_| true)?], true))
        });
        terrains.chain(picture.sprite_names().map(|name| brush(name, name, false))).collect()
    }

    /// Paints a cell with a terrain or, if no terrain has the name, with one sprite.
    pub(crate) fn paint(&mut self, cell: Cell, name: &str) -> Result<(), Problem> {
        let picture = self.bound.picture.clone();
        let is_terrain = picture.terrains().any(|(terrain, _)| terrain == name);
        if is_terrain || !picture.sprite_names().any(|sprite| sprite == name) {
            return self.set_terrain(cell, name);
        }
        self.show(self.require_inside(cell)?, name);
        Ok(())
    }

    /// Puts a position in the palette into a cell, or empties it.
    pub fn set_tile(&mut self, cell: Cell, tile: Option<u32>) -> Result<(), Problem> {
        self.require_inside(cell)?;
        match tile.filter(|&tile| tile as usize >= self.palette.len()) {
            Some(tile) => Err(Problem::invalid(format!(
                "the palette has {} sprites, so it has no index {tile}",
                self.palette.len()
            ))),
            None => {
                self.put(cell, tile);
                Ok(())
            }
        }
    }

    /// Paints a cell with a terrain of its sheet, or with `""` empties it, and redraws its neighbours.
    pub fn set_terrain(&mut self, cell: Cell, name: &str) -> Result<(), Problem> {
        let picture = self.bound.picture.clone();
        let painted = (!name.is_empty()).then(|| self.terrain(&picture, name)).transpose()?;
        if painted.is_some_and(|terrain| terrain.kind == Autotile::Corners) {
            return Err(Problem::invalid(format!(
                "terrain `{name}` is painted by corners, not by cells"
            ))
            .help("use `Grid.set_terrain_corner`"));
        }
        self.require_inside(cell)?;
        match painted {
            Some(terrain) => self.redraw(cell, terrain),
            None => self.put(cell, None),
        }
        for neighbour in self.bounds().neighbours(cell, &Cell::AROUND) {
            let terrains = picture.terrains().map(|(_, terrain)| terrain);
            if let Some(own) = painted
                .into_iter()
                .chain(terrains)
                .find(|terrain| self.number_in(terrain, neighbour).is_some())
            {
                self.redraw(neighbour, own);
            }
        }
        Ok(())
    }

    /// Makes a crossing of the grid's lines a corners terrain, or gives it back to the ground.
    pub fn set_terrain_corner(
        &mut self,
        crossing: Cell,
        name: &str,
        set: bool,
    ) -> Result<(), Problem> {
        let picture = self.bound.picture.clone();
        let terrain = self.terrain(&picture, name)?;
        if terrain.kind != Autotile::Corners {
            return Err(Problem::invalid(format!(
                "terrain `{name}` is painted by cells, not by corners"
            ))
            .help("use `Grid.set_terrain`"));
        }
        let bounds = self.bounds();
        let around = Autotile::AT_CROSSING.map(|(by, bit)| (crossing.offset(by), bit));
        if !around.iter().any(|(cell, _)| bounds.contains(*cell)) {
            return Err(Problem::invalid(format!("corner {crossing} is outside the {bounds} map")));
        }
        for (cell, bit) in around.into_iter().filter(|(cell, _)| bounds.contains(*cell)) {
            if let Some(had) = self.tile(cell).map_or(Some(0), |_| self.number_in(terrain, cell)) {
                self.show(cell, &terrain.sprites[if set { had | bit } else { had & !bit }]);
            }
        }
        Ok(())
    }

    fn terrain<'p>(&self, picture: &'p Picture, name: &str) -> Result<&'p SheetTerrain, Problem> {
        picture.terrains().find(|(known, _)| *known == name).map(|(_, terrain)| terrain).ok_or_else(
            || {
                Problem::invalid(format!("the sheet of `{}` has no terrain `{name}`", self.texture))
                    .maybe_help(one_of(name, picture.terrains().map(|(name, _)| name)))
            },
        )
    }

    /// Chooses a cell's sprite from its neighbours. Cells past the map's edge count as the same
    /// terrain.
    fn redraw(&mut self, cell: Cell, terrain: &SheetTerrain) {
        let is_same = |by| {
            let other = cell.offset(by);
            !self.bounds().contains(other) || self.number_in(terrain, other).is_some()
        };
        if let Some(number) = terrain.kind.choose(is_same) {
            self.show(cell, &terrain.sprites[number]);
        }
    }

    /// Which of a terrain's sprites a cell shows.
    fn number_in(&self, terrain: &SheetTerrain, cell: Cell) -> Option<usize> {
        let shown = &self.palette[self.tile(cell)? as usize];
        terrain.sprites.iter().position(|sprite| sprite == shown)
    }

    /// Puts a sprite in a cell. A sprite that the palette lacks is added to its end, so that no
    /// index changes.
    fn show(&mut self, cell: Cell, sprite: &str) {
        let current =
            self.tile(cell).map(|tile| tile as usize).filter(|&tile| self.palette[tile] == sprite);
        let position = current.or_else(|| self.palette.iter().position(|name| name == sprite));
        let position = position.unwrap_or_else(|| {
            let art = self.bound.picture.sprite(sprite, &mut Vec::new());
            Arc::make_mut(&mut self.bound.palette).push(art);
            Arc::make_mut(&mut self.palette).push(sprite.to_owned());
            self.palette.len() - 1
        });
        self.put(cell, Some(position as u32));
    }

    fn put(&mut self, cell: Cell, tile: Option<u32>) {
        let at = self.position(cell);
        let before = std::mem::replace(&mut Arc::make_mut(&mut self.tiles)[at], tile);
        self.bound.occupied =
            self.bound.occupied + usize::from(tile.is_some()) - usize::from(before.is_some());
    }

    fn require_inside(&self, cell: Cell) -> Result<Cell, Problem> {
        self.bounds().check(cell).map_err(|error| Problem::invalid(error.to_string()))
    }
}
