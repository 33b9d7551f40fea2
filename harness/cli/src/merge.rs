//! `gullin report`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use gullin_golden::{Captures, Failure, Status as Verdict, Trial};
use gullin_world::{Problem, Problems, disk};

use crate::Status;
use crate::console::{aside, problem, say};
use crate::outputs::Outputs;
use crate::selection::Root;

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
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let suite = arguments.root.suite()?;
    let own = suite.store().captures();
    let mut sources: Vec<_> = arguments.folders.iter().map(|it| Captures::at(it)).collect();
    sources.resize(sources.len().max(1), own.clone());
    // Where a test ran twice, its worse result stands.
    let mut merged = BTreeMap::<(String, String), (Captures, Trial)>::new();
    for (from, trial) in
        sources.iter().map(results_in).collect::<Result<Vec<_>, _>>()?.into_iter().flatten()
    {
        let key = (trial.name.clone(), trial.owner.clone());
        if merged.get(&key).is_none_or(|(_, other)| trial.status < other.status) {
            merged.insert(key, (from, trial));
        }
    }
    merged.values().try_for_each(|(from, trial)| own.adopt(trial, from)).map_err(problem)?;
    let mut trials: Vec<_> = merged.into_values().map(|(_, trial)| trial).collect();
    // A benchmark is plotted, but checks nothing, so it cannot count as a pass.
    trials.retain(|it| it.timeline.is_empty());
    for trial in &trials {
        let differences = suite.store().differing_inputs(trial).join(", ");
        if !differences.is_empty() {
            let stale = format!(
                "the result of {} is from other files than those here: {differences}",
                trial.name
            );
            crate::console::aside(Problem::warning(stale).help("check out what the run saw"));
        }
    }
    if !arguments.partial {
        for trial in suite.missing_results(&trials)? {
            own.put_result(&trial).map_err(problem)?;
            trials.push(trial);
        }
    }
    own.write_report().map_err(problem)?;

    let tally = |status| trials.iter().filter(|it| it.status == status).count();
    if !arguments.outputs.json {
        for trial in trials.iter().filter(|it| it.status == Verdict::Failed) {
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
    arguments.outputs.write(&trials, suite.root())?;
    Ok(Status::passing_if(tally(Verdict::Failed) == 0))
}

/// Each result in or under a folder, with the captures folder that it belongs to.
pub(crate) fn results_in(captures: &Captures) -> Result<Vec<(Captures, Trial)>, Problem> {
    Some(captures.results().map_err(problem)?).filter(|it| !it.is_empty()).ok_or_else(|| {
        Problem::invalid(format!("there are no results in {}", disk::display(captures.folder())))
            .help("name the `captures` folder of a run of `gullin test` or `cargo test`")
    })
}
