//! The kinds of tile in a volume. A tile's shape and its pictures are independent of each other.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::hash::fnv1a;
use crate::{Block, Face};

/// Fractions of a cell are written in decimal and so are inexact. Values this close count as equal.
pub(super) const SLACK: f64 = 1e-4;

/// The tiles that a volume can hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Palette {
    /// Each tile with its name, sorted by name.
    tiles: Vec<(String, Tile)>,
    terrains: BTreeMap<String, Terrain>,
    reach: DVec2,
    has_stretching: bool,
}

/// The index of a tile in a [`Palette`].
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
    /// The tags that the game gives to the tile.
    pub tags: Vec<String>,
    /// The name by which other tiles' transitions refer to this tile.
    pub group: String,
    /// The borders that are drawn over the tile's top where it meets other groups.
    pub transitions: Vec<Transition>,
}

/// A box inside a cell. Its coordinates are fractions of the cell: X across, Y up, and Z along the
/// rows.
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
    /// The name by which a block can choose this look. The look's number also works.
    pub name: Option<String>,
    /// How often this look is chosen, relative to the tile's other looks.
    pub weight: u32,
    /// The picture for each face, in the order of [`Face::ALL`].
    pub faces: [Option<Visual>; 6],
    /// A picture that stands on the block, such as a tuft of grass.
    pub decoration: Option<Visual>,
}

/// One picture of a block, which is positioned relative to the centre of the block's base.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visual {
    /// The caller's own number for the picture.
    pub image: u32,
    /// Its width and height on the plane.
    pub size: DVec2,
    /// The offset from the centre of the block's base to the centre of the picture.
    pub offset: DVec2,
    /// Whether one picture is stretched over a whole vertical span of this side. Otherwise each
    /// block repeats it.
    pub stretches: bool,
}

/// The borders that a tile draws toward neighbours of one group at its own level.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    /// The neighbours' group.
    pub to: String,
    /// The border toward each neighbour, in the order of [`Cell::AROUND`](crate::Cell::AROUND).
    pub borders: [Option<Visual>; 8],
}

/// The tiles that painting a column with a named terrain puts in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    /// The top block.
    pub surface: TileId,
    /// The tile of the blocks under the top one.
    pub fill: TileId,
    /// Other top blocks that count as this terrain.
    pub family: Vec<TileId>,
}

impl Palette {
    /// A palette of these tiles, with no terrains yet.
    pub fn new(tiles: BTreeMap<String, Tile>) -> Self {
        let visuals = tiles.values().flat_map(|tile| {
            let faces =
                tile.looks.iter().flat_map(|look| look.faces.iter().chain([&look.decoration]));
            faces
                .chain(tile.transitions.iter().flat_map(|transition| &transition.borders))
                .flatten()
        });
        let has_stretching = visuals.clone().any(|visual| visual.stretches);
        let reach = visuals
            .fold(DVec2::ZERO, |far, visual| far.max(visual.offset.abs() + visual.size / 2.0));
        Self {
            tiles: tiles.into_iter().collect(),
            terrains: BTreeMap::new(),
            reach,
            has_stretching,
        }
    }

    /// Adds a terrain under a name.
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

    /// Returns the terrain with this name. A tile's name also works as a terrain, with that tile on
    /// top and its usual fill beneath.
    pub fn terrain(&self, name: &str) -> Option<Terrain> {
        let of_tile = |id| Terrain { surface: id, fill: self.fill_under(id), family: Vec::new() };
        self.terrains.get(name).cloned().or_else(|| self.id(name).map(of_tile))
    }

    /// Returns the look that a block's `visual_override` names. That is one of the tile's own
    /// looks, by name or number, or else the base look of another tile.
    pub fn pinned(&self, tile: TileId, name: &str) -> Option<&Look> {
        let looks = &self.tile(tile).looks;
        let named = looks.iter().find(|look| look.name.as_deref() == Some(name));
        named
            .or_else(|| looks.get(name.parse::<usize>().ok()?))
            .or_else(|| self.tile(self.id(name)?).looks.first())
    }

    /// Returns the look that a hash of the block's position and the seed chooses.
    pub fn hashed(&self, tile: TileId, Block { cell, level }: Block, seed: u64) -> &Look {
        let looks = &self.tile(tile).looks;
        let total: u64 = looks.iter().map(|look| u64::from(look.weight)).sum();
        let place = [cell.column.into(), cell.row.into(), level.into(), seed.cast_signed()];
        let mut roll = fnv1a(place, self.name(tile)).checked_rem(total).unwrap_or(0);
        let holds_roll =
            |look: &&Look| roll.checked_sub(look.weight.into()).map(|rest| roll = rest).is_none();
        looks.iter().find(holds_roll).unwrap_or(&looks[0])
    }

    /// Returns the tile to put under a top block: the fill of its terrain, or else the same tile.
    pub(super) fn fill_under(&self, tile: TileId) -> TileId {
        self.terrains
            .values()
            .find(|terrain| terrain.includes(tile))
            .map_or(tile, |terrain| terrain.fill)
    }

    /// How far any picture reaches from its block, on each axis.
    pub(super) fn reach(&self) -> DVec2 {
        self.reach
    }

    /// Whether any picture is stretched over vertical spans.
    pub(super) fn has_stretching(&self) -> bool {
        self.has_stretching
    }
}

impl Tile {
    /// A full, opaque, walkable cube with one look.
    pub fn cube(look: Look) -> Self {
        Self {
            extent: Extent::slab(1.0),
            occludes: true,
            supports: true,
            walkable: true,
            looks: vec![look],
            tags: Vec::new(),
            group: String::new(),
            transitions: Vec::new(),
        }
    }
}

impl Look {
    /// The picture on a face of a real box. A face that has none borrows the opposite one's.
    #[inline]
    pub fn picture(&self, face: Face) -> Option<u32> {
        let own = self.faces[face as usize].as_ref();
        own.or(self.faces[face.opposite() as usize].as_ref()).map(|visual| visual.image)
    }
}

impl Terrain {
    pub(super) fn includes(&self, tile: TileId) -> bool {
        self.surface == tile || self.family.contains(&tile)
    }
}

impl Extent {
    /// Makes a box that covers the whole cell, from its base up to this fraction of its height.
    pub const fn slab(height: f64) -> Self {
        Self { min: DVec3::ZERO, max: DVec3::new(1.0, height, 1.0) }
    }

    /// Whether it is as wide and as long as its cell.
    pub fn fills_footprint(&self) -> bool {
        self.min.x.max(self.min.z) <= SLACK && self.max.x.min(self.max.z) >= 1.0 - SLACK
    }

    /// Whether it is as tall as its level.
    pub fn fills_height(&self) -> bool {
        self.min.y <= SLACK && self.max.y >= 1.0 - SLACK
    }

    /// Whether a face of this box is hidden by `by`, the box in the neighbouring cell. The two must
    /// touch at the cells' boundary, and `by` must cover the whole face.
    pub fn is_covered(&self, face: Face, by: &Self) -> bool {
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
