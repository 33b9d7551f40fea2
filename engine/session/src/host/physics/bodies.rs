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
    api.query(scope, "velocity_x(entity)", "In units a second.", move |game, (entity,)| {
        Ok(f64::from(motion(game, entity)?.0.x))
    });
    api.query(scope, "velocity_y(entity)", "In units a second.", move |game, (entity,)| {
        Ok(f64::from(motion(game, entity)?.0.y))
    });
    api.query(scope, "angular_velocity(entity)", "In radians a second.", move |game, (entity,)| {
        Ok(f64::from(motion(game, entity)?.1))
    });

    let doc = "For a dynamic or a `kinematic_velocity` body.";
    api.command(scope, "set_velocity(entity, x, y)", doc, |game, (entity, x, y)| {
        push(game, entity, Push::Velocity(vector([x, y])?))
    });
    api.command(scope, "set_angular_velocity(entity, velocity)", doc, |game, (entity, spin)| {
        push(game, entity, Push::Spin(number(spin)?))
    });
    let doc = "Acts at once, on a dynamic body.";
    api.command(scope, "apply_impulse(entity, x, y)", doc, |game, (entity, x, y)| {
        push(game, entity, Push::Impulse(vector([x, y])?))
    });
    api.command(
        scope,
        "apply_impulse_at_point(entity, impulse, point)",
        doc,
        |game, (entity, impulse, point)| {
            push(game, entity, Push::ImpulseAt(vector(impulse)?, vector(point)?))
        },
    );
    api.command(scope, "apply_angular_impulse(entity, impulse)", doc, |game, (entity, impulse)| {
        push(game, entity, Push::AngularImpulse(number(impulse)?))
    });
    let doc = "Acts through the next step only, on a dynamic body. Several add up.";
    api.command(scope, "apply_force(entity, force)", doc, |game, (entity, force)| {
        push(game, entity, Push::Force(vector(force)?))
    });
    api.command(scope, "apply_torque(entity, torque)", doc, |game, (entity, torque)| {
        push(game, entity, Push::Torque(number(torque)?))
    });
    let doc =
        "Lets a dynamic body or a character through one-way platforms for so long. 0 cancels it.";
    api.command(
        scope,
        "drop_through(entity, seconds)",
        doc,
        |game, (entity, seconds)| match number(seconds)? {
            ..0.0 => Err(Fault::host("`seconds` must not be negative")),
            seconds => push(game, entity, Push::Drop(seconds)),
        },
    );

    let doc = "Whether it is swept against moving bodies.";
    api.query(scope, "continuous_collision(entity)", doc, |game, (entity,)| {
        Ok(body(game, entity)?.continuous_collision)
    });
    api.command(
        scope,
        "set_continuous_collision(entity, enabled)",
        "For a dynamic body.",
        |game, (entity, enabled)| {
            if body(game, entity)?.kind != BodyKind::Dynamic {
                return Err(Fault::host("only a dynamic body is swept"));
            }
            game.component_mut::<RigidBody>(entity).map(|body| body.continuous_collision = enabled)
        },
    );
    api.query(
        scope,
        "contacts(entity)",
        "Where solids pressed on it in the last step.",
        |game, (entity,)| {
            game.sim
                .physics
                .contacts(&game.world, game.entity(entity)?)
                .map(Contacts)
                .map_err(refusal)
        },
    );

    let doc =
        "Replaces a character's move for the next step. With `snap`, it follows the ground down.";
    api.command(
        scope,
        "move_character(entity, displacement, snap)",
        doc,
        |game, (mover, by, snaps)| {
            let (entity, by) = (game.entity(mover)?, vector(by)?);
            game.sim.physics.move_character(&game.world, entity, by, snaps).map_err(refusal)
        },
    );
    let doc = "What came of its last move. Null before its first, or for what is not an active character.";
    api.query(scope, "character_motion(entity)", doc, |game, (entity,)| {
        Ok(LastMotion(game.sim.physics.character_motion(&game.world, game.entity(entity)?)))
    });
}

fn push(game: &mut Game, entity: Handle, push: Push) -> Result<(), Fault> {
    let entity = game.entity(entity)?;
    game.sim.physics.push(&game.world, entity, push).map_err(refusal)
}

fn body(game: &Game, entity: Handle) -> Result<&RigidBody, Fault> {
    Physics::body(&game.world, game.entity(entity)?).map_err(refusal)
}
