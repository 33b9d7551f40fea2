//! Reading and changing how bodies and characters move.

use glam::Vec3;
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics3d::{LARGEST, Push, Velocity, require_body};
use gullin_world::components::Character3d;

use super::records::LastMotion;
use crate::game::Game;
use crate::host::support::{narrow, refusal};

const NOT_IN_PLAYER: &str = "this player was built without 3D physics";

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    let doc = "A body's velocity, in units a second.";
    api.query(scope, "velocity(entity)", doc, |game, (entity,)| {
        Ok(widen(velocity(game, entity)?.linear))
    });
    let doc = "How fast a body turns about each of the world's axes, in radians a second.";
    api.query(scope, "angular_velocity(entity)", doc, |game, (entity,)| {
        Ok(widen(velocity(game, entity)?.angular))
    });
    let doc = "For a dynamic or a `kinematic_velocity` body.";
    api.command(scope, "set_velocity(entity, velocity)", doc, |game, (entity, velocity)| {
        push(game, entity, Push::Velocity(vector(velocity)?))
    });
    api.command(scope, "set_angular_velocity(entity, velocity)", doc, |game, (entity, spin)| {
        push(game, entity, Push::Spin(vector(spin)?))
    });
    let doc = "Acts at once, through the centre of a dynamic body's mass.";
    api.command(scope, "apply_impulse(entity, impulse)", doc, |game, (entity, impulse)| {
        push(game, entity, Push::Impulse(vector(impulse)?))
    });

    let doc =
        "Replaces a character's move for the next step. With `snap`, it follows the ground down.";
    api.command(
        scope,
        "move_character(entity, displacement, snap)",
        doc,
        |game, (entity, by, snaps)| move_character(game, entity, vector(by)?, snaps),
    );
    let doc = "What came of a character's last move. Null before its first, or for what is not an active character.";
    api.query(scope, "character_motion(entity)", doc, |game, (entity,)| {
        let (entity, simulation) = (game.entity(entity)?, game.sim.physics3d.get());
        Ok(LastMotion(
            simulation.and_then(|simulation| simulation.character_motion(&game.world, entity)),
        ))
    });
}

fn velocity(game: &Game, entity: Handle) -> Result<Velocity, Fault> {
    game.sim.physics3d.velocity(&game.world, game.entity(entity)?).map_err(refusal)
}

fn push(game: &mut Game, entity: Handle, push: Push) -> Result<(), Fault> {
    let entity = game.entity(entity)?;
    require_body(&game.world, entity).map_err(refusal)?;
    let (simulation, world) = game.physics3d().ok_or_else(|| Fault::host(NOT_IN_PLAYER))?;
    simulation.push(world, entity, push).map_err(refusal)
}

fn move_character(game: &mut Game, character: Handle, by: Vec3, snaps: bool) -> Result<(), Fault> {
    game.component::<Character3d>(character)?;
    let entity = game.entity(character)?;
    if !game.world.is_active(entity) {
        return Err(Fault::host(format!("entity `{}` is not active", game.world.label(entity))));
    }
    if by.abs().max_element() > LARGEST {
        return Err(Fault::host("`displacement` must be within a million"));
    }
    let (simulation, _) = game.physics3d().ok_or_else(|| Fault::host(NOT_IN_PLAYER))?;
    simulation.move_character(entity, by, snaps);
    Ok(())
}

fn vector(numbers: [f64; 3]) -> Result<Vec3, Fault> {
    narrow(numbers).map(Vec3::from)
}

/// Adding zero turns -0 into 0, which a script would otherwise print.
fn widen(vector: Vec3) -> [f64; 3] {
    (vector.as_dvec3() + 0.0).into()
}
