use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::components::{Camera, CameraBehavior, CameraProjection, Confine, Follow};

use super::fields::{Field, change};
use super::support::{handle, narrow};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "A call that names no camera changes the one active `sindri.camera.behavior`.";
    let scope = api.scope(Scope::GLOBAL, "Camera", doc);
    for (axis, name) in ["pan_x", "pan_y", "pan_z"].into_iter().enumerate() {
        let doc = "Moves the view, and not the camera's entity, until the scene changes.";
        api.variable(
            scope,
            name,
            doc,
            move |game| game.sim.pan[axis].into(),
            move |game, offset| f32::stored(offset).map(|offset| game.sim.pan[axis] = offset),
        );
    }
    following(api, scope);
    shaking(api, scope);
    api.command(
        scope,
        "bounds(min_x, min_y, max_x, max_y)",
        "Confines it. `contain_view` stays as it is.",
        |game, (a, b, c, d)| {
            behave(game, [a, b, c, d], |behavior, [a, b, c, d]| {
                behavior.confine = Some(Confine {
                    min: [a, b],
                    max: [c, d],
                    contain_view: behavior.confine.is_some_and(|confine| confine.contain_view),
                });
            })
        },
    );
    api.command(scope, "clear_bounds()", "Frees it.", |game, ()| {
        behave(game, [], |behavior, []| behavior.confine = None)
    });
    api.command(
        scope,
        "orthographic_size(camera, size)",
        "Sets an orthographic camera's `vertical_size`.",
        |game, (camera, size)| {
            let size = f32::stored(size)?;
            change(lens(game, camera, CameraProjection::Orthographic)?, |lens| {
                lens.vertical_size = size
            })
        },
    );
    api.command(
        scope,
        "perspective_fov(camera, degrees)",
        "Sets a perspective camera's, between 0 and 180.",
        |game, (camera, degrees)| {
            let degrees = f32::stored(degrees)?;
            change(lens(game, camera, CameraProjection::Perspective)?, |lens| {
                lens.vertical_fov_degrees = degrees
            })
        },
    );
    super::orbit::declare(api, scope);
}

fn following(api: &mut Api<Game>, scope: Scope) {
    api.command(scope, "follow(target)", "Goes after an entity.", |game, (target,): (Handle,)| {
        let target = game.entity(target)?;
        let id = game.world.scene_id(target).map(Into::into);
        follow(game, [], |following, []| following.set_target(target, id))
    });
    api.command(scope, "clear_follow()", "Stays put, and forgets how it followed.", |game, ()| {
        behave(game, [], |behavior, []| behavior.follow = None)
    });
    api.command(
        scope,
        "follow_offset(x, y, z)",
        "From the target to where it wants to be.",
        |game, (x, y, z)| follow(game, [x, y, z], |following, offset| following.offset = offset),
    );
    api.command(
        scope,
        "dead_zone(x, y)",
        "The width and height within which the target moves freely.",
        |game, (x, y)| follow(game, [x, y], |following, size| following.dead_zone = size),
    );
    api.command(
        scope,
        "smoothing(value)",
        "How quickly it catches up, each second.",
        |game, (value,)| follow(game, [value], |following, [value]| following.smoothing = value),
    );
    api.command(scope, "max_speed(value)", "On each axis, or 0 for no limit.", |game, (value,)| {
        follow(game, [value], |following, [value]| following.max_speed = value)
    });
}

fn shaking(api: &mut Api<Game>, scope: Scope) {
    let mut jolt = |signature, doc, combine: fn(f32, f32) -> f32| {
        api.command(scope, signature, doc, move |game, (amount,): (f64,)| {
            if amount < 0.0 {
                return Err(Fault::host(format!(
                    "an amount cannot be negative, and this is {amount}"
                )));
            }
            behave(game, [amount], |behavior, [amount]| {
                behavior.shake.trauma = combine(behavior.shake.trauma, amount).min(1.0)
            })
        });
    };
    jolt("add_trauma(amount)", "Adds to its shaking, up to 1.", |own, more| own + more);
    jolt("impact(amount)", "Raises its shaking to this, up to 1.", f32::max);
    api.command(
        scope,
        "shake(strength, frequency, decay)",
        "Sets how it shakes, and starts nothing.",
        |game, (a, b, c)| {
            behave(game, [a, b, c], |behavior, settings| {
                [behavior.shake.strength, behavior.shake.frequency, behavior.shake.decay] = settings
            })
        },
    );
}

fn follow<const N: usize>(
    game: &mut Game,
    numbers: [f64; N],
    set: impl FnOnce(&mut Follow, [f32; N]),
) -> Result<(), Fault> {
    behave(game, numbers, |behavior, numbers| set(behavior.follow.get_or_insert_default(), numbers))
}

fn behave<const N: usize>(
    game: &mut Game,
    numbers: [f64; N],
    set: impl FnOnce(&mut CameraBehavior, [f32; N]),
) -> Result<(), Fault> {
    let nth = |n| game.world.active::<CameraBehavior>().nth(n).map(|(entity, _)| entity);
    let camera = match (nth(0), nth(1)) {
        (Some(only), None) => only,
        (Some(first), Some(second)) => {
            let [first, second] = [first, second].map(|entity| game.world.label(entity));
            return Err(Fault::host(format!(
                "both `{first}` and `{second}` have a `sindri.camera.behavior`; switch one off"
            )));
        }
        (None, _) => {
            return Err(Fault::host(
                "no active camera has a `sindri.camera.behavior`; add one, which can be `{}`",
            ));
        }
    };
    let numbers = narrow(numbers)?;
    change(game.component_mut(handle(camera))?, |behavior| set(behavior, numbers))
}

fn lens(
    game: &mut Game,
    entity: Handle,
    projection: CameraProjection,
) -> Result<&mut Camera, Fault> {
    let camera = game.component_mut::<Camera>(entity)?;
    match camera.projection {
        own if own == projection => Ok(camera),
        CameraProjection::Perspective => {
            Err(Fault::host("this camera has perspective; use `Camera.perspective_fov`"))
        }
        CameraProjection::Orthographic => {
            Err(Fault::host("this camera is orthographic; use `Camera.orthographic_size`"))
        }
    }
}
