//! The conditions of `@media`.

use crate::source::Source;
use crate::value::number;
use crate::{Error, ErrorKind};

/// It holds if all the conditions of any one of its alternatives do.
#[derive(Debug)]
pub(crate) struct Query(Vec<Vec<Condition>>);

/// An axis is 0 for the width and 1 for the height.
#[derive(Debug)]
enum Condition {
    AtLeast { axis: usize, pixels: f32 },
    AtMost { axis: usize, pixels: f32 },
    Portrait,
    Landscape,
}

impl Query {
    pub(crate) fn parse(source: &Source, text: &str) -> Result<Self, Error> {
        let alternative = |text: &str| {
            text.split(" and ").map(|written| Condition::parse(source, written.trim())).collect()
        };
        text.split(',').map(alternative).collect::<Result<_, _>>().map(Self)
    }

    /// Whether it holds on a screen of this width and height, in logical pixels.
    pub(crate) fn holds(&self, screen: [f32; 2]) -> bool {
        self.0.iter().any(|all| all.iter().all(|condition| condition.holds(screen)))
    }
}

impl Condition {
    fn parse(source: &Source, text: &str) -> Result<Self, Error> {
        let unsupported = || source.error(text, ErrorKind::BadCondition);
        let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let (name, value) =
            inside.and_then(|inside| inside.split_once(':')).ok_or_else(unsupported)?;
        let value = value.trim();
        let pixels = || {
            number(value.strip_suffix("px").unwrap_or(value).trim())
                .ok_or_else(|| source.error(value, ErrorKind::BadMediaNumber))
        };
        Ok(match (name.trim(), value) {
            ("min-width", _) => Self::AtLeast { axis: 0, pixels: pixels()? },
            ("min-height", _) => Self::AtLeast { axis: 1, pixels: pixels()? },
            ("max-width", _) => Self::AtMost { axis: 0, pixels: pixels()? },
            ("max-height", _) => Self::AtMost { axis: 1, pixels: pixels()? },
            ("orientation", "portrait") => Self::Portrait,
            ("orientation", "landscape") => Self::Landscape,
            _ => return Err(unsupported()),
        })
    }

    fn holds(&self, screen @ [width, height]: [f32; 2]) -> bool {
        match *self {
            Self::AtLeast { axis, pixels } => screen[axis] >= pixels,
            Self::AtMost { axis, pixels } => screen[axis] <= pixels,
            Self::Portrait => height >= width,
            Self::Landscape => width > height,
        }
    }
}
