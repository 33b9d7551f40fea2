//! `gullin explore --cover`, which `gullin init` uses too.

use std::path::Path;

use gullin_disk as disk;
use gullin_runner::{LoadedScenario, Projects, Suite};
use gullin_scenario::Scenario;
use gullin_search::coverage;
use gullin_search::explore::{Budget, Covering, Explorer, cover};
use gullin_world::{Problem, Problems};

use super::{Arguments, coverage_of};
use crate::console::{aside, count, problem, say};
use crate::guard::{Force, Output, OutputKind, sealed};
use crate::{Status, progress};

const DEFAULT_RUNS: u32 = 400;

/// The name of the folder that is written in, when none is given.
pub(crate) const FOLDER: &str = "explored";

pub(super) fn run(
    arguments: &Arguments,
    projects: &Projects,
    start: &Scenario,
) -> Result<Status, Problems> {
    let folder = disk::absolute(
        &arguments.output.clone().unwrap_or_else(|| arguments.scenario.with_file_name(FOLDER)),
    );
    if let Some(file) =
        folder.ancestors().find(|above| above.exists()).filter(|above| !above.is_dir())
    {
        return Err(problem(format_args!("{} is not a folder", disk::display(file)))
            .help("with `--cover`, `-o` names the folder to write scenarios in")
            .into());
    }
    let (explorer, suite) =
        (arguments.explorer(start)?, Suite::find(&start.path().with_file_name("")).ok());
    let covering =
        add(&explorer, projects, suite.as_ref(), &folder, arguments.budget(DEFAULT_RUNS))?;
    let [before, after] =
        [&covering.before, &covering.after].map(|reached| coverage_of(projects, start, reached));
    say(format_args!(
        "\nthe suite ran {} script lines; it now reaches:",
        coverage::lines_run(&before?)
    ));
    for line in coverage::summary(&after?) {
        say(line);
    }
    match covering.suggestions.len() {
        0 => say("nothing was found that the suite does not reach"),
        _ if suite.is_none_or(|suite| !folder.starts_with(suite.root().join("scenarios"))) => {
            aside(Problem::warning(format!(
                "{} is not under a suite's scenarios/, so `gullin test` will not run these",
                disk::display(&folder)
            )));
        }
        _ => say("next: run `gullin accept` to take their goldens, and look at those"),
    }
    Ok(Status::Success)
}

/// Searches for what a suite does not reach, and writes scenarios that do as new files in a folder.
pub(crate) fn add(
    explorer: &Explorer<'_>,
    projects: &Projects,
    suite: Option<&Suite>,
    folder: &Path,
    budget: Budget,
) -> Result<Covering, Problems> {
    let root = project_of(projects, explorer.scenario());
    let mut others = suite.map_or_else(Vec::new, |suite| readable_scenarios(projects, suite));
    others.retain(|other| project_of(projects, other) == root);
    let others: Vec<&Scenario> = others.iter().map(|other| &**other).collect();
    let covering =
        progress::of_search(|progress| cover(explorer, &others, folder, budget, progress))?;
    for warning in &covering.warnings {
        aside(format_args!("{warning}\n"));
    }
    for suggestion in &covering.suggestions {
        let output = Output::new(&suggestion.path, OutputKind::Find, Force { force: false })?;
        output.write(sealed(&suggestion.text).as_bytes())?;
        say(format_args!(
            "wrote {} ({})",
            disk::display(output.path()),
            count(suggestion.frames as usize, "frame")
        ));
        for line in &suggestion.reaches {
            say(format_args!("        {line}"));
        }
    }
    Ok(covering)
}

/// Every run of a suite's scenarios. One that cannot be read reaches nothing, and `gullin test` says why.
fn readable_scenarios(projects: &Projects, suite: &Suite) -> Vec<LoadedScenario> {
    let files = suite.scenarios().unwrap_or_default();
    files
        .iter()
        .flat_map(|file| projects.scenario(file.path(), file.name()).unwrap_or_default())
        .collect()
}

/// The asset root of the project that a scenario plays.
pub(crate) fn project_of(projects: &Projects, scenario: &Scenario) -> Option<std::path::PathBuf> {
    let project = projects.around(Path::new(scenario.scene().document.file().name())).ok()?;
    Some(project.root().to_owned())
}
