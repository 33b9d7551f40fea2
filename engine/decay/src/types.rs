use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use crate::{Enum, Scope, ScriptId, Shape, Value};

/// What the checker knows about a value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// No value.
    Unit,
    /// The type of `null` alone.
    Null,
    /// A 64-bit float.
    Number,
    /// `true` or `false`.
    Bool,
    /// Text.
    Text,
    /// Two numbers.
    Vec2,
    /// Three numbers.
    Vec3,
    /// Four channels.
    Color,
    /// A countdown.
    Timer,
    /// A list of these.
    List(Arc<Type>),
    /// A map from the first to the second.
    Map(Arc<[Type; 2]>),
    /// One of these, or `null`. It has to be narrowed before it is used.
    Optional(Arc<Type>),
    /// A reference to an entity, or `null`.
    Entity,
    /// An entity that runs this script, or `null`.
    Script(ScriptId, Arc<str>),
    /// A variant of this enum, or `null`.
    Enum(Arc<Enum>),
    /// This struct, or `null`.
    Struct(Arc<Shape>),
    /// One of the host's own types, or `null`. It has the type's name, and the name of a more
    /// general type that it also fits, if there is one.
    Reference(&'static str, Option<&'static str>),
    /// A namespace such as `Input`, or a group of an entity's members such as its `transform`.
    Host(Scope, &'static str),
    /// A name that nothing declares. Only `null` fits it.
    Opaque(Arc<str>),
    /// A type that is not known until the script runs. It is compatible with every other type.
    Unknown,
    /// The type of something whose error has been reported. It is compatible with every type, so
    /// that one mistake gives one message.
    Invalid,
}

/// A type whose values live in untagged registers, off the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Plain {
    Unit,
    Number,
    Bool,
    Vec2,
    Vec3,
    Color,
    Timer,
    Entity,
}

impl Type {
    /// A list of these.
    pub fn list(item: Self) -> Self {
        Self::List(item.into())
    }

    /// Whether a value that comes from outside a script is of this type.
    pub fn admits(&self, value: &Value) -> bool {
        self.admits_part(value, &mut BTreeSet::new())
    }

    /// Checks one part of a value. `met` holds the addresses of the pairs of a type and a shared
    /// collection that have already been checked.
    fn admits_part(&self, value: &Value, met: &mut BTreeSet<[usize; 2]>) -> bool {
        // The first part that does not fit ends the whole check, so one that was met before did fit.
        if let Self::List(_) | Self::Map(_) = self
            && let Some(address) = value.shared_address()
            && !met.insert([std::ptr::from_ref(self).addr(), address])
        {
            return true;
        }
        match (self, value) {
            (Self::Unknown, _) | (Self::Text, Value::Text(_)) => true,
            (_, Value::Null) => Self::Null.fits(self),
            (Self::Optional(inner), _) => inner.admits_part(value, met),
            (Self::List(item), Value::List(list)) => {
                list.items().iter().all(|element| item.admits_part(element, met))
            }
            (Self::Map(types), Value::Map(map)) => map.entries().all(|(key, value)| {
                types[0].admits_part(key, met) && types[1].admits_part(value, met)
            }),
            (Self::Enum(own), Value::Variant(variant)) => own == variant.of(),
            (Self::Struct(shape), Value::Struct(record)) => shape == record.shape(),
            (
                Self::Reference(name, _),
                Value::Asset(ty, _) | Value::Ticket(ty, _) | Value::Part(ty, ..),
            ) => name == ty,
            _ => self.plain().is_some_and(|plain| {
                plain != Plain::Unit && value.to_words(plain, &mut [0; 4]).is_ok()
            }),
        }
    }

