//! A run's state by name, leaving out whatever is at its default.
//!
//! It does not depend on the order of entities, or on how the engine stores anything, so adding a
//! field to a component does not disturb what users have stored.

use std::collections::BTreeMap;

use gullin_decay::Value;
use gullin_world::{EntityId, Transform, World};

use crate::Session;

/// What can be observed of a run at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The numbers that scripts share through `Game`.
    pub board: BTreeMap<String, Observed>,
    /// Each entity's fields, by scene id and then by dotted path.
    pub entities: BTreeMap<String, BTreeMap<String, Observed>>,
}

/// One observed value.
#[derive(Clone, Debug, PartialEq)]
pub enum Observed {
    /// Nothing.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Text.
    Text(String),
    /// Another entity, by scene id.
    Entity(String),
    /// A vector, a colour or a list.
    List(Vec<Observed>),
}

impl Session {
    /// The run's state by name.
    pub fn observe(&self) -> Observation {
        let world = self.world();
        let board = self
            .game
            .board
            .iter()
            .map(|(name, &number)| (name.to_string(), Observed::Number(number)));
        let entities = world.entities().map(|entity| (world.label(entity), self.fields_of(entity)));
        let mut entities: BTreeMap<_, _> = entities.collect();
        for (entity, name, value) in
            self.scripts.fields().filter(|(.., value)| **value != Value::Null)
        {
            if let Some(fields) =
                entities.get_mut(&world.label(entity)).filter(|_| world.exists(entity))
            {
                fields.insert(format!("fields.{name}"), Observed::of(value, world));
            }
        }
        Observation { board: board.collect(), entities }
    }

    fn fields_of(&self, entity: EntityId) -> BTreeMap<String, Observed> {
        let world = self.world();
        let Transform { position, rotation, scale, z_locked } =
            world.transform(entity).copied().unwrap_or_default();
        let (rest, cursor) = (Transform::IDENTITY, self.sim().animations.cursor(entity));
        let own = [
            ("name", world.name(entity).map(|name| Observed::Text(name.to_owned()))),
            ("parent", world.parent(entity).map(|parent| Observed::Entity(world.label(parent)))),
            ("disabled", world.is_disabled(entity).then_some(Observed::Bool(true))),
            (
                "transform.position",
                (position != rest.position).then(|| numbers(position.to_array())),
            ),
            (
                "transform.rotation",
                (rotation != rest.rotation).then(|| numbers(rotation.to_array())),
            ),
            ("transform.scale", (scale != rest.scale).then(|| numbers(scale.to_array()))),
            ("transform.z_locked", z_locked.then_some(Observed::Bool(true))),
            (
                "animation.frame",
                (cursor.frame != 0).then_some(Observed::Number(cursor.frame as f64)),
            ),
            ("animation.finished", cursor.finished.then_some(Observed::Bool(true))),
        ];
        let mut fields =
            own.into_iter().filter_map(|(path, value)| Some((path.to_owned(), value?))).collect();
        for (key, payload) in world.non_default_fields(entity) {
            flatten(
                key.strip_prefix("sindri.").unwrap_or(key).to_owned(),
                payload.into(),
                &mut fields,
            );
        }
        fields
    }
}

impl Observed {
    /// A script's value, with an entity named by its scene id.
    pub fn of(value: &Value, world: &World) -> Self {
        match value {
            Value::Number(number) => Self::Number(*number),
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Text(text) => Self::Text(text.to_string()),
            Value::Vec2(all) => numbers(*all),
            Value::Vec3(all) => numbers(*all),
            Value::Color(all) => numbers(*all),
            Value::Entity(handle) => {
                let alive = EntityId::from_bits(handle.0).filter(|&entity| world.exists(entity));
                Self::Entity(alive.map_or("(gone)".to_owned(), |entity| world.label(entity)))
            }
            _ => Self::Null,
        }
    }
}

fn numbers(all: impl IntoIterator<Item = impl Into<f64>>) -> Observed {
    Observed::List(all.into_iter().map(|number| Observed::Number(number.into())).collect())
}

fn flatten(path: String, value: serde_json::Value, fields: &mut BTreeMap<String, Observed>) {
    match value {
        serde_json::Value::Object(object) if !object.is_empty() => {
            object
                .into_iter()
                .for_each(|(key, value)| flatten(format!("{path}.{key}"), value, fields));
        }
        leaf => drop(fields.insert(path, observed(leaf))),
    }
}

fn observed(value: serde_json::Value) -> Observed {
    use serde_json::Value as Json;
    match value {
        Json::Null => Observed::Null,
        Json::Bool(truth) => Observed::Bool(truth),
        Json::Number(number) => number.as_f64().map_or(Observed::Null, Observed::Number),
        Json::String(text) => Observed::Text(text),
        Json::Array(items) => Observed::List(items.into_iter().map(observed).collect()),
        Json::Object(fields) => {
            let pair = |(key, value)| Observed::List(vec![Observed::Text(key), observed(value)]);
            Observed::List(fields.into_iter().map(pair).collect())
        }
    }
}
