use std::sync::Arc;

use gullin_grid::{Cell, Walls};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::binder::Binder;
use super::registry::Declared;
use crate::Problem;

/// `sindri.grid.navigation`: what, besides the ground, limits movement on the entity's grid.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Navigation {
    walls: Arc<[Wall]>,
    /// The most levels that a step may rise or fall. A walker has limits of its own.
    pub max_step: f32,
    #[serde(skip)]
    bound: Arc<Walls>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct Wall {
    first: Cell,
    second: Cell,
}

/// `gullin.one_way`: edges of the entity's grid that can be crossed in one direction only.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct OneWay {
    edges: Arc<[Passage]>,
    #[serde(skip)]
    bound: Arc<Walls>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
struct Passage {
    from: Cell,
    to: Cell,
}

impl Navigation {
    /// Its walls.
    pub fn walls(&self) -> &Walls {
        &self.bound
    }
}

impl OneWay {
    /// Its edges, and the walls of the entity's [`Navigation`].
    pub fn walls(&self) -> &Walls {
        &self.bound
    }
}

impl Default for Navigation {
    fn default() -> Self {
        Self { walls: Arc::default(), max_step: 1.0, bound: Arc::default() }
    }
}

impl Declared for Navigation {
    const KEY: &str = "sindri.grid.navigation";
    const REQUIRED: &[&str] = &[];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require(self.max_step >= 0.0, &["max_step"], "not be negative");
        let both_ways = |wall: &Wall| [(wall.first, wall.second), (wall.second, wall.first)];
        self.bound = close(binder, "walls", self.walls.iter().map(both_ways));
    }
}

impl Declared for OneWay {
    const KEY: &str = "gullin.one_way";
    const REQUIRED: &[&str] = &["edges"];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.bound = close(binder, "edges", self.edges.iter().map(|it| [(it.to, it.from)]));
    }
}

/// The walls that the entity has so far, and the steps that each item of a list stops.
fn close<const N: usize>(
    binder: &mut Binder<'_>,
    field: &str,
    items: impl Iterator<Item = [(Cell, Cell); N]>,
) -> Arc<Walls> {
    let (siblings, entity) = (binder.siblings, binder.entity);
    let flat = siblings.tilemaps.get(entity).map(|it| it.bounds());
    let Some(bounds) = flat.or(siblings.tile_grids.get(entity).map(|it| it.bounds())) else {
        binder.needs("sindri.tile_grid` or `sindri.tilemap");
        return Arc::default();
    };
    let so_far = siblings.navigations.get(entity).map(|it| it.walls().clone());
    let mut walls = so_far.unwrap_or_else(|| Walls::new(bounds));
    for (position, steps) in items.enumerate() {
        if let Err(error) =
            steps.into_iter().try_for_each(|(from, to)| walls.block_one_way(from, to))
        {
            binder.refuse(&[field, &position.to_string()], Problem::invalid(error.to_string()));
        }
    }
    Arc::new(walls)
}
