use std::ops::Range;

use glam::{DMat2, DVec2};
use gullin_frame::{Part, Quad, Source};
use gullin_grid::{Cell, Projection};
use gullin_world::World;
use gullin_world::components::Tilemap;

use crate::DrawError;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};

pub(crate) fn draw(world: &World, view: &View, queue: &mut Queue) -> Result<(), DrawError> {
    for (entity, map) in world.active::<Tilemap>() {
        let placement = view.place(world, entity, false);
        let (space, (columns, rows)) = (map.space(), map.size());
        let to_corner = space.cell_size * DVec2::new(-0.5, 0.5);
        let across = placement.axes.x_axis * space.cell_size.x;
        let down = placement.axes.y_axis * -(space.cell_size.y + map.overhang());

        let [near_columns, near_rows] =
            cells_near_frame(map, &placement, view).unwrap_or([0..columns, 0..rows]);
        let mut visited = 0;
        for (column, row) in
            near_rows.flat_map(|row| near_columns.clone().map(move |column| (column, row)))
        {
            let cell = Cell::new(column as i32, row as i32);
            let Some(rect) = map.art(cell) else { continue };
            visited += 1;
            let index = match space.projection {
                Projection::Orthogonal => row.saturating_mul(columns),
                Projection::Isometric => (column + row).saturating_mul(columns.max(rows)),
            };
            let quad = Quad {
                source: Source {
                    entity: entity.to_bits(),
                    part: Part::Tile { column: cell.column, row: cell.row },
                },
                corner: placement.point(space.centre(cell) + to_corner),
                across,
                down,
                texture: map.texture(),
                rect,
                multiply: map.tint,
                offset: [0.0; 4],
            };
            // Every tile takes the distance of the map's origin, so only its index orders it.
            let order = Order {
                layer: map.layer,
                distance: -placement.origin.z,
                index: index.saturating_add(column),
            };
            queue.quad(entity, view, order, quad)?;
        }
        queue.list.culled += map.occupied() - visited;
    }
    Ok(())
}

/// The columns and rows that can reach the frame, so that a large map costs what is visible.
/// There is no such shortcut for a tilted map.
fn cells_near_frame(map: &Tilemap, placement: &Placement, view: &View) -> Option<[Range<u32>; 2]> {
    let (x, y) = (placement.axes.x_axis, placement.axes.y_axis);
    let axes = DMat2::from_cols(x.truncate(), y.truncate());
    if x.z != 0.0 || y.z != 0.0 || !axes.determinant().is_normal() || !placement.origin.is_finite()
    {
        return None;
    }
    let (to_local, space) = (axes.inverse(), map.space());
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for corner in view.frame_at(placement.origin)? {
        let local = to_local * (corner - placement.origin.truncate());
        // Art hangs down, so a cell above the frame may show in it.
        for cell in [local, local + DVec2::Y * map.overhang()].map(|point| space.unproject(point)) {
            (low, high) = (low.min(cell), high.max(cell));
        }
    }
    // A tile's quad reaches at most one cell from its centre.
    let (low, high, (columns, rows)) = ((low - 1.0).floor(), (high + 2.0).ceil(), map.size());
    Some([low.x as u32..(high.x as u32).min(columns), low.y as u32..(high.y as u32).min(rows)])
}
