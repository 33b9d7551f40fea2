//! What a form needs to know of a value, from the engine's field table or from the value itself.

use std::ops::{Bound, RangeInclusive};

use gullin_world::fields::{AssetKind, Field, Meaning, Shape};
use serde_json::{Value, json};

/// A list or a map with more items than this starts folded.
const MOST_ITEMS_UNFOLDED: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum ValueKind {
    Number(Number),
    Flag,
    Text,
    /// One of these words.
    Choice(Vec<String>),
    /// Any text, but usually one of these.
    Suggested(Vec<String>),
    Entity,
    Asset(AssetKind),
    /// A linear colour with this many channels.
    Color(usize),
    /// Bits that each stand for a physics layer.
    Mask,
    /// This many numbers.
    Vector(Number, usize),
    List(Box<ValueKind>),
    /// An object whose keys the author chooses.
    Map(Box<ValueKind>),
    Optional(Box<ValueKind>),
    Struct(Vec<Row>),
    /// Any JSON, which is edited as text.
    Json,
    /// So much that only a tool of the Scene view edits it.
    Bulk,
    /// A field that is kept, and not shown.
    Hidden,
}

#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub(crate) is_whole: bool,
    pub(crate) range: RangeInclusive<f64>,
    pub(crate) unit: &'static str,
}

/// One field of an object.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) doc: &'static str,
    pub(crate) kind: ValueKind,
    pub(crate) default: Value,
    pub(crate) is_required: bool,
    /// Whether it shows what is inside it even while nothing is written for it.
    pub(crate) starts_unfolded: bool,
}

impl Number {
    pub(crate) const ANY: Self =
        Self { is_whole: false, range: f64::NEG_INFINITY..=f64::INFINITY, unit: "" };

    fn of(field: &Field, is_whole: bool) -> Self {
        // A drag stops just short of a bound that is not allowed itself.
        let margin = if is_whole { 1.0 } else { 0.001 };
        let end = |bound: Bound<f32>, inward: f64| match bound {
            Bound::Included(number) => f64::from(number),
            Bound::Excluded(number) => f64::from(number) + inward * margin,
            Bound::Unbounded => -inward * f64::INFINITY,
        };
        let range = field
            .range
            .map_or(Self::ANY.range, |range| end(range.low, 1.0)..=end(range.high, -1.0));
        let unit = match field.meaning {
            Meaning::Degrees => "°",
            Meaning::Radians => " rad",
            _ => "",
        };
        Self { is_whole, range, unit }
    }
}

impl Row {
    pub(crate) fn new(name: &str, kind: ValueKind) -> Self {
        Self {
            name: name.to_owned(),
            doc: "",
            kind,
            default: Value::Null,
            is_required: false,
            starts_unfolded: false,
        }
    }

    pub(crate) fn with_default(self, default: impl Into<Value>) -> Self {
        Self { default: default.into(), ..self }
    }

    pub(crate) fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub(crate) fn all_of(fields: &[Field]) -> Vec<Self> {
        let row = |field: &Field| {
            let (kind, default) = (ValueKind::of_field(field), (field.default)());
            let default = if default.is_null() && !matches!(kind, ValueKind::Optional(_)) {
                kind.blank()
            } else {
                default
            };
            Self {
                name: field.name.to_owned(),
                doc: field.doc,
                kind,
                default,
                is_required: field.is_required,
                starts_unfolded: false,
            }
        };
        fields.iter().map(row).collect()
    }
}

impl ValueKind {
    pub(crate) const NUMBER: Self = Self::Number(Number::ANY);
    pub(crate) const WHOLE: Self = Self::Number(Number { is_whole: true, ..Number::ANY });

    pub(crate) fn vector(length: usize) -> Self {
        Self::Vector(Number::ANY, length)
    }

    pub(crate) fn optional(self) -> Self {
        if matches!(self, Self::Optional(_)) { self } else { Self::Optional(Box::new(self)) }
    }

    pub(crate) fn of_field(field: &Field) -> Self {
        if field.is_bulk { Self::Bulk } else { Self::of_shape(&field.shape, field) }
    }

