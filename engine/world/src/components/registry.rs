//! The macro that turns the list of components in `mod.rs` into a store for each.

use super::{Component, Components};
use crate::EntityId;

/// Declares each component's file, exports its type, and makes its store and its row of the field table.
macro_rules! registry {
    ($($module:ident { $($store:ident: $type:ident),* $(,)? })*) => {
        $(
            mod $module;
            pub use $module::{$($type),*};
        )*
        pub(crate) use stores::Components;

        mod stores {
            use serde::Serialize;

            use super::traits::{Parts, Stored};
            use crate::components::{self as types, ComponentType};
            use crate::{EntityId, Store};

            super::registry::stores! { $($($store: $type,)*)* }
        }
    };
}

macro_rules! stores {
    ($($store:ident: $type:ident,)*) => {
        /// A store for each type of component.
        #[derive(Clone, Debug, Default, Serialize)]
        pub struct Components {
            $(pub(super) $store: Store<types::$type>,)*
            parts: AllParts,
        }

        #[derive(Clone, Debug, Default, Serialize)]
        struct AllParts {
            $($store: Parts<types::$type>,)*
        }

        enum Position {
            $($type,)*
        }

        $(impl Stored for types::$type {
            #[inline]
            fn store(all: &Components) -> &Store<Self> {
                &all.$store
            }

            #[inline]
            fn store_mut(all: &mut Components) -> &mut Store<Self> {
                &mut all.$store
            }

            #[inline]
            fn parts(all: &Components) -> &Parts<Self> {
                &all.parts.$store
            }

            #[inline]
            fn parts_mut(all: &mut Components) -> &mut Parts<Self> {
                &mut all.parts.$store
            }
        })*

        impl Components {
            pub(super) const TYPES: &[ComponentType] =
                &[$(ComponentType::new::<types::$type>(Position::$type as usize),)*];

            /// The schema of each of the [`TYPES`](Self::TYPES). It is kept apart from them so that
            /// a player, which needs none, does not carry their code.
            pub(crate) fn schemas(generator: &mut schemars::SchemaGenerator) -> Vec<schemars::Schema> {
                vec![$(<types::$type as schemars::JsonSchema>::json_schema(generator),)*]
            }

            pub(crate) fn remove_all(&mut self, entity: EntityId) {
                $(
                    self.$store.remove(entity);
                    self.parts.$store.remove(entity);
                )*
            }

            /// Gives a new entity copies of all that another has.
            pub(crate) fn duplicate(&mut self, entity: EntityId, original: EntityId) {
                $(
                    self.$store.duplicate(entity, original);
                    self.parts.$store.duplicate(entity, original);
                )*
            }

            /// Gives an entity copies of all that one in another world has.
            pub(crate) fn copy(&mut self, entity: EntityId, from: &Self, original: EntityId) {
                $(
                    if let Some(component) = from.$store.get(original) {
                        self.$store.insert(entity, component.clone());
                    }
                    if let Some(parts) = from.parts.$store.get(original) {
                        self.parts.$store.insert(entity, parts.clone());
                    }
                )*
            }
        }
    };
}

pub(super) use {registry, stores};

/// In each of these methods, `part` is empty for the unnamed component.
impl Components {
    pub(super) fn insert<T: Component>(&mut self, entity: EntityId, part: &str, component: T) {
        if part.is_empty() {
            T::store_mut(self).insert(entity, component);
        } else {
            T::parts_mut(self).get_or_default(entity).insert(part, component);
        }
    }

    pub(super) fn get<T: Component>(&self, entity: EntityId, part: &str) -> Option<&T> {
        if part.is_empty() {
            T::store(self).get(entity)
        } else {
            T::parts(self).get(entity)?.get(part)
        }
    }

    pub(super) fn get_mut<T: Component>(&mut self, entity: EntityId, part: &str) -> Option<&mut T> {
        if part.is_empty() {
            T::store_mut(self).get_mut(entity)
        } else {
            T::parts_mut(self).get_mut(entity)?.get_mut(part)
        }
    }

    pub(super) fn remove<T: Component>(&mut self, entity: EntityId, part: &str) -> Option<T> {
        if part.is_empty() {
            T::store_mut(self).remove(entity)
        } else {
            T::parts_mut(self).get_mut(entity)?.remove(part)
        }
    }
}
