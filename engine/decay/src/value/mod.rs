//! Values that carry their own types.

mod census;
mod collections;
mod declared;
mod effort;
mod equality;
pub(crate) mod number;
mod sharing;
mod sorting;
mod text;
mod timers;

use std::sync::Arc;

use serde::Serialize;

pub use census::Census;
pub(crate) use census::{ENTRY_BYTES, HEADER_BYTES, ITEM_BYTES};
pub(crate) use collections::{DEEPEST_VALUE, LONGEST_LIST, depth_once_nested, too_long};
pub use collections::{List, Map};
pub use declared::{Enum, Record, Shape, Variant};
pub(crate) use effort::Effort;
pub(crate) use timers::TimerWalk;

use crate::types::Plain;
use crate::{Fault, FaultKind};

/// A value that carries its own type. Script fields hold these, as does anything of unknown type.
///
/// A clone behaves as a copy. It shares its contents with the original until one of them changes.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub enum Value {
    /// What a function gives when it returns nothing.
    #[default]
    Unit,
    /// `null`.
    Null,
    /// A number.
    Number(f64),
    /// `true` or `false`.
    Bool(bool),
    /// Text.
    Text(Arc<str>),
    /// X and Y.
    Vec2([f64; 2]),
    /// X, Y and Z.
    Vec3([f64; 3]),
    /// Red, green, blue and alpha.
    Color([f64; 4]),
    /// A countdown.
    Timer(Timer),
    /// An entity. The handle is never null: that is [`Value::Null`].
    Entity(Handle),
    /// A variant of an enum.
    Variant(Variant),
    /// A list.
    List(Arc<List>),
    /// A map.
    Map(Arc<Map>),
    /// A struct.
    Struct(Arc<Record>),
    /// One of the host's assets: the name of its type, and its id.
    Asset(&'static str, Arc<str>),
    /// Something that the host keeps for a script: the name of its type, and its number.
    Ticket(&'static str, u64),
    /// One of an entity's components: the name of its type, the entity, and its own name if it has one.
    Part(&'static str, Handle, Option<Arc<String>>),
}

/// The host's own number for an entity. Scripts can hold one, but never see inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handle(pub u64);

/// A countdown, in seconds. The host runs it down.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Timer {
    /// The seconds that remain, which is never below zero.
    pub left: f64,
    /// The seconds that the timer started with.
    pub duration: f64,
}

impl Handle {
    /// No entity.
    pub const NULL: Self = Self(0);
}

impl Value {
    /// Reads `#rrggbb` or `#rrggbbaa`. Each byte is divided by 255, with no gamma step.
    pub fn color_from_hex(text: &str) -> Option<[f64; 4]> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        let bits = u32::from_str_radix(digits, 16).ok()?;
        let rgba = match digits.len() {
            6 => bits << 8 | 0xff,
            8 => bits,
            _ => return None,
        };
        Some(rgba.to_be_bytes().map(|byte| f64::from(byte) / 255.0))
    }

    /// Tags the value that starts at `words[0]`.
    #[inline]
    pub(crate) fn from_words(plain: Plain, words: &[u64]) -> Self {
        let number = |at: usize| f64::from_bits(words[at]);
        match plain {
            Plain::Unit => Self::Unit,
            Plain::Number => Self::Number(number(0)),
            Plain::Bool => Self::Bool(words[0] != 0),
            Plain::Vec2 => Self::Vec2(std::array::from_fn(number)),
            Plain::Vec3 => Self::Vec3(std::array::from_fn(number)),
            Plain::Color => Self::Color(std::array::from_fn(number)),
            Plain::Timer => Self::Timer(Timer { left: number(0), duration: number(1) }),
            Plain::Entity if words[0] == 0 => Self::Null,
            Plain::Entity => Self::Entity(Handle(words[0])),
        }
    }

    /// Writes this value into untagged registers, starting at `words[0]`. It fails if the value is
    /// not of the type `plain`.
    #[inline]
    pub(crate) fn to_words(&self, plain: Plain, words: &mut [u64]) -> Result<(), Fault> {
        let mut write = |numbers: &[f64]| {
            words.iter_mut().zip(numbers).for_each(|(to, number)| *to = number.to_bits())
        };
        match (plain, self) {
            (Plain::Unit, _) => {}
            (Plain::Number, Self::Number(number)) => words[0] = number.to_bits(),
            (Plain::Bool, Self::Bool(truth)) => words[0] = u64::from(*truth),
            (Plain::Vec2, Self::Vec2(numbers)) => write(numbers),
            (Plain::Vec3, Self::Vec3(numbers)) => write(numbers),
            (Plain::Color, Self::Color(numbers)) => write(numbers),
            (Plain::Timer, Self::Timer(timer)) => write(&[timer.left, timer.duration]),
            (Plain::Entity, Self::Entity(handle)) => words[0] = handle.0,
            (Plain::Entity, Self::Null) => words[0] = 0,
            _ => return Err(self.is_not_a(plain)),
        }
        Ok(())
    }

    /// Overwrites this value with a number. Usually it is a number already, and then nothing has to
    /// be dropped.
    #[inline]
    pub(crate) fn set_number(&mut self, number: f64) {
        match self {
            Self::Number(own) => *own = number,
            other => *other = Self::Number(number),
        }
    }

    #[cold]
    pub(crate) fn is_not_a(&self, plain: Plain) -> Fault {
        match plain {
            Plain::Unit | Plain::Number => self.is_not(FaultKind::NotANumber, "a number"),
            Plain::Bool => self.is_not(FaultKind::NotABool, "true or false"),
            Plain::Vec2 => self.is_not(FaultKind::NotAVector, "a Vec2"),
            Plain::Vec3 => self.is_not(FaultKind::NotAVector, "a Vec3"),
            Plain::Color => self.is_not(FaultKind::NotAVector, "a Color"),
            Plain::Timer => self.is_not(FaultKind::NotATimer, "a Timer"),
            Plain::Entity => self.is_not(FaultKind::NotAReference, "an entity"),
        }
    }

    /// Makes the fault for finding this value where another type was wanted.
    #[cold]
    pub fn is_not(&self, kind: FaultKind, wanted: &str) -> Fault {
        let is_unset = matches!(self, Self::Null) && kind != FaultKind::Host;
        let hint =
            if is_unset { ", which is what a variable with no initializer starts as" } else { "" };
        Fault::new(kind, format!("expected {wanted}, found {}{hint}", self.describe()))
    }
}
