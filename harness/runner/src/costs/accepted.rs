//! The text of a `costs` step. Users store it, so its layout is a format.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::Counter;
use super::tally::Span;

#[derive(Deserialize)]
pub(crate) struct Costs {
    frames: u64,
    #[serde(flatten)]
    counts: BTreeMap<Counter, Count>,
}

#[derive(Clone, Copy, Deserialize)]
struct Count {
    most: u64,
    total: u64,
}

impl Costs {
    pub(crate) fn of(span: &Span) -> Self {
        let gated = span.counts.iter().filter(|(counter, _)| counter.is_gated());
        Self {
            frames: span.frames,
            counts: gated
                .map(|(counter, it)| (*counter, Count { most: it.most, total: it.total }))
                .collect(),
        }
    }

    /// None unless it has every counter, so that deleting a line cannot open a gate.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let costs: Self = toml::from_str(text).ok()?;
        Counter::ALL
            .iter()
            .all(|(it, _)| costs.counts.contains_key(it) == it.is_gated())
            .then_some(costs)
    }

    /// Before and after, for each counter that has gone one way in a later run.
    pub(crate) fn changes(&self, later: &Span, way: Ordering) -> Vec<String> {
        let line = |(counter, then): (&Counter, &Count)| {
            let now = later.counts.get(counter)?;
            let most = (now.most.cmp(&then.most) == way).then(|| {
                format!("{} -> {} in the worst frame ({})", then.most, now.most, now.frame)
            });
            let total = (now.total.cmp(&then.total) == way)
                .then(|| format!("{} -> {} in all", then.total, now.total));
            let culprits = now
                .culprits
                .as_ref()
                .filter(|_| most.is_some() && way == Ordering::Greater)
                .map(|it| format!("; {it}"));
            let parts: Vec<_> = most.into_iter().chain(total).collect();
            (!parts.is_empty()).then(|| {
                format!("{counter}: {}{}", parts.join(", and "), culprits.unwrap_or_default())
            })
        };
        let mut lines: Vec<_> = self.counts.iter().filter_map(line).collect();
        lines.extend(
            (self.frames != later.frames && !lines.is_empty())
                .then(|| format!("frames: {} -> {}", self.frames, later.frames)),
        );
        lines
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "frames = {}", self.frames)?;
        self.counts.iter().try_for_each(|(counter, Count { most, total })| {
            writeln!(f, "{counter} = {{ most = {most}, total = {total} }}")
        })
    }
}
