use glam::{DVec2, DVec3};
use gullin_frame::{Finish, Part, Quad, Source};
use gullin_sim::Sim;
use gullin_world::World;

use crate::DrawError;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;

/// Queues every live fleck, as a square that lies parallel to the world's XY plane.
pub(crate) fn draw(
    world: &World,
    sim: &Sim,
    view: &View,
    queue: &mut Queue,
) -> Result<(), DrawError> {
    for (index, fleck) in (0..).zip(sim.effects.flecks(world)) {
        let mut plane = view.plane_at(DVec3::Z * f64::from(fleck.z));
        if fleck.look.is_local {
            plane.origin += view.steadying(world, fleck.source);
        }
        let (look, size) = (fleck.look, f64::from(fleck.size));
        let right =
            if fleck.rotation == 0.0 { DVec2::X } else { DVec2::from_angle(fleck.rotation.into()) }
                * size;
        let (centre, across, down) = (
            plane.point(fleck.position.as_dvec2()),
            plane.vector(right),
            plane.vector(-right.perp()),
        );
        let source = Source { entity: fleck.source.to_bits(), part: Part::Fleck };
        let quad = Quad {
            multiply: fleck.colour,
            finish: queue.finish(Finish {
                blend: look.blend,
                lit: !look.glows,
                ..Finish::default()
            }),
            ..Quad::new(
                source,
                [centre - (across + down) * 0.5, across, down],
                look.region.texture,
                look.region.rect,
            )
        };
        queue.quad(fleck.source, view, Order::new(look.layer, -centre.z, index), quad)?;
    }
    Ok(())
}
