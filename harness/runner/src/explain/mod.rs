//! Why two frames differ.
//!
//! A [`Sketch`] says what a frame drew. Comparing two gives changes, each with the areas that it
//! could have altered. Those with no differing pixel are dropped, and the rest are folded and ranked.

mod area;
pub(crate) mod causes;
mod cells;
mod changes;
pub(crate) mod facts;
mod order;
mod pose_text;
mod shown_field;
mod sketch;
mod sketching;
mod sketching_influences;
mod sketching_meshes;
mod state;
pub(crate) mod stored;
mod styles;
mod voxel_edits;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gullin_golden::{Explanation, Image, Options, Reason};

use crate::golden_record::Record;
use area::{Area, Differing};
use causes::Difference;
pub(crate) use sketch::Sketch;
pub(crate) use state::State;

const MOST_LINES: usize = 6;
const MOST_OUTLINES: usize = 64;

/// When this many changes are of one sort, they are taken to have one cause.
const CROWD: usize = 3;

/// One thing that is different.
#[derive(Clone, Debug)]
struct Change {
    /// The asset or entity, by id.
    cause: String,
    /// The words for the cause in a line of the explanation.
    subject: String,
    /// What happened to it.
    phrase: String,
    /// What it has in common with others of its sort, such as `moved`.
    sort: String,
    /// The name of each field that changed, with its part of the phrase, if it is of some fields.
    fields: Vec<(String, String)>,
    areas: Vec<Area>,
    /// Whether it is more often an effect than a cause.
    is_vague: bool,
}

/// Changes that share a line.
struct Line {
    text: String,
    changes: Vec<Change>,
}

/// Why two frames, or two texts, differ.
pub(crate) struct Explained {
    pub(crate) explanation: Explanation,
    /// The explanation as text for a terminal.
    pub(crate) text: String,
    pub(crate) differences: Vec<Difference>,
}

/// Explains a golden, given the accepted record and image and then the new ones.
pub(crate) fn golden(
    [then, now]: [&Record; 2],
    images: [&Image; 2],
    options: &Options,
) -> Explained {
    let name = |record: &Record| {
        format!(
            "{} (Gullin {})",
            record.adapter.as_deref().unwrap_or("an unknown adapter"),
            record.gullin
        )
    };
    let adapters = format!("\nit was accepted on {}\nand this is {}", name(then), name(now));
    let blank = Sketch::default();
    let sketches = [then, now].map(|record| record.sketch.as_ref().unwrap_or(&blank));
    explain(sketches, &then.changed_files(now), &Differing::new(images, options), &adapters)
}

/// Explains a frame that changed under a rule.
pub(crate) fn rule(sketches: [&Sketch; 2], images: [&Image; 2], options: &Options) -> Explained {
    explain(sketches, &BTreeSet::new(), &Differing::new(images, options), "")
}

