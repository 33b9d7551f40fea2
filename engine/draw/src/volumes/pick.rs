use glam::DVec2;
use gullin_frame::Viewport;
use gullin_sim::Sim;
use gullin_world::World;
use gullin_world::edit::Hit;

use super::columns::Columns;
use crate::view::{Eye, View};
use crate::{DrawError, DrawOptions, blocks, voxel_map};

/// Returns the frontmost face of any volume or voxel world under the centre of a pixel. Sprites are
/// ignored, and a projected volume or a voxel map is in front of any real box.
pub fn pick(world: &World, sim: &Sim, [x, y]: [u32; 2]) -> Result<Option<Hit>, DrawError> {
    let view = View::of_camera(world, sim.pan, DrawOptions::new(sim.viewport))?;
    let position = DVec2::new(x.into(), y.into()) + 0.5;
    Ok(view.and_then(|view| pick_in(world, &view, sim.viewport, position)))
}

/// Like [`pick`], but through an eye, and at any position in a frame of this size.
pub fn pick_from(eye: &Eye, world: &World, viewport: Viewport, position: DVec2) -> Option<Hit> {
    pick_in(world, &View::of_eye(eye, DrawOptions::new(viewport)), viewport, position)
}

fn pick_in(world: &World, view: &View, viewport: Viewport, position: DVec2) -> Option<Hit> {
    let from_centre = viewport.offset_from_centre(position);
    let hits = Columns::all(world, view).filter_map(|columns| {
        let face = columns
            .volume()
            .pick(columns.lattice, view.point_under(from_centre, &columns.placement)?)?;
        let hit = Hit { grid: world.label(columns.entity), block: face.block, face: face.face };
        Some((columns.order(&face).key(), hit))
    });
    let hits = voxel_map::pick(world, view, from_centre).into_iter().chain(hits);
    let flat = hits.max_by_key(|(key, _)| *key).map(|(_, hit)| hit);
    flat.or_else(|| blocks::pick(world, view, from_centre))
}
