//! Bounds on numbers, and the rules that a value can break.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use schemars::Schema;
use schemars::transform::Transform;

use super::Described;
use crate::Problem;
use crate::json::to_json;

/// The bounds on each number of a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The lower bound.
    pub low: Bound<f32>,
    /// The upper bound.
    pub high: Bound<f32>,
    /// Words that complete "it must ...".
    pub must: &'static str,
}

/// A rule that a field's value does not keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenRule {
    /// The keys that lead from the component to the field.
    pub path: Vec<String>,
    /// Words that complete "it must ...".
    pub must: &'static str,
}

impl Range {
    /// Whether a number is within it.
    #[inline]
    pub fn contains(&self, number: f64) -> bool {
        (self.low.map(f64::from), self.high.map(f64::from)).contains(&number)
    }

    /// Adds to `broken` if the field with this name holds a number outside it.
    #[inline]
    pub(crate) fn check(&self, name: &str, value: &impl Described, broken: &mut Vec<BrokenRule>) {
        if !value.is_within(self) {
            broken.push(BrokenRule::new(name, self.must));
        }
    }
}

/// A warning if a colour seems to be written from 0 to 255. A channel may be above 1 on purpose, to
/// glow, but hardly ever by this much.
pub fn looks_like_bytes(channels: &[f64]) -> Option<Problem> {
    let brightest = channels.iter().copied().fold(0.0, f64::max);
    (brightest > 16.0 && brightest <= 255.0).then(|| {
        Problem::warning(format!(
            "this colour has a channel of {brightest}, and channels go from 0 to 1"
        ))
        .help("divide each by 255, and note that a scene's colours are linear, not sRGB")
    })
}

/// Writes the bounds into a field's schema: that of a number, or of a list of them.
impl Transform for Range {
    fn transform(&mut self, schema: &mut Schema) {
        if let Some(items) = schema.get_mut("items").and_then(|items| items.try_into().ok()) {
            return self.transform(items);
        }
        for (bound, included, excluded) in
            [(self.low, "minimum", "exclusiveMinimum"), (self.high, "maximum", "exclusiveMaximum")]
        {
            match bound {
                Bound::Included(number) => schema.insert(included.to_owned(), to_json(&number)),
                Bound::Excluded(number) => schema.insert(excluded.to_owned(), to_json(&number)),
                Bound::Unbounded => None,
            };
        }
    }
}

impl BrokenRule {
    /// The rule that a field `must` keep. `field` is a dotted path.
    #[cold]
    pub(crate) fn new(field: &str, must: &'static str) -> Self {
        Self { path: field.split('.').map(str::to_owned).collect(), must }
    }
}

impl fmt::Display for BrokenRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` must {}", self.path.join("."), self.must)
    }
}
