use std::sync::{Arc, OnceLock};

use super::Content;
use super::faces::Run;
use crate::{Block, Cell};

/// Columns along each side of a chunk.
pub(super) const SIDE: i32 = 16;

/// The blocks of 16 by 16 columns.
#[derive(Clone, Debug)]
pub(super) struct Chunk {
    /// Each block's level and content. Columns are stored row by row, and each from the bottom up.
    blocks: Vec<(i32, Content)>,
    /// Where each column starts in `blocks`, and then where the last ends.
    starts: [u32; (SIDE * SIDE) as usize + 1],
    /// This and `levels` are caches, which are computed from the blocks when they are first needed.
    pub(super) faces: OnceLock<Arc<[Run]>>,
    levels: OnceLock<[i32; 2]>,
}

impl Chunk {
    /// The key of the chunk that a column is in.
    #[inline]
    pub(super) fn holding(cell: Cell) -> Cell {
        Cell::new(cell.column.div_euclid(SIDE), cell.row.div_euclid(SIDE))
    }

    pub(super) fn count(&self) -> usize {
        self.blocks.len()
    }

    /// The lowest and the highest level of the chunk's blocks.
    pub(super) fn levels(&self) -> [i32; 2] {
        let widen =
            |[low, high]: [i32; 2], (level, _): &(i32, _)| [low.min(*level), high.max(*level)];
        *self.levels.get_or_init(|| self.blocks.iter().fold([i32::MAX, i32::MIN], widen))
    }

    #[inline]
    pub(super) fn column(&self, cell: Cell) -> &[(i32, Content)] {
        let at = position(cell);
        &self.blocks[self.starts[at] as usize..self.starts[at + 1] as usize]
    }

    pub(super) fn columns(&self, key: Cell) -> impl Iterator<Item = (Cell, &[(i32, Content)])> {
        (0..SIDE * SIDE)
            .map(move |at| Cell::new(key.column * SIDE + at % SIDE, key.row * SIDE + at / SIDE))
            .map(|cell| (cell, self.column(cell)))
            .filter(|(_, column)| !column.is_empty())
    }

    pub(super) fn set(&mut self, block: Block, content: Option<Content>) -> Option<Content> {
        (self.faces, self.levels) = Default::default();
        let found = self.column(block.cell).binary_search_by_key(&block.level, |(level, _)| *level);
        let (start, later) = self.starts[position(block.cell)..].split_first_mut()?;
        let start = *start as usize;
        match (found, content) {
            (Ok(at), Some(content)) => {
                Some(std::mem::replace(&mut self.blocks[start + at].1, content))
            }
            (Ok(at), None) => {
                for start in later.iter_mut() {
                    *start -= 1;
                }
                Some(self.blocks.remove(start + at).1)
            }
            (Err(at), Some(content)) => {
                for start in later.iter_mut() {
                    *start += 1;
                }
                self.blocks.insert(start + at, (block.level, content));
                None
            }
            (Err(_), None) => None,
        }
    }

    /// Clears a chunk's cached faces. The chunk is unshared even if none are cached yet. Otherwise
    /// a checkpoint that shares it, but has different neighbours, could fill the cache for both.
    pub(super) fn forget_faces(chunk: &mut Arc<Self>) {
        Arc::make_mut(chunk).faces.take();
    }
}

impl Default for Chunk {
    fn default() -> Self {
        Self { blocks: Vec::new(), starts: [0; _], faces: OnceLock::new(), levels: OnceLock::new() }
    }
}

#[inline]
fn position(cell: Cell) -> usize {
    (cell.row.rem_euclid(SIDE) * SIDE + cell.column.rem_euclid(SIDE)) as usize
}
