use gullin_grid::{Cell, Footprint};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Reference;
use super::binder::Binder;
use super::registry::Declared;
use crate::EntityId;

/// `sindri.grid.placement`: derives the entity's position, or only its Z, from a tile grid.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Placement {
    pub(crate) grid: Reference,
    /// The cell that it stands on. Without one, it keeps its own X and Y.
    pub cell: Option<Cell>,
    /// How far it is from that cell's centre, in cells.
    pub offset: [f32; 2],
    /// The cells that must hold it up.
    pub footprint: Footprint,
}

/// `sindri.grid.occupant`: keeps others off the cells that the entity covers.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Occupant {
    pub(crate) grid: Reference,
    /// The cells that it covers.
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

impl Declared for Placement {
    const KEY: &str = "sindri.grid.placement";
    const REQUIRED: &[&str] = &["grid"];

    fn bind(&mut self, _: &mut Binder<'_>) {}
}

impl Declared for Occupant {
    const KEY: &str = "sindri.grid.occupant";
    const REQUIRED: &[&str] = &["grid"];

    fn bind(&mut self, _: &mut Binder<'_>) {}
}
