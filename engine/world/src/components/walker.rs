use glam::{DVec2, Vec2};
use gullin_grid::Gait;

use super::Reference;
use super::prelude::*;
use crate::{EntityId, Problem};

/// Walks on one floor of a volume and collides with its blocks. The entity's position is taken from where the
/// walker is.
#[component(key = "gullin.walker")]
pub struct Walker {
    /// The id of the entity that has the grid.
    #[field(required, live)]
    pub(crate) grid: Reference,
    /// Its column and row, which need not be whole.
    #[field(live)]
    #[schemars(with = "[f64; 2]")]
    pub position: DVec2,
    /// The level of the block that it stands on. Without one, it starts on the highest.
    #[field(live)]
    pub level: Option<i32>,
    /// The most levels that it can step up.
    #[field(default = 1.0, min = 0, live)]
    climb: f32,
    /// The most levels that it can step down.
    #[field(default = 1.0, min = 0, live)]
    drop: f32,
    /// How many levels of room it needs above its floor.
    #[field(default = 1.0, min = 0, live)]
    clearance: f32,
    /// How far it keeps from whatever stops it, in cells.
    #[field(default = 0.25, min = 0, max = 0.5, live)]
    radius: f32,
    /// The X and Y that were last given to its transform. Anything else there is a request to move.
    #[field(derived)]
    pub shown_at: Option<Vec2>,
}

impl Walker {
    /// The grid that it names, if there is one.
    pub fn grid(&self) -> Option<EntityId> {
        self.grid.entity
    }

    /// How far it can climb and drop, and how much room it needs.
    pub fn gait(&self) -> Gait {
        Gait { climb: self.climb.into(), drop: self.drop.into(), clearance: self.clearance.into() }
    }

    /// How far it keeps from whatever stops it, in cells.
    pub fn radius(&self) -> f64 {
        self.radius.into()
    }
}

impl Checked for Walker {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        if binder.siblings.placements.get(binder.entity).is_some() {
            let problem =
                Problem::invalid("`gullin.walker` and `sindri.grid.placement` would both place it");
            binder.refuse(&[], problem.help("remove one of them"));
        }
    }
}
