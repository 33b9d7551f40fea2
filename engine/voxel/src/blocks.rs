//! The kinds of block that a world is made of.

use std::sync::Arc;

use glam::IVec3;
use gullin_grid::{Extent, Face, Look, Palette, Tile, TileId};

use crate::block_of;

/// What a cell holds: air, or a kind of block in a [`BlockSet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Voxel(pub(crate) u16);

impl Voxel {
    /// An empty cell.
    pub const AIR: Self = Self(0);

    /// Whether the cell is empty.
    #[inline]
    pub fn is_air(self) -> bool {
        self == Self::AIR
    }
}

/// The tiles of a palette, with what only a voxel world knows of each.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockSet {
    palette: Arc<Palette>,
    /// Air, and then one for each tile.
    kinds: Vec<BlockKind>,
}

/// One kind of block. Its pictures and its model are the caller's own numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockKind {
    tile: Option<TileId>,
    /// The part of its cell that it fills.
    pub extent: Extent,
    /// Whether that is all of the cell.
    pub is_cube: bool,
    /// Which of its neighbours' faces it can hide.
    pub hiding: Hiding,
    /// Whether it can be the surface of a column.
    pub supports: bool,
    /// Whether a walker can stand on it.
    pub walkable: bool,
    /// Whether 3D bodies run into it.
    pub collides: bool,
    /// The share of its own colour that it gives off as light.
    pub glow: f32,
    /// The pictures that replace its own under a block that hides, in the order of [`Face::ALL`].
    pub covered: [Option<u32>; 6],
    /// The model that is drawn in place of its box.
    pub model: Option<u32>,
}

/// Which of its neighbours' faces a block can hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hiding {
    /// None. Its pictures are cut out by their alpha.
    Nothing,
    /// Those of the same kind of block, as in a liquid.
    OwnKind,
    /// Any.
    Everything,
}

impl BlockSet {
    /// The most kinds of block in one set.
    pub const MOST_KINDS: usize = u16::MAX as usize;

    /// Makes a kind from each of a palette's first [`MOST_KINDS`](Self::MOST_KINDS) tiles. `complete`
    /// is given each name and kind, to set what a tile does not say.
    pub fn new(palette: Arc<Palette>, mut complete: impl FnMut(&str, &mut BlockKind)) -> Self {
        let mut kinds = vec![BlockKind::AIR];
        for name in palette.names().take(Self::MOST_KINDS) {
            let Some(id) = palette.id(name) else { continue };
            complete(name, kinds.push_mut(BlockKind::of(id, palette.tile(id))));
        }
        Self { palette, kinds }
    }

    /// A set of full, solid cubes with these names, which have no pictures.
    pub fn of_cubes<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let tiles = names.into_iter().map(|name| (name.to_owned(), Tile::cube(Look::default())));
        Self::new(Arc::new(Palette::new(tiles.collect())), |_, _| {})
    }

    /// The block with this name. An empty name is air.
    pub fn voxel(&self, name: &str) -> Option<Voxel> {
        if name.is_empty() {
            return Some(Voxel::AIR);
        }
        let position = self.kinds[1..].binary_search_by(|kind| self.name_of(kind).cmp(name));
        position.ok().map(|position| Voxel(position as u16 + 1))
    }

    /// A block's name, which is empty for air.
    pub fn name(&self, voxel: Voxel) -> &str {
        self.name_of(self.kind(voxel))
    }

    /// The names of its blocks, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.palette.names()
    }

    /// What a block is.
    #[inline]
    pub fn kind(&self, voxel: Voxel) -> &BlockKind {
        &self.kinds[usize::from(voxel.0)]
    }

    /// The tile that a block was made from. Air has none.
    pub fn tile(&self, voxel: Voxel) -> Option<&Tile> {
        self.kind(voxel).tile.map(|id| self.palette.tile(id))
    }

    /// The look that a block has in a cell, among its variants.
    pub fn look(&self, voxel: Voxel, cell: IVec3, variant_seed: u64) -> Option<&Look> {
        let id = self.kind(voxel).tile?;
        Some(match &self.palette.tile(id).looks[..] {
            [only] => only,
            _ => self.palette.hashed(id, block_of(cell), variant_seed),
        })
    }

    /// A face that one of a block's looks has no picture for, and cannot borrow one for.
    pub fn missing_face(&self, voxel: Voxel) -> Option<Face> {
        let looks = &self.tile(voxel).filter(|_| self.kind(voxel).model.is_none())?.looks;
        Face::ALL.into_iter().find(|&face| looks.iter().any(|look| look.picture(face).is_none()))
    }

    fn name_of(&self, kind: &BlockKind) -> &str {
        kind.tile.map_or("", |id| self.palette.name(id))
    }
}

impl Default for BlockSet {
    fn default() -> Self {
        Self::of_cubes([])
    }
}

impl BlockKind {
    const AIR: Self = Self {
        tile: None,
        extent: Extent::slab(1.0),
        is_cube: false,
        hiding: Hiding::Nothing,
        supports: false,
        walkable: false,
        collides: false,
        glow: 0.0,
        covered: [None; 6],
        model: None,
    };

    fn of(id: TileId, tile: &Tile) -> Self {
        let hiding = if tile.occludes {
            Hiding::Everything
        } else if tile.tags.iter().any(|tag| tag == "liquid") {
            Hiding::OwnKind
        } else {
            Hiding::Nothing
        };
        Self {
            tile: Some(id),
            extent: tile.extent,
            is_cube: tile.extent.fills_footprint() && tile.extent.fills_height(),
            hiding,
            supports: tile.supports,
            walkable: tile.walkable,
            collides: true,
            ..Self::AIR
        }
    }
}
