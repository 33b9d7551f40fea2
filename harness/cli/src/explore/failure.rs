//! `gullin explore`, when it looks for a failure.

use gullin_disk as disk;
use gullin_runner::{LoadedScenario, Projects};
use gullin_search::explore::Find;
use gullin_world::Problems;

use super::{Arguments, show_reached};
use crate::console::{aside, count, say};
use crate::guard::sealed;
use crate::{Status, progress, runs};

const DEFAULT_RUNS: u32 = 100;

pub(super) fn run(
    arguments: &Arguments,
    projects: &Projects,
    starts: &[LoadedScenario],
) -> Result<Status, Problems> {
    let (output, mut budget) = (arguments.output("found")?, arguments.budget(DEFAULT_RUNS));
    budget.time = budget.time.map(|time| time / starts.len() as u32);
    for start in starts {
        if starts.len() > 1 {
            aside(format_args!("from the scenario's run with {}", runs::options_for(start)));
        }
        let explorer = arguments.explorer(start)?;
        let explored = progress::of_search(|progress| explorer.find_failure(budget, progress));
        if let Some(find) = &explored.found {
            show(find, budget.seed);
            output.write(sealed(&explorer.write_find(find, output.path())?).as_bytes())?;
            say(format_args!("wrote {}", disk::display(output.path())));
            return Ok(Status::Failure);
        }
        show_reached(projects, start, &explored)?;
        if explored.frames == budget.frames {
            let runs = count((budget.frames / u64::from(budget.run_frames)) as usize, "run");
            say(format_args!(
                "nothing failed in {runs} of {}",
                count(budget.run_frames as usize, "frame")
            ));
        } else {
            say(format_args!("nothing failed in {}", count(explored.frames as usize, "frame")));
        }
    }
    Ok(Status::Success)
}

fn show(find: &Find, search_seed: u64) {
    let (steps, [before, after]) =
        (find.steps(), find.frames.map(|frames| count(frames as usize, "frame")));
    say(format_args!("{}\n", find.problem));
    if let Some(seed) = find.game_seed {
        say(format_args!("this is with `seed = {seed}` for the game"));
    }
    say(format_args!(
        "seed {search_seed} failed after {before}; shrunk to {} over {after}:",
        count(steps.len(), "step")
    ));
    for step in &steps {
        say(format_args!("  {step}"));
    }
}