fn explain(
    sketches: [&Sketch; 2],
    files: &BTreeSet<&str>,
    pixels: &Differing,
    adapters: &str,
) -> Explained {
    // A glow carries a change beyond whatever changed.
    let glow = sketches[0].glow.max(sketches[1].glow);
    let mut found = changes::between(sketches, files);
    let (reordered, is_thorough) =
        order::changes(sketches, &found.moved, |area| pixels.within(area.grown(glow)));
    found.changes.extend(reordered);
    found.may_hide_more |= !is_thorough;
    let is_same = found.changes.is_empty();
    found.changes.retain_mut(|change| {
        change.areas.retain(|area| pixels.within(area.grown(glow)) > 0);
        !change.areas.is_empty()
    });
    let unexplained = pixels.outside(
        found.changes.iter().flat_map(|change| &change.areas).map(|area| area.grown(glow)),
    );

    let weight = |changes: &[Change]| {
        let areas = || changes.iter().flat_map(|change| &change.areas);
        let count = areas().map(|&area| pixels.within(area)).sum::<u64>().min(pixels.count());
        (changes[0].is_vague, Reverse(count), areas().map(|area| area.size()).sum::<u64>())
    };
    found.changes.sort_by_cached_key(|change| weight(std::slice::from_ref(change)));
    let differences = found.changes.iter().flat_map(Change::differences).collect();
    let mut lines = fold(found.changes);
    lines.sort_by_cached_key(|line| weight(&line.changes));
    let mut reasons: Vec<_> = lines.into_iter().map(Line::into_reason).collect();

    let mut text: Vec<_> =
        reasons.iter().take(MOST_LINES).map(|reason| reason.line.clone()).collect();
    text.extend(
        reasons
            .get(MOST_LINES)
            .map(|_| format!("... and {} more, in the report", reasons.len() - MOST_LINES)),
    );
    if let Some((count, area)) = unexplained {
        let line = match (is_same, reasons.is_empty()) {
            (true, _) => format!("the draws are the same, and the pixels are not{adapters}"),
            (_, true) => format!("the draws are the same where the pixels differ{adapters}"),
            _ => format!(
                "that does not account for {count} of the pixels, in the region {}",
                area.rect()
            ),
        };
        text.push(line.clone());
        let causes = Vec::from_iter(reasons.is_empty().then(|| "the renderer".to_owned()));
        reasons.push(Reason {
            causes,
            line: line.replace('\n', "; "),
            outlines: vec![area.rect()],
        });
    }
    let is_complete = unexplained.is_none() && !found.may_hide_more;
    Explained {
        explanation: Explanation { reasons, is_complete },
        text: text.join("\n"),
        differences,
    }
}

/// Gives each cause one line. The most important change of each comes first.
fn fold(changes: Vec<Change>) -> Vec<Line> {
    let mut sorts = BTreeMap::<String, Vec<Vec<Change>>>::new();
    let mut positions = BTreeMap::new();
    for change in changes {
        let alike = sorts.entry(change.sort.clone()).or_default();
        let at =
            *positions.entry((change.sort.clone(), change.phrase.clone())).or_insert(alike.len());
        alike.resize_with(alike.len().max(at + 1), Vec::new);
        alike[at].push(change);
    }
    let alike = |changes: Vec<Change>| {
        let subjects: Vec<_> = changes.iter().map(|change| change.subject.as_str()).collect();
        let phrase = match changes[0].phrase.strip_prefix("now draws") {
            Some(rest) if subjects.len() > 1 => format!("now draw{rest}"),
            _ => changes[0].phrase.clone(),
        };
        Line { text: format!("{} {phrase}", listed(&subjects, 2)), changes }
    };
    let lines = sorts.into_iter().flat_map(|(sort, groups)| {
        let mut lines: Vec<_> = groups.into_iter().map(alike).collect();
        if lines.len() >= CROWD {
            let others: Vec<_> = lines.drain(1..).flat_map(|line| line.changes).collect();
            lines[0].text += &format!(", and {} more {sort}", others.len());
            lines[0].changes.extend(others);
        }
        lines
    });
    lines.collect()
}

impl Line {
    fn into_reason(self) -> Reason {
        let mut seen = BTreeSet::new();
        let areas: Vec<_> =
            self.changes.iter().flat_map(|change| change.areas.iter().copied()).collect();
        let outlines = if areas.len() > MOST_OUTLINES {
            Vec::from_iter(areas.into_iter().reduce(Area::union))
        } else {
            areas
        };
        Reason {
            causes: self
                .changes
                .into_iter()
                .map(|change| change.cause)
                .filter(|cause| seen.insert(cause.clone()))
                .collect(),
            line: self.text,
            outlines: outlines.into_iter().map(Area::rect).collect(),
        }
    }
}

impl Change {
    fn new(cause: &str, sort: impl Into<String>, phrase: impl Into<String>) -> Self {
        let (cause, subject) = (cause.to_owned(), cause.escape_debug().to_string());
        Self {
            cause,
            subject,
            phrase: phrase.into(),
            sort: sort.into(),
            fields: Vec::new(),
            areas: Vec::new(),
            is_vague: false,
        }
    }
}

/// "a", "a and b", or "a, b and 3 more".
pub(crate) fn listed(names: &[&str], most: usize) -> String {
    match names {
        [] => String::new(),
        [only] => (*only).to_owned(),
        [first @ .., last] if names.len() <= most + 1 => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..most].join(", "), names.len() - most),
    }
}
