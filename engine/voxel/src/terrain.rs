//! A generated world with its edits.

use std::sync::Arc;

use glam::IVec3;

use crate::edits::Edits;
use crate::land::{Land, Top};
use crate::section::{column_of, offset_at};
use crate::{BlockSet, Generator, Section, SectionAt, Voxel};

/// A generated world with its edits. No answer depends on what was asked before.
///
/// A clone costs the same however much has been generated or edited.
#[derive(Clone)]
pub struct Terrain {
    land: Arc<Land>,
    edits: Arc<Edits>,
}

/// The highest block of a column that holds things up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The block.
    pub voxel: Voxel,
    /// Its Y.
    pub level: i32,
    /// The Y of its top, so a full block at level 0 has a height of 1.
    pub height: f64,
    /// Whether a walker can stand on it.
    pub walkable: bool,
}

impl Terrain {
    /// How many cells the world reaches from its origin on each axis. Beyond that there is only air.
    pub const REACH: i32 = 1 << 28;

    /// A world with no edits. The generator's blocks must come from `blocks`.
    pub fn new(generator: Generator, blocks: Arc<BlockSet>) -> Self {
        Self { land: Arc::new(Land::new(generator, blocks)), edits: Arc::default() }
    }

    /// Whether a cell is within [`REACH`](Self::REACH).
    #[inline]
    pub fn contains(cell: IVec3) -> bool {
        cell.min_element() >= -Self::REACH && cell.max_element() < Self::REACH
    }

    /// The kinds of block that it can hold.
    #[inline]
    pub fn blocks(&self) -> &BlockSet {
        &self.land.blocks
    }

    /// What fills it.
    pub fn generator(&self) -> &Generator {
        &self.land.generator
    }

    /// What a cell holds.
    pub fn voxel(&self, cell: IVec3) -> Voxel {
        self.edits.get(cell).unwrap_or_else(|| self.generated(cell))
    }

    /// What a cell held before any edit.
    pub fn generated(&self, cell: IVec3) -> Voxel {
        if Self::contains(cell) { self.land.voxel(cell) } else { Voxel::AIR }
    }

    /// Fills a cell. It keeps no edit if that is what was generated there.
    pub fn set(&mut self, cell: IVec3, voxel: Voxel) {
        self.set_edit(cell, Some(voxel).filter(|&voxel| voxel != self.generated(cell)));
    }

    /// Sets a cell's edit or removes it, without generating anything. A cell that the world does not
    /// [contain](Self::contains) is left alone.
    pub fn set_edit(&mut self, cell: IVec3, edit: Option<Voxel>) {
        if Self::contains(cell) && self.edits.get(cell) != edit {
            Arc::make_mut(&mut self.edits).set(cell, edit);
        }
    }

    /// A cell's edit, if it has one.
    pub fn edit(&self, cell: IVec3) -> Option<Voxel> {
        self.edits.get(cell)
    }

    /// Every edit, in an order that depends only on their cells.
    pub fn edits(&self) -> impl Iterator<Item = (IVec3, Voxel)> {
        self.edits.all()
    }

    /// The blocks of a section, with its edits.
    pub fn section(&self, at: SectionAt) -> Arc<Section> {
        if !Self::contains(IVec3::new(at.x, at.y, at.z).saturating_mul(IVec3::splat(crate::SIDE))) {
            return Arc::new(Section::Uniform(Voxel::AIR));
        }
        let mut section = self.land.section(at);
        for (index, voxel) in self.edits.in_section(at) {
            Arc::make_mut(&mut section).set(index, voxel);
        }
        section
    }

    /// The surface of the column at an X and a Z.
    pub fn surface(&self, x: i32, z: i32) -> Option<Surface> {
        let cell = Some(IVec3::new(x, 0, z)).filter(|&cell| Self::contains(cell))?;
        self.surface_over(cell, self.land.tops(SectionAt::holding(cell))[column_of(x, z)])
    }

    /// The surfaces of the 16 by 16 columns of a section's stack, row by row from the north-west.
    /// That is faster than asking for each.
    pub fn surfaces(&self, at: SectionAt) -> Vec<Option<Surface>> {
        let corner = IVec3::new(at.x, 0, at.z).saturating_mul(IVec3::splat(crate::SIDE));
        if !Self::contains(corner) {
            return vec![None; crate::section::COLUMNS];
        }
        let surface = |(index, &top)| self.surface_over(corner + offset_at(index), top);
        self.land.tops(at).iter().enumerate().map(surface).collect()
    }

    /// Whether two terrains are copies of one, and so differ only by their edits.
    pub fn shares_land_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.land, &other.land)
    }

    /// A copy as it was generated.
    #[must_use]
    pub fn without_edits(&self) -> Self {
        Self { land: self.land.clone(), edits: Arc::default() }
    }

    /// Takes over what another terrain has generated, if the two would generate the same.
    pub fn share_land_if_equal(&mut self, other: &Self) {
        if self.generator() == other.generator() && self.blocks() == other.blocks() {
            self.land = other.land.clone();
        }
    }

    /// A hash of all its edits, which is 0 for none.
    pub fn stamp(&self) -> u64 {
        self.edits.stamp()
    }

    /// A hash of the edits in a section and within one cell of it. While it stays the same, so does
    /// whatever is made from those cells.
    pub fn stamp_around(&self, at: SectionAt) -> u64 {
        self.edits.stamp_around(at)
    }

    /// A hash of the edits in and around a section, and all the sections above and below it.
    pub fn stamp_around_stack(&self, at: SectionAt) -> u64 {
        self.edits.stamp_around_stack(at)
    }

    /// How many generated pieces it is holding on to. That never passes a fixed limit.
    pub fn cached_pieces(&self) -> usize {
        self.land.cached()
    }

    /// `generated` is the surface that the cell's column had before any edit.
    fn surface_over(&self, cell: IVec3, generated: Top) -> Option<Surface> {
        let mut edits = self.edits.in_column(cell).peekable();
        let (level, voxel) = if edits.peek().is_none() {
            generated
        } else {
            let is_edited = |y| self.edits.get(cell.with_y(y)).is_some();
            let (left, lowest) = self.land.top_without(cell, is_edited);
            let built = edits.find(|&(y, voxel)| y >= lowest && self.blocks().kind(voxel).supports);
            built.filter(|&(y, _)| left.1.is_air() || y > left.0).unwrap_or(left)
        };
        let kind = Some(self.blocks().kind(voxel)).filter(|kind| kind.supports)?;
        let height = f64::from(level) + kind.extent.max.y;
        Some(Surface { voxel, level, height, walkable: kind.walkable })
    }
}

impl Default for Terrain {
    fn default() -> Self {
        Self::new(Generator::Built, Arc::default())
    }
}

impl std::fmt::Debug for Terrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} with {} edits", self.generator(), self.edits().count())
    }
}
