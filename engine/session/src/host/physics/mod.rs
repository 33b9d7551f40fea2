//! `Physics`. Each call checks all of its arguments before it changes anything.

mod bodies;
mod events;
mod joints;
mod queries;
mod records;

use glam::Vec2;
use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::physics::Physics;
use gullin_world::components::PhysicsWorld;
use gullin_world::{EntityId, one_of};

use super::support::{Text, handle, narrow};
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let doc = "[Bodies, joints and characters](physics.md). Points and directions are the world's, and angles are in radians, counter-clockwise.";
    let scope = api.scope(Scope::GLOBAL, "Physics", doc);
    records::declare(api);
    bodies::declare(api, scope);
    events::declare(api, scope);
    declare_for_the_world(api, scope);
    queries::declare(api, scope);
    joints::declare(api, scope);
}

fn declare_for_the_world(api: &mut Api<Game>, scope: Scope) {
    api.query(
        scope,
        "gravity()",
        "Zero, in a scene with no `sindri.physics2d.world`.",
        |game, ()| Ok(Physics::gravity(&game.world).as_dvec2().to_array()),
    );
    api.command(
        scope,
        "set_gravity(gravity)",
        "It wakes whatever is at rest.",
        |game, (gravity,)| {
            let (gravity, (entity, _)) = (narrow(gravity)?, settings(game)?);
            game.component_mut::<PhysicsWorld>(handle(entity))
                .map(|settings| settings.gravity = gravity)
        },
    );
    api.query(scope, "layer(name)", "The mask of one named layer.", |game, (name,): (Text,)| {
        Ok(f64::from(layer(game, &name)?))
    });
    api.query(scope, "mask(names)", "The mask of several.", |game, (names,): (Vec<Text>,)| {
        names
            .iter()
            .try_fold(0, |mask, name| Ok(mask | layer(game, name)?))
            .map(|mask: u32| f64::from(mask))
    });
}

fn settings(game: &Game) -> Result<(EntityId, &PhysicsWorld), Fault> {
    game.world
        .active()
        .next()
        .ok_or_else(|| Fault::host("the scene has no active `sindri.physics2d.world`"))
}

fn layer(game: &Game, name: &str) -> Result<u32, Fault> {
    layer_among(&settings(game)?.1.layers, name)
}

/// The mask of one layer, given the names that a physics world has for its layers.
pub(super) fn layer_among(names: &[String], name: &str) -> Result<u32, Fault> {
    let bit =
        names.iter().position(|known| known == name && !name.is_empty()).ok_or_else(|| {
            let help = one_of(name, names.iter().filter(|known| !known.is_empty()));
            Fault::host(format!(
                "there is no layer `{name}`; {}",
                help.as_deref().unwrap_or("the physics world names none")
            ))
        })?;
    Ok(1 << bit)
}

fn number(value: f64) -> Result<f32, Fault> {
    narrow([value]).map(|[number]| number)
}

fn vector(value: [f64; 2]) -> Result<Vec2, Fault> {
    narrow(value).map(Vec2::from)
}

/// Converts a handle that may be null. Null gives `None`, and a stale handle is an error.
fn optional(game: &Game, entity: Handle) -> Result<Option<EntityId>, Fault> {
    (entity != Handle::NULL).then(|| game.entity(entity)).transpose()
}
