use glam::{BVec3, Vec3};
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::Transform;

use super::support::narrow;
use crate::game::Game;

/// Converting a position through a parent and back can change it by this much, which must not count
/// as breaking a Z lock.
const ROUNDING: f32 = 1e-5;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "An entity with no transform reads as the identity, and gains one when written. A write that \
               would move a locked Z is refused.";
    let scope = api.scope(Scope::ENTITY, "transform", doc);
    api.property_by_parts(
        scope,
        "position",
        "Relative to its parent.",
        |game, entity| Ok(widen(position(game, entity)?)),
        |game, entity, position| move_to(game, entity, narrow(position)?.into()),
        |game, entity, at, number| {
            let (old, [number]) = (position(game, entity)?, narrow([number])?);
            move_to(
                game,
                entity,
                Vec3::select(BVec3::new(at == 0, at == 1, at == 2), Vec3::splat(number), old),
            )
        },
    );
    api.property(
        scope,
        "scale",
        "Negative mirrors.",
        |game, entity| Ok(widen(read(game, entity)?.scale)),
        |game, entity, scale| {
            write(game, entity, scale, |transform, scale| transform.scale = scale.into())
        },
    );
    api.property(
        scope,
        "rotation_z",
        "In radians, counter-clockwise. A write replaces the whole rotation.",
        |game, entity| Ok(f64::from(read(game, entity)?.rotation_z())),
        |game, entity, radians| {
            write(game, entity, [radians], |transform, [radians]| transform.set_rotation_z(radians))
        },
    );
    api.property(
        scope,
        "world_position",
        "Where it is once its ancestors are applied.",
        |game, entity| {
            Ok(widen(game.world.world_transform(game.entity(entity)?).unwrap_or_default().position))
        },
        |game, entity, point| store(game, entity, moved_to(game, entity, point)?),
    );
    super::rotation::declare(api, scope);
}

/// The transform that would put an entity at a point in the world.
pub(super) fn moved_to(game: &Game, entity: Handle, point: [f64; 3]) -> Result<Transform, Fault> {
    let (mut local, own) = (
        game.world.local_position(game.entity(entity)?, narrow(point)?.into()),
        read(game, entity)?,
    );
    narrow(widen(local))?;
    if own.z_locked
        && (local.z - own.position.z).abs() <= ROUNDING * local.abs().max_element().max(1.0)
    {
        local.z = own.position.z;
    }
    Ok(Transform { position: local, ..own })
}

#[inline(always)]
fn position(game: &Game, entity: Handle) -> Result<Vec3, Fault> {
    Ok(game
        .world
        .transform(game.entity(entity)?)
        .map_or(Vec3::ZERO, |transform| transform.position))
}

#[inline(always)]
fn move_to(game: &mut Game, entity: Handle, position: Vec3) -> Result<(), Fault> {
    game.world.set_position(game.entity(entity)?, position).map_err(Fault::host)
}

#[inline]
fn widen(vector: Vec3) -> [f64; 3] {
    vector.as_dvec3().into()
}

#[inline]
pub(super) fn read(game: &Game, entity: Handle) -> Result<Transform, Fault> {
    Ok(game.world.transform(game.entity(entity)?).copied().unwrap_or_default())
}

#[inline]
fn write<const N: usize>(
    game: &mut Game,
    entity: Handle,
    numbers: [f64; N],
    change: impl FnOnce(&mut Transform, [f32; N]),
) -> Result<(), Fault> {
    let mut transform = read(game, entity)?;
    change(&mut transform, narrow(numbers)?);
    store(game, entity, transform)
}

#[inline]
pub(super) fn store(game: &mut Game, entity: Handle, transform: Transform) -> Result<(), Fault> {
    game.world.set_transform(game.entity(entity)?, Some(transform)).map_err(Fault::host)
}
