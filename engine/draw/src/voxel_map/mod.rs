//! The map view of a voxel world: a flat square for the top of each column.
//!
//! What each column has on top is kept from frame to frame. Everything that depends on a square's
//! neighbours, on the flood or on the time is worked out for each frame.

mod cliffs;
mod columns;
mod ground;
mod painter;
mod range;
mod reflections;
mod seams;
mod squares;
mod water;
mod water_art;

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};
use gullin_grid::Face;
use gullin_sim::Sim;
use gullin_voxel::block_of;
use gullin_world::components::{VoxelView, VoxelWorld};
use gullin_world::edit::Hit;
use gullin_world::{EntityId, World};

use crate::DrawError;
use crate::order::{Key, Order};
use crate::queue::Queue;
use crate::view::{Placement, View};
use columns::KeptColumns;
use painter::Painter;
use range::Range;
use squares::Squares;
use water::Water;

/// The columns of each map that are in sight, or nearly.
#[derive(Debug, Default)]
pub(crate) struct KeptMaps {
    columns: BTreeMap<EntityId, KeptColumns>,
    /// Working memory.
    squares: Squares,
}

impl KeptMaps {
    /// Queues every map. Call it before the sprites are queued, so that a map is under a sprite that
    /// has the same layer and distance.
    pub(crate) fn draw(
        &mut self,
        (world, sim): (&World, &Sim),
        view: &View,
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        self.columns.retain(|&entity, _| maps(world).any(|(map, _)| map == entity));
        for (entity, voxels) in maps(world) {
            let placement = view.place(world, entity, false);
            if !placement.origin.is_finite() || !placement.axes.is_finite() {
                return Err(DrawError::NotFinite(entity));
            }
            let Some(range) = Range::to_draw(view, &placement) else { continue };
            let columns = self.columns.entry(entity).or_default();
            self.squares.fill(range, voxels, columns);

            let (squares, order) = (&self.squares, order_of(voxels, &placement));
            let painter = &mut Painter::new((entity, voxels), placement, order, view, queue);
            let water = voxels.water().map(|(settings, _)| Water::new(settings, painter));
            ground::draw(squares, painter)?;
            if let Some(water) = &water {
                water.draw_surface(squares, painter)?;
                reflections::draw((world, sim), water, squares, painter)?;
                water.draw_shores(squares, painter)?;
            }
            if voxels.soft_edges {
                seams::draw(squares, water.as_ref(), painter)?;
            }
            if voxels.map_cliffs {
                cliffs::draw(squares, painter)?;
            }
        }
        Ok(())
    }
}

/// The top block of each map's square under a pixel, with its place in the draw order. `pixels` is
/// measured right and up from the frame's centre.
pub(crate) fn pick(world: &World, view: &View, pixels: DVec2) -> Vec<(Key, Hit)> {
    let hit = |(entity, voxels): (EntityId, &VoxelWorld)| {
        let placement = view.place(world, entity, false);
        let point = view.point_under(pixels, &placement)?;
        let square = IVec2::new(point.x.floor() as i32, (-point.y).floor() as i32);
        Range::to_draw(view, &placement).filter(|range| range.contains(square))?;
        let level = voxels.terrain().surface(square.x, square.y)?.level;
        let block = block_of([square.x, level, square.y].into());
        let hit = Hit { grid: world.label(entity), block, face: Face::Top };
        Some((order_of(voxels, &placement).key(), hit))
    };
    maps(world).filter_map(hit).collect()
}

fn maps(world: &World) -> impl Iterator<Item = (EntityId, &VoxelWorld)> {
    world.active_by_arrival::<VoxelWorld>().filter(|(_, voxels)| voxels.view() == VoxelView::Map)
}

/// All of a map's quads tie, so they draw in the order that they are queued.
fn order_of(voxels: &VoxelWorld, placement: &Placement) -> Order {
    Order::new(voxels.layer, -placement.origin.z, 0)
}
