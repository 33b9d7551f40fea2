//! `gullin explore`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_runner::Projects;
use gullin_scenario::Scenario;
use gullin_search::{Exploration, Explorer};
use gullin_world::{Problem, Problems};
use indicatif::{ProgressBar, ProgressStyle};

use crate::console::{aside, count, problem, say};
use crate::guard::{Force, Output, OutputKind, sealed};
use crate::{Status, runs};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The scenario to go on from.
    scenario: PathBuf,
    /// How many runs to play.
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// The seed of the first run's input.
    #[arg(long, value_name = "N", default_value_t = 0)]
    first_seed: u32,
    /// How long each run is.
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..=i64::from(Scenario::MOST_FRAMES)))]
    frames: u32,
    /// The keys, buttons or actions to press. The default is those that the project reads.
    #[arg(long, value_name = "KEY,KEY", value_delimiter = ',')]
    keys: Vec<String>,
    /// Where to write a failing replay. The default is a new file beside the scenario.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    if arguments.scenario.extension().is_none_or(|ending| !ending.eq_ignore_ascii_case("toml")) {
        return Err(problem(format_args!(
            "{} is not a scenario",
            disk::display(&arguments.scenario)
        ))
        .help(format!("exploring goes on from the end of a `*{}`", Scenario::SUFFIX))
        .into());
    }
    let starts = Projects::default().scenario(&arguments.scenario, "explored")?;
    let output = disk::absolute(
        &arguments.output.clone().unwrap_or_else(|| free_name_beside(&arguments.scenario)),
    );
    if let Some(cause) = reason_not_to_write(&output, &arguments.scenario) {
        return Err(problem(format_args!("{} {cause}", disk::display(&output)))
            .help(format!("choose a new name that ends with `{}`", Scenario::SUFFIX))
            .into());
    }
    let output = Output::new(&output, OutputKind::Find, arguments.force)?;
    for start in &starts {
        if starts.len() > 1 {
            aside(format_args!("from the scenario's run with {}", runs::options_for(start)));
        }
        if explore(arguments, start, &output)? == Status::Failure {
            return Ok(Status::Failure);
        }
    }
    Ok(Status::Success)
}

/// Explores from the end of one of the scenario's runs.
fn explore(
    arguments: &Arguments,
    scenario: &Scenario,
    output: &Output<'_>,
) -> Result<Status, Problems> {
    let mut explorer = Explorer::new(scenario)?;
    if !arguments.keys.is_empty() {
        explorer.press_only(&arguments.keys)?;
    }
    let finger = explorer.touches().then(|| "a finger".to_owned());
    let keys: Vec<_> = explorer.controls().iter().map(ToString::to_string).chain(finger).collect();
    let seeds = if keys.is_empty() { 1 } else { arguments.seeds };
    if keys.is_empty() {
        aside(Problem::warning(
            "the project reads no key or action, so there is only one run to play",
        ))
    } else {
        aside(format_args!("exploring with {}", keys.join(", ")))
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} seeds, {eta} left")
        .map_err(problem)?;
    let (bar, first) =
        (ProgressBar::new(seeds.into()).with_style(style), u64::from(arguments.first_seed));
    let find = explorer
        .explore(&Exploration::new(first..first + u64::from(seeds), arguments.frames), || {
            bar.inc(1)
        });
    bar.finish_and_clear();
    let Some(find) = find else {
        say(format_args!(
            "nothing failed in {} of {}",
            count(seeds as usize, "run"),
            count(arguments.frames as usize, "frame")
        ));
        return Ok(Status::Success);
    };

    let (steps, [before, after]) =
        (find.steps(), find.frames().map(|frames| count(frames as usize, "frame")));
    say(format_args!("{}\n", find.problem()));
    say(format_args!(
        "seed {} failed after {before}; shrunk to {} over {after}:",
        find.seed(),
        count(steps.len(), "step")
    ));
    for step in &steps {
        say(format_args!("  {step}"));
    }
    output.write(sealed(&explorer.write(&find, output.path())?).as_bytes())?;
    say(format_args!("wrote {}", disk::display(output.path())));
    Ok(Status::Failure)
}

fn free_name_beside(scenario: &Path) -> PathBuf {
    let name = scenario.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(Scenario::SUFFIX).unwrap_or(&name);
    let mut names = (1..=u32::MAX).map(|number| {
        scenario.with_file_name(format!("{stem}-found-{number}{}", Scenario::SUFFIX))
    });
    names.find(|path| !path.exists()).unwrap_or_default()
}

fn reason_not_to_write(output: &Path, scenario: &Path) -> Option<&'static str> {
    if output.canonicalize().ok() == scenario.canonicalize().ok() {
        Some("is the scenario being explored")
    } else if output.extension().is_none_or(|ending| ending != "toml") {
        Some("is not a scenario's name")
    } else {
        None
    }
}
