//! One row of the field table: a type of component, for code that has only its key.

use std::sync::OnceLock;

use serde_json::Value;

use super::loading::{self, Complaints, Loaded};
use super::writing::{self, FieldWrite, WriteRefusal};
use super::{Appearance, Component, Components};
use crate::fields::{Described, Field, Shape};
use crate::json::{Fault, Object, to_json};
use crate::{Assets, EntityId};

/// A type of component. Each of its operations takes the name of a part, which is empty for the
/// unnamed component.
pub struct ComponentType {
    /// Its key in a scene.
    pub key: &'static str,
    /// What it is for.
    pub doc: &'static str,
    /// Whether an entity can have more of it, each keyed `key#name`.
    pub has_parts: bool,
    /// The things in a frame whose look its fields decide.
    pub shows: &'static [Appearance],
    /// Where it is in the order of loading.
    pub(crate) position: usize,
    pub(crate) required: &'static [&'static str],
    pub(crate) dependents: &'static [&'static str],
    pub(crate) load: fn(&mut Components, EntityId, &str, &Value, &mut Assets) -> Loaded,
    /// Binds it again after its assets have been read afresh.
    pub(crate) reload: fn(&mut Components, EntityId, &str, &mut Assets) -> Complaints,
    pub(crate) check_shape: fn(&Value) -> Option<Fault>,
    /// The payload to save, given the one that was loaded.
    pub(crate) save: fn(&Components, EntityId, &str, &Value) -> Option<Value>,
    pub(crate) non_default: fn(&Components, EntityId, &str) -> Option<Object>,
    pub(crate) all_fields: fn(&Components, EntityId, &str) -> Option<Value>,
    pub(crate) get: for<'a> fn(&'a Components, EntityId, &str) -> Option<&'a dyn Described>,
    /// Writes a value that nothing is derived from.
    pub(crate) write: fn(&mut Components, EntityId, &str, FieldWrite<'_>) -> WriteResult,
    /// Writes a value, if one is given, and binds the component again.
    pub(crate) write_and_rebind:
        fn(&mut Components, EntityId, &str, Option<FieldWrite<'_>>, &mut Assets) -> WriteResult,
    defaults: fn() -> Value,
    describe: fn() -> Shape,
}

type WriteResult = Result<(), WriteRefusal>;

/// The shape of each type of component, which is worked out when it is first asked for.
static SHAPES: [OnceLock<Shape>; Components::TYPES.len()] =
    [const { OnceLock::new() }; Components::TYPES.len()];

impl ComponentType {
    pub(super) const fn new<T: Component>(position: usize) -> Self {
        Self {
            key: T::KEY,
            doc: T::DOC,
            has_parts: T::HAS_PARTS,
            shows: T::SHOWS,
            position,
            required: T::REQUIRED,
            dependents: T::DEPENDENTS,
            load: loading::load::<T>,
            reload: loading::reload::<T>,
            check_shape: loading::fatal_fault::<T>,
            save: |all, entity, part, original| all.get::<T>(entity, part)?.save(original),
            non_default: non_default::<T>,
            all_fields: |all, entity, part| all.get::<T>(entity, part).map(to_json),
            get: |all, entity, part| Some(all.get::<T>(entity, part)?),
            write: writing::write::<T>,
            write_and_rebind: writing::write_and_rebind::<T>,
            defaults: || to_json(&T::default()),
            describe: T::shape,
        }
    }

    /// Every type of component, in the order that they load.
    pub fn all() -> &'static [Self] {
        Components::TYPES
    }

    /// The type that a key is of, and the name of the part.
    pub fn of(key: &str) -> Option<(&'static Self, &str)> {
        let (stem, part) =
            key.split_once('#').map_or((key, None), |(stem, part)| (stem, Some(part)));
        let ty = Self::all().iter().find(|ty| ty.key == stem)?;
        part.is_none_or(|name| ty.has_parts && is_part_name(name))
            .then_some((ty, part.unwrap_or("")))
    }

    /// Its fields, as a struct.
    pub fn shape(&self) -> &'static Shape {
        SHAPES[self.position].get_or_init(self.describe)
    }

    /// Its fields.
    pub fn fields(&self) -> &'static [Field] {
        self.shape().fields()
    }

    /// The value that each field has when a scene leaves it out.
    pub fn defaults(&self) -> Value {
        (self.defaults)()
    }
}

impl std::fmt::Debug for ComponentType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.key)
    }
}

pub(crate) fn is_part_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'))
}

/// The fields that are required, or that differ from their defaults.
fn non_default<T: Component>(all: &Components, entity: EntityId, part: &str) -> Option<Object> {
    let Value::Object(mut fields) = to_json(all.get::<T>(entity, part)?) else { return None };
    let mut defaults = to_json(&T::default());
    for key in T::REQUIRED {
        defaults[key] = Value::Null;
    }
    drop_defaults(&mut fields, &defaults);
    Some(fields)
}

fn drop_defaults(fields: &mut Object, defaults: &Value) {
    fields.retain(|key, value| {
        let differs = *value != defaults[key];
        if let Value::Object(inner) = value {
            drop_defaults(inner, &defaults[key]);
        }
        differs
    });
}
