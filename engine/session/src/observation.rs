//! A run's state by name, leaving out whatever is at its default.
//!
//! It does not depend on the order of entities, or on how the engine stores anything, so adding a
//! field to a component does not disturb what users have stored.

use std::cell::Cell;
use std::collections::BTreeMap;

use gullin_decay::Value;
use gullin_sim::Saved;
use gullin_world::components::default_fields;
use gullin_world::{EntityId, Transform, World};

use crate::Session;

/// Values share their parts, so a small one could otherwise unfold without end.
const MOST_PARTS: usize = 100_000;

/// A text counts as one more part for each run of this many bytes.
const BYTES_A_PART: usize = 256;

/// What can be observed of a run at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The numbers that scripts share through `Game`.
    pub board: BTreeMap<String, Observed>,
    /// What the game has saved.
    pub save: BTreeMap<String, Observed>,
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
    /// A variant, or the type of something that only the engine can see into.
    Name(String),
    /// Another entity, by scene id.
    Entity(String),
    /// A vector, a colour or a list. A map, a struct or a timer is a list of names and values in pairs.
    List(Vec<Observed>),
}

impl Session {
    /// The run's state by name.
    pub fn observe(&self) -> Observation {
        let world = self.world();
        let board = self.game.board.changed(self.game.code.program.state_keys());
        let board = board.map(|(name, number)| (name.to_owned(), Observed::Number(number)));
        let save = self.sim().saves.values().iter().map(|(key, value)| {
            let value = match value {
                Saved::Flag(truth) => Observed::Bool(*truth),
                Saved::Number(number) => Observed::Number(*number),
                Saved::Text(text) => Observed::Text(text.to_string()),
            };
            (key.to_string(), value)
        });
        let entities = world.entities().map(|entity| (world.label(entity), self.fields_of(entity)));
        Observation { board: board.collect(), save: save.collect(), entities: entities.collect() }
    }

    fn fields_of(&self, entity: EntityId) -> BTreeMap<String, Observed> {
        let world = self.world();
        let Transform { position, rotation, scale, z_locked } =
            world.transform(entity).copied().unwrap_or_default();
        let (rest, cursor) = (Transform::IDENTITY, self.sim().animations.cursor(entity));
        let (velocity, spin) = self.sim().physics.live_motion(entity).unwrap_or_default();
        let playhead = self.sim().playheads.of(world, entity);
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
            (
                "physics.velocity",
                (velocity != glam::Vec2::ZERO).then(|| numbers(velocity.to_array())),
            ),
            ("physics.angular_velocity", (spin != 0.0).then_some(Observed::Number(spin.into()))),
            (
                "sequence.time",
                playhead.filter(|it| it.time != 0.0).map(|it| Observed::Number(it.time)),
            ),
            ("sequence.finished", playhead.filter(|it| it.finished).map(|_| Observed::Bool(true))),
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
        for (part, script, values) in self.game.scripts.fields(entity) {
            let declared = self.game.code.program.script(script).fields();
            for (field, value) in
                declared.iter().zip(values).filter(|(_, value)| **value != Value::Null)
            {
                let mark = if part.is_empty() { "" } else { "#" };
                fields.insert(
                    format!("fields{mark}{part}.{}", field.name),
                    Observed::of(value, world),
                );
            }
        }
        fields
    }
}

impl Observed {
    /// What a component's field is when an observation leaves it out. Both are named as it names them.
    pub fn default_of(component: &str, field: &str) -> Option<Self> {
        let all =
            default_fields(&format!("sindri.{component}")).or_else(|| default_fields(component))?;
        field.split('.').try_fold(&all, |value, key| value.get(key)).cloned().map(observed)
    }

    /// A script's value, with an entity named by its scene id.
    pub fn of(value: &Value, world: &World) -> Self {
        Self::within(value, world, &Cell::new(MOST_PARTS))
    }

    fn within(value: &Value, world: &World, room: &Cell<usize>) -> Self {
        let parts = if let Value::Text(text) = value { 1 + text.len() / BYTES_A_PART } else { 1 };
        let Some(left) = room.get().checked_sub(parts) else { return Self::Name("...".to_owned()) };
        room.set(left);
        let of = |value| Self::within(value, world, room);
        let named = |name: &str, value| Self::List(vec![Self::Name(name.to_owned()), value]);
        match value {
            Value::Variant(_) => Self::Name(value.to_string()),
            Value::Asset(_, id) => Self::Text(id.to_string()),
            Value::Ticket(ty, _) => Self::Name((*ty).to_owned()),
            Value::Part(ty, entity, name) => Self::List(vec![
                Self::Name(name.as_ref().map_or((*ty).to_owned(), |it| format!("{ty}#{it}"))),
                Self::of(&Value::Entity(*entity), world),
            ]),
            Value::Timer(it) => Self::List(vec![
                named("left", Self::Number(it.left)),
                named("duration", Self::Number(it.duration)),
            ]),
            Value::List(list) => Self::List(list.items().iter().take(left).map(of).collect()),
            Value::Map(map) => Self::List(
                map.entries()
                    .take(left)
                    .map(|(key, it)| Self::List(vec![of(key), of(it)]))
                    .collect(),
            ),
            Value::Struct(it) => Self::List(
                it.shape()
                    .fields
                    .iter()
                    .zip(it.fields())
                    .map(|(name, it)| named(name, of(it)))
                    .collect(),
            ),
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
