//! `gullin explore`.

use std::path::{Path, PathBuf};

use gullin_golden::write_atomically;
use gullin_runner::{Exploration, Explorer, Key, Scenario};
use gullin_world::{Problem, Problems, disk};
use indicatif::{ProgressBar, ProgressStyle};

use crate::Status;
use crate::console::{aside, count, problem, say};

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
    #[arg(long, value_name = "N", default_value_t = 1800, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    frames: u32,
    /// The keys to press. The default is those that the project reads.
    #[arg(long, value_name = "KEY,KEY", value_delimiter = ',', value_parser = parse_key)]
    keys: Vec<Key>,
    /// Where to write a failing replay. The default is a new file beside the scenario.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let scenario = Scenario::load(&arguments.scenario, "explored")?;
    let output = disk::absolute(
        &arguments.output.clone().unwrap_or_else(|| free_name_beside(&arguments.scenario)),
    );
    let is_the_source = output.canonicalize().ok() == arguments.scenario.canonicalize().ok();
    if is_the_source || output.extension().is_none_or(|it| it != "toml") {
        let cause = if is_the_source {
            "is the scenario being explored"
        } else {
            "is not a scenario's name"
        };
        return Err(problem(format_args!("{} {cause}", disk::display(&output)))
            .help(format!("choose a new name that ends with `{}`", Scenario::SUFFIX))
            .into());
    }
    let mut explorer = Explorer::new(&scenario)?;
    if !arguments.keys.is_empty() {
        explorer.set_keys(&arguments.keys);
    }
    let keys: Vec<_> = explorer.keys().iter().map(|it| it.name()).collect();
    let seeds = if keys.is_empty() { 1 } else { arguments.seeds };
    match keys.is_empty() {
        true => {
            aside(Problem::warning("the project reads no key, so there is only one run to play"))
        }
        false => aside(format_args!("exploring with {}", keys.join(", "))),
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
        (find.steps(), find.frames().map(|it| count(it as usize, "frame")));
    say(format_args!("{}\n", find.problem()));
    say(format_args!(
        "seed {} failed after {before}; shrunk to {} over {after}:",
        find.seed(),
        count(steps.len(), "step")
    ));
    steps.iter().for_each(|step| say(format_args!("  {step}")));
    write_atomically(&output, explorer.write(&find, &output)?.as_bytes()).map_err(problem)?;
    say(format_args!("wrote {}", disk::display(&output)));
    Ok(Status::Failure)
}

fn free_name_beside(scenario: &Path) -> PathBuf {
    let name = scenario.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(Scenario::SUFFIX).unwrap_or(&name);
    let mut names = (1..=u32::MAX).map(|number| {
        scenario.with_file_name(format!("{stem}-found-{number}{}", Scenario::SUFFIX))
    });
    names.find(|it| !it.exists()).unwrap_or_default()
}

fn parse_key(name: &str) -> Result<Key, String> {
    Key::from_name(name.trim())
        .ok_or_else(|| format!("there is no such key; {}", Key::help_for(name)))
}
