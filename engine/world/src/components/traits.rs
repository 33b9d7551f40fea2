//! What every component has: a declaration, checks of its own, and a store.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::binder::Binder;
use super::named::Named;
use super::{Appearance, Components};
use crate::Store;
use crate::fields::{BrokenRule, Described};
use crate::json::{self, Object, to_json};

/// A typed component. Only this crate can declare one.
pub trait Component: Checked + Stored {
    /// The first rule that it breaks: a field's range, or a rule between its fields.
    #[inline]
    fn first_broken_rule(&self) -> Option<BrokenRule> {
        let mut broken = Vec::new();
        self.check_ranges(&mut broken);
        broken.into_iter().next().or_else(|| self.broken_rule())
    }
}

impl<T: Checked + Stored> Component for T {}

/// What `#[component]` says of a component as a whole.
pub trait Declared:
    Described + Clone + Default + Serialize + DeserializeOwned + JsonSchema
{
    /// Its key in a scene.
    const KEY: &'static str;
    /// What it is for.
    const DOC: &'static str;
    /// The fields that a scene must give.
    const REQUIRED: &'static [&'static str];
    /// Whether an entity can have more of it, each keyed `KEY#name`.
    const HAS_PARTS: bool;
    /// The things in a frame whose look its fields decide.
    const SHOWS: &'static [Appearance];
}

/// What a component checks and works out, beyond the ranges of its fields. Every item has a default.
pub trait Checked: Declared {
    /// The keys of the entity's other components that work something out from this one's numbers.
    const DEPENDENTS: &'static [&'static str] = &[];

    /// The first rule between its fields that it breaks. Scenes, edits, tracks and scripts are all held to these.
    #[inline]
    fn broken_rule(&self) -> Option<BrokenRule> {
        None
    }

    /// Runs once it is loaded, to fill in its derived fields and to check it against its assets and
    /// its entity's other components. The default checks that each asset which it names exists.
    fn bind(&mut self, binder: &mut Binder<'_>) {
        binder.require_assets_of(self);
    }

    /// Binds it again in the middle of a run, after its assets or its fields have changed.
    fn rebind(&mut self, binder: &mut Binder<'_>) {
        self.bind(binder);
    }

    /// Whether a scene still opens when the value at this path in the payload has the wrong shape. The
    /// mistake is then an error, and the component is unusable. Return true for whatever an earlier
    /// release kept without reading it, so that every scene which that release opened still opens.
    fn scene_opens_despite_wrong_shape(_path: &[String]) -> bool {
        false
    }

    /// The payload to save: the original one, with what has changed since loading written into it.
    /// That keeps its unknown fields and its spelling of numbers, and leaves defaults unwritten.
    fn save(&self, original: &Value) -> Option<Value> {
        saved_over(self, original)
    }
}

/// What [`Checked::save`] does by default.
pub(super) fn saved_over<T: Declared>(component: &T, original: &Value) -> Option<Value> {
    let mut payload = original.clone();
    patch(&mut payload, &to_json(&json::decode::<T>(original).ok()?), to_json(component));
    Some(payload)
}

/// Where a component's values are kept. The registry implements it.
pub trait Stored: Sized {
    fn store(all: &Components) -> &Store<Self>;
    fn store_mut(all: &mut Components) -> &mut Store<Self>;
    fn parts(all: &Components) -> &Parts<Self>;
    fn parts_mut(all: &mut Components) -> &mut Parts<Self>;
}

/// Each entity's named components of one type.
pub(super) type Parts<T> = Store<Named<T>>;

/// Writes into a payload each value that differs between `before` and `now`.
fn patch(payload: &mut Value, before: &Value, now: Value) {
    match (payload, now) {
        (Value::Object(fields), Value::Object(now)) => {
            for (key, now) in now.into_iter().filter(|(key, now)| before.get(key) != Some(now)) {
                let before = &before[&key];
                let absent = if before.is_object() { Object::new().into() } else { Value::Null };
                patch(fields.entry(key).or_insert(absent), before, now);
            }
        }
        (payload, now) => *payload = now,
    }
}
