//! An entity's `name`, `parent`, `children` and `child`.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::{EntityId, World};

use super::support::{Text, handle};
use crate::game::Game;
use crate::state::NameKind;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = Scope::ENTITY;
    api.reading(scope, "name", "Its name, or `\"\"` if it has none.", |game, (entity,)| {
        Ok(Text::from(game.world.name(game.entity(entity)?).unwrap_or_default()))
    });
    api.property(
        scope,
        "parent",
        "The entity above it, or null. A write does what `World.set_parent` does.",
        |game, entity| Ok(game.world.parent(game.entity(entity)?).map_or(Handle::NULL, handle)),
        |game, entity, parent: Handle| {
            let (entity, parent) = (game.entity(entity)?, EntityId::from_bits(parent.0));
            game.world.set_parent(entity, parent).map_err(Fault::host)
        },
    );
    let doc = "The entities directly under it, active or not, in list order.";
    api.reading(scope, "children", doc, |game, (entity,)| {
        let mut children = game.world.children(game.entity(entity)?).to_vec();
        children.sort_by_key(|&child| game.world.rank(child));
        Ok(children.into_iter().map(handle).collect::<Vec<_>>())
    });
    let doc =
        "The first of its children with this name, or null. `\"arm/hand\"` goes down two levels.";
    api.query(scope, "child(name)", doc, |game, (entity, path): (Handle, Text)| {
        let (world, entity) = (&game.world, game.entity(entity)?);
        let found = child(world, entity, &path).or_else(|| {
            path.split('/').try_fold(entity, |parent, name| child(world, parent, name))
        });
        if found.is_none() && !path.contains('/') {
            game.note_lookup(NameKind::EntityName, &path, false);
        }
        Ok(found.map_or(Handle::NULL, handle))
    });
}

fn child(world: &World, parent: EntityId, name: &str) -> Option<EntityId> {
    let named = world.children(parent).iter().filter(|&&child| world.name(child) == Some(name));
    named.copied().min_by_key(|&child| world.rank(child))
}
