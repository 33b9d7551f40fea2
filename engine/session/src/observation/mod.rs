//! A run's state by name, leaving out whatever is at its default.
//!
//! It does not depend on the order of entities, or on how the engine stores anything, so adding a
//! field to a component does not disturb what users have stored.

mod values;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use gullin_decay::Value;
use gullin_sim::Saved;
use gullin_world::components::ComponentType;
use gullin_world::{EntityId, Transform, World};

use crate::Session;
use values::Observer;

/// What can be observed of a run at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Observation {
    /// The numbers that scripts share through `Game`, a time scale other than 1, and whether the game has quit.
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
    /// The name of an enum's variant, or of the type of a value that scripts cannot look into.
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
        let mut board = board.collect();
        let scale = self.sim().clock.scale();
        if scale != 1.0 {
            insert_apart(&mut board, "Time.scale".to_owned(), Observed::Number(scale));
        }
        if self.has_quit() {
            insert_apart(&mut board, "Game.quit".to_owned(), Observed::Bool(true));
        }
        let save = self.sim().saves.values().iter().map(|(key, value)| {
            let value = match value {
                Saved::Flag(truth) => Observed::Bool(*truth),
                Saved::Number(number) => Observed::Number(*number),
                Saved::Text(text) => Observed::Text(text.to_string()),
            };
            (key.to_string(), value)
        });
        // Sorting by label makes the choice of which values are cut short independent of the order
        // of entities.
        let mut labelled: Vec<_> =
            world.entities().map(|entity| (world.label(entity), entity)).collect();
        labelled.sort_by(|(a, _), (b, _)| a.cmp(b));
        let mut entities = BTreeMap::new();
        Observer::with(world, |observer| {
            for (label, entity) in labelled {
                insert_apart(&mut entities, label, self.fields_of(entity, observer));
            }
        });
        Observation { board, save: save.collect(), entities }
    }

    fn fields_of(
        &self,
        entity: EntityId,
        observer: &mut Observer<'_>,
    ) -> BTreeMap<String, Observed> {
        let world = self.world();
        let Transform { position, rotation, scale, z_locked } =
            world.transform(entity).copied().unwrap_or_default();
        let (rest, cursor) = (Transform::IDENTITY, self.sim().animations.cursor(entity));
        let (velocity, spin) = self.sim().physics.live_motion(entity).unwrap_or_default();
        let simulation = self.sim().physics3d.get();
        let in_3d =
            simulation.and_then(|simulation| simulation.live_velocity(entity)).unwrap_or_default();
        let unless_zero =
            |vector: glam::Vec3| (vector != glam::Vec3::ZERO).then(|| numbers(vector.to_array()));
        let playhead = self.sim().playheads.of(world, entity);
        let model = self.sim().animations.model_cursor(entity);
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
            ("physics3d.velocity", unless_zero(in_3d.linear)),
            ("physics3d.angular_velocity", unless_zero(in_3d.angular)),
            (
                "sequence.time",
                playhead
                    .filter(|playhead| playhead.time != 0.0)
                    .map(|playhead| Observed::Number(playhead.time)),
            ),
            (
                "sequence.finished",
                playhead.filter(|playhead| playhead.finished).map(|_| Observed::Bool(true)),
            ),
            ("animation.finished", cursor.finished.then_some(Observed::Bool(true))),
            (
                "gullin.animation.model.time",
                (model.seconds != 0.0).then_some(Observed::Number(model.seconds)),
            ),
            ("gullin.animation.model.finished", model.finished.then_some(Observed::Bool(true))),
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
                let path = format!("fields{mark}{part}.{}", field.name);
                insert_apart(&mut fields, path, observer.observe(value));
            }
        }
        fields
    }
}

impl Observed {
    /// The default of a component's field, which an observation leaves out. `component` and `field`
    /// are spelt as in an observation.
    pub fn default_of(component: &str, field: &str) -> Option<Self> {
        let prefixed = format!("sindri.{component}");
        let all =
            ComponentType::of(&prefixed).or_else(|| ComponentType::of(component))?.0.defaults();
        field.split('.').try_fold(&all, |value, key| value.get(key)).cloned().map(observed)
    }

    /// A script's value, with an entity named by its scene id.
    ///
    /// One of more than 100,000 parts is cut short, and ends with a digest of all of it.
    pub fn of(value: &Value, world: &World) -> Self {
        Observer::with(world, |observer| observer.observe(value))
    }
}

/// Adds a value under its name, or beside another that has the same one, so that neither is hidden.
///
/// A scene id can be spelt like the label of a spawned entity, and a key with a dot in it like a path.
fn insert_apart<T>(all: &mut BTreeMap<String, T>, name: String, value: T) {
    match all.entry(name) {
        Entry::Vacant(entry) => _ = entry.insert(value),
        Entry::Occupied(entry) => {
            let name = format!("{} (another)", entry.key());
            insert_apart(all, name, value);
        }
    }
}

fn numbers(all: impl IntoIterator<Item = impl Into<f64>>) -> Observed {
    Observed::List(all.into_iter().map(|number| Observed::Number(number.into())).collect())
}

fn flatten(path: String, value: serde_json::Value, fields: &mut BTreeMap<String, Observed>) {
    match value {
        serde_json::Value::Object(object) if !object.is_empty() => {
            for (key, value) in object {
                flatten(format!("{path}.{key}"), value, fields);
            }
        }
        leaf => insert_apart(fields, path, observed(leaf)),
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
