//! A world as it is generated, with a cache of the parts that were needed lately.

use std::sync::Arc;

use glam::IVec3;

use crate::cache::Cache;
use crate::generator::Patch;
use crate::section::{COLUMNS, column_of, offset_at};
use crate::{BlockSet, Generator, SIDE, Section, SectionAt, Voxel};

// Full, these three caches take about 32, 11 and 16 MiB.
const MOST_SECTIONS: usize = 4096;
const MOST_PATCHES: usize = 2048;
const MOST_SURFACES: usize = 8192;

/// The level and the block of a column's surface. A column with none has air.
pub(crate) type Top = (i32, Voxel);

/// It never changes, so every copy of a terrain shares one.
pub(crate) struct Land {
    pub(crate) generator: Generator,
    pub(crate) blocks: Arc<BlockSet>,
    sections: Cache<SectionAt, Arc<Section>>,
    patches: Cache<[i32; 2], Arc<Patch>>,
    tops: Cache<[i32; 2], Arc<[Top]>>,
}

impl Land {
    pub(crate) fn new(generator: Generator, blocks: Arc<BlockSet>) -> Self {
        Self {
            generator,
            blocks,
            sections: Cache::holding_at_most(MOST_SECTIONS),
            patches: Cache::holding_at_most(MOST_PATCHES),
            tops: Cache::holding_at_most(MOST_SURFACES),
        }
    }

    pub(crate) fn voxel(&self, cell: IVec3) -> Voxel {
        self.generator.voxel(&self.patch(SectionAt::holding(cell)), cell)
    }

    pub(crate) fn section(&self, at: SectionAt) -> Arc<Section> {
        self.sections.get_or_make(at, || {
            let (patch, corner) = (self.patch(at), at.corner());
            let is_under = |column| *self.generator.surface_levels(column).end() < corner.y;
            Arc::new(if patch.columns.iter().all(is_under) {
                Section::Uniform(Voxel::AIR)
            } else {
                Section::from_fn(|offset| self.generator.voxel(&patch, corner + offset))
            })
        })
    }

    /// The surface of each column in a section's stack, by [`column_of`].
    pub(crate) fn tops(&self, at: SectionAt) -> Arc<[Top]> {
        self.tops.get_or_make([at.x, at.z], || {
            let (patch, corner) = (self.patch(at), IVec3::new(at.x, 0, at.z) * SIDE);
            let top = |index| self.top_in(&patch, corner + offset_at(index), |_| false);
            (0..COLUMNS).map(top).collect()
        })
    }

    /// The surface of a cell's column, leaving out the levels that `is_skipped` picks. It also
    /// returns the lowest level at which a surface counts.
    pub(crate) fn top_without(&self, cell: IVec3, is_skipped: impl Fn(i32) -> bool) -> (Top, i32) {
        let patch = self.patch(SectionAt::holding(cell));
        let levels = self.generator.surface_levels(&patch.columns[column_of(cell.x, cell.z)]);
        (self.top_in(&patch, cell, is_skipped), *levels.start())
    }

    /// How many sections and patches are held.
    pub(crate) fn cached(&self) -> usize {
        self.sections.len() + self.patches.len() + self.tops.len()
    }

    fn top_in(&self, patch: &Patch, cell: IVec3, is_skipped: impl Fn(i32) -> bool) -> Top {
        let levels = self.generator.surface_levels(&patch.columns[column_of(cell.x, cell.z)]);
        let levels = levels.rev().filter(|&y| !is_skipped(y));
        let mut blocks = levels.map(|y| (y, self.generator.voxel(patch, cell.with_y(y))));
        blocks.find(|&(_, voxel)| self.blocks.kind(voxel).supports).unwrap_or_default()
    }

    fn patch(&self, SectionAt { x, z, .. }: SectionAt) -> Arc<Patch> {
        self.patches.get_or_make([x, z], || Arc::new(self.generator.patch(x, z)))
    }
}
