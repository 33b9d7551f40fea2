//! Saying how much of a game its scenarios reached, for `test` and `report` alike.

use gullin_disk as disk;
use gullin_golden::Trial;
use gullin_golden::coverage::Coverage;
use gullin_runner::{Projects, Suite};
use gullin_search::coverage;
use gullin_world::Problem;

use crate::console::{problem, say};

#[derive(clap::Args)]
pub(crate) struct Gate {
    /// Fail unless at least this percentage of the script lines ran.
    #[arg(long, value_name = "PERCENT", value_parser = parse_percentage)]
    pub(crate) min_coverage: Option<f64>,
}

impl Gate {
    pub(crate) fn check(&self, measured: &Coverage) -> Result<(), Problem> {
        self.min_coverage.map_or(Ok(()), |percent| coverage::require_lines(measured, percent))
    }
}

/// Merges the coverage of some results, and leaves it among the captures.
pub(crate) fn write<'a>(
    suite: &Suite,
    projects: &Projects,
    trials: impl IntoIterator<Item = &'a Trial>,
) -> Result<Coverage, Problem> {
    let measured = coverage::of_results(suite, projects, trials)?;
    let lcov = coverage::lcov(&measured, suite.root());
    suite.store().captures().put_coverage(&measured, &lcov).map_err(problem)?;
    Ok(measured)
}

pub(crate) fn show(suite: &Suite, measured: &Coverage) {
    say("coverage:");
    for line in coverage::summary(measured) {
        say(line);
    }
    let captures = suite.store().captures();
    let [lcov, report] =
        [captures.lcov_path(), captures.report_path()].map(|path| disk::display(&path));
    say(format_args!("wrote {lcov}; {report} shows each script with its counts\n"));
}

fn parse_percentage(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("write a number from 0 to 100".to_owned())
}
