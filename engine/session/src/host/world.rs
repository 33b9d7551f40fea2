use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::EntityId;

use super::Text;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(Scope::GLOBAL, "World", "");
    let doc = "The first active entity with this name, else the first inactive one, else null.";
    api.query(scope, "find(name)", doc, |game, (name,): (Text,)| {
        Ok(game.world.find(&name).map_or(Handle::NULL, |entity| Handle(entity.to_bits())))
    });
    api.query(
        scope,
        "exists(entity)",
        "False for null, and for an entity that is gone.",
        |game, (entity,): (Handle,)| {
            Ok(EntityId::from_bits(entity.0).is_some_and(|entity| game.world.exists(entity)))
        },
    );
    let doc = "Whether it exists, and neither it nor an ancestor is switched off.";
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
    let doc = "Removes it and everything under it. Null does nothing.";
    api.command(scope, "despawn(entity)", doc, |game, (entity,): (Handle,)| {
        EntityId::from_bits(entity.0)
            .map_or(Ok(()), |entity| game.world.despawn(entity).map_err(Fault::host))
    });
    api.unsupported(
        scope,
        "spawn spawn_child has_tag with_tag nearest within_radius set_property property_number
         send_signal take_signal set_shape_point",
    );
}
