//! Choosing one of a scenario's runs, for the commands that show or measure a single one.

use std::path::Path;

use gullin_frame::Viewport;
use gullin_runner::{LoadedScenario, Projects};
use gullin_scenario::Scenario;
use gullin_world::{Problem, Problems};

use crate::console::aside;

const MOST_LISTED: usize = 8;

/// The runs of a scenario that have this seed and this size, in order. If there are none, it prints
/// a usage error and returns nothing.
pub(crate) fn chosen(
    path: &Path,
    name: &str,
    seed: Option<u64>,
    size: Option<Viewport>,
) -> Result<Option<Vec<LoadedScenario>>, Problems> {
    chosen_in(&Projects::default(), path, name, seed, size)
}

/// Does what [`chosen`] does, and reads the scenario's project through `projects`.
pub(crate) fn chosen_in(
    projects: &Projects,
    path: &Path,
    name: &str,
    seed: Option<u64>,
    size: Option<Viewport>,
) -> Result<Option<Vec<LoadedScenario>>, Problems> {
    let (chosen, others): (Vec<_>, Vec<_>) =
        projects.scenario(path, name)?.into_iter().partition(|run| {
            seed.is_none_or(|seed| seed == run.seed())
                && size.is_none_or(|size| size == run.viewport())
        });
    if !chosen.is_empty() {
        return Ok(Some(chosen));
    }
    let mut listed: Vec<_> = others.iter().take(MOST_LISTED).map(|run| options_for(run)).collect();
    if others.len() > MOST_LISTED {
        listed.push("...".to_owned());
    }
    aside(
        Problem::invalid(
            "a scenario has its own seeds and sizes, and none of this one's runs has those",
        )
        .help(format!("its runs are: {}", listed.join("; "))),
    );
    Ok(None)
}

/// The options that choose a run.
pub(crate) fn options_for(run: &Scenario) -> String {
    format!("--seed {} --size {}x{}", run.seed(), run.viewport().width(), run.viewport().height())
}
