//! `gullin explore --goal`.

use gullin_disk as disk;
use gullin_runner::Projects;
use gullin_scenario::Scenario;
use gullin_world::Problems;

use super::{Arguments, show_reached};
use crate::console::{aside, count, say};
use crate::guard::sealed;
use crate::{Status, progress};

const DEFAULT_RUNS: u32 = 1500;

pub(super) fn run(
    arguments: &Arguments,
    condition: &str,
    projects: &Projects,
    start: &Scenario,
) -> Result<Status, Problems> {
    let (output, budget) = (arguments.output("goal")?, arguments.budget(DEFAULT_RUNS));
    let explorer = arguments.explorer(start)?;
    let goal = explorer.goal(condition, arguments.toward.as_deref())?;
    let explored =
        progress::of_search(|progress| explorer.reach(&goal, output.path(), budget, progress))?;
    if let Some(failure) = &explored.other_failure {
        let note =
            "the search met this failure, which `gullin explore` without `--goal` would write down";
        aside(format_args!("{}\n", failure.clone().into_warning().note(note)));
    }
    let searched = count(explored.frames as usize, "frame");
    let Some(solution) = &explored.found else {
        show_reached(projects, start, &explored)?;
        if let Some(error) = explorer.error_in(&goal) {
            aside(
                error
                    .into_warning()
                    .note("the goal counts as false wherever it cannot be worked out"),
            );
        }
        say(format_args!("no input was found in {searched} that makes `{condition}` true"));
        say(
            "to search further, raise `--seeds` or give `--seconds`; to guide the search, give `--toward`",
        );
        return Ok(Status::Failure);
    };
    let [before, after] = solution.frames.map(|frames| count(frames as usize, "frame"));
    say(format_args!(
        "`{condition}` became true after {before} of input, found by playing {searched}"
    ));
    if let Some(seed) = solution.game_seed {
        say(format_args!("this is with `seed = {seed}` for the game"));
    }
    say(format_args!("shortened to {} over {after}", count(solution.steps, "step")));
    output.write(sealed(&solution.text).as_bytes())?;
    say(format_args!("wrote {}", disk::display(output.path())));
    Ok(Status::Success)
}
