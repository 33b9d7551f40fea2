//! The values of `transition` and `animation`.

use super::Easing;
use crate::source::words;
use crate::{Property, WarningKind};

const DIRECTIONS: [&str; 4] = ["normal", "reverse", "alternate", "alternate-reverse"];

/// How long something takes, and how it is paced. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(super) struct Timing {
    pub(super) duration: f64,
    pub(super) delay: f64,
    pub(super) easing: Easing,
}

/// One item of a `transition`.
#[derive(Clone, Debug, PartialEq)]
pub struct Transition {
    /// The name of a property, or `all`.
    pub(super) property: String,
    pub(super) timing: Timing,
}

/// An `animation`.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    pub(crate) name: String,
    pub(super) timing: Timing,
    /// How many times it plays. It may be fractional or infinite.
    pub(super) runs: f64,
    is_reversed: bool,
    alternates: bool,
}

impl Timing {
    /// Takes the times and the easing out of some words, and returns the other words too.
    fn parse(text: &str) -> Option<(Self, Vec<&str>)> {
        let (mut times, mut easing, mut others) = (Vec::new(), Easing::Ease, Vec::new());
        for word in words(text) {
            if let Some(time) = seconds(word) {
                times.push(time);
            } else if let Some((_, named)) = Easing::NAMES.iter().find(|(name, _)| *name == word) {
                easing = *named;
            } else {
                others.push(word);
            }
        }
        let delay = times.get(1).copied().unwrap_or(0.0);
        Some((Self { duration: times.first()?.max(0.0), delay, easing }, others))
    }
}

impl Transition {
    /// Reads each item of a list. One that is malformed is `None`.
    pub(crate) fn parse_list(text: &str) -> impl Iterator<Item = Option<Self>> {
        text.split(',').map(|item| {
            let (timing, others) = Timing::parse(item)?;
            Some(Self { property: (*others.first()?).to_owned(), timing })
        })
    }
}

/// The first thing in a `transition` that does nothing.
pub(crate) fn mistake_in_transition(text: &str) -> Option<WarningKind> {
    Transition::parse_list(text).find_map(|item| {
        let Some(Transition { property: name, .. }) = item else {
            return Some(WarningKind::Malformed(Property::Transition));
        };
        let named = Property::named(&name)
            .filter(|named| !matches!(named, Property::Margin | Property::Padding));
        (named.is_none() && name != "all").then_some(WarningKind::NotEased(name))
    })
}

/// The first thing in an `animation` that does nothing.
pub(crate) fn mistake_in_animation(text: &str) -> Option<WarningKind> {
    let (Some(Animation { name, .. }), Some((_, others))) =
        (Animation::parse(text), Timing::parse(text))
    else {
        return Some(WarningKind::Malformed(Property::Animation));
    };
    let is_used = |word: &&str| {
        *word == name || *word == "infinite" || finite(word).is_some() || DIRECTIONS.contains(word)
    };
    let second = text.split_once(',').map(|(_, rest)| rest.trim());
    let unused = second.or_else(|| others.into_iter().find(|word| !is_used(word)));
    unused.map(|words| WarningKind::UnusedInAnimation(words.to_owned()))
}

impl Animation {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (timing, others) = Timing::parse(text.split(',').next()?)?;
        let (mut name, mut runs, mut direction) = (None, 1.0, "normal");
        for word in others {
            match (word, finite(word)) {
                ("infinite", _) => runs = f64::INFINITY,
                (_, Some(count)) => runs = count,
                _ if DIRECTIONS.contains(&word) => direction = word,
                _ => name = name.or(Some(word)),
            }
        }
        Some(Self {
            name: name.filter(|_| timing.duration > 0.0)?.to_owned(),
            timing,
            runs,
            is_reversed: direction.ends_with("reverse"),
            alternates: direction.starts_with("alternate"),
        })
    }

    /// How many runs it has made after so many seconds. That is negative during its delay.
    pub(super) fn runs_after(&self, seconds: f64) -> f64 {
        (seconds - self.timing.delay) / self.timing.duration
    }

    /// Where it is among its keyframes after so many seconds, from 0 to 1, if it is playing then.
    pub(super) fn time_after(&self, seconds: f64) -> Option<f64> {
        let runs = Some(self.runs_after(seconds)).filter(|runs| (0.0..self.runs).contains(runs))?;
        let is_backward = self.is_reversed != (self.alternates && runs.floor() % 2.0 == 1.0);
        Some(if is_backward { 1.0 - runs.fract() } else { runs.fract() })
    }
}

fn seconds(word: &str) -> Option<f64> {
    match word.strip_suffix("ms") {
        Some(digits) => finite(digits).map(|milliseconds| milliseconds / 1000.0),
        None => finite(word.strip_suffix('s')?),
    }
}

fn finite(digits: &str) -> Option<f64> {
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}
