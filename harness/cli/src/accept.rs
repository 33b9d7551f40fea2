//! `gullin accept`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_golden::{Captures, Failure, Standing, Trial};
use gullin_runner::{Freshness, Merge, Mode, Suite, all_skipped, results_in};
use gullin_scenario::Scenario;
use gullin_world::{Problem, Problems, one_of};

use crate::console::{aside, count, problem, say};
use crate::selection::Selection;
use crate::{Status, scenarios};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Only the goldens that this fully explains: a field such as guard.fill, an entity, or a file. Repeat it for several.
    #[arg(long, value_name = "ID")]
    cause: Vec<String>,
    /// Run nothing, and accept from a captures folder, such as one downloaded from CI.
    #[arg(long, value_name = "DIR", conflicts_with_all = ["prune", "records", "shard"])]
    from: Option<PathBuf>,
    /// After a Git merge: only the goldens whose every change was made on one side or the other.
    /// After a squash or a finished rebase, name the other side.
    #[arg(long, value_name = "REV", require_equals = true, conflicts_with_all = ["cause", "from", "records"])]
    merge: Option<Option<String>>,
    /// Also remove the goldens that no scenario names any more.
    #[arg(long)]
    prune: bool,
    /// Write no golden, and renew the records of those that match.
    #[arg(long, conflicts_with = "cause")]
    records: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let (root, suite) = (&arguments.selection.root, arguments.selection.root.suite()?);
    let causes: Vec<_> = arguments.cause.iter().map(|given| as_cause(given, &suite)).collect();
    if let Some(folder) = &arguments.from {
        return accept_from(&Captures::at(folder), &suite, &arguments.selection, &causes);
    }
    let runner = if arguments.records {
        scenarios::runner(root, Mode::Test)?.refreshing_records()
    } else if let Some(other) = &arguments.merge {
        scenarios::runner(root, Mode::Accept)?
            .accepting_merged(Merge::read(&suite, other.as_deref())?)
    } else {
        scenarios::runner(root, Mode::Accept)?.accepting_only(causes.clone())
    };
    let listing = suite.listing()?;
    let files = arguments.selection.among(&listing)?;
    let (outcomes, report) = scenarios::run_listed(&runner, &listing, &files);
    let mut status = scenarios::status(&runner, &outcomes);
    if status == Status::NoAdapter {
        return Ok(status);
    }
    scenarios::show_each(&outcomes);
    let searched = if arguments.prune { &listing.scenarios } else { &files };
    scenarios::show_orphans(root, &suite, &suite.orphans_of(&listing, searched), arguments.prune)?;
    let written = outcomes.iter().map(|outcome| outcome.accepted.len()).sum();
    say(format_args!("wrote {}", count(written, "golden")));
    let renewed = outcomes.iter().map(|outcome| outcome.refreshed.len()).sum();
    if arguments.records || renewed > 0 {
        say(format_args!("renewed {}", count(renewed, "record")));
    }
    let in_conflict =
        if arguments.merge.is_some() { Merge::finish(&suite, &outcomes)? } else { Vec::new() };
    for path in &in_conflict {
        say(format_args!("still in conflict: {}", path.escape_debug()));
    }
    if status == Status::Success && !in_conflict.is_empty() {
        aside(
            problem("no scenario that ran has these goldens")
                .help("if their scenario was renamed or deleted, `git rm` them"),
        );
        status = Status::Failure;
    }
    if written == 0 {
        suggest_causes(&causes, outcomes.iter().flat_map(|outcome| &outcome.trial.failures));
    }
    scenarios::show_summary(root, &runner, &outcomes);
    scenarios::show_set_aside(&arguments.selection, &listing);
    report?;
    all_skipped(outcomes.iter().map(|outcome| &outcome.trial))
        .map_or(Ok(status), |problem| Err(problem.into()))
}

fn accept_from(
    from: &Captures,
    suite: &Suite,
    selection: &Selection,
    causes: &[String],
) -> Result<Status, Problems> {
    let mut trials = results_in(from)?;
    let scenario =
        |trial: &Trial| suite.root().join(format!("scenarios/{}{}", trial.name, Scenario::SUFFIX));
    trials.retain(|(_, trial)| selection.matches(&trial.name, &scenario(trial)));
    if trials.is_empty() {
        return Err(Problem::invalid(format!(
            "no result in {} matches the filter",
            disk::display(from.folder())
        ))
        .into());
    }
    let (mut written, mut refused, mut freshness) = (0, 0, Freshness::of(suite));
    let own = suite.store().captures();
    for (from, trial) in &trials {
        let _turn = own.lock(&trial.name).map_err(problem)?;
        let proposals =
            trial.failures.iter().filter_map(|failure| Some((failure, failure.proposal.as_ref()?)));
        for (failure, proposal) in proposals {
            let name = format!("goldens/{}", proposal.golden.escape_debug());
            if proposal.standing == Standing::Rejected || own.is_rejected(proposal) {
                say(format_args!("left     {name}: it was rejected in review"));
            } else if !causes.is_empty() && !trial.is_explained_by(failure, causes) {
                say(format_args!("left     {name}: {}", failure.headline()));
            } else if let Err(refusal) = freshness.accept(from, trial, proposal) {
                say(format_args!("REFUSED  {name}: {refusal}"));
                refused += 1;
            } else {
                say(format_args!("wrote    {name}"));
                scenarios::show_taken(failure.changes.iter().map(|change| &change.line));
                written += 1;
            }
        }
    }
    let mut versions: Vec<_> = trials
        .iter()
        .map(|(_, trial)| &trial.version)
        .filter(|version| *version != env!("CARGO_PKG_VERSION"))
        .collect();
    versions.sort();
    versions.dedup();
    for version in versions {
        let difference = format!(
            "these were captured by Gullin {version}, and this is {}",
            env!("CARGO_PKG_VERSION")
        );
        aside(Problem::warning(difference).help("run `gullin test` to see whether they hold here"));
    }
    if written == 0 {
        suggest_causes(causes, trials.iter().flat_map(|(_, trial)| &trial.failures));
    }
    if refused > 0 {
        aside(
            problem(format_args!("refused {}", count(refused, "capture")))
                .help("check out what the run saw, or run the scenarios here with `gullin accept`"),
        );
    }
    say(format_args!("wrote {}", count(written, "golden")));
    Ok(Status::passing_if(refused == 0 && (written > 0 || causes.is_empty())))
}

/// Converts a `--cause` argument. A file that exists is named by its path from the suite, as
/// results name it.
fn as_cause(given: &str, suite: &Suite) -> String {
    let path = disk::absolute(Path::new(given));
    let within = path.strip_prefix(suite.root()).ok().filter(|_| path.is_file());
    within.map_or(given.into(), Path::to_string_lossy).replace('\\', "/")
}

fn suggest_causes<'a>(given: &[String], failures: impl Iterator<Item = &'a Failure>) {
    let mut seen: Vec<_> = failures
        .flat_map(|failure| &failure.changes)
        .flat_map(|change| [&change.cause, &change.owner].into_iter().chain(&change.files))
        .filter(|name| !name.is_empty())
        .collect();
    seen.sort();
    seen.dedup();
    for cause in given.iter().filter(|given| !seen.iter().any(|known| given.ends_with(*known))) {
        aside(
            Problem::warning(format!("`{cause}` is not the cause of any change"))
                .maybe_help(one_of(cause, seen.iter())),
        );
    }
}
