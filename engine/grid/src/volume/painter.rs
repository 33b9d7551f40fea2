//! Each block's position when a whole volume is sorted by depth, level, row and column.
//!
//! The format compares that position with other things' indices as a plain number, so it has to
//! be exact. Keeping it by lane means that an edit never sorts the volume again.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::{Block, Projection};

/// The depth and level that a line of blocks share.
pub(super) type Lane = (i32, i32);

#[derive(Clone, Debug, Default)]
pub(super) struct Painter {
    pub(super) projection: Projection,
    /// How far along its lane each block is, sorted.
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

    /// What blocks sort by.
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

    /// The position of a block that is filled.
    pub(super) fn position(&self, block: Block) -> Option<usize> {
        let (lane, along) = self.key(block);
        Some(self.summary().starts.get(&lane)? + self.lanes[&lane].binary_search(&along).ok()?)
    }

    /// The lowest level and the highest.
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
