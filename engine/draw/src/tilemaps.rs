use glam::DVec2;
use gullin_frame::{Finish, Part, Quad, Source};
use gullin_grid::{Cell, Projection};
use gullin_world::World;
use gullin_world::components::Tilemap;

use crate::DrawError;
use crate::images::blend_of;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};

pub(crate) fn draw(world: &World, view: &View, queue: &mut Queue) -> Result<(), DrawError> {
    for (entity, map) in world.active_by_arrival::<Tilemap>() {
        let placement = view.place(world, entity, false);
        let (space, bounds) = (map.space(), map.bounds());
        let (columns, rows) = (bounds.columns(), bounds.rows());
        let to_corner = space.cell_size() * DVec2::new(-0.5, 0.5);
        let across = placement.axes.x_axis * space.cell_size().x;
        let down = placement.axes.y_axis * -(space.cell_size().y + map.overhang());

        let [first, last] =
            cells_near_frame(map, &placement, view).unwrap_or([Cell::default(), bounds.last()]);
        let finish = queue.finish(Finish {
            blend: blend_of(world, entity),
            lit: true,
            normal_map: map.normal_map(),
            ..Finish::default()
        });
        let mut visited = 0;
        for cell in bounds.cells_between(first, last) {
            let (column, row) = (cell.column as u32, cell.row as u32);
            let Some(rect) = map.art(cell) else { continue };
            visited += 1;
            let index = match space.projection() {
                Projection::Orthogonal => row.saturating_mul(columns),
                Projection::Isometric => (column + row).saturating_mul(columns.max(rows)),
            };
            let source = Source {
                entity: entity.to_bits(),
                part: Part::Tile { column: cell.column, row: cell.row },
            };
            let sides = [placement.point(space.centre(cell) + to_corner), across, down];
            let quad = Quad {
                multiply: map.tint,
                finish,
                ..Quad::new(source, sides, map.texture(), rect)
            };
            // Every tile takes the distance of the map's origin, so only its index orders it.
            let order = Order::new(map.layer, -placement.origin.z, index.saturating_add(column));
            queue.quad(entity, view, order, quad)?;
        }
        queue.list.culled += map.occupied() - visited;
    }
    Ok(())
}

/// Returns the first and last cells that could show in the frame, so that a large map costs only
/// what is visible.
fn cells_near_frame(map: &Tilemap, placement: &Placement, view: &View) -> Option<[Cell; 2]> {
    let [low, high] = view.visible_part(placement)?;
    // Art hangs down, so a cell above the frame may show in it.
    let [low, high] = map.space().cells_under([low, high + DVec2::Y * map.overhang()]);
    // A tile's quad reaches at most one cell from its centre.
    Some(
        [(low - 1.0).floor(), (high + 1.0).ceil()]
            .map(|corner| Cell::new(corner.x as i32, corner.y as i32)),
    )
}
