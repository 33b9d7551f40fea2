//! Sparse stacks of tiles on a grid.

mod chunk;
mod corners;
mod faces;
mod floors;
mod obstacles;
mod painter;
mod palette;
mod sculpt;
mod stance;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use faces::{Exposed, Role};
pub use floors::{Floor, Gait};
pub use obstacles::Passage;
pub use palette::{Extent, Look, Palette, Terrain, Tile, TileId, Transition, Visual};
pub use stance::{Stance, Standing};

use crate::{Block, Bounds, Cell, GridError, Projection};
use chunk::Chunk;
use painter::Painter;

/// Blocks on a grid, in chunks of 16 by 16 columns. A clone shares every chunk until one changes.
#[derive(Clone, Debug, Default)]
pub struct Volume {
    bounds: Bounds,
    palette: Arc<Palette>,
    seed: u64,
    darkens_corners: bool,
    chunks: BTreeMap<Cell, Arc<Chunk>>,
    painter: Painter,
}

/// What one block holds. An empty block holds nothing, and is not stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    /// The kind of block.
    pub tile: TileId,
    /// The name of a [look](Palette::pinned) to show, in place of the one that the hash would
    /// choose.
    pub look: Option<Arc<str>>,
}

impl From<TileId> for Content {
    fn from(tile: TileId) -> Self {
        Self { tile, look: None }
    }
}

impl Volume {
    /// An empty volume. `seed` chooses its blocks' variants.
    pub fn new(bounds: Bounds, projection: Projection, palette: Arc<Palette>, seed: u64) -> Self {
        let (chunks, painter) = (BTreeMap::new(), Painter::new(projection));
        Self { bounds, palette, seed, darkens_corners: false, chunks, painter }
    }

    /// Chooses whether its faces include the [shade](Role::Shade) in their corners.
    #[must_use]
    pub fn with_dark_corners(mut self, darkens_corners: bool) -> Self {
        self.darkens_corners = darkens_corners;
        self.chunks.values_mut().for_each(Chunk::forget_faces);
        self
    }

    /// The size of the volume's grid.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The tiles that it can hold.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The seed that chooses the blocks' variants.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many blocks it holds.
    pub fn count(&self) -> usize {
        self.painter.count()
    }

    /// What a block holds.
    pub fn get(&self, block: Block) -> Option<&Content> {
        let column = self.column(block.cell);
        let found = column.binary_search_by_key(&block.level, |(level, _)| *level);
        found.ok().map(|position| &column[position].1)
    }

    /// The level and content of each block in a column, from the bottom up.
    #[inline]
    pub fn column(&self, cell: Cell) -> &[(i32, Content)] {
        self.chunks.get(&Chunk::holding(cell)).map_or(&[], |chunk| chunk.column(cell))
    }

    /// Every column that holds anything, chunk by chunk.
    pub fn columns(&self) -> impl Iterator<Item = (Cell, &[(i32, Content)])> {
        self.chunks.iter().flat_map(|(&key, chunk)| chunk.columns(key))
    }

    /// The place of each chunk that holds anything. Those of neighbouring chunks differ by one.
    pub fn chunks(&self) -> impl Iterator<Item = Cell> {
        self.chunks.keys().copied()
    }

    /// The blocks of one chunk.
    pub fn blocks_in(&self, chunk: Cell) -> impl Iterator<Item = (Block, &Content)> {
        let columns = self.chunks.get(&chunk).into_iter().flat_map(move |own| own.columns(chunk));
        columns.flat_map(|(cell, column)| {
            column.iter().map(move |(level, content)| (Block::new(cell, *level), content))
        })
    }

    /// Whether a chunk is unchanged between this volume and a clone of it.
    pub fn shares_chunk_with(&self, other: &Self, chunk: Cell) -> bool {
        self.chunks.get(&chunk).map(Arc::as_ptr) == other.chunks.get(&chunk).map(Arc::as_ptr)
    }

    /// Fills or empties a block, and returns what it held before. Only the chunks that contain or
    /// touch the block need to recompute their faces.
    pub fn set(
        &mut self,
        block: Block,
        content: Option<Content>,
    ) -> Result<Option<Content>, GridError> {
        let own = Chunk::holding(self.bounds.check(block.cell)?);
        if self.get(block) == content.as_ref() {
            return Ok(content);
        }
        self.painter.set(block, content.is_some());
        let chunk = Arc::make_mut(self.chunks.entry(own).or_default());
        let before = chunk.set(block, content);
        if chunk.count() == 0 {
            self.chunks.remove(&own);
        }
        let touched = Cell::AROUND.map(|by| Chunk::holding(block.cell.offset(by)));
        for key in touched.into_iter().filter(|&key| key != own) {
            if let Some(chunk) = self.chunks.get_mut(&key) {
                Chunk::forget_faces(chunk);
            }
        }
        Ok(before)
    }

    fn tile_at(&self, block: Block) -> Option<&Tile> {
        self.get(block).map(|content| self.palette.tile(content.tile))
    }
}
