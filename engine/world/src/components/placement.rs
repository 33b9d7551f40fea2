use gullin_grid::{Cell, Footprint};

use super::Reference;
use super::prelude::*;
use crate::EntityId;

/// Takes the entity's position, or only its Z, from a tile grid.
#[component(key = "sindri.grid.placement")]
pub struct Placement {
    /// The whole id of the entity that has the grid.
    #[field(required)]
    pub(crate) grid: Reference,
    /// The column and row that it stands on. Without them, it keeps its own X and Y.
    pub cell: Option<Cell>,
    /// How far it is from that cell's centre, in cells.
    pub offset: [f32; 2],
    /// The cells that must hold it up, as offsets from its own.
    pub footprint: Footprint,
}

/// Keeps others off the cells that the entity covers.
#[component(key = "sindri.grid.occupant")]
pub struct Occupant {
    /// The id of the entity that has the grid or the tilemap.
    #[field(required)]
    pub(crate) grid: Reference,
    /// The cells that it covers, as offsets from its own.
    pub footprint: Footprint,
}

impl Placement {
    /// The grid that it names, if there is one.
    pub fn grid(&self) -> Option<EntityId> {
        self.grid.entity
    }
}

impl Occupant {
    /// The grid that it names, if there is one.
    pub fn grid(&self) -> Option<EntityId> {
        self.grid.entity
    }
}

impl Checked for Placement {}

impl Checked for Occupant {}
