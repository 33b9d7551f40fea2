use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics::{Filter, Solid};
use gullin_world::EntityId;

use super::records::MaybeHit;
use super::{number, vector};
use crate::game::Game;
use crate::host::support::{handle, layer_mask, point};

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    api.query(
        scope,
        "raycast(origin, direction, max_distance, mask, include_sensors, exclude)",
        "The first piece on a line, or null. `exclude` may be null.",
        |game, (origin, way, length, mask, sensors, exclude)| {
            cast(
                game,
                Solid::circle(point(origin)?, 0.0),
                way,
                length,
                filter(mask, sensors, exclude)?,
            )
        },
    );
    api.query(
        scope,
        "cast_circle(origin, radius, direction, max_distance, mask, include_sensors, exclude)",
        "The first piece that a moving circle touches, or null.",
        |game, (origin, radius, way, length, mask, sensors, exclude)| {
            cast(game, circle(origin, radius)?, way, length, filter(mask, sensors, exclude)?)
        },
    );
    api.query(
        scope,
        "cast_box(origin, half_size, rotation, direction, max_distance, mask, include_sensors, exclude)",
        "The same for a box, which does not turn as it goes.",
        |game, (origin, half, turn, way, length, mask, sensors, exclude)| {
            cast(game, rectangle(origin, half, turn)?, way, length, filter(mask, sensors, exclude)?)
        },
    );
    api.query(
        scope,
        "overlap_circle(center, radius, mask, include_sensors, exclude)",
        "Each entity that touches a circle, once, in order of handle.",
        |game, (centre, radius, mask, sensors, exclude)| {
            Ok(overlap(game, circle(centre, radius)?, filter(mask, sensors, exclude)?))
        },
    );
    api.query(
        scope,
        "overlap_box(center, half_size, rotation, mask, include_sensors, exclude)",
        "The same for a box.",
        |game, (centre, half, turn, mask, sensors, exclude)| {
            Ok(overlap(game, rectangle(centre, half, turn)?, filter(mask, sensors, exclude)?))
        },
    );
}

fn cast(
    game: &Game,
    shape: Solid,
    way: [f64; 2],
    length: f64,
    filter: Filter,
) -> Result<MaybeHit, Fault> {
    let way =
        point(way)?.try_normalize().ok_or_else(|| Fault::host("`direction` must not be zero"))?;
    if number(length)? < 0.0 {
        return Err(Fault::host("`max_distance` must not be negative"));
    }
    Ok(MaybeHit(game.sim.physics.cast(&game.world, &shape, way, length, filter)))
}

fn overlap(game: &Game, shape: Solid, filter: Filter) -> Vec<Handle> {
    game.sim.physics.overlap(&game.world, &shape, filter).into_iter().map(handle).collect()
}

fn circle(centre: [f64; 2], radius: f64) -> Result<Solid, Fault> {
    if number(radius)? > 0.0 {
        Ok(Solid::circle(point(centre)?, radius))
    } else {
        Err(Fault::host("`radius` must be above 0"))
    }
}

fn rectangle(centre: [f64; 2], half_size: [f64; 2], turn: f64) -> Result<Solid, Fault> {
    number(turn)?;
    if vector(half_size)?.min_element() > 0.0 {
        Ok(Solid::rectangle(point(centre)?, half_size.into(), turn))
    } else {
        Err(Fault::host("`half_size` must be above 0"))
    }
}

fn filter(mask: f64, sensors: bool, exclude: Handle) -> Result<Filter, Fault> {
    Ok(Filter { mask: layer_mask(mask)?, sensors, exclude: EntityId::from_bits(exclude.0) })
}
