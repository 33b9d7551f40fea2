use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics::{Physics, Push};
use gullin_world::components::{BodyKind, RigidBody};

use super::records::{Contacts, LastMotion};
use super::{number, vector};
use crate::game::Game;
use crate::host::support::refusal;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    let motion = |game: &Game, entity| {
        game.sim.physics.motion(&game.world, game.entity(entity)?).map_err(refusal)
    };
    api.query(scope, "velocity_x(entity)", "In units a second.", move |game, (it,)| {
        Ok(f64::from(motion(game, it)?.0.x))
    });
    api.query(scope, "velocity_y(entity)", "In units a second.", move |game, (it,)| {
        Ok(f64::from(motion(game, it)?.0.y))
    });
    api.query(scope, "angular_velocity(entity)", "In radians a second.", move |game, (it,)| {
        Ok(f64::from(motion(game, it)?.1))
    });

    let doc = "For a dynamic or a `kinematic_velocity` body.";
    api.command(scope, "set_velocity(entity, x, y)", doc, |game, (it, x, y)| {
        push(game, it, Push::Velocity(vector([x, y])?))
    });
    api.command(scope, "set_angular_velocity(entity, velocity)", doc, |game, (it, spin)| {
        push(game, it, Push::Spin(number(spin)?))
    });
    let doc = "Acts at once, on a dynamic body.";
    api.command(scope, "apply_impulse(entity, x, y)", doc, |game, (it, x, y)| {
        push(game, it, Push::Impulse(vector([x, y])?))
    });
    api.command(
        scope,
        "apply_impulse_at_point(entity, impulse, point)",
        doc,
        |game, (it, impulse, point)| {
            push(game, it, Push::ImpulseAt(vector(impulse)?, vector(point)?))
        },
    );
    api.command(scope, "apply_angular_impulse(entity, impulse)", doc, |game, (it, impulse)| {
        push(game, it, Push::AngularImpulse(number(impulse)?))
    });
    let doc = "Acts through the next step only, on a dynamic body. Several add up.";
    api.command(scope, "apply_force(entity, force)", doc, |game, (it, force)| {
        push(game, it, Push::Force(vector(force)?))
    });
    api.command(scope, "apply_torque(entity, torque)", doc, |game, (it, torque)| {
        push(game, it, Push::Torque(number(torque)?))
    });
    let doc =
        "Lets a dynamic body or a character through one-way platforms for so long. 0 cancels it.";
    api.command(scope, "drop_through(entity, seconds)", doc, |game, (it, seconds)| {
        match number(seconds)? {
            ..0.0 => Err(Fault::host("`seconds` must not be negative")),
            seconds => push(game, it, Push::Drop(seconds)),
        }
    });

    let doc = "Whether it is swept against moving bodies.";
    api.query(scope, "continuous_collision(entity)", doc, |game, (it,)| {
        Ok(body(game, it)?.continuous_collision)
    });
    api.command(
        scope,
        "set_continuous_collision(entity, enabled)",
        "For a dynamic body.",
        |game, (it, enabled)| {
            if body(game, it)?.kind != BodyKind::Dynamic {
                return Err(Fault::host("only a dynamic body is swept"));
            }
            game.component_mut::<RigidBody>(it).map(|it| it.continuous_collision = enabled)
        },
    );
    api.query(
        scope,
        "contacts(entity)",
        "Where solids pressed on it in the last step.",
        |game, (it,)| {
            game.sim.physics.contacts(&game.world, game.entity(it)?).map(Contacts).map_err(refusal)
        },
    );

    let doc =
        "Replaces a character's move for the next step. With `snap`, it follows the ground down.";
    api.command(
        scope,
        "move_character(entity, displacement, snap)",
        doc,
        |game, (it, by, snaps)| {
            let (entity, by) = (game.entity(it)?, vector(by)?);
            game.sim.physics.move_character(&game.world, entity, by, snaps).map_err(refusal)
        },
    );
    let doc = "What came of its last move. Null before its first, or for what is not an active character.";
    api.query(scope, "character_motion(entity)", doc, |game, (it,)| {
        Ok(LastMotion(game.sim.physics.character_motion(&game.world, game.entity(it)?)))
    });
}

fn push(game: &mut Game, entity: Handle, push: Push) -> Result<(), Fault> {
    let entity = game.entity(entity)?;
    game.sim.physics.push(&game.world, entity, push).map_err(refusal)
}

fn body(game: &Game, entity: Handle) -> Result<&RigidBody, Fault> {
    Physics::body(&game.world, game.entity(entity)?).map_err(refusal)
}
