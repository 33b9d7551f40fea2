//! `gullin report`.

use std::path::PathBuf;

use gullin_disk as disk;
use gullin_golden::{Captures, Failure, Status as Verdict, Trial};
use gullin_runner::{Projects, Suite, all_skipped, failed_run, history};
use gullin_world::{Problem, Problems};

use crate::console::{aside, problem, say, say_exactly};
use crate::coverage::{self, Gate};
use crate::outputs::{Outputs, Results};
use crate::selection::Root;
use crate::{Status, scenarios};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Captures folders, or folders of them. With none, the suite's own results are reported.
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    root: Root,
    #[command(flatten)]
    outputs: Outputs,
    /// Do not fail a scenario for having no result.
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    gate: Gate,
    /// Report on the goldens that this branch has changed since it left a Git revision, and print a summary in Markdown.
    #[arg(long, value_name = "REV", conflicts_with_all = ["folders", "partial", "min_coverage", "junit", "json"])]
    since: Option<String>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    match &arguments.since {
        Some(revision) => report_since(&arguments.root.suite()?, revision),
        None => arguments.outputs.around(|| report(arguments)),
    }
}

fn report_since(suite: &Suite, revision: &str) -> Result<Status, Problems> {
    let scratch = tempfile::tempdir().map_err(problem)?;
    let trials = history::changed_since(suite, revision, scratch.path(), |runner, files| {
        let outcomes = scenarios::on_every_core(runner, files);
        if let Some(Err(error)) = runner.gpu().opened() {
            aside(problem(error).into_warning().note("so no image has an explanation"));
        }
        outcomes.into_iter().map(|outcome| outcome.trial).collect()
    })?;
    say_exactly(gullin_golden::report::markdown(&trials, revision));
    let pictures = Captures::at(&scratch.path().join("captures"));
    let results: Vec<_> = trials.into_iter().map(|trial| (pictures.clone(), trial)).collect();
    let captures = suite.store().captures();
    captures.put_report(&gullin_golden::report::page_since(&results, revision)).map_err(problem)?;
    aside(format_args!("wrote {}", disk::display(&captures.report_path())));
    Ok(Status::Success)
}

fn report(arguments: &Arguments) -> Result<Results, Problems> {
    let suite = arguments.root.suite()?;
    let own = suite.store().captures();
    let mut sources: Vec<_> = arguments.folders.iter().map(|folder| Captures::at(folder)).collect();
    sources.resize(sources.len().max(1), own.clone());
    let mut results = suite.merge_results(&sources)?;

    // A benchmark is plotted, but checks nothing, so it cannot count as a pass.
    let is_test = |trial: &&Trial| trial.timeline.is_empty();
    let mut trials: Vec<_> =
        results.iter().map(|(_, trial)| trial).filter(is_test).cloned().collect();
    let mut extra = if arguments.partial { Vec::new() } else { suite.missing_results(&trials)? };
    if extra.is_empty() && trials.is_empty() {
        let problem =
            Problem::invalid("these results are all of benchmarks, so nothing was checked");
        extra.push(failed_run(&problem));
    } else if extra.is_empty() {
        extra.extend(all_skipped(&trials).as_ref().map(failed_run));
    }
    own.forget_coverage().map_err(problem)?;
    extra.extend(merge_coverage(arguments, &suite, &trials).err().as_ref().map(failed_run));
    results.extend(extra.iter().map(|trial| (own.clone(), trial.clone())));
    trials.extend(extra);
    own.write_report_of(&results).map_err(problem)?;

    let tally = |status| trials.iter().filter(|trial| trial.status == status).count();
    if !arguments.outputs.json {
        for trial in trials.iter().filter(|trial| trial.status == Verdict::Failed) {
            say(format_args!(
                "FAILED   {}: {}",
                trial.name,
                trial.failures.first().map_or("", Failure::headline)
            ));
        }
        let [passed, failed, skipped] =
            [Verdict::Passed, Verdict::Failed, Verdict::Skipped].map(tally);
        say(format_args!("{passed} passed, {failed} failed, {skipped} skipped"));
    }
    aside(format_args!("wrote {}", disk::display(&own.report_path())));
    let status = Status::passing_if(tally(Verdict::Failed) == 0);
    Ok(Results { status, trials, root: suite.root().to_owned() })
}

/// Writes and shows the coverage of the results, if they have any, and holds it to the gate.
fn merge_coverage(arguments: &Arguments, suite: &Suite, trials: &[Trial]) -> Result<(), Problem> {
    let (measured, unmeasured): (Vec<_>, Vec<_>) = trials
        .iter()
        .filter(|trial| trial.scene.is_some())
        .partition(|trial| trial.coverage.is_some());
    let lacking = unmeasured.iter().find(|trial| trial.status != Verdict::Failed);
    if measured.is_empty() || lacking.is_some() {
        let which = lacking.map_or("these results have".to_owned(), |trial| {
            format!("the result of {} has", trial.name)
        });
        let problem = Problem::invalid(format!("{which} no coverage"))
            .help("run every shard with `gullin test --coverage`");
        if arguments.gate.min_coverage.is_some() {
            return Err(problem);
        } else if !measured.is_empty() {
            aside(problem.into_warning());
        }
        return Ok(());
    }
    let merged = coverage::write(suite, &Projects::counting(), measured)?;
    if !arguments.outputs.json {
        coverage::show(suite, &merged);
    }
    arguments.gate.check(&merged)
}
