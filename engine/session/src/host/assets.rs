//! The files that a script can hold, and `Profiles`, which reads one kind of them.

use gullin_decay::{Api, Fault, FaultKind, Scope, Tagged, Type, Value};
use gullin_world::Profile as Document;
use serde_json::Value as Json;

use super::support::Text;
use crate::game::Game;
use crate::state::scripts::properties::{PREFAB, PROFILE};

macro_rules! asset {
    ($($rust:ident as $name:ident)*) => {$(
        /// Its asset id.
        pub(super) struct $rust(pub(super) Text);

        impl Tagged for $rust {
            fn ty() -> Type {
                Type::Reference($name, None)
            }

            fn from_value(value: Value) -> Result<Self, Fault> {
                match value {
                    Value::Asset($name, id) => Ok(Self(id)),
                    Value::Null => Err(Fault::host(format!("the `{}` is null; the scene must give its `@export` field an asset id", $name))),
                    other => Err(other.is_not(FaultKind::Host, &format!("a `{}`", $name))),
                }
            }

            fn into_value(self) -> Result<Value, Fault> {
                Ok(Value::Asset($name, self.0))
            }
        }
    )*};
}

asset! { Prefab as PREFAB Profile as PROFILE }

pub(super) fn declare(api: &mut Api<Game>) {
    api.name_type(Prefab::ty(), &[]);
    api.name_type(Profile::ty(), &[]);
    let doc = "Reads a `.profile`. A collection is a list of objects in it. A missing key, a value of another type or a position outside the list gives `fallback`.";
    let scope = api.scope(Scope::GLOBAL, "Profiles", doc);
    api.query(scope, "name(profile)", "Its label.", |game, (profile,): (Profile,)| {
        Ok(Text::from(&*document(game, &profile)?.name))
    });
    api.query(scope, "kind(profile)", "Its `type`, or `\"\"`.", |game, (profile,): (Profile,)| {
        Ok(Text::from(&*document(game, &profile)?.kind))
    });
    api.query(
        scope,
        "count(profile, collection)",
        "How long it is, or 0.",
        |game, (profile, collection): (Profile, Text)| {
            Ok(document(game, &profile)?
                .values
                .get(&*collection)
                .and_then(Json::as_array)
                .map_or(0, Vec::len) as f64)
        },
    );
    readers(
        api,
        scope,
        ["number(profile, key, fallback)", "number_at(profile, collection, index, key, fallback)"],
        Json::as_f64,
    );
    readers(
        api,
        scope,
        ["flag(profile, key, fallback)", "flag_at(profile, collection, index, key, fallback)"],
        Json::as_bool,
    );
    readers(
        api,
        scope,
        ["text(profile, key, fallback)", "text_at(profile, collection, index, key, fallback)"],
        |value| value.as_str().map(Text::from),
    );
}

fn readers<T: gullin_decay::Carried>(
    api: &mut Api<Game>,
    scope: Scope,
    [plain, at]: [&'static str; 2],
    read: fn(&Json) -> Option<T>,
) {
    api.query(
        scope,
        plain,
        "One of its values.",
        move |game, (profile, key, fallback): (Profile, Text, T)| {
            Ok(document(game, &profile)?.values.get(&*key).and_then(read).unwrap_or(fallback))
        },
    );
    api.query(
        scope,
        at,
        "A value of one object in a collection.",
        move |game, (profile, collection, index, key, fallback): (Profile, Text, f64, Text, T)| {
            let list = document(game, &profile)?
                .values
                .get(&*collection)
                .filter(|_| index >= 0.0 && index.fract() == 0.0);
            Ok(list
                .and_then(|list| read(list.get(index as usize)?.get(&*key)?))
                .unwrap_or(fallback))
        },
    );
}

fn document<'g>(game: &'g Game, Profile(id): &Profile) -> Result<&'g Document, Fault> {
    game.world.assets().profile(id).ok_or_else(|| Fault::host(format!("`{id}` did not load")))
}
