use glam::{DVec2, Vec2};
use gullin_grid::Gait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Reference;
use super::binder::Binder;
use super::registry::Declared;
use crate::{EntityId, Problem};

/// `gullin.walker`: moves on one floor of a volume, collides with it, and derives the entity's
/// position from where it is.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Walker {
    pub(crate) grid: Reference,
    /// Its column and row, which need not be whole.
    #[schemars(with = "[f64; 2]")]
    pub position: DVec2,
    /// The level of the block that it stands on. Without one, it starts on the highest.
    pub level: Option<i32>,
    climb: f32,
    drop: f32,
    clearance: f32,
    radius: f32,
    /// The X and Y last derived for its transform. Anything else there is a request to move.
    #[serde(skip)]
    pub shown_at: Option<Vec2>,
}

impl Walker {
    /// The grid that it names, if there is one.
    pub fn grid(&self) -> Option<EntityId> {
        self.grid.entity
    }

    /// Its limits.
    pub fn gait(&self) -> Gait {
        Gait { climb: self.climb.into(), drop: self.drop.into(), clearance: self.clearance.into() }
    }

    /// How far it keeps from whatever stops it, in cells.
    pub fn radius(&self) -> f64 {
        self.radius.into()
    }
}

impl Default for Walker {
    fn default() -> Self {
        Self {
            grid: Reference::default(),
            position: DVec2::ZERO,
            level: None,
            climb: 1.0,
            drop: 1.0,
            clearance: 1.0,
            radius: 0.25,
            shown_at: None,
        }
    }
}

impl Declared for Walker {
    const KEY: &str = "gullin.walker";
    const REQUIRED: &[&str] = &["grid"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        for (field, limit) in
            [("climb", self.climb), ("drop", self.drop), ("clearance", self.clearance)]
        {
            binder.require(limit >= 0.0, &[field], "not be negative");
        }
        binder.require((0.0..=0.5).contains(&self.radius), &["radius"], "be from 0 to 0.5");
        if binder.siblings.placements.get(binder.entity).is_some() {
            let problem =
                Problem::invalid("`gullin.walker` and `sindri.grid.placement` would both place it");
            binder.refuse(&[], problem.help("remove one of them"));
        }
    }
}