    /// The untagged form of this type's values, or `None` if they are held in a tagged register.
    pub(crate) fn plain(&self) -> Option<Plain> {
        Some(match self {
            Self::Unit => Plain::Unit,
            Self::Number => Plain::Number,
            Self::Bool => Plain::Bool,
            Self::Vec2 => Plain::Vec2,
            Self::Vec3 => Plain::Vec3,
            Self::Color => Plain::Color,
            Self::Timer => Plain::Timer,
            // A group of an entity's members is stored as that entity, and a namespace is stored as
            // null.
            Self::Entity | Self::Script(..) | Self::Host(..) => Plain::Entity,
            _ => return None,
        })
    }

    pub(crate) fn fits(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Invalid, _) | (_, Self::Invalid) => true,
            (Self::Host(..), _) => self == wanted,
            (Self::Unknown, _) | (_, Self::Unknown) => true,
            (Self::Null, Self::Optional(_)) | (Self::Script(..), Self::Entity) => true,
            (Self::Null, named) if named.is_named() => true,
            // A script that writes `S?` for a struct gets `S`, which holds null too.
            (Self::Optional(own), Self::Struct(_)) => own.fits(wanted),
            (Self::List(own), Self::List(item)) | (Self::Optional(own), Self::Optional(item)) => {
                own.fits(item)
            }
            (Self::Map(own), Self::Map(types)) => own[0].fits(&types[0]) && own[1].fits(&types[1]),
            (_, Self::Optional(inner)) => self.fits(inner),
            (Self::Reference(_, Some(base)), Self::Reference(name, _)) if base == name => true,
            _ => self == wanted,
        }
    }

    /// Whether this type can be null even without a `?`.
    pub(crate) fn is_named(&self) -> bool {
        matches!(
            self,
            Self::Entity
                | Self::Script(..)
                | Self::Enum(_)
                | Self::Struct(_)
                | Self::Reference(..)
                | Self::Opaque(_)
        )
    }

    /// Returns this type, made optional unless it can already be null.
    pub(crate) fn or_null(self) -> Self {
        if Self::Null.fits(&self) { self } else { Self::Optional(self.into()) }
    }

    /// How many lists and maps lie inside one another in it.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::List(item) => 1 + item.depth(),
            Self::Map(types) => 1 + types[1].depth(),
            Self::Optional(inner) => inner.depth(),
            _ => 0,
        }
    }

    pub(crate) fn is_vector(&self) -> bool {
        matches!(self, Self::Vec2 | Self::Vec3)
    }

    /// The names of its assignable components, in order.
    pub(crate) fn components(&self) -> &'static [&'static str] {
        match self {
            Self::Vec2 => &["x", "y"],
            Self::Vec3 => &["x", "y", "z"],
            Self::Color => &["r", "g", "b", "a"],
            _ => &[],
        }
    }

    /// What a variable holds before anything is stored in it.
    pub(crate) fn unset(&self) -> Value {
        match self {
            Self::Vec2 => Value::Vec2([0.0; 2]),
            Self::Vec3 => Value::Vec3([0.0; 3]),
            _ => Value::Null,
        }
    }
}

impl Plain {
    /// How many registers one value takes.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Unit => 0,
            Self::Number | Self::Bool | Self::Entity => 1,
            Self::Vec2 | Self::Timer => 2,
            Self::Vec3 => 3,
            Self::Color => 4,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unit => "unit",
            Self::Null => "null",
            Self::Number => "number",
            Self::Bool => "bool",
            Self::Text => "String",
            Self::Vec2 => "Vec2",
            Self::Vec3 => "Vec3",
            Self::Color => "Color",
            Self::Timer => "Timer",
            Self::Entity => "Entity",
            Self::List(item) => return write!(f, "List<{item}>"),
            Self::Map(types) => return write!(f, "Map<{}, {}>", types[0], types[1]),
            Self::Optional(inner) => return write!(f, "{inner}?"),
            Self::Enum(enumeration) => &enumeration.name,
            Self::Struct(shape) => &shape.name,
            Self::Host(_, name) | Self::Reference(name, _) => name,
            Self::Script(_, name) | Self::Opaque(name) => name,
            Self::Unknown | Self::Invalid => "unknown",
        })
    }
}
