//! What fills a world before anything edits it.

use std::ops::RangeInclusive;

use glam::IVec3;

use crate::natural::Tree;
use crate::section::{COLUMNS, column_of, offset_at};
use crate::{Layered, Natural, SIDE, Voxel};

/// What fills a world before anything edits it. Each cell depends only on its own place.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Generator {
    /// Nothing but air.
    #[default]
    Built,
    /// Low hills in three layers.
    Layered(Layered),
    /// Seas, rivers, mountains, caves and woods.
    Natural(Natural),
}

/// What a generator has worked out for the 16 by 16 columns of one stack of sections.
#[derive(Debug, Default)]
pub(crate) struct Patch {
    pub(crate) columns: Vec<Column>,
    /// The trees that reach into it.
    pub(crate) trees: Vec<Tree>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Column {
    /// The level of its top block, not counting overhangs, water or trees.
    pub(crate) ground: i32,
    pub(crate) top: Voxel,
    pub(crate) under: Voxel,
    /// How many blocks of `under` there are.
    pub(crate) depth: u32,
    /// How mountainous it is, from 0 to 1.
    pub(crate) mountain: f32,
    pub(crate) is_frozen: bool,
}

impl Column {
    /// The block at a level that is not above the ground.
    #[inline]
    pub(crate) fn layer_at(&self, y: i32, deep: Voxel) -> Voxel {
        match self.ground.abs_diff(y) {
            0 => self.top,
            depth if depth <= self.depth => self.under,
            _ => deep,
        }
    }
}

impl Generator {
    /// The level that a map is shaded from: the sea's, or that of the lowest hills.
    pub fn base_level(&self) -> i32 {
        match self {
            Self::Built => 0,
            Self::Layered(layered) => layered.base_height,
            Self::Natural(natural) => natural.sea_level,
        }
    }

    /// `x` and `z` are counted in sections.
    pub(crate) fn patch(&self, x: i32, z: i32) -> Patch {
        let corner = IVec3::new(x, 0, z) * SIDE;
        match self {
            Self::Built => Patch { columns: vec![Column::default(); COLUMNS], trees: Vec::new() },
            Self::Layered(layered) => {
                let cells = (0..COLUMNS).map(|index| corner + offset_at(index));
                let columns = cells.map(|cell| layered.column(cell.x, cell.z)).collect();
                Patch { columns, trees: Vec::new() }
            }
            Self::Natural(natural) => natural.patch(corner.x, corner.z),
        }
    }

    /// `patch` must be the one that the cell is in.
    #[inline]
    pub(crate) fn voxel(&self, patch: &Patch, cell: IVec3) -> Voxel {
        let column = &patch.columns[column_of(cell.x, cell.z)];
        match self {
            Self::Layered(layered) if cell.y <= column.ground => {
                column.layer_at(cell.y, layered.deep)
            }
            Self::Built | Self::Layered(_) => Voxel::AIR,
            Self::Natural(natural) => natural.voxel(column, &patch.trees, cell),
        }
    }

    /// The levels in which a column's surface is looked for. Nothing is generated above them.
    pub(crate) fn surface_levels(&self, column: &Column) -> RangeInclusive<i32> {
        match self {
            Self::Built => i32::MIN..=i32::MIN,
            Self::Layered(_) => 0..=column.ground,
            Self::Natural(natural) => natural.surface_levels(column),
        }
    }
}
