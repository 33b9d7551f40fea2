//! The forms of a run's results that CI reads.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gullin_golden::{Trial, report};
use gullin_runner::failed_run;
use gullin_world::{Problem, Problems};

use crate::Status;
use crate::console::{aside, require_written, say};
use crate::guard::{Force, Output, OutputKind};

#[derive(clap::Args)]
pub(crate) struct Outputs {
    /// Also write the results as JUnit XML.
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Print the results as JSON, in place of text.
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    force: Force,
}

/// The results of a command that judges scenarios.
pub(crate) struct Results {
    pub(crate) status: Status,
    pub(crate) trials: Vec<Trial>,
    /// The suite's folder.
    pub(crate) root: PathBuf,
}

impl Outputs {
    /// Does a run and writes its results. However it ends, no earlier run's JUnit file is left, and
    /// a run that fails as a whole is a failure in every form.
    pub(crate) fn around(
        &self,
        run: impl FnOnce() -> Result<Results, Problems>,
    ) -> Result<Status, Problems> {
        let junit = self
            .junit
            .as_deref()
            .map(|path| Output::new(path, OutputKind::Junit, self.force))
            .transpose()?;
        junit.iter().try_for_each(Output::remove_earlier)?;
        let Results { status, mut trials, root } = run().unwrap_or_else(|problems| {
            aside(&problems);
            let trials = problems.0.iter().map(failed_run).collect();
            Results { status: Status::Failure, trials, root: PathBuf::new() }
        });
        // GitHub reads both streams, and standard output may be JSON.
        report::annotations(&trials, &root).into_iter().for_each(aside);
        if self.json {
            say(report::json(&trials));
        }
        trials.extend(require_written().err().as_ref().map(failed_run));
        junit.iter().try_for_each(|file| file.write(report::junit(&trials).as_bytes()))?;
        Ok(status)
    }
}

impl Results {
    /// Fails the run for a reason that is no one scenario's.
    pub(crate) fn fail(&mut self, problem: &Problem) {
        aside(problem);
        self.trials.push(failed_run(problem));
        if self.status == Status::Success {
            self.status = Status::Failure;
        }
    }
}

/// For a command line that is refused: removes the JUnit file that it names, if an earlier run wrote that.
pub(crate) fn remove_earlier_junit(arguments: impl Iterator<Item = OsString>) {
    let mut follows_option = false;
    for argument in arguments {
        let joined = argument.to_str().and_then(|text| text.strip_prefix("--junit="));
        let path = if follows_option { Some(Path::new(&argument)) } else { joined.map(Path::new) };
        if let Some(Ok(file)) =
            path.map(|path| Output::new(path, OutputKind::Junit, Force { force: false }))
        {
            file.remove_earlier().unwrap_or_else(aside);
        }
        follows_option = argument == "--junit";
    }
}
