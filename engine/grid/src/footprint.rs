use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bounds, Cell, GridError};

/// The cells that a thing covers, as offsets from its own. They are sorted, and none repeats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Cell>")]
pub struct Footprint(Arc<[Cell]>);

impl Footprint {
    /// Makes a rectangular footprint, whose first cell is the thing's own cell.
    pub fn rectangle(size: Bounds) -> Self {
        Self(size.cells().collect())
    }

    /// The covered cells, as offsets from the thing's own cell.
    pub fn offsets(&self) -> &[Cell] {
        &self.0
    }

    /// The cells covered by a thing that is on `anchor`.
    pub fn at(&self, anchor: Cell) -> impl Iterator<Item = Cell> {
        self.0.iter().map(move |&by| anchor.offset(by))
    }
}

/// The default covers only the thing's own cell.
impl Default for Footprint {
    fn default() -> Self {
        Self::rectangle(Bounds::default())
    }
}

impl TryFrom<Vec<Cell>> for Footprint {
    type Error = GridError;

    fn try_from(mut offsets: Vec<Cell>) -> Result<Self, GridError> {
        offsets.sort_unstable();
        offsets.dedup();
        if offsets.is_empty() { Err(GridError::EmptyFootprint) } else { Ok(Self(offsets.into())) }
    }
}
