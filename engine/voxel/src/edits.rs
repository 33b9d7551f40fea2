//! The cells that do not hold what was generated.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec3;

use crate::noise::mix_bits;
use crate::section::{index_of, offset_at};
use crate::{SectionAt, Voxel};

/// A clone shares each section's edits until one of them changes.
///
/// A stamp is a hash of some edits that does not depend on their order, and is 0 for none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edits {
    sections: BTreeMap<SectionAt, SectionEdits>,
    stamp: u64,
}

#[derive(Clone, Debug, Default)]
struct SectionEdits {
    /// By their position in the section's list.
    cells: Arc<BTreeMap<u16, Voxel>>,
    /// The stamp of those, and of the edits that are one cell outside the section.
    stamp: u64,
}

impl Edits {
    pub(crate) fn get(&self, cell: IVec3) -> Option<Voxel> {
        let edits = self.sections.get(&SectionAt::holding(cell))?;
        edits.cells.get(&(index_of(cell) as u16)).copied()
    }

    /// Sets a cell's edit, or removes it.
    pub(crate) fn set(&mut self, cell: IVec3, voxel: Option<Voxel>) {
        let change = stamp_of(cell, self.get(cell)) ^ stamp_of(cell, voxel);
        if change == 0 {
            return;
        }
        let own = self.sections.entry(SectionAt::holding(cell)).or_default();
        let (cells, index) = (Arc::make_mut(&mut own.cells), index_of(cell) as u16);
        match voxel {
            Some(voxel) => cells.insert(index, voxel),
            None => cells.remove(&index),
        };
        self.stamp ^= change;
        for at in SectionAt::covering(cell - 1, cell + 1) {
            let near = self.sections.entry(at).or_default();
            near.stamp ^= change;
            if near.stamp == 0 && near.cells.is_empty() {
                self.sections.remove(&at);
            }
        }
    }

    pub(crate) fn stamp(&self) -> u64 {
        self.stamp
    }

    pub(crate) fn stamp_around(&self, at: SectionAt) -> u64 {
        self.sections.get(&at).map_or(0, |edits| edits.stamp)
    }

    pub(crate) fn stamp_around_stack(&self, at: SectionAt) -> u64 {
        self.stack(at).fold(0, |stamp, (_, edits)| stamp.wrapping_add(edits.stamp))
    }

    /// The edits of a section, each with its position in the section's list.
    pub(crate) fn in_section(&self, at: SectionAt) -> impl Iterator<Item = (usize, Voxel)> {
        let cells = self.sections.get(&at).into_iter().flat_map(|edits| edits.cells.iter());
        cells.map(|(&index, &voxel)| (usize::from(index), voxel))
    }

    /// The edits of a cell's column, each with its level, from the top down.
    pub(crate) fn in_column(&self, cell: IVec3) -> impl Iterator<Item = (i32, Voxel)> {
        let filled = self.stack(SectionAt::holding(cell)).filter(|(_, own)| !own.cells.is_empty());
        filled.rev().flat_map(move |(at, edits)| {
            let levels = (at.corner().y..at.corner().y + crate::SIDE).rev();
            levels.filter_map(move |y| {
                Some((y, *edits.cells.get(&(index_of(cell.with_y(y)) as u16))?))
            })
        })
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (IVec3, Voxel)> {
        self.sections.iter().flat_map(|(at, edits)| {
            edits
                .cells
                .iter()
                .map(|(&index, &voxel)| (at.corner() + offset_at(index.into()), voxel))
        })
    }

    fn stack(&self, at: SectionAt) -> impl DoubleEndedIterator<Item = (&SectionAt, &SectionEdits)> {
        self.sections.range(SectionAt { y: i32::MIN, ..at }..=SectionAt { y: i32::MAX, ..at })
    }
}

fn stamp_of(cell: IVec3, voxel: Option<Voxel>) -> u64 {
    let Some(voxel) = voxel else { return 0 };
    let numbers = [cell.x, cell.y, cell.z, voxel.0.into()].map(i32::cast_unsigned);
    let mix = |hash: u64, number: u32| mix_bits(hash.wrapping_add(number.into()));
    numbers.into_iter().fold(0x9E37_79B9_7F4A_7C15, mix)
}
