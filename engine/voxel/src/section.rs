//! The cubes of 16 by 16 by 16 cells that a world is generated and drawn in.

use glam::IVec3;
use gullin_grid::{Block, Cell};

use crate::Voxel;

/// How many cells a section has along each side.
pub const SIDE: i32 = 16;

pub(crate) const COLUMNS: usize = (SIDE * SIDE) as usize;
const CELLS: usize = COLUMNS * SIDE as usize;

/// The place of a section, counted in sections. Those of one stack sort together, from the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SectionAt {
    /// Eastward.
    pub x: i32,
    /// Southward.
    pub z: i32,
    /// Upward.
    pub y: i32,
}

impl SectionAt {
    /// The section that a cell is in.
    #[inline]
    pub fn holding(cell: IVec3) -> Self {
        Self { x: cell.x >> 4, y: cell.y >> 4, z: cell.z >> 4 }
    }

    /// Its lowest cell on every axis.
    #[inline]
    pub fn corner(self) -> IVec3 {
        IVec3::new(self.x, self.y, self.z) * SIDE
    }

    /// Every section that holds a cell of the box between two cells, in sorted order.
    pub fn covering(low: IVec3, high: IVec3) -> impl Iterator<Item = Self> {
        let (low, high) = (Self::holding(low), Self::holding(high));
        (low.x..=high.x).flat_map(move |x| {
            (low.z..=high.z).flat_map(move |z| (low.y..=high.y).map(move |y| Self { x, y, z }))
        })
    }
}

/// The blocks of one section.
#[derive(Clone, Debug)]
pub enum Section {
    /// Every cell holds this.
    Uniform(Voxel),
    /// One for each cell. X changes fastest, then Z, and then Y.
    Mixed(Box<[Voxel]>),
}

impl Section {
    pub(crate) fn from_fn(voxel_at: impl Fn(IVec3) -> Voxel) -> Self {
        let cells: Box<[Voxel]> = (0..CELLS).map(|index| voxel_at(offset_at(index))).collect();
        if cells.iter().all(|&voxel| voxel == cells[0]) {
            Self::Uniform(cells[0])
        } else {
            Self::Mixed(cells)
        }
    }

    /// The block in a cell. Only the cell's place within its section counts.
    #[inline]
    pub fn get(&self, cell: IVec3) -> Voxel {
        match self {
            Self::Uniform(voxel) => *voxel,
            Self::Mixed(cells) => cells[index_of(cell)],
        }
    }

    /// Fills `row` with the blocks from a cell eastward, which must all be in the section.
    #[inline]
    pub(crate) fn copy_row(&self, first: IVec3, row: &mut [Voxel]) {
        match self {
            Self::Uniform(voxel) => row.fill(*voxel),
            Self::Mixed(cells) => row.copy_from_slice(&cells[index_of(first)..][..row.len()]),
        }
    }

    pub(crate) fn set(&mut self, index: usize, voxel: Voxel) {
        if let Self::Uniform(everywhere) = *self {
            *self = Self::Mixed(vec![everywhere; CELLS].into());
        }
        if let Self::Mixed(cells) = self {
            cells[index] = voxel;
        }
    }
}

/// A cell's position in the list of its section.
#[inline]
pub(crate) fn index_of(cell: IVec3) -> usize {
    column_of(cell.x, cell.z) + (cell.y & 15) as usize * COLUMNS
}

/// A column's position among the 256 of its stack of sections.
#[inline]
pub(crate) fn column_of(x: i32, z: i32) -> usize {
    (x & 15 | (z & 15) << 4) as usize
}

/// The inverse of [`index_of`], measured from the section's corner.
#[inline]
pub(crate) fn offset_at(index: usize) -> IVec3 {
    let index = index as i32;
    IVec3::new(index & 15, index >> 8, index >> 4 & 15)
}

/// A cell as a grid names it: by column, row and level.
pub fn block_of(cell: IVec3) -> Block {
    Block::new(Cell::new(cell.x, cell.z), cell.y)
}

/// The inverse of [`block_of`].
pub fn cell_of(block: Block) -> IVec3 {
    IVec3::new(block.cell.column, block.level, block.cell.row)
}
