//! Casts and overlap tests.

use glam::{DQuat, DVec3};
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics3d::{FARTHEST, Filter, LARGEST, Probe};
use gullin_world::EntityId;
use gullin_world::components::PieceShape3d;

use super::records::MaybeHit;
use crate::game::Game;
use crate::host::support::{handle, layer_mask, narrow};

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    declare_casts(api, scope);
    declare_overlaps(api, scope);
}

fn declare_casts(api: &mut Api<Game>, scope: Scope) {
    api.query(
        scope,
        "raycast(origin, direction, max_distance, mask, include_sensors, exclude)",
        "The first piece on a line, or null. `exclude` may be null.",
        |game, (origin, direction, length, mask, sensors, exclude)| {
            cast(game, point(origin)?, direction, length, filter(mask, sensors, exclude)?)
        },
    );
    api.query(
        scope,
        "cast_sphere(origin, radius, direction, max_distance, mask, include_sensors, exclude)",
        "The first piece that a moving sphere touches, or null.",
        |game, (origin, radius, direction, length, mask, sensors, exclude)| {
            cast(game, sphere(origin, radius)?, direction, length, filter(mask, sensors, exclude)?)
        },
    );
    api.query(
        scope,
        "cast_box(origin, half_extents, rotation_axis, rotation_angle, direction, max_distance, mask, include_sensors, exclude)",
        "The first piece that a moving box touches, or null. The box does not turn as it goes.",
        |game, (origin, half, axis, angle, direction, length, mask, sensors, exclude)| {
            let probe = turned(cuboid(origin, half)?, axis, angle)?;
            cast(game, probe, direction, length, filter(mask, sensors, exclude)?)
        },
    );
    api.query(
        scope,
        "cast_capsule(origin, half_height, radius, rotation_axis, rotation_angle, direction, max_distance, mask, include_sensors, exclude)",
        "The first piece that a moving capsule touches, or null. The capsule lies along Y before it is turned.",
        |game, (origin, half, radius, axis, angle, direction, length, mask, sensors, exclude)| {
            let probe = turned(capsule(origin, half, radius)?, axis, angle)?;
            cast(game, probe, direction, length, filter(mask, sensors, exclude)?)
        },
    );
}

fn declare_overlaps(api: &mut Api<Game>, scope: Scope) {
    api.query(
        scope,
        "overlap_sphere(centre, radius, mask, include_sensors, exclude)",
        "Each entity that touches a sphere, once, in order of handle.",
        |game, (centre, radius, mask, sensors, exclude)| {
            Ok(overlap(game, sphere(centre, radius)?, filter(mask, sensors, exclude)?))
        },
    );
    api.query(
        scope,
        "overlap_box(centre, half_extents, rotation_axis, rotation_angle, mask, include_sensors, exclude)",
        "Each entity that touches a box, once, in order of handle.",
        |game, (centre, half, axis, angle, mask, sensors, exclude)| {
            let probe = turned(cuboid(centre, half)?, axis, angle)?;
            Ok(overlap(game, probe, filter(mask, sensors, exclude)?))
        },
    );
    api.query(
        scope,
        "overlap_capsule(centre, half_height, radius, rotation_axis, rotation_angle, mask, include_sensors, exclude)",
        "Each entity that touches a capsule, once, in order of handle.",
        |game, (centre, half, radius, axis, angle, mask, sensors, exclude)| {
            let probe = turned(capsule(centre, half, radius)?, axis, angle)?;
            Ok(overlap(game, probe, filter(mask, sensors, exclude)?))
        },
    );
}

fn cast(
    game: &Game,
    probe: Probe,
    direction: [f64; 3],
    length: f64,
    filter: Filter,
) -> Result<MaybeHit, Fault> {
    let direction = unit("direction", direction)?;
    if narrow([length])?[0] < 0.0 {
        return Err(Fault::host("`max_distance` must not be negative"));
    }
    let simulation = game.sim.physics3d.get();
    Ok(MaybeHit(
        simulation
            .and_then(|simulation| simulation.cast(&game.world, &probe, direction, length, filter)),
    ))
}

fn overlap(game: &Game, probe: Probe, filter: Filter) -> Vec<Handle> {
    let simulation = game.sim.physics3d.get();
    let touched = simulation.map(|simulation| simulation.overlap(&game.world, &probe, filter));
    touched.into_iter().flatten().map(handle).collect()
}

fn point(centre: [f64; 3]) -> Result<Probe, Fault> {
    if narrow(centre)?.iter().any(|coordinate| coordinate.abs() > FARTHEST) {
        return Err(Fault::host("a query must start within a billion units of the origin"));
    }
    Ok(Probe::point(centre.into()))
}

fn sphere(centre: [f64; 3], radius: f64) -> Result<Probe, Fault> {
    Ok(Probe { shape: Some(PieceShape3d::Sphere(size("radius", radius)?)), ..point(centre)? })
}

fn cuboid(centre: [f64; 3], half_extents: [f64; 3]) -> Result<Probe, Fault> {
    let [x, y, z] = half_extents.map(|half| size("half_extents", half));
    Ok(Probe { shape: Some(PieceShape3d::Box([x?, y?, z?])), ..point(centre)? })
}

fn capsule(centre: [f64; 3], half_height: f64, radius: f64) -> Result<Probe, Fault> {
    let ([half_height], radius) = (narrow([half_height])?, size("radius", radius)?);
    if !(0.0..=LARGEST).contains(&half_height) {
        return Err(Fault::host("`half_height` must be from 0 to a million"));
    }
    Ok(Probe { shape: Some(PieceShape3d::Capsule { half_height, radius }), ..point(centre)? })
}

fn turned(probe: Probe, axis: [f64; 3], angle: f64) -> Result<Probe, Fault> {
    narrow([angle])?;
    let rotation = DQuat::from_axis_angle(unit("rotation_axis", axis)?, angle);
    Ok(Probe { rotation: rotation.as_quat(), ..probe })
}

fn size(name: &str, size: f64) -> Result<f32, Fault> {
    let [size] = narrow([size])?;
    if size > 0.0 && size <= LARGEST {
        Ok(size)
    } else {
        Err(Fault::host(format!("`{name}` must be above 0, and at most a million")))
    }
}

fn unit(name: &str, direction: [f64; 3]) -> Result<DVec3, Fault> {
    narrow(direction)?;
    let direction = DVec3::from(direction);
    // Dividing first keeps the length of a very short direction from rounding to zero.
    (direction / direction.abs().max_element())
        .try_normalize()
        .ok_or_else(|| Fault::host(format!("`{name}` must not be zero")))
}

fn filter(mask: f64, sensors: bool, exclude: Handle) -> Result<Filter, Fault> {
    Ok(Filter { mask: layer_mask(mask)?, sensors, exclude: [EntityId::from_bits(exclude.0), None] })
}
