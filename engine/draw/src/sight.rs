//! Converts between pixels of the frame and points of the world, through the camera.

use glam::{DVec2, DVec3};
use gullin_sim::Sim;
use gullin_world::World;

use crate::view::View;
use crate::{DrawError, DrawOptions};

/// Returns the ray through a pixel, as its start and its unit direction in the world. It is `None`
/// if the world has no camera.
pub fn ray(world: &World, sim: &Sim, pixel: DVec2) -> Result<Option<[DVec3; 2]>, DrawError> {
    let from_centre = sim.viewport.offset_from_centre(pixel);
    Ok(View::of_camera(world, sim.pan, DrawOptions::new(sim.viewport))?.map(|view| {
        let ((from, along), to_world) = (view.lens.sight_line(from_centre), view.to_world());
        [
            to_world.transform_point3(from + along * view.lens.near),
            to_world.transform_vector3(along).normalize() + 0.0,
        ]
    }))
}

/// Returns the pixel at which a point of the world appears, if the point is between the camera's
/// `near` and `far`.
pub fn project(world: &World, sim: &Sim, point: DVec3) -> Result<Option<DVec2>, DrawError> {
    Ok(View::of_camera(world, sim.pan, DrawOptions::new(sim.viewport))?.and_then(|view| {
        let seen = view.plane_at(point).origin;
        (view.lens.near..=view.lens.far)
            .contains(&-seen.z)
            .then(|| view.lens.to_screen(seen, sim.viewport))
    }))
}
