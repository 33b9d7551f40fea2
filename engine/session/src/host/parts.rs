//! Components that an entity can have several of, and that a script can therefore hold.

use std::marker::PhantomData;
use std::sync::Arc;

use gullin_decay::{Api, Fault, FaultKind, Handle, Scope, Tagged, Type, Value};
use gullin_world::components::Component;

use super::support::Text;
use crate::game::Game;

/// A component that scripts can hold a typed handle to, such as a `Light2d`.
pub(super) trait Named: Component {
    const TYPE: &'static str;
}

/// A script's handle to a component of type `T`: the entity's unnamed one, or one of its named
/// parts.
#[derive(Clone)]
pub(super) struct Part<T> {
    pub(super) entity: Handle,
    name: Option<Arc<String>>,
    component: PhantomData<T>,
}

impl<T: Named> Part<T> {
    pub(super) fn unnamed(entity: Handle) -> Self {
        Self { entity, name: None, component: PhantomData }
    }

    /// Declares the type, and the two ways from an entity to one. `signature` is like `light2d(name)`.
    pub(super) fn declare(
        api: &mut Api<Game>,
        signature: &'static str,
        doc: &'static str,
    ) -> Scope {
        let name = signature.trim_end_matches("(name)");
        let usual = "Its unnamed one. If the caller's entity has none, it is the one with the name of the caller's own part.";
        api.reading(Scope::ENTITY, name, usual, |game, (entity,)| {
            Ok(Self { name: Self::name_of_caller(game, entity), ..Self::unnamed(entity) })
        });
        let found = "The one whose key ends in `#name`, or null.";
        api.query(Scope::ENTITY, signature, found, |game, (entity, name): (Handle, Text)| {
            let exists = game.world.part::<T>(game.entity(entity)?, Some(&name)).is_some();
            Ok(Found(
                exists
                    .then(|| Self { name: Some(name.to_string().into()), ..Self::unnamed(entity) }),
            ))
        });
        api.type_scope::<Self>(doc)
    }

    /// The name of the calling script's part, if its entity has a `T` of that name and no unnamed one.
    fn name_of_caller(game: &Game, entity: Handle) -> Option<Arc<String>> {
        let slot = game.caller.slot.filter(|slot| slot.entity.to_bits() == entity.0)?;
        if game.world.get::<T>(slot.entity).is_some() {
            return None;
        }
        let (_, running) = game.scripts.on(slot.entity).nth(slot.position)?;
        let name = &*running.link.part;
        game.world.part::<T>(slot.entity, Some(name)).map(|_| Arc::new(name.to_owned()))
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref().map(String::as_str)
    }

    pub(super) fn get<'g>(&self, game: &'g Game) -> Result<&'g T, Fault> {
        let key = || self.name().map_or(T::KEY.to_owned(), |name| format!("{}#{name}", T::KEY));
        game.world
            .part(game.entity(self.entity)?, self.name())
            .ok_or_else(|| game.lacks(self.entity, &key()))
    }

    pub(super) fn get_mut<'g>(&self, game: &'g mut Game) -> Result<&'g mut T, Fault> {
        self.get(game)?;
        Ok(game.world.part_mut(game.entity(self.entity)?, self.name()).expect("it was just found"))
    }
}

impl<T: Named> Tagged for Part<T> {
    fn ty() -> Type {
        Type::Reference(T::TYPE, None)
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        match value {
            Value::Part(ty, entity, name) if ty == T::TYPE => {
                Ok(Self { name, ..Self::unnamed(entity) })
            }
            other => Err(other.is_not(FaultKind::Host, &format!("a `{}`", T::TYPE))),
        }
    }

    fn into_value(self) -> Result<Value, Fault> {
        Ok(Value::Part(T::TYPE, self.entity, self.name))
    }
}

struct Found<T>(Option<Part<T>>);

impl<T: Named> Tagged for Found<T> {
    fn ty() -> Type {
        Part::<T>::ty()
    }

    fn from_value(value: Value) -> Result<Self, Fault> {
        (value != Value::Null).then(|| Part::from_value(value)).transpose().map(Self)
    }

    fn into_value(self) -> Result<Value, Fault> {
        self.0.map_or(Ok(Value::Null), Part::into_value)
    }
}
