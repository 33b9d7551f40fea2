//! `World`: finding entities, making them, and telling them things.

use glam::DVec3;
use gullin_decay::{Api, Fault, Handle, Scope, Value};
use gullin_world::EntityId;
use gullin_world::components::Tags;

use super::assets::Prefab;
use super::support::{Text, handle, narrow};
use crate::game::Game;
use crate::state::NameKind;

/// The most entities that a query answers with.
const LARGEST_GROUP: usize = 8192;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(Scope::GLOBAL, "World", "");
    hierarchy(api, scope);
    queries(api, scope);
    spawning(api, scope);
    signals(api, scope);
    super::shapes::declare_points(api, scope);
}

fn hierarchy(api: &mut Api<Game>, scope: Scope) {
    api.query(
        scope,
        "exists(entity)",
        "False for null, and for an entity that is gone.",
        |game, (entity,): (Handle,)| {
            Ok(EntityId::from_bits(entity.0).is_some_and(|entity| game.world.exists(entity)))
        },
    );
    let doc = "Whether it exists, and neither it, an ancestor nor its scene is switched off.";
    api.query(scope, "is_active(entity)", doc, |game, (entity,): (Handle,)| {
        Ok(EntityId::from_bits(entity.0).is_some_and(|entity| game.world.is_active(entity)))
    });
    let doc = "Switches it, and everything under it, on or off.";
    api.command(scope, "set_active(entity, on)", doc, |game, (entity, on): (Handle, bool)| {
        game.world.set_disabled(game.entity(entity)?, !on).map_err(Fault::host)
    });
    let doc = "Attaches it, or with null detaches it. Its local transform is kept.";
    api.command(
        scope,
        "set_parent(entity, parent)",
        doc,
        |game, (entity, parent): (Handle, Handle)| {
            game.world
                .set_parent(game.entity(entity)?, EntityId::from_bits(parent.0))
                .map_err(Fault::host)
        },
    );
}

fn queries(api: &mut Api<Game>, scope: Scope) {
    let doc = "The first active entity with this name, else the first inactive one, else null.";
    api.query(scope, "find(name)", doc, |game, (name,): (Text,)| {
        let found = game.world.find(&name);
        game.note_lookup(NameKind::EntityName, &name, found.is_some());
        Ok(found.map_or(Handle::NULL, handle))
    });
    api.query(
        scope,
        "has_tag(entity, tag)",
        "False if it is switched off.",
        |game, (entity, tag): (Handle, Text)| {
            let entity = game.entity(entity)?;
            game.note_tag_lookup(&tag);
            Ok(game.world.is_active(entity)
                && game.world.get::<Tags>(entity).is_some_and(|tags| tags.all().contains(&tag)))
        },
    );
    let doc = "The active entities with this tag, in list order. More than 8,192 is an error.";
    api.query(scope, "with_tag(tag)", doc, |game, (tag,): (Text,)| {
        game.note_tag_lookup(&tag);
        group(game.world.with_tag(&tag))
    });
    let doc =
        "The closest of those that have a transform, or null. The first in the list wins a tie.";
    api.query(scope, "nearest(tag, position)", doc, |game, (tag, position): (Text, [f64; 3])| {
        Ok(distances(game, &tag, position)?
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(Handle::NULL, |(_, entity)| handle(entity)))
    });
    let doc = "Those no farther than `radius`, nearest first. More than 8,192 is an error.";
    api.query(
        scope,
        "within_radius(tag, position, radius)",
        doc,
        |game, (tag, position, radius): (Text, [f64; 3], f64)| {
            if !(0.0..=f64::INFINITY).contains(&radius) {
                return Err(Fault::host(format!("a radius cannot be {radius}")));
            }
            let mut near: Vec<_> = distances(game, &tag, position)?
                .filter(|(squared, _)| *squared <= radius * radius)
                .collect();
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            group(near.into_iter().map(|(_, entity)| entity))
        },
    );
}

fn spawning(api: &mut Api<Game>, scope: Scope) {
    let doc = "Makes a prefab's entities and gives its root. Their scripts start later in the same step. A step can make 4,096 entities.";
    api.command(scope, "spawn(prefab)", doc, |game, (prefab,): (Prefab,)| {
        game.spawn(&prefab.0, None).map(handle)
    });
    api.command(
        scope,
        "spawn_child(prefab, parent)",
        "The same, under a parent.",
        |game, (prefab, parent): (Prefab, Handle)| {
            game.spawn(&prefab.0, Some(game.entity(parent)?)).map(handle)
        },
    );
    let doc = "Removes it and everything under it. Null does nothing.";
    api.command(scope, "despawn(entity)", doc, |game, (entity,): (Handle,)| {
        EntityId::from_bits(entity.0).map_or(Ok(()), |entity| game.despawn(entity))
    });
    let doc = "Authors an `@export` field of a script that has not started.";
    api.command(
        scope,
        "set_property(entity, name, value)",
        doc,
        |game, (entity, name, value): (Handle, Text, Value)| {
            game.set_property(game.entity(entity)?, &name, value)
        },
    );
    let doc = "The number that a field was authored with, and not the one that it has now. Of several scripts that have it, the caller comes first.";
    api.query(
        scope,
        "property_number(entity, name, fallback)",
        doc,
        |game, (entity, name, fallback): (Handle, Text, f64)| {
            Ok(game.property_number(game.entity(entity)?, &name).unwrap_or(fallback))
        },
    );
}

fn signals(api: &mut Api<Game>, scope: Scope) {
    let doc = "Adds to a number that waits for the entity to take it.";
    api.command(
        scope,
        "send_signal(entity, name, value)",
        doc,
        |game, (entity, name, value): (Handle, Text, f64)| {
            let entity = game.entity(entity)?;
            *game.scripts.signals.get_or_default(entity).entry(name).or_default() += value;
            Ok(())
        },
    );
    api.command(
        scope,
        "take_signal(name)",
        "The total sent to this entity since it last asked.",
        |game, (name,): (Text,)| {
            let entity = game.slot()?.entity;
            Ok(game
                .scripts
                .signals
                .get_mut(entity)
                .and_then(|signals| signals.remove(&name))
                .unwrap_or(0.0))
        },
    );
}

fn group(entities: impl Iterator<Item = EntityId>) -> Result<Vec<Handle>, Fault> {
    let group: Vec<_> = entities.map(handle).collect();
    match group.len() {
        ..=LARGEST_GROUP => Ok(group),
        count => Err(Fault::host(format!(
            "{count} entities match, and a query can give {LARGEST_GROUP}"
        ))),
    }
}

/// Each active entity that has this tag and a position, in list order, with the square of its
/// distance.
fn distances<'g>(
    game: &'g Game,
    tag: &Text,
    from: [f64; 3],
) -> Result<impl Iterator<Item = (f64, EntityId)> + use<'g>, Fault> {
    narrow(from)?;
    game.note_tag_lookup(tag);
    Ok(game.world.with_tag(tag).filter_map(move |entity| {
        let position = Some(game.world.world_transform(entity)?.position)
            .filter(|position| position.is_finite())?;
        Some((position.as_dvec3().distance_squared(DVec3::from(from)), entity))
    }))
}
