//! The text of a `costs` step. Users store it, so its layout is a format.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::{Counter, FrameCosts};

/// Format 1 has no line for its number, and none for script operations.
const FORMAT: u32 = 2;

#[derive(Deserialize)]
pub(crate) struct Costs {
    format: Option<u32>,
    frames: u64,
    #[serde(flatten)]
    counts: BTreeMap<Counter, Count>,
}

#[derive(Clone, Copy, Deserialize)]
struct Count {
    most: u64,
    total: u64,
}

/// How a later run compares with the accepted costs.
#[derive(Default)]
pub(crate) struct Changes {
    /// How its length differs, if that is by so much that it is not the same work.
    pub(crate) other_work: Option<String>,
    /// Before and after, for each counter that is costlier.
    pub(crate) rises: Vec<String>,
    /// Before and after, for each counter that is cheaper.
    pub(crate) falls: Vec<String>,
}

impl Costs {
    pub(crate) fn of(costs: &FrameCosts) -> Self {
        let counts = costs
            .counts
            .iter()
            .map(|(counter, count)| (*counter, Count { most: count.most, total: count.total }));
        Self { format: Some(FORMAT), frames: costs.frames, counts: counts.collect() }
    }

    /// None unless it has every counter of its format, so that deleting a line cannot switch a check off.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let costs: Self = toml::from_str(text).ok()?;
        let is_optional = |counter| costs.format.is_none() && counter == Counter::ScriptOperations;
        let is_whole = Counter::ALL
            .iter()
            .all(|&(counter, _)| costs.counts.contains_key(&counter) || is_optional(counter));
        (is_whole && costs.format.is_none_or(|format| format == FORMAT)).then_some(costs)
    }

    pub(crate) fn has_script_operations(&self) -> bool {
        self.counts.contains_key(&Counter::ScriptOperations)
    }

    pub(crate) fn changes(&self, later: &FrameCosts) -> Changes {
        let (mut changes, lengths) = (Changes::default(), [self.frames, later.frames]);
        let [shorter, longer] = [self.frames.min(later.frames), self.frames.max(later.frames)];
        let frames_line = format!("frames: {} -> {}", self.frames, later.frames);
        // Tuning a game moves the frame on which an `until` ends, but not by more than a quarter.
        if longer - shorter > shorter.div_ceil(4) {
            changes.other_work = Some(frames_line);
            return changes;
        }
        for (&counter, &then) in &self.counts {
            let Some(count) = later.counts.get(&counter) else { continue };
            let now = Count { most: count.most, total: count.total };
            let line = |[in_worst, in_all]: [bool; 2]| {
                let worst = in_worst.then(|| {
                    format!("{} -> {} in the worst frame ({})", then.most, now.most, count.frame)
                });
                let all = in_all.then(|| format!("{} -> {} in all", then.total, now.total));
                let parts: Vec<_> = worst.into_iter().chain(all).collect();
                (!parts.is_empty()).then(|| format!("{counter}: {}", parts.join(", and ")))
            };
            let has_risen = costlier(counter, [then, now], lengths);
            let culprits = count.culprits.as_ref().filter(|_| has_risen[0]);
            let culprits = culprits.map(|culprits| format!("; {culprits}")).unwrap_or_default();
            changes.rises.extend(line(has_risen).map(|line| line + &culprits));
            changes.falls.extend(line(costlier(counter, [now, then], [later.frames, self.frames])));
        }
        for lines in [&mut changes.rises, &mut changes.falls] {
            if !lines.is_empty() && shorter != longer {
                lines.push(frames_line.clone());
            }
        }
        changes
    }
}

/// A line for each way in which a run differs from the text of its accepted costs, or `None` if that
/// cannot be read.
pub fn cost_changes(accepted: &str, later: &FrameCosts) -> Option<Vec<String>> {
    let Changes { other_work, rises, falls } = Costs::parse(accepted)?.changes(later);
    Some(other_work.into_iter().chain(rises).chain(falls).collect())
}

/// Whether the second of two runs is costlier in its worst frame, and whether it is in all. Each frame
/// by which it is longer may cost as much as the first run's worst.
fn costlier(
    counter: Counter,
    [first, second]: [Count; 2],
    [first_frames, second_frames]: [u64; 2],
) -> [bool; 2] {
    let extra = second_frames.saturating_sub(first_frames).saturating_mul(first.most);
    [
        second.most > counter.ceiling(first.most),
        second.total > counter.ceiling_over(first.total.saturating_add(extra), second_frames),
    ]
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format = {FORMAT}\nframes = {}", self.frames)?;
        self.counts.iter().try_for_each(|(counter, Count { most, total })| {
            writeln!(f, "{counter} = {{ most = {most}, total = {total} }}")
        })
    }
}
