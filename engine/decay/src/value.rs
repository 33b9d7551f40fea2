use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::number::spell;
use crate::types::Plain;
use crate::{Fault, FaultKind};

/// A value that carries its own type. Script fields hold these, as does anything of unknown type.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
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
    /// An entity. The handle is never null: that is [`Value::Null`].
    Entity(Handle),
}

/// The host's own number for an entity. Scripts can hold one, but never see inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Handle(pub u64);

impl Handle {
    /// No entity.
    pub const NULL: Self = Self(0);
}

impl Value {
    /// Reads `#rrggbb` or `#rrggbbaa`. Each byte is divided by 255, with no gamma step.
    pub fn color_from_hex(text: &str) -> Option<[f64; 4]> {
        let digits = text
            .strip_prefix('#')
            .filter(|it| it.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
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
            Plain::Entity if words[0] == 0 => Self::Null,
            Plain::Entity => Self::Entity(Handle(words[0])),
        }
    }

    /// Writes it untagged from `words[0]` on, provided that it is of that type.
    #[inline]
    pub(crate) fn to_words(&self, plain: Plain, words: &mut [u64]) -> Result<(), Fault> {
        let mut write =
            |numbers: &[f64]| words.iter_mut().zip(numbers).for_each(|(to, it)| *to = it.to_bits());
        match (plain, self) {
            (Plain::Unit, _) => {}
            (Plain::Number, Self::Number(number)) => words[0] = number.to_bits(),
            (Plain::Bool, Self::Bool(truth)) => words[0] = u64::from(*truth),
            (Plain::Vec2, Self::Vec2(numbers)) => write(numbers),
            (Plain::Vec3, Self::Vec3(numbers)) => write(numbers),
            (Plain::Color, Self::Color(numbers)) => write(numbers),
            (Plain::Entity, Self::Entity(handle)) => words[0] = handle.0,
            (Plain::Entity, Self::Null) => words[0] = 0,
            (Plain::Number, _) => return Err(self.is_not(FaultKind::NotANumber, "a number")),
            (Plain::Bool, _) => return Err(self.is_not(FaultKind::NotABool, "true or false")),
            (Plain::Vec2, _) => return Err(self.is_not(FaultKind::NotAVector, "a Vec2")),
            (Plain::Vec3, _) => return Err(self.is_not(FaultKind::NotAVector, "a Vec3")),
            (Plain::Color, _) => return Err(self.is_not(FaultKind::NotAVector, "a Color")),
            (Plain::Entity, _) => return Err(self.is_not(FaultKind::NotAReference, "an entity")),
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn is_not(&self, kind: FaultKind, wanted: &str) -> Fault {
        Fault::new(kind, format!("expected {wanted}, found {}", self.describe()))
    }

    /// Its type, as a message says it.
    pub(crate) fn describe(&self) -> &'static str {
        match self {
            Self::Unit => "nothing",
            Self::Null => "null",
            Self::Number(_) => "a number",
            Self::Bool(_) => "a bool",
            Self::Text(_) => "text",
            Self::Vec2(_) => "a Vec2",
            Self::Vec3(_) => "a Vec3",
            Self::Color(_) => "a Color",
            Self::Entity(_) => "an entity",
        }
    }

    /// The text that `+` joins for it, if it can be joined.
    pub(crate) fn joined(&self) -> Option<String> {
        match self {
            Self::Number(_) | Self::Bool(_) | Self::Text(_) => Some(self.to_string()),
            Self::Vec2(numbers) => Some(tuple(numbers, spell)),
            Self::Vec3(numbers) => Some(tuple(numbers, spell)),
            _ => None,
        }
    }
}

/// As `print` shows it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit => f.write_str("unit"),
            Self::Null => f.write_str("null"),
            Self::Number(number) => f.write_str(&spell(*number)),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::Text(text) => f.write_str(text),
            Self::Vec2(numbers) => f.write_str(&tuple(numbers, |it| it.to_string())),
            Self::Vec3(numbers) => f.write_str(&tuple(numbers, |it| it.to_string())),
            Self::Color(numbers) => write!(f, "Color{}", tuple(numbers, spell)),
            Self::Entity(_) => f.write_str("entity"),
        }
    }
}

fn tuple(numbers: &[f64], spell: fn(f64) -> String) -> String {
    format!("({})", numbers.iter().copied().map(spell).collect::<Vec<_>>().join(", "))
}
