//! From a declaration's text to its value.

mod color;
mod grid;
mod length;

use std::sync::Arc;

pub(crate) use color::parse as color;
pub use color::to_linear;
pub use grid::Track;
pub use length::Length;

use crate::Property;
use crate::motion::{Animation, Transition};
use crate::property::{EXTENT, Grammar, OFFSET, SPACE};
use crate::source::words;

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A keyword, as the word that a scene file has for it, such as `space_between`.
    Word(&'static str),
    /// A keyword that switches something on or off.
    Flag(bool),
    /// `auto`, or a keyword that means the same.
    Auto,
    /// A length.
    Length(Length),
    /// Several lengths: top, right, bottom and left, or the gaps between rows and between columns.
    Lengths(Vec<Length>),
    /// A plain number. For a border, it is a fraction of the element's shorter side.
    Number(f32),
    /// A whole number.
    Integer(i32),
    /// A colour in sRGB, with alpha.
    Color([u8; 4]),
    /// A shadow, or none.
    Shadow(Option<Box<Shadow>>),
    /// The columns or the rows of a grid.
    Tracks(Vec<Track>),
    /// The grid line that an item starts at, or 0 for the next, and how many tracks it spans.
    Placement([u16; 2]),
    /// The well-formed items of a `transition`.
    Transitions(Vec<Transition>),
    /// An `animation`, unless it is malformed.
    Animation(Option<Animation>),
}

/// A `box-shadow`.
#[derive(Clone, Debug, PartialEq)]
pub struct Shadow {
    /// How far it is moved to the right and down, its blur, and its spread.
    pub lengths: [Length; 4],
    /// Its colour, if one is given.
    pub color: Option<[u8; 4]>,
}

/// A value that its property does not take.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{property}` cannot be `{text:.200}`")]
pub struct InvalidValue {
    /// The property.
    pub property: Property,
    /// The value's text.
    pub text: Arc<str>,
}

impl InvalidValue {
    /// What to do about it.
    pub fn help(&self) -> &'static str {
        match &*self.text {
            text if text.contains("!important") => {
                "Weave has no `!important`; make the selector more specific"
            }
            text if text.contains(':') => "end each declaration with `;`",
            "none" if self.property == Property::Display => {
                "to hide an element, a script calls `World.set_active`"
            }
            _ => self.property.takes(),
        }
    }
}

impl Value {
    pub(crate) fn parse(property: Property, text: &str) -> Option<Self> {
        Some(match property.grammar() {
            Grammar::Keyword(keywords) => {
                let (_, word) = keywords.iter().find(|(spelling, _)| *spelling == text)?;
                word.parse().map_or(Self::Word(word), Self::Flag)
            }
            Grammar::Size if matches!(text, "auto" | "fit-content") => Self::Auto,
            Grammar::Basis if matches!(text, "auto" | "content") => Self::Auto,
            Grammar::Size | Grammar::Basis => Self::Length(Length::parse(text, EXTENT)?),
            Grammar::Length(allowed) => Self::Length(Length::parse(text, allowed)?),
            Grammar::Sides(allowed) => {
                let lengths = sides(&words(text))?.map(|word| Length::parse(word, allowed));
                Self::Lengths(lengths.into_iter().collect::<Option<_>>()?)
            }
            Grammar::Gap => {
                let ([row, column] | [row @ column]) = words(text)[..] else { return None };
                Self::Lengths(vec![Length::parse(row, SPACE)?, Length::parse(column, SPACE)?])
            }
            Grammar::Share => Self::Number(number(text).filter(|share| *share >= 0.0)?),
            Grammar::Integer => Self::Integer(text.parse().ok()?),
            Grammar::Color => Self::Color(color(text)?),
            Grammar::Border => border(text)?,
            Grammar::Shadow if text == "none" => Self::Shadow(None),
            Grammar::Shadow => Self::Shadow(Some(Box::new(shadow(text)?))),
            Grammar::Tracks => Self::Tracks(grid::tracks(text)?),
            Grammar::Placement => Self::Placement(grid::placement(text)?),
            Grammar::Transition => {
                Self::Transitions(Transition::parse_list(text).flatten().collect())
            }
            Grammar::Animation => Self::Animation(Animation::parse(text)),
        })
    }
}

/// A finite number.
pub(crate) fn number(text: &str) -> Option<f32> {
    text.parse().ok().filter(|number: &f32| number.is_finite())
}

/// The top, right, bottom and left that one to four values stand for.
pub(crate) fn sides<'a>(values: &[&'a str]) -> Option<[&'a str; 4]> {
    match *values {
        [all] => Some([all; 4]),
        [vertical, horizontal] => Some([vertical, horizontal, vertical, horizontal]),
        [top, horizontal, bottom] => Some([top, horizontal, bottom, horizontal]),
        [top, right, bottom, left] => Some([top, right, bottom, left]),
        _ => None,
    }
}

fn border(text: &str) -> Option<Value> {
    let percent = text.strip_suffix('%').and_then(number).map(|percent| percent / 100.0);
    match percent.or(number(text)) {
        Some(fraction) => Some(Value::Number(fraction)),
        None if text.contains('(') => None,
        None => Length::parse(text, OFFSET).map(Value::Length),
    }
}

fn shadow(text: &str) -> Option<Shadow> {
    let (colors, lengths): (Vec<_>, Vec<_>) =
        words(text).into_iter().partition(|word| color(word).is_some());
    if text.contains(',') || colors.len() > 1 || !(2..=4).contains(&lengths.len()) {
        return None;
    }
    let length = |at: usize, allowed| Length::parse(lengths.get(at).unwrap_or(&"0"), allowed);
    Some(Shadow {
        lengths: [length(0, OFFSET)?, length(1, OFFSET)?, length(2, SPACE)?, length(3, OFFSET)?],
        color: colors.first().and_then(|word| color(word)),
    })
}