    fn of_shape(shape: &Shape, field: &Field) -> Self {
        let inner = |shape| Box::new(Self::of_shape(shape, field));
        match (shape, field.meaning) {
            (Shape::Whole, Meaning::Mask) => Self::Mask,
            (Shape::Text, Meaning::Asset(asset)) => Self::Asset(asset),
            (Shape::Array(_, channels @ (3 | 4)), Meaning::Color) => Self::Color(*channels),
            (Shape::Number, _) => Self::Number(Number::of(field, false)),
            (Shape::Whole, _) => Self::Number(Number::of(field, true)),
            (Shape::Flag, _) => Self::Flag,
            (Shape::Text, _) => Self::Text,
            (Shape::Choice(words), _) => Self::Choice(words()),
            (Shape::Entity, _) => Self::Entity,
            (Shape::Array(item, length), _) => match *inner(item) {
                Self::Number(number) if *length <= 4 => Self::Vector(number, *length),
                item => Self::List(Box::new(item)),
            },
            (Shape::List(item), _) => Self::List(inner(item)),
            (Shape::Map(item), _) => Self::Map(inner(item)),
            (Shape::Optional(item), _) => Self::Optional(inner(item)),
            (Shape::Struct(fields), _) => Self::Struct(Row::all_of(fields)),
            (Shape::Json | Shape::Opaque, _) => Self::Json,
        }
    }

    /// The kind of a value that nothing describes.
    pub(crate) fn guessed(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Flag,
            Value::Number(_) => Self::NUMBER,
            Value::String(_) => Self::Text,
            Value::Array(items)
                if (2..=4).contains(&items.len()) && items.iter().all(Value::is_number) =>
            {
                Self::vector(items.len())
            }
            Value::Object(_) => Self::Map(Box::new(Self::Json)),
            Value::Array(_) | Value::Null => Self::Json,
        }
    }

    pub(super) fn when_present(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    /// What a new value of this kind starts as.
    pub(crate) fn blank(&self) -> Value {
        let zero = |number: &Number| {
            // Where zero is not allowed, one usually is.
            let start = if number.range.contains(&0.0) {
                0.0
            } else {
                1.0_f64.clamp(*number.range.start(), *number.range.end())
            };
            if start.fract() == 0.0 { Value::from(start as i64) } else { Value::from(start) }
        };
        match self {
            Self::Number(number) => zero(number),
            Self::Vector(number, length) => vec![zero(number); *length].into(),
            Self::Flag => false.into(),
            Self::Text | Self::Entity | Self::Asset(_) => "".into(),
            Self::Choice(words) | Self::Suggested(words) => {
                words.first().map_or("", String::as_str).into()
            }
            Self::Color(channels) => vec![1; *channels].into(),
            Self::Mask => u32::MAX.into(),
            Self::List(_) | Self::Bulk => json!([]),
            Self::Map(_) => json!({}),
            Self::Struct(rows) => {
                let start = |row: &Row| {
                    if row.default.is_null() || row.default == row.kind.blank() {
                        row.kind.blank()
                    } else {
                        row.default.clone()
                    }
                };
                rows.iter()
                    .filter(|row| row.is_required)
                    .map(|row| (row.name.clone(), start(row)))
                    .collect()
            }
            Self::Optional(_) | Self::Hidden => Value::Null,
            Self::Json => 0.into(),
        }
    }

    /// Whether its widget can show a value. One that it cannot is shown as JSON, so nothing is lost.
    pub(super) fn admits(&self, value: &Value) -> bool {
        let numbers = |lengths: RangeInclusive<usize>| {
            value.as_array().is_some_and(|items| {
                lengths.contains(&items.len()) && items.iter().all(Value::is_number)
            })
        };
        match self {
            Self::Number(_) => value.is_number(),
            Self::Mask => value.is_u64(),
            Self::Flag => value.is_boolean(),
            Self::Text | Self::Choice(_) | Self::Suggested(_) | Self::Entity | Self::Asset(_) => {
                value.is_string()
            }
            Self::Color(_) => numbers(3..=4),
            Self::Vector(_, length) => numbers(*length..=*length),
            Self::List(_) => value.is_array(),
            Self::Map(_) | Self::Struct(_) => value.is_object(),
            Self::Optional(inner) => value.is_null() || inner.admits(value),
            Self::Json | Self::Bulk | Self::Hidden => true,
        }
    }

    /// Whether a value takes rows of its own, under a header.
    pub(super) fn is_group(&self, value: &Value) -> bool {
        let kind = self.when_present();
        matches!(kind, Self::List(_) | Self::Map(_) | Self::Struct(_)) && kind.admits(value)
    }

    pub(super) fn is_brief(&self, value: &Value) -> bool {
        let length =
            value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len()));
        matches!(self.when_present(), Self::Struct(_))
            || length.is_some_and(|length| length <= MOST_ITEMS_UNFOLDED)
    }
}
