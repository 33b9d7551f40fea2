use gullin_decay::{Api, Fault, Scope};
use gullin_world::components::Shape;

use super::images;
use super::support::{handle, narrow};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(Scope::ENTITY, "shape", "The entity's `sindri.shape`.");
    images::declare_layer::<Shape>(api, scope, |shape| shape.layer, |shape| &mut shape.layer);
}

pub(super) fn declare_points(api: &mut Api<Game>, world: Scope) {
    let doc = "Moves a vertex, from 0 to 7, of the calling script's own `sindri.shape`.";
    api.command(
        world,
        "set_shape_point(index, x, y)",
        doc,
        |game, (index, x, y): (f64, f64, f64)| {
            let at = (0..8_u8).position(|position| f64::from(position) == index);
            let at = at.ok_or_else(|| {
                Fault::host(format!("the index must be a whole number from 0 to 7, and is {index}"))
            })?;
            let (point, points) = (
                narrow([x, y])?,
                &mut game.component_mut::<Shape>(handle(game.slot()?.entity))?.points,
            );
            points.resize(points.len().max(at + 1), [0.0; 2]);
            points[at] = point;
            Ok(())
        },
    );
}
