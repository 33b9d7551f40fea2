//! `gullin explore`.

pub(crate) mod cover;
mod failure;
mod goal;

use std::path::{Path, PathBuf};
use std::time::Duration;

use gullin_disk as disk;
use gullin_golden::coverage::{Coverage, Reach};
use gullin_runner::{Projects, Suite};
use gullin_scenario::Scenario;
use gullin_search::coverage;
use gullin_search::explore::{Budget, Explored, Explorer};
use gullin_session::{Reached, ThingKind};
use gullin_world::{Problem, Problems};

use crate::Status;
use crate::console::{aside, count, problem, say};
use crate::guard::{Force, Output, OutputKind};
use crate::selection::names_scenario;

const DEFAULT_RUN_FRAMES: u32 = 1800;
/// Ten days.
const MOST_SECONDS: f64 = 864_000.0;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The scenario to go on from.
    scenario: PathBuf,
    /// Search for input that makes this condition true, and write a scenario that passes.
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "cover")]
    goal: Option<String>,
    /// A number that is higher when the goal is nearer, to guide the search.
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, requires = "goal")]
    toward: Option<String>,
    /// Write a few short scenarios that reach what the suite does not.
    #[arg(long)]
    cover: bool,
    /// How many runs' worth of frames to play [default: 100; 1500 for a goal; 400 to cover].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    seeds: Option<u32>,
    /// The frames in each run [default: 1800]. If it is given, no longer input is tried for a failure.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Scenario::MOST_FRAMES)))]
    frames: Option<u32>,
    /// Search for this long, in place of a number of runs.
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// The seed of the search. Change it to try other input than last time.
    #[arg(long, visible_alias = "seed", value_name = "N", default_value_t = 0)]
    first_seed: u32,
    /// The keys, buttons or actions to press. The default is those that the project reads.
    #[arg(long, value_name = "KEY,KEY", value_delimiter = ',')]
    keys: Vec<String>,
    /// The scenario to write, or with --cover the folder. The default is beside the one explored.
    #[arg(short, long, value_name = "PATH")]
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
    let projects = Projects::counting();
    let runs = projects.scenario(&arguments.scenario, "explored")?;
    match &arguments.goal {
        Some(condition) => goal::run(arguments, condition, &projects, &runs[0]),
        None if arguments.cover => cover::run(arguments, &projects, &runs[0]),
        None => failure::run(arguments, &projects, &runs),
    }
}

impl Arguments {
    /// An explorer for one of the scenario's runs. It says what input that has.
    fn explorer<'a>(&self, scenario: &'a Scenario) -> Result<Explorer<'a>, Problems> {
        let mut explorer = Explorer::new(scenario)?;
        if !self.keys.is_empty() {
            explorer.press_only(&self.keys)?;
        }
        match &explorer.input()[..] {
            [] => aside(Problem::warning(
                "the project reads no key or action, so exploring can only wait",
            )),
            input => aside(format_args!(
                "exploring with {}, and whatever else the game comes to read",
                input.join(", ")
            )),
        }
        Ok(explorer)
    }

    fn budget(&self, default_runs: u32) -> Budget {
        let runs =
            self.seeds.unwrap_or(if self.seconds.is_some() { u32::MAX } else { default_runs });
        Budget {
            seed: self.first_seed.into(),
            stays_within_a_run: self.frames.is_some(),
            time: self.seconds,
            ..Budget::of_runs(runs, self.frames.unwrap_or(DEFAULT_RUN_FRAMES))
        }
    }

    /// The one scenario to write. With no `-o`, it is a new file that is named for the one explored, and for `word`.
    fn output(&self, word: &str) -> Result<Output<'static>, Problem> {
        let path = disk::absolute(
            &self.output.clone().unwrap_or_else(|| free_name_beside(&self.scenario, word)),
        );
        let cause = if path.canonicalize().ok() == self.scenario.canonicalize().ok() {
            "is the scenario being explored"
        } else if path.extension().is_none_or(|ending| ending != "toml")
            // A suite refuses to run while it has a scenario with any other ending.
            || !names_scenario(&path) && path.ancestors().any(|folder| folder.ends_with("scenarios"))
        {
            "is not a scenario's name"
        } else {
            return Output::new(&path, OutputKind::Find, self.force);
        };
        Err(problem(format_args!("{} {cause}", disk::display(&path)))
            .help(format!("choose a new name that ends with `{}`", Scenario::SUFFIX)))
    }
}

/// Says what a search that found nothing did reach, and what it never did.
fn show_reached<T>(
    projects: &Projects,
    scenario: &Scenario,
    explored: &Explored<T>,
) -> Result<(), Problem> {
    match explored.game_seeds {
        1 => say("the search reached:"),
        seeds => {
            say(format_args!("with {} for the game, the search reached:", count(seeds, "seed")))
        }
    }
    for line in coverage::summary(&coverage_of(projects, scenario, &explored.reached)?) {
        say(line);
    }
    Ok(())
}

/// The coverage of play that was never drawn, so without what shows in pixels.
fn coverage_of(
    projects: &Projects,
    scenario: &Scenario,
    reached: &Reached,
) -> Result<Coverage, Problem> {
    let (here, mut reach) = (Suite::at(Path::new(".")), Reach::default());
    here.add_reached(&mut reach, reached, &Default::default());
    let scene = disk::absolute(Path::new(scenario.scene().document.file().name()));
    let mut measured = coverage::of_runs(&here, projects, [(scene, &reach)])?;
    let of_pixels = [ThingKind::Texture, ThingKind::Entity].map(ThingKind::plural);
    measured.kinds.retain(|kind| !of_pixels.contains(&&*kind.kind));
    Ok(measured)
}

fn free_name_beside(scenario: &Path, word: &str) -> PathBuf {
    let name = scenario.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(Scenario::SUFFIX).unwrap_or(&name);
    let mut names = (1..=u32::MAX).map(|number| {
        scenario.with_file_name(format!("{stem}-{word}-{number}{}", Scenario::SUFFIX))
    });
    names.find(|path| !path.exists()).unwrap_or_default()
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MOST_SECONDS);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or(format!("write a number above 0, and at most {MOST_SECONDS}"))
}
