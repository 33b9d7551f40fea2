//! Tracks each block's position in the draw order, which sorts a whole volume by depth, level, row
//! and column.
//!
//! The scene format compares that position with the indices of sprites and tiles as a plain number,
//! so it has to be exact. Blocks are kept in lanes so that an edit never has to sort the whole
//! volume again.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::{Block, Projection};

/// Identifies a lane: a line of blocks that have the same depth and the same level.
pub(super) type Lane = (i32, i32);

#[derive(Clone, Debug, Default)]
pub(super) struct Painter {
    pub(super) projection: Projection,
    /// For each lane, the sorted positions of its blocks along it.
    lanes: BTreeMap<Lane, Arc<Vec<i32>>>,
    count: usize,
    summary: OnceLock<Summary>,
}

#[derive(Clone, Debug)]
struct Summary {
    /// How many blocks come before each lane.
    starts: BTreeMap<Lane, usize>,
    levels: [i32; 2],
}

impl Painter {
    pub(super) fn new(projection: Projection) -> Self {
        Self { projection, ..Self::default() }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Returns a block's sort key: its lane, and its position along that lane.
    pub(super) fn key(&self, Block { cell, level }: Block) -> (Lane, i32) {
        match self.projection {
            Projection::Orthogonal => ((cell.row, level), cell.column),
            Projection::Isometric => ((cell.column.saturating_add(cell.row), level), cell.row),
        }
    }

    pub(super) fn set(&mut self, block: Block, is_filled: bool) {
        let (key, along) = self.key(block);
        let lane = self.lanes.entry(key).or_default();
        match (lane.binary_search(&along), is_filled) {
            (Err(at), true) => {
                Arc::make_mut(lane).insert(at, along);
                self.count += 1;
            }
            (Ok(at), false) => {
                Arc::make_mut(lane).remove(at);
                self.count -= 1;
            }
            _ => return,
        }
        if lane.is_empty() {
            self.lanes.remove(&key);
        }
        self.summary.take();
    }

    /// Returns a block's position in the draw order, or `None` if the block is empty.
    pub(super) fn position(&self, block: Block) -> Option<usize> {
        let (lane, along) = self.key(block);
        Some(self.summary().starts.get(&lane)? + self.lanes[&lane].binary_search(&along).ok()?)
    }

    /// The lowest and the highest level of any block.
    pub(super) fn levels(&self) -> [i32; 2] {
        self.summary().levels
    }

    fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let starts = self.lanes.iter().scan(0, |before, (&key, lane)| {
                Some((key, std::mem::replace(before, *before + lane.len())))
            });
            let levels = || self.lanes.keys().map(|&(_, level)| level);
            Summary {
                starts: starts.collect(),
                levels: [levels().min(), levels().max()].map(Option::unwrap_or_default),
            }
        })
    }
}
