//! The forms of a run's results that CI reads.

use std::path::{Path, PathBuf};

use gullin_golden::{Trial, report, write_atomically};
use gullin_world::Problem;

use crate::console::{aside, problem, say};

#[derive(clap::Args)]
pub(crate) struct Outputs {
    /// Also write the results as JUnit XML.
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print the results as JSON, in place of text.
    #[arg(long)]
    pub(crate) json: bool,
}

impl Outputs {
    pub(crate) fn write(&self, trials: &[Trial], root: &Path) -> Result<(), Problem> {
        // GitHub reads both streams, and standard output may be JSON.
        report::annotations(trials, root).into_iter().for_each(aside);
        if self.json {
            say(report::json(trials));
        }
        self.junit
            .iter()
            .try_for_each(|path| write_atomically(path, report::junit(trials).as_bytes()))
            .map_err(problem)
    }
}
