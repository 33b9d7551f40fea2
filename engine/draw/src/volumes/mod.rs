//! Tile volumes: drawing them, picking their faces, and checking that they do not cover actors.

mod columns;
mod marks;
mod pick;
mod pictures;
mod sweep;
mod walkers;

use gullin_frame::{Finish, Quad};
use gullin_grid::Exposed;
use gullin_world::World;

pub(crate) use marks::draw_marks;
pub use pick::{pick, pick_from};
pub use sweep::{Finding, OcclusionReport, Probe, sweep_occlusion};
pub(crate) use walkers::Walkers;

use crate::DrawError;
use crate::queue::Queue;
use crate::view::View;
use columns::Columns;
use pictures::Pictures;

pub(crate) fn draw(
    world: &World,
    view: &View,
    walkers: &mut Walkers,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let mut pictures = Pictures::default();
    for columns in Columns::all(world, view) {
        let (mut result, finish) =
            (Ok(()), queue.finish(Finish { lit: true, ..Finish::default() }));
        let mut draw_face = |face: Exposed, order| {
            if result.is_ok()
                && let Some(quad) = pictures.quad(&columns, &face, &mut queue.list.textures)
            {
                result = queue.quad(columns.entity, view, order, Quad { finish, ..quad });
            }
        };
        let mut early = std::mem::take(&mut walkers.early_faces);
        let within = view.visible_part(&columns.placement);
        let passed_over =
            columns.volume().visit_faces(columns.lattice, within, |face| {
                match walkers.early_order(&columns, &face) {
                    Some(order) => early.push((face, order)),
                    None => draw_face(face, columns.order(&face)),
                }
            });
        // The early faces are queued last, so that each is drawn after any face that it ties with.
        for (face, order) in early.drain(..) {
            draw_face(face, order);
        }
        walkers.early_faces = early;
        queue.list.culled += passed_over;
        result?;
    }
    Ok(())
}
