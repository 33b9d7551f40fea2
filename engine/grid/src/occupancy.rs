use std::collections::BTreeMap;

use crate::{Bounds, Cell, Footprint, GridError};

/// Which cells of a grid are occupied, and by whom. `Owner` is the caller's id for an occupant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupancy<Owner> {
    bounds: Bounds,
    cells: BTreeMap<Cell, Owner>,
    owners: BTreeMap<Owner, (Cell, Footprint)>,
}

impl<Owner: Copy + Ord> Occupancy<Owner> {
    /// An empty grid.
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, cells: BTreeMap::new(), owners: BTreeMap::new() }
    }

    /// The owner that covers a cell, if there is one.
    pub fn at(&self, cell: Cell) -> Option<Owner> {
        self.cells.get(&cell).copied()
    }

    /// The cell that an owner was placed on.
    pub fn anchor(&self, owner: Owner) -> Option<Cell> {
        self.owners.get(&owner).map(|(anchor, _)| *anchor)
    }

    /// Whether [`place`](Self::place) would succeed. An owner is never in its own way.
    pub fn check(
        &self,
        owner: Owner,
        anchor: Cell,
        footprint: &Footprint,
    ) -> Result<(), GridError> {
        footprint.at(anchor).try_for_each(|cell| match self.at(self.bounds.check(cell)?) {
            Some(other) if other != owner => Err(GridError::Occupied(cell)),
            _ => Ok(()),
        })
    }

    /// Places or moves an owner. If any cell of its footprint is unavailable, nothing changes.
    pub fn place(
        &mut self,
        owner: Owner,
        anchor: Cell,
        footprint: &Footprint,
    ) -> Result<(), GridError> {
        self.check(owner, anchor, footprint)?;
        self.remove(owner);
        self.cells.extend(footprint.at(anchor).map(|cell| (cell, owner)));
        self.owners.insert(owner, (anchor, footprint.clone()));
        Ok(())
    }

    /// Frees an owner's cells, and says whether it had any.
    pub fn remove(&mut self, owner: Owner) -> bool {
        let Some((anchor, footprint)) = self.owners.remove(&owner) else { return false };
        for cell in footprint.at(anchor) {
            self.cells.remove(&cell);
        }
        true
    }
}
