use std::fmt;
use std::sync::Arc;

use crate::Scope;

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
    /// A reference to an entity, or `null`.
    Entity,
    /// A namespace such as `Input`, or a way in to an entity such as its `transform`.
    Host(Scope, &'static str),
    /// A name that nothing declares. Only `null` fits it.
    Opaque(Arc<str>),
    /// Not known until the script runs. It fits, and is fitted by, everything.
    Unknown,
    /// The type of something already reported, so that one mistake is one message.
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
    Entity,
}

impl Type {
    /// How its values are held: in plain registers or, if none, in one tagged register.
    pub(crate) fn plain(&self) -> Option<Plain> {
        Some(match self {
            Self::Unit => Plain::Unit,
            Self::Number => Plain::Number,
            Self::Bool => Plain::Bool,
            Self::Vec2 => Plain::Vec2,
            Self::Vec3 => Plain::Vec3,
            Self::Color => Plain::Color,
            // A way in to an entity is held as that entity; a namespace is held as null.
            Self::Entity | Self::Host(..) => Plain::Entity,
            Self::Null | Self::Text | Self::Opaque(_) | Self::Unknown | Self::Invalid => {
                return None;
            }
        })
    }

    pub(crate) fn fits(&self, wanted: &Self) -> bool {
        match (self, wanted) {
            (Self::Invalid, _) | (_, Self::Invalid) => true,
            (Self::Host(..), _) => self == wanted,
            (Self::Unknown, _)
            | (_, Self::Unknown)
            | (Self::Null, Self::Entity | Self::Opaque(_)) => true,
            _ => self == wanted,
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
}

impl Plain {
    /// How many registers one value takes.
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Unit => 0,
            Self::Number | Self::Bool | Self::Entity => 1,
            Self::Vec2 => 2,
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
            Self::Entity => "Entity",
            Self::Host(_, name) => name,
            Self::Opaque(name) => name,
            Self::Unknown | Self::Invalid => "unknown",
        })
    }
}
