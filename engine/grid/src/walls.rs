use std::collections::BTreeSet;

use crate::{Bounds, Cell, GridError};

/// The edges inside a grid that cannot be crossed, in one direction or in both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walls {
    bounds: Bounds,
    /// Each blocked step, as the cell that it leaves and the cell that it enters.
    closed: BTreeSet<(Cell, Cell)>,
}

impl Walls {
    /// A grid with every inner edge open.
    pub fn new(bounds: Bounds) -> Self {
        Self { bounds, closed: BTreeSet::new() }
    }

    /// The size of the grid that the walls are in.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Closes the edge between two cells, both ways.
    pub fn block(&mut self, first: Cell, second: Cell) -> Result<(), GridError> {
        self.block_one_way(first, second)?;
        self.block_one_way(second, first)
    }

    /// Stops the step from one cell to the other, and leaves the step back alone.
    pub fn block_one_way(&mut self, from: Cell, to: Cell) -> Result<(), GridError> {
        if !self.bounds.check(from)?.is_beside(self.bounds.check(to)?) {
            return Err(GridError::NotNeighbours(from, to));
        }
        self.closed.insert((from, to));
        Ok(())
    }

    /// Every blocked step in sorted order, as the cell that it leaves and the cell that it enters.
    pub fn closed(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.closed.iter().copied()
    }

    /// Whether no wall blocks the step to a neighbour. For a diagonal step, both routes around the
    /// corner must be open.
    pub fn allow(&self, from: Cell, to: Cell) -> bool {
        let open = |from, to| !self.closed.contains(&(from, to));
        [Cell::new(to.column, from.row), Cell::new(from.column, to.row)]
            .into_iter()
            .all(|through| open(from, through) && open(through, to))
    }
}
