//! A grid's tracks, and an item's place among them.

use super::{Length, number};
use crate::property::EXTENT;
use crate::source::words;

const MOST_TRACKS: usize = 1000;
const MOST_REPEATS: usize = 100;

/// The size of a column or a row.
#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    /// `auto`: that of its content.
    Auto,
    /// `2fr`: a share of the room that the others leave.
    Share(f32),
    /// A length.
    Length(Length),
}

pub(super) fn tracks(text: &str) -> Option<Vec<Track>> {
    if text == "none" {
        return Some(Vec::new());
    }
    let mut all = Vec::new();
    for word in words(text) {
        let (count, repeated) = match word.strip_prefix("repeat(") {
            Some(rest) => {
                let (count, inside) = rest.strip_suffix(')')?.split_once(',')?;
                let count = count.trim().parse().ok();
                (count.filter(|count| (1..=MOST_REPEATS).contains(count))?, words(inside))
            }
            None => (1, vec![word]),
        };
        if repeated.is_empty() || all.len() + count * repeated.len() > MOST_TRACKS {
            return None;
        }
        let repeated: Vec<_> = repeated.into_iter().map(track).collect::<Option<_>>()?;
        all.extend(std::iter::repeat_n(repeated, count).flatten());
    }
    (!all.is_empty()).then_some(all)
}

fn track(word: &str) -> Option<Track> {
    match word.strip_suffix("fr") {
        Some(share) => number(share).filter(|share| *share >= 0.0).map(Track::Share),
        None if word == "auto" => Some(Track::Auto),
        None => Length::parse(word, EXTENT).map(Track::Length),
    }
}

/// Reads `grid-column` or `grid-row` as a first line, or 0, and a span.
pub(super) fn placement(text: &str) -> Option<[u16; 2]> {
    let line =
        |word: &str| word.parse().ok().filter(|line| (1..=MOST_TRACKS as u16).contains(line));
    let (start, end) = text.split_once('/').unwrap_or((text, "auto"));
    match (&words(start)[..], &words(end)[..]) {
        (["auto"], ["auto"]) => Some([0, 1]),
        (["span", span], ["auto"]) | (["auto"], ["span", span]) => Some([0, line(span)?]),
        ([first], ["auto"]) => Some([line(first)?, 1]),
        ([first], ["span", span]) => Some([line(first)?, line(span)?]),
        ([first], [last]) => {
            let first = line(first)?;
            Some([first, line(last)?.checked_sub(first).filter(|span| *span > 0)?])
        }
        _ => None,
    }
}
