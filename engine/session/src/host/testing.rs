//! What scenarios and bots can reach, and games cannot.

use gullin_decay::{Api, Fault, Handle, Scope, Value};
use serde_json::Value as Json;

use super::Text;
use super::input::key;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(Scope::GLOBAL, "Test", "Only scenarios and bots have this.");
    let doc = "The entity with this scene id. With none, this is an error.";
    api.query(scope, "entity(id)", doc, |game, (id,): (Text,)| {
        let entity = game.world.by_scene_id(&id).ok_or_else(|| {
            let hint = game.world.similar_id(&id).map(|it| format!("; {it}")).unwrap_or_default();
            Fault::host(format!("the scene has no entity `{id}`{hint}"))
        })?;
        Ok(Handle(entity.to_bits()))
    });
    api.query(
        scope,
        "exists(id)",
        "Whether an entity has this scene id.",
        |game, (id,): (Text,)| Ok(game.world.by_scene_id(&id).is_some()),
    );
    let doc = "Any field, named as a [`set` edit](edits.md) names it. Two to four numbers are a vector or a colour.";
    api.query(scope, "field(entity, field)", doc, |game, (entity, field): (Handle, Text)| {
        let json = game
            .world
            .field(game.entity(entity)?, &field)
            .map_err(|it| Fault::host(it.summary()))?;
        value(&json).ok_or_else(|| {
            Fault::host(format!("`{field}` is a list or an object: name one value in it"))
        })
    });
}

pub(super) fn declare_for_bots(api: &mut Api<Game>) {
    let scope = api.scope(
        Scope::GLOBAL,
        "Bot",
        "Only bots have this. It is the one way that they can affect a game.",
    );
    api.command(
        scope,
        "hold(key)",
        "Keeps a key down for the next frame.",
        |game, (name,): (Text,)| {
            game.caller.held.insert(key(&name)?);
            Ok(())
        },
    );
}

fn value(json: &Json) -> Option<Value> {
    Some(match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => Value::Number(number.as_f64()?),
        Json::String(text) => Value::Text(text.as_str().into()),
        Json::Array(items) => match *items.iter().map(Json::as_f64).collect::<Option<Vec<_>>>()? {
            [x, y] => Value::Vec2([x, y]),
            [x, y, z] => Value::Vec3([x, y, z]),
            [r, g, b, a] => Value::Color([r, g, b, a]),
            _ => return None,
        },
        Json::Object(_) => return None,
    })
}
