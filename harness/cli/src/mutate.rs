//! `gullin mutate`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use gullin_runner::{Mode, Runner, Suite};
use gullin_search::mutants::{
    Baseline, Fate, Marks, Mutant, Status as Verdict, choose, mutants_of,
};
use gullin_world::Problems;

use rayon::prelude::*;
use serde::Serialize;

use crate::console::{aside, count, problem, say};
use crate::selection::Selection;
use crate::{Status, progress, scenarios};

const MOST_GOLDEN_LINES: usize = 12;

#[derive(clap::Args)]
#[command(mut_arg("shard", |shard| shard.help("Only every Nth mutant, starting from the Kth")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only mutants in this file, or under this folder.
    #[arg(long = "in", value_name = "PATH")]
    within: Option<PathBuf>,
    /// Only mutants on lines that have changed since this Git revision.
    #[arg(long, value_name = "REV")]
    in_diff: Option<String>,
    /// List the mutants, and try none.
    #[arg(long, conflicts_with = "json")]
    list: bool,
    /// Print the results as JSON, in place of text.
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Results<'a> {
    format: u32,
    mutants: Vec<Row<'a, Fate>>,
    equivalent: Vec<Row<'a, Mark<'a>>>,
}

/// A mutant, and what is known of it.
#[derive(Serialize)]
struct Row<'a, T> {
    /// Its file's path from the suite.
    file: String,
    line: usize,
    column: usize,
    change: &'a str,
    /// The bytes of the file's text that it replaces.
    bytes: [usize; 2],
    replacement: &'a str,
    #[serde(flatten)]
    verdict: T,
    #[serde(skip)]
    mutant: &'a Mutant,
}

#[derive(Serialize)]
struct Mark<'a> {
    reason: &'a str,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let runner = scenarios::runner(&arguments.selection.root, Mode::Test)?.measuring_coverage();
    let (suite, mut runs) = (runner.suite(), Vec::new());
    let marks = Marks::read(suite)?;
    for file in arguments.selection.matching(&suite.listing()?)? {
        runs.extend(runner.projects().scenario(file.path(), file.name())?);
    }
    let all = mutants_of(runner.projects(), &runs)?;
    let (reasons, warnings) = marks.reasons(suite, &all);
    for warning in warnings {
        aside(format_args!("{warning}\n"));
    }
    let (mut unmarked, mut equivalent) = (Vec::new(), Vec::new());
    let chosen = choose(&all, arguments.within.as_deref(), arguments.in_diff.as_deref())?;
    for position in arguments.selection.share_of(chosen) {
        match reasons[position] {
            Some(reason) => equivalent.push(Row::new(suite, &all[position], Mark { reason })),
            None => unmarked.push(&all[position]),
        }
    }
    if arguments.list {
        for mutant in
            unmarked.into_par_iter().filter(|mutant| mutant.is_viable()).collect::<Vec<_>>()
        {
            say(headline(mutant));
        }
        return Ok(Status::Success);
    }
    aside(format_args!(
        "trying up to {} on {}; any that does not compile or load is dropped",
        count(unmarked.len(), "change"),
        count(runs.len(), "scenario run")
    ));
    let baseline = Baseline::new(&runner, &runs);
    if let Some(Err(error)) = runner.gpu().opened() {
        aside(problem(error));
        return Ok(Status::NoAdapter);
    }
    let results =
        Results { format: 1, mutants: try_all(&runner, &baseline?, &unmarked), equivalent };
    if arguments.json {
        say(serde_json::to_string_pretty(&results).map_err(problem)?);
    } else {
        results.show();
    }
    Ok(Status::passing_if(
        results.with(Verdict::Missed).chain(results.with(Verdict::Uncovered)).next().is_none(),
    ))
}

fn try_all<'a>(
    runner: &Runner,
    baseline: &Baseline<'_>,
    mutants: &[&'a Mutant],
) -> Vec<Row<'a, Fate>> {
    let bar = progress::bar(mutants.len() as u64, "{pos}/{len} mutants");
    let done = AtomicUsize::new(0);
    let try_one = |mutant: &&'a Mutant| {
        let fate = baseline.try_mutant(mutant);
        bar.inc(1);
        // A log has no bar, and would otherwise be silent for minutes.
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        if bar.is_hidden() && done.is_multiple_of(250) {
            aside(format_args!("tried {done} of {}", mutants.len()));
        }
        Some(Row::new(runner.suite(), mutant, fate?))
    };
    let rows = mutants.par_iter().with_max_len(1).filter_map(try_one).collect();
    bar.finish_and_clear();
    rows
}

impl<'a, T> Row<'a, T> {
    fn new(suite: &Suite, mutant: &'a Mutant, verdict: T) -> Self {
        let ((line, column), (bytes, replacement)) = (mutant.line_and_column(), mutant.edit());
        let file = suite.relative(Path::new(mutant.file().name()));
        Self {
            file,
            line,
            column,
            change: mutant.change(),
            bytes: [bytes.start, bytes.end],
            replacement,
            verdict,
            mutant,
        }
    }
}

impl Results<'_> {
    fn with(&self, status: Verdict) -> impl Iterator<Item = &Row<'_, Fate>> {
        self.mutants.iter().filter(move |row| row.verdict.status == status)
    }

    fn show(&self) {
        let by_goldens: Vec<_> =
            self.mutants.iter().filter(|row| row.verdict.only_by_golden).collect();
        for of_file in by_goldens.chunk_by(|one, next| one.file == next.file) {
            // A scene has hundreds of numbers that are only looks, and they would bury the rest.
            if of_file.len() > MOST_GOLDEN_LINES {
                let (file, changes) = (of_file[0].mutant.file().name(), of_file.len());
                say(format_args!("golden     {file}: {changes} changes, which `--json` lists"));
                continue;
            }
            for row in of_file {
                say(format_args!("golden     {}", headline(row.mutant)));
            }
        }
        for (status, label) in [(Verdict::Uncovered, "UNCOVERED"), (Verdict::Missed, "MISSED")] {
            for row in self.with(status) {
                say(format_args!("\n{label:10} {}", headline(row.mutant)));
                for line in row.mutant.diff() {
                    say(line);
                }
            }
        }
        let [caught, timeout, missed, uncovered] =
            [Verdict::Caught, Verdict::Timeout, Verdict::Missed, Verdict::Uncovered]
                .map(|status| self.with(status).count());
        say("");
        if !by_goldens.is_empty() {
            say(format_args!(
                "only goldens catch {}, so a careless accept would let those through",
                by_goldens.len()
            ));
        }
        if missed + uncovered > 0 {
            say(format_args!(
                "add a check for each that is missed or uncovered, or mark it as equivalent in {}",
                Marks::FILE_NAME
            ));
        }
        say(format_args!(
            "{}: {caught} caught, {timeout} timed out, {missed} missed, {uncovered} uncovered, {} marked as equivalent",
            count(self.mutants.len() + self.equivalent.len(), "mutant"),
            self.equivalent.len()
        ));
    }
}

fn headline(mutant: &Mutant) -> String {
    let (line, column) = mutant.line_and_column();
    format!("{}:{line}:{column}: {}", mutant.file().name(), mutant.change())
}
