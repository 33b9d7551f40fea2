//! Coverage in a few lines: the totals, and the largest gaps.

use std::cmp::Reverse;
use std::fmt;

use gullin_golden::coverage::{Coverage, FileCoverage};
use gullin_session::ThingKind;
use gullin_world::Problem;

const MOST_GAPS_SHOWN: usize = 8;
const MOST_NAMES_SHOWN: usize = 4;

/// How many of something were reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    /// How many were reached.
    pub reached: usize,
    /// How many there are.
    pub total: usize,
}

/// Lines that follow one another, and that never ran.
struct Gap<'a> {
    file: &'a FileCoverage,
    first: usize,
    last: usize,
    /// How many of them have code.
    size: usize,
}

impl Share {
    pub(super) fn of(counts: impl Iterator<Item = u64>) -> Self {
        counts.fold(Self::default(), |share, count| Self {
            reached: share.reached + usize::from(count > 0),
            total: share.total + 1,
        })
    }

    pub(super) fn of_branches<'a>(files: impl IntoIterator<Item = &'a FileCoverage>) -> Self {
        let choices = files.into_iter().flat_map(|file| &file.choices);
        Self::of(choices.flat_map(|choice| &choice.branches).map(|(_, count)| *count))
    }
}

/// The percentage is rounded down, so that only all of them make 100.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.reached * 1000).checked_div(self.total).unwrap_or(1000);
        write!(f, "{} of {} ({}.{}%)", self.reached, self.total, tenths / 10, tenths % 10)
    }
}

/// How many of its script lines ran, with every statement on them.
pub fn lines_run(coverage: &Coverage) -> Share {
    let total = coverage.files.iter().map(|file| file.lines.len()).sum();
    let missed: usize = coverage.files.iter().map(|file| file.missed_lines.len()).sum();
    Share { reached: total - missed, total }
}

/// Fails unless at least this percentage of the script lines ran.
pub fn require_lines(coverage: &Coverage, percent: f64) -> Result<(), Problem> {
    let share = lines_run(coverage);
    if share.total == 0 {
        Err(Problem::invalid(
            "these scenarios' projects have no script lines, so `--min-coverage` checks nothing",
        )
        .help("leave it out"))
    } else if (share.reached * 100) as f64 >= percent * share.total as f64 - 1e-9 {
        Ok(())
    } else {
        Err(Problem::invalid(format!(
            "{share} script lines ran, and `--min-coverage` asks for {percent}%"
        ))
        .help("`gullin explore SCENARIO --cover -o DIR` writes scenarios that reach more"))
    }
}

/// A table of totals with some of what each missed, and then the largest gaps in the scripts.
pub fn summary(coverage: &Coverage) -> Vec<String> {
    let mut lines = Vec::new();
    let code = [("lines", lines_run(coverage)), ("branches", Share::of_branches(&coverage.files))];
    for (kind, share) in code.into_iter().filter(|(_, share)| share.total > 0) {
        lines.push(format!("  {kind:9} {share}"));
    }
    for kind in &coverage.kinds {
        let (missed, total) = (&kind.missed, kind.total);
        lines.push(format!("  {:9} {}", kind.kind, Share { reached: total - missed.len(), total }));
        let is_seen =
            [ThingKind::Texture, ThingKind::Entity].map(ThingKind::plural).contains(&&*kind.kind);
        let verdict = if is_seen { "never in a compared pixel" } else { "never reached" };
        let shown = missed.iter().take(MOST_NAMES_SHOWN);
        lines.extend(shown.map(|name| format!("              {verdict}: {name}")));
        if missed.len() > MOST_NAMES_SHOWN {
            lines.push(format!("              and {} more", missed.len() - MOST_NAMES_SHOWN));
        }
    }
    let mut gaps: Vec<_> = coverage.files.iter().flat_map(gaps_in).collect();
    gaps.sort_by_key(|gap| Reverse(gap.size));
    let untaken = coverage.files.iter().flat_map(untaken_branches);
    let partly_run = coverage.files.iter().flat_map(partly_run_lines);
    let mut all = gaps.iter().map(Gap::to_string).chain(partly_run).chain(untaken).peekable();
    if all.peek().is_some() {
        lines.push("largest gaps:".to_owned());
        lines.extend(all.by_ref().take(MOST_GAPS_SHOWN).map(|gap| format!("  {gap}")));
        if let more @ 1.. = all.count() {
            lines.push(format!("  and {more} more"));
        }
    }
    lines
}

fn gaps_in(file: &FileCoverage) -> Vec<Gap<'_>> {
    let lines = Vec::from_iter(&file.lines);
    let runs = lines.chunk_by(|(_, one), (_, next)| (**one == 0) == (**next == 0));
    runs.filter(|run| *run[0].1 == 0)
        .map(|run| Gap { file, first: *run[0].0, last: *run[run.len() - 1].0, size: run.len() })
        .collect()
}

/// The lines of which only a part ran, such as `if done { win(); }` when `done` was never true.
fn partly_run_lines(file: &FileCoverage) -> impl Iterator<Item = String> {
    let lines = (1..).zip(file.text.lines());
    lines.filter(|(line, _)| file.missed_lines.contains(line) && file.lines[line] > 0).map(
        |(line, text)| format!("{}:{line}: a part of `{:.80}` never ran", file.path, text.trim()),
    )
}

/// The branches that were never taken, on lines that did run.
fn untaken_branches(file: &FileCoverage) -> impl Iterator<Item = String> {
    let choices = file.choices.iter().filter(|choice| file.lines[&choice.line] > 0);
    choices.flat_map(move |choice| {
        let untaken = choice.branches.iter().filter(|(_, count)| *count == 0);
        untaken.map(move |(way, _)| {
            format!("{}:{}: `{:.80}` was never {way}", file.path, choice.line, choice.code)
        })
    })
}

impl fmt::Display for Gap<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, first, last, size } = self;
        match size {
            1 => write!(f, "{}:{first}: this line never ran", file.path)?,
            _ => write!(f, "{}:{first}-{last}: {size} lines never ran", file.path)?,
        }
        match file.functions.iter().rfind(|function| function.line <= *first) {
            Some(function) if function.line == *first => write!(f, ", from `{}`", function.name),
            _ => write!(
                f,
                ", from `{:.60}`",
                file.text.lines().nth(first - 1).unwrap_or_default().trim()
            ),
        }
    }
}
