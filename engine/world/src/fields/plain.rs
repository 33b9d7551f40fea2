//! The plain fields of components: those that hold one number, flag, text, vector or colour.
//! Scripts reach all of these, and no component needs code of its own for that.

use std::fmt;
use std::sync::{Arc, LazyLock};

use serde_json::Value;

use super::{Described, Effect, Field, Meaning, Shape, Step};
use crate::EntityId;
use crate::components::ComponentType;

/// The value of a plain field.
#[derive(Clone, Debug, PartialEq)]
pub enum Plain {
    /// An optional field that is not set.
    Null,
    /// A number.
    Number(f64),
    /// `true` or `false`.
    Flag(bool),
    /// Text, or the word of a choice.
    Text(Arc<str>),
    /// A vector or a colour: its numbers, and how many of them it has. The rest are 1.
    Numbers([f64; 4], usize),
    /// The entity that the field names.
    Entity(EntityId),
}

/// A plain field of a type of component, resolved so that reaching it looks no name up.
#[derive(Debug)]
#[non_exhaustive]
pub struct PlainField {
    /// The type of component.
    pub component: &'static ComponentType,
    /// The name and the description of each struct that leads to the field, and then of the field.
    pub path: Vec<(&'static str, &'static str)>,
    /// The field, or the list that it is an item of.
    pub field: &'static Field,
    /// The form of its value.
    pub shape: &'static Shape,
    pub(crate) steps: Vec<Step>,
    pub(crate) effect: Effect,
}

/// The names of the items of a short list that is neither a vector nor a colour.
const ITEMS: [(&str, &str); 4] = [
    ("x", "Its first value."),
    ("y", "Its second value."),
    ("z", "Its third value."),
    ("w", "Its fourth value."),
];

static ALL: LazyLock<Vec<PlainField>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for component in ComponentType::all() {
        for (position, field) in component.fields().iter().enumerate() {
            let (path, steps) = (vec![(field.name, field.doc)], vec![Step::Position(position)]);
            let (shape, effect) = (&field.shape, field.effect);
            PlainField { component, path, field, shape, steps, effect }.gather(&mut all);
        }
    }
    all
});

impl PlainField {
    /// Every plain field that has an effect, of every type of component.
    pub fn all() -> &'static [Self] {
        &ALL
    }

    /// Adds this field if it is plain, and otherwise the plain fields inside it.
    fn gather(self, all: &mut Vec<Self>) {
        let inner = |position, name, field: &'static Field, shape| Self {
            path: [&self.path[..], &[name]].concat(),
            steps: [&self.steps[..], &[Step::Position(position)]].concat(),
            effect: self.effect.max(field.effect),
            field,
            shape,
            ..self
        };
        let is_color = self.field.meaning == Meaning::Color;
        match self.shape.when_present() {
            _ if self.effect == Effect::Unsupported => {}
            Shape::Struct(fields) => {
                for (position, field) in fields.iter().enumerate() {
                    inner(position, (field.name, field.doc), field, &field.shape).gather(all);
                }
            }
            Shape::Array(item, length)
                if matches!(**item, Shape::Number | Shape::Whole)
                    && (matches!(length, 2 | 3) || *length == 4 && is_color) =>
            {
                all.push(self)
            }
            Shape::Array(item, length @ ..=4) => {
                for (position, name) in ITEMS.into_iter().enumerate().take(*length) {
                    inner(position, name, self.field, item).gather(all);
                }
            }
            Shape::Number
            | Shape::Whole
            | Shape::Flag
            | Shape::Text
            | Shape::Choice(_)
            | Shape::Entity => all.push(self),
            _ => {}
        }
    }

    /// Its value in a component. There is none if it is inside a struct that is not set.
    #[inline]
    pub(crate) fn read(&self, component: &dyn Described) -> Option<Plain> {
        Plain::read_from(component.at(&self.steps)?)
    }
}

/// Writes the path as a scene has it, such as `outline.width`.
impl fmt::Display for PlainField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("."))
    }
}

impl Plain {
    /// The value in a place, if it is plain.
    #[inline]
    pub(crate) fn read_from(place: &dyn Described) -> Option<Self> {
        if let Some(value) = place.plain() {
            return Some(value);
        }
        let (mut numbers, mut length) = ([1.0; 4], 0);
        while let Some(item) = place.child(&Step::Position(length)) {
            *numbers.get_mut(length)? = item.number()?;
            length += 1;
        }
        (length > 0).then_some(Self::Numbers(numbers, length))
    }

    /// Puts this value in a place, and returns whether the place can hold it.
    #[inline]
    pub(crate) fn write_to(&self, place: &mut dyn Described) -> bool {
        match self {
            Self::Numbers(numbers, length) if place.child(&Step::Position(0)).is_some() => {
                for (position, number) in numbers.iter().enumerate().take(*length) {
                    if let Some(item) = place.child_mut(&Step::Position(position)) {
                        item.set_number(*number);
                    }
                }
                true
            }
            _ => place.set_plain(self),
        }
    }

    /// The value of a flag or a choice, by the way that a scene writes it.
    pub(crate) fn of_word(value: &impl serde::Serialize) -> Option<Self> {
        match serde_json::to_value(value).ok()? {
            Value::Bool(truth) => Some(Self::Flag(truth)),
            Value::String(word) => Some(Self::Text(word.into())),
            _ => None,
        }
    }

    /// Puts this value in a place as a scene would, and returns whether the place can hold it.
    pub(crate) fn decode_into<T: serde::de::DeserializeOwned>(&self, place: &mut T) -> bool {
        // A field that holds a whole number does not take one that is written as a float.
        let number = |number: &f64| match *number as i64 {
            whole if whole as f64 == *number => Value::from(whole),
            _ => Value::from(*number),
        };
        let json = match self {
            Self::Null => Value::Null,
            Self::Number(own) => number(own),
            Self::Flag(truth) => Value::from(*truth),
            Self::Text(text) => Value::from(&**text),
            Self::Numbers(numbers, length) => numbers[..*length].iter().map(number).collect(),
            Self::Entity(_) => return false,
        };
        crate::json::decode(&json).map(|value| *place = value).is_ok()
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Number(number) => number.fmt(f),
            Self::Flag(truth) => truth.fmt(f),
            Self::Text(text) => write!(f, "`{text:.80}`"),
            Self::Numbers(numbers, length) => write!(f, "{:?}", &numbers[..*length]),
            Self::Entity(_) => f.write_str("an entity"),
        }
    }
}
