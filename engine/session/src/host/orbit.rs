//! The members of `Camera` that start, change and stop an orbit.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::check_orbit;
use gullin_world::components::{Camera, CameraOrbit};

use super::fields::change;
use super::support::{layer_mask, narrow, refusal};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    api.command(
        scope,
        "orbit(camera, target, yaw, pitch, distance)",
        "Makes a camera orbit an entity. If it has an orbit already, the other settings are kept.",
        orbit,
    );
    api.command(
        scope,
        "orbit_offset(camera, offset)",
        "From an orbit's target to the point that the camera faces, along the world's axes.",
        |game, (camera, offset): (Handle, [f64; 3])| {
            let offset = narrow(offset)?;
            change_orbit(game, camera, |orbit| orbit.offset = offset)
        },
    );
    api.command(
        scope,
        "orbit_smoothing(camera, rate)",
        "How quickly an orbiting camera catches up, each second. With 0 it never lags.",
        |game, (camera, rate): (Handle, f64)| {
            let [rate] = narrow([rate])?;
            change_orbit(game, camera, |orbit| orbit.smoothing = rate)
        },
    );
    api.command(
        scope,
        "orbit_collision(camera, mask, padding)",
        "Sets an orbit's `collision_mask` and `collision_padding`: the layers of 3D colliders that the camera stays in front of, and by how much.",
        |game, (camera, mask, padding): (Handle, f64, f64)| {
            let (mask, [padding]) = (layer_mask(mask)?, narrow([padding])?);
            change_orbit(game, camera, |orbit| {
                (orbit.collision_mask, orbit.collision_padding) = (mask, padding);
            })
        },
    );
    api.command(
        scope,
        "clear_orbit(camera)",
        "Removes a camera's orbit, if it has one, and leaves the camera where it is.",
        |game, (camera,): (Handle,)| {
            game.component::<Camera>(camera)?;
            let camera = game.entity(camera)?;
            game.world.remove_orbit(camera);
            Ok(())
        },
    );
}

fn orbit(
    game: &mut Game,
    (camera, target, yaw, pitch, distance): (Handle, Handle, f64, f64, f64),
) -> Result<(), Fault> {
    game.component::<Camera>(camera)?;
    let (camera, target) = (game.entity(camera)?, game.entity(target)?);
    check_orbit(&game.world, camera, target).map_err(refusal)?;
    let numbers = narrow([yaw, pitch, distance])?;
    let mut orbit = game.world.get::<CameraOrbit>(camera).cloned().unwrap_or_default();
    change(&mut orbit, |orbit| {
        orbit.set_target(target, game.world.scene_id(target).map(Into::into));
        [orbit.yaw, orbit.pitch, orbit.distance] = numbers;
    })?;
    game.world.set_orbit(camera, orbit);
    Ok(())
}

fn change_orbit(
    game: &mut Game,
    camera: Handle,
    set: impl FnOnce(&mut CameraOrbit),
) -> Result<(), Fault> {
    change(game.component_mut(camera)?, set)
}
