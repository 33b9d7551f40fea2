//! Draws projected maps, either as layers or with a sprite for each cell.

use glam::{DVec2, DVec3, Vec2};
use gullin_frame::{Finish, Part, Quad, Source};
use gullin_grid::{Cell, DrawOrder, Y_DOWN};
use gullin_sim::Sim;
use gullin_world::World;
use gullin_world::components::{MapArt, ProjectedMap};

use crate::images::blend_of;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::{Placement, View};
use crate::{DrawError, sprites};

/// Queues every projected map. Call this before queueing other quads, so that a layer is drawn
/// behind whatever it ties with.
pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    as_sprites: bool,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let milliseconds = sim.clock.milliseconds(sim.steps);
    for (entity, map) in world.active_by_arrival::<ProjectedMap>() {
        let whole = view.place(world, entity, false);
        let finish =
            queue.finish(Finish { blend: blend_of(world, entity), lit: true, ..Finish::default() });
        for (layer, occupied) in map.layers().filter(|(layer, _)| layer.visible) {
            let origin = whole.point(Vec2::from(layer.offset).as_dvec2() * Y_DOWN)
                + whole.axes.z_axis.normalize_or_zero() * f64::from(layer.z);
            let (plane, order) =
                (Placement { origin, axes: whole.axes }, Order::new(map.layer, -origin.z, 0));
            let [first, last] = cells_near_frame(map, &plane, view)
                .filter(|_| !as_sprites)
                .unwrap_or([Cell::default(), map.bounds().last()]);
            let mut cells = map.order().cells(first, last).filter(|&cell| map.id(layer, cell) != 0);
            let mut visited = 0;
            let mut put = |cell: Cell| {
                let (art, anchor) = (
                    map.art_at(map.id(layer, cell), milliseconds),
                    map.projection().anchor(cell).as_dvec2(),
                );
                let source = Source {
                    entity: entity.to_bits(),
                    part: Part::Tile { column: cell.column, row: cell.row },
                };
                let quad = if as_sprites {
                    Quad::new(source, sprite_sides(&plane, anchor, art), art.as_sprite, art.rect)
                } else {
                    Quad::new(source, tile_sides(&plane, anchor, art), art.texture, art.rect)
                };
                visited += 1;
                queue.quad(
                    entity,
                    view,
                    order,
                    Quad { multiply: [1.0, 1.0, 1.0, layer.opacity], finish, ..quad },
                )
            };
            if as_sprites && map.order() == DrawOrder::RowMajor {
                let mut by_depth: Vec<_> = cells.collect();
                by_depth.sort_by_key(|&cell| map.projection().anchor(cell).y);
                by_depth.into_iter().try_for_each(&mut put)?;
            } else {
                cells.try_for_each(&mut put)?;
            }
            queue.list.culled += occupied - visited;
        }
    }
    Ok(())
}

#[inline]
fn tile_sides(plane: &Placement, anchor: DVec2, art: &MapArt) -> [DVec3; 3] {
    let size = art.extent.size().as_dvec2();
    [
        plane.point((anchor + art.extent.start.as_dvec2()) * Y_DOWN),
        plane.axes.x_axis * size.x,
        plane.axes.y_axis * -size.y,
    ]
}

fn sprite_sides(plane: &Placement, anchor: DVec2, art: &MapArt) -> [DVec3; 3] {
    let middle = anchor + (art.extent.start + art.extent.end).as_dvec2() / 2.0;
    sprites::sides(
        plane,
        [[art.rect.width, art.rect.height], (middle * Y_DOWN).as_vec2().into(), [0.5; 2]],
    )
}

/// Returns the first and last cells that could show in the frame, allowing for the map's largest
/// art.
fn cells_near_frame(map: &ProjectedMap, plane: &Placement, view: &View) -> Option<[Cell; 2]> {
    let ([low, high], reach) = (view.visible_part(plane)?, map.extent());
    let [from, to] = [
        DVec2::new(low.x, -high.y).floor() - reach.end.as_dvec2(),
        DVec2::new(high.x, -low.y).ceil() - reach.start.as_dvec2(),
    ];
    let ([first, last], end) =
        (map.projection().cells_between(from.as_ivec2(), to.as_ivec2()), map.bounds().last());
    Some([
        Cell::new(first.column.max(0), first.row.max(0)),
        Cell::new(last.column.min(end.column), last.row.min(end.row)),
    ])
}
