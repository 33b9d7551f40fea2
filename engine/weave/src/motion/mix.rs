//! Values that lie between two others.

use std::sync::Arc;

use crate::Declaration;
use crate::value::{color, number};

/// A value that can pass smoothly into another.
#[derive(Clone, Copy)]
pub(crate) enum Mixable<'a> {
    Color([u8; 4]),
    /// A number, and its unit as it was written.
    Number(f32, &'a str),
}

impl<'a> Mixable<'a> {
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        color(text).map(Self::Color).or_else(|| {
            let digits =
                text.trim_end_matches(|last: char| last.is_ascii_alphabetic() || last == '%');
            Some(Self::Number(number(digits)?, &text[digits.len()..]))
        })
    }
}

/// The declaration whose value is a share of the way from one text to another declaration's. There
/// is none if they do not mix, or if the result is not a value of the property, as `order: 1.5` is not.
pub(super) fn mix(from: &str, to: &Declaration, share: f64) -> Option<Arc<Declaration>> {
    let between = |from: f64, to: f64| from + (to - from) * share;
    let text = match (Mixable::parse(from)?, Mixable::parse(&to.text)?) {
        (Mixable::Color(from), Mixable::Color(to)) => {
            let bytes =
                [0, 1, 2, 3].map(|at| between(from[at].into(), to[at].into()).round() as u8);
            format!("#{:08x}", u32::from_be_bytes(bytes))
        }
        (Mixable::Number(from, unit), Mixable::Number(to, other)) if unit == other => {
            format!("{}{unit}", between(from.into(), to.into()) as f32)
        }
        _ => return None,
    };
    Some(to.with_text(&text)).filter(|mixed| mixed.value().is_ok())
}
