//! What tiles are, and what they look like. Neither says anything about the other.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::hash::fnv1a;
use crate::{Block, Face};

/// Fractions of a cell are authored in decimal, so this close counts as touching.
pub(super) const SLACK: f64 = 1e-4;

/// The tiles that a volume can hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Palette {
    /// Sorted by name.
    tiles: Vec<(String, Tile)>,
    terrains: BTreeMap<String, Terrain>,
    reach: DVec2,
}

/// A position in a [`Palette`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileId(u32);

/// One kind of block.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    /// The part of its cell that it fills.
    pub extent: Extent,
    /// Whether it hides the faces that it covers.
    pub occludes: bool,
    /// Whether things rest on it, and cannot pass through it.
    pub supports: bool,
    /// Whether a walker can stand on it.
    pub walkable: bool,
    /// Its base look, and then its variants. There must be at least one.
    pub looks: Vec<Look>,
    /// The game's own words for it.
    pub tags: Vec<String>,
    /// What its neighbours' transitions know it by.
    pub group: String,
    /// What is drawn over its top where it meets other groups.
    pub transitions: Vec<Transition>,
}

/// A box inside a cell, as fractions of it: across, up, and into the rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// Its west, bottom and north sides.
    pub min: DVec3,
    /// Its east, top and south sides.
    pub max: DVec3,
}

/// One way for a tile to look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// What a block can pin it by, besides its number.
    pub name: Option<String>,
    /// Its share of the blocks.
    pub weight: u32,
    /// In the order of [`Face::ALL`].
    pub faces: [Option<Visual>; 6],
}

/// One picture, placed from the point where its block's floor is centred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visual {
    /// The caller's own number for the picture.
    pub image: u32,
    /// Its width and height on the plane.
    pub size: DVec2,
    /// Where its centre is.
    pub offset: DVec2,
}

/// The borders that a tile draws toward neighbours of one group at its own level.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    /// The neighbours' group.
    pub to: String,
    /// In the order of [`Cell::AROUND`](crate::Cell::AROUND).
    pub borders: [Option<Visual>; 8],
}

/// What painting a column by name puts in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// The top block.
    pub surface: TileId,
    /// The blocks that hold it up.
    pub fill: TileId,
    /// Other top blocks that count as this terrain.
    pub family: Vec<TileId>,
}

impl Palette {
    /// A palette of these tiles, with no terrains yet.
    pub fn new(tiles: BTreeMap<String, Tile>) -> Self {
        let visuals = tiles.values().flat_map(|tile| {
            let faces = tile.looks.iter().flat_map(|look| &look.faces);
            faces.chain(tile.transitions.iter().flat_map(|it| &it.borders)).flatten()
        });
        let reach = visuals.fold(DVec2::ZERO, |far, it| far.max(it.offset.abs() + it.size / 2.0));
        Self { tiles: tiles.into_iter().collect(), terrains: BTreeMap::new(), reach }
    }

    /// Names a terrain.
    pub fn add_terrain(&mut self, name: String, terrain: Terrain) {
        self.terrains.insert(name, terrain);
    }

    /// The tile with this name.
    pub fn id(&self, name: &str) -> Option<TileId> {
        let found = self.tiles.binary_search_by(|(known, _)| known.as_str().cmp(name));
        found.ok().map(|position| TileId(position as u32))
    }

    /// A tile's name.
    pub fn name(&self, id: TileId) -> &str {
        &self.tiles[id.0 as usize].0
    }

    /// What a tile is.
    #[inline]
    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id.0 as usize].1
    }

    /// Its tiles' names, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.tiles.iter().map(|(name, _)| name.as_str())
    }

    /// The names of the terrains that it declares, sorted.
    pub fn terrain_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.terrains.keys().map(String::as_str)
    }

    /// The terrain with this name. A tile's name is a terrain too: that tile, on its terrain's fill.
    pub fn terrain(&self, name: &str) -> Option<Terrain> {
        let of_tile = |id| Terrain { surface: id, fill: self.fill_under(id), family: Vec::new() };
        self.terrains.get(name).cloned().or_else(|| self.id(name).map(of_tile))
    }

    /// The look that a name pins: one of the tile's own by name or number, or another tile's base.
    pub fn pinned(&self, tile: TileId, name: &str) -> Option<&Look> {
        let looks = &self.tile(tile).looks;
        let named = looks.iter().find(|look| look.name.as_deref() == Some(name));
        named
            .or_else(|| looks.get(name.parse::<usize>().ok()?))
            .or_else(|| self.tile(self.id(name)?).looks.first())
    }

    /// The look that a block's place and a seed choose.
    pub fn hashed(&self, tile: TileId, Block { cell, level }: Block, seed: u64) -> &Look {
        let looks = &self.tile(tile).looks;
        let total: u64 = looks.iter().map(|look| u64::from(look.weight)).sum();
        let place = [cell.column.into(), cell.row.into(), level.into(), seed.cast_signed()];
        let mut roll = fnv1a(place, self.name(tile)).checked_rem(total).unwrap_or(0);
        let holds_roll =
            |look: &&Look| roll.checked_sub(look.weight.into()).map(|it| roll = it).is_none();
        looks.iter().find(holds_roll).unwrap_or(&looks[0])
    }

    /// What holds a top block up: its terrain's fill, or else more of itself.
    pub(super) fn fill_under(&self, tile: TileId) -> TileId {
        self.terrains.values().find(|it| it.includes(tile)).map_or(tile, |it| it.fill)
    }

    /// How far any picture reaches from its block, on each axis.
    pub(super) fn reach(&self) -> DVec2 {
        self.reach
    }
}

impl Terrain {
    pub(super) fn includes(&self, tile: TileId) -> bool {
        self.surface == tile || self.family.contains(&tile)
    }
}

impl Extent {
    /// The whole footprint, from the floor to this share of the cell's height.
    pub fn slab(height: f64) -> Self {
        Self { min: DVec3::ZERO, max: DVec3::new(1.0, height, 1.0) }
    }

    /// Whether the box in the next cell meets this one's face at the wall and covers all of it.
    pub(super) fn is_covered(&self, face: Face, by: &Self) -> bool {
        let (axis, near, far) = match face {
            Face::East => (0, self, by),
            Face::Top => (1, self, by),
            Face::South => (2, self, by),
            Face::West => (0, by, self),
            Face::Bottom => (1, by, self),
            Face::North => (2, by, self),
        };
        let spans =
            |at: usize| by.min[at] <= self.min[at] + SLACK && by.max[at] >= self.max[at] - SLACK;
        near.max[axis] >= 1.0 - SLACK
            && far.min[axis] <= SLACK
            && (0..3).filter(|&other| other != axis).all(spans)
    }
}
