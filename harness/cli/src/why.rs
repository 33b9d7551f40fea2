//! `gullin why`.

use std::path::{Path, PathBuf};

use gullin_disk as disk;
use gullin_frame::Viewport;
use gullin_runner::{Projects, Suite};
use gullin_scenario::Scenario;
use gullin_scenario::trace::{Moment, Trace};
use gullin_world::Problems;

use crate::console::{aside, problem, say};
use crate::selection::names_scenario;
use crate::{Status, runs};

/// Writers are sought on at most this many frames for each change that is listed.
const FRAMES_TO_A_CHANGE: usize = 200;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The scenario to replay: its file, or its name in the suite.
    scenario: PathBuf,
    /// The value to explain, as an `expect` would write it.
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// Stop at this frame. The default is the end of the run.
    #[arg(long, value_name = "N")]
    frame: Option<u64>,
    /// How many of the latest changes to list. A stretch of frames with the same writers counts as one.
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    last: u32,
    /// Which of the scenario's seeds to use. The default is its first.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Which of the scenario's viewports to use. The default is its first.
    #[arg(long, value_name = "WxH")]
    size: Option<Viewport>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let path = &file_of(&arguments.scenario);
    if !names_scenario(path) {
        return Err(problem(format_args!("{} is not a scenario", disk::display(path)))
            .help(format!("name a `*{}`, and then the value to explain", Scenario::SUFFIX))
            .into());
    }
    let Some(runs) =
        runs::chosen_in(&Projects::counting(), path, "explained", arguments.seed, arguments.size)?
    else {
        return Ok(Status::WrongUsage);
    };
    let expression = runs[0].value("the expression", &arguments.expression)?;
    let (trace, stopped_by) = Trace::of_scenario(&runs[0])?;
    let end = trace.end();
    if let Some(first) = stopped_by.iter().flat_map(|Problems(all)| all).next() {
        aside(format_args!("the run stops after frame {}: {}\n", end.frame, first.message()));
    }
    let until = match arguments.frame {
        Some(frame) if frame > end.frame => {
            return Err(problem(format_args!(
                "there is no frame {frame}, because the run ends at frame {}",
                end.frame
            ))
            .into());
        }
        Some(frame) => Moment { frame, ..end },
        None => end,
    };
    let last = arguments.last as usize;
    for line in trace
        .history(&expression, until, last.saturating_mul(FRAMES_TO_A_CHANGE))?
        .in_full(runs[0].code(), last)
    {
        say(line);
    }
    Ok(Status::Success)
}

/// The file of the suite's scenario with this name, if there is one. Otherwise it is taken as a path.
fn file_of(given: &Path) -> PathBuf {
    let suite = Suite::find(Path::new(".")).ok().filter(|_| !names_scenario(given));
    let all = suite.and_then(|suite| suite.scenarios().ok()).unwrap_or_default();
    all.iter()
        .find(|file| Path::new(file.name()) == given)
        .map_or(given, |file| file.path())
        .to_owned()
}
