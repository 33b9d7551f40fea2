use std::sync::Arc;

use gullin_grid::{Cell, Walls};

use super::prelude::*;
use crate::Problem;

/// What limits movement on the entity's grid, besides the ground.
#[component(key = "sindri.grid.navigation")]
pub struct Navigation {
    /// The edges between neighbouring cells that cannot be crossed.
    walls: Arc<[Wall]>,
    /// The most levels that a step may rise or fall. A walker has limits of its own.
    #[field(default = 1.0, min = 0, live)]
    pub max_step: f32,
    /// The walls, resolved against the grid.
    #[field(derived)]
    bound: Arc<Walls>,
}

/// An edge between two neighbouring cells.
#[fields]
struct Wall {
    /// The column and row of the cell on one side.
    #[field(required)]
    first: Cell,
    /// The column and row of the cell on the other side.
    #[field(required)]
    second: Cell,
}

/// Edges of the entity's grid that can be crossed in one direction only.
#[component(key = "gullin.one_way")]
pub struct OneWay {
    /// The edges, each with the way that it can be crossed.
    #[field(required)]
    edges: Arc<[Passage]>,
    /// The edges, resolved against the grid.
    #[field(derived)]
    bound: Arc<Walls>,
}

/// A step between two neighbouring cells that cannot be taken back.
#[fields]
struct Passage {
    /// The column and row of the cell that the step leaves.
    #[field(required)]
    from: Cell,
    /// The column and row of the cell that the step reaches.
    #[field(required)]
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

impl Checked for Navigation {
    const DEPENDENTS: &[&str] = &[OneWay::KEY];

    fn bind(&mut self, binder: &mut Binder<'_>) {
        let both_ways = |wall: &Wall| [(wall.first, wall.second), (wall.second, wall.first)];
        self.bound = close(binder, "walls", self.walls.iter().map(both_ways));
    }
}

impl Checked for OneWay {
    fn bind(&mut self, binder: &mut Binder<'_>) {
        self.bound = close(binder, "edges", self.edges.iter().map(|edge| [(edge.to, edge.from)]));
    }
}

/// Adds the steps that each item of a list blocks to the walls that the entity already has.
fn close<const N: usize>(
    binder: &mut Binder<'_>,
    field: &str,
    items: impl Iterator<Item = [(Cell, Cell); N]>,
) -> Arc<Walls> {
    let (siblings, entity) = (binder.siblings, binder.entity);
    let flat = siblings.tilemaps.get(entity).map(|map| map.bounds());
    let Some(bounds) = flat.or(siblings.tile_grids.get(entity).map(|grid| grid.bounds())) else {
        binder.needs("sindri.tile_grid` or `sindri.tilemap");
        return Arc::default();
    };
    let so_far = siblings.navigations.get(entity).map(|navigation| navigation.walls().clone());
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
