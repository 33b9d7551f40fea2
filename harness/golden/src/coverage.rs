//! What tests have reached of a game, as plain data. It is for Gullin's own harness, and may change.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::file::{remove, write_under};
use crate::{Captures, WriteError};

/// What one test reached. It means something only beside the scripts that the test ran.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reach {
    /// How many places in its project's scripts were being counted.
    pub places: usize,
    /// How often each of those was passed, by its number. One that never was is left out.
    pub counts: BTreeMap<usize, u64>,
    /// The scenes, widgets and other things that it reached.
    pub things: BTreeSet<ReachedThing>,
}

/// One thing that a test reached.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ReachedThing {
    /// The word for several of its kind, such as `widgets`.
    pub kind: String,
    /// The path from the suite of the file that it is or is in, unless it is of the whole project.
    pub file: String,
    /// Its name or id, unless it is a file.
    pub name: String,
}

/// All that some projects have, and how much of it was reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    /// Their scripts, by path.
    pub files: Vec<FileCoverage>,
    /// Each kind of thing that they have.
    pub kinds: Vec<KindCoverage>,
}

/// How often each part of one script file ran.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileCoverage {
    /// Its path from the suite.
    pub path: String,
    /// Its text.
    pub text: String,
    /// Each line that can run, from 1, with the most times that anything on it did.
    pub lines: BTreeMap<usize, u64>,
    /// The lines with a statement or a function that never ran, even if the rest of the line did.
    pub missed_lines: BTreeSet<usize>,
    /// Its functions, in order.
    pub functions: Vec<FunctionCoverage>,
    /// Its conditions and matches, in order.
    pub choices: Vec<Choice>,
}

/// How often a function was called.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionCoverage {
    /// Its name, which no other in its file has.
    pub name: String,
    /// The line of its name.
    pub line: usize,
    /// How often it was called.
    pub calls: u64,
}

/// A place at which code can go one of several ways.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The line that it starts on.
    pub line: usize,
    /// The condition, or the value that is matched.
    pub code: String,
    /// Each way, such as `true` or `matched by arm 2`, and how often it was taken.
    pub branches: Vec<(String, u64)>,
}

/// How many things of one kind were reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KindCoverage {
    /// The word for several of them.
    pub kind: String,
    /// How many there are.
    pub total: usize,
    /// A description of each that was not reached.
    pub missed: Vec<String>,
}

impl Captures {
    /// Where the counts of the latest run are, in the format of LCOV.
    #[doc(hidden)]
    pub fn lcov_path(&self) -> PathBuf {
        self.folder().join("lcov.info")
    }

    /// Keeps the coverage of the latest run, for the report to show.
    #[doc(hidden)]
    pub fn put_coverage(&self, coverage: &Coverage, lcov: &str) -> Result<(), WriteError> {
        let json = serde_json::to_vec(coverage).expect("its keys are numbers");
        write_under(self.folder(), &self.coverage_path(), &json)?;
        write_under(self.folder(), &self.lcov_path(), lcov.as_bytes())
    }

    /// Removes the coverage of an earlier run, so that it cannot be taken for that of a later one.
    #[doc(hidden)]
    pub fn forget_coverage(&self) -> Result<(), WriteError> {
        if self.coverage_path().is_file() {
            remove(self.folder(), &self.lcov_path())?;
            remove(self.folder(), &self.coverage_path())?;
        }
        Ok(())
    }

    pub(crate) fn coverage(&self) -> Option<Coverage> {
        serde_json::from_slice(&fs::read(self.coverage_path()).ok()?).ok()
    }

    fn coverage_path(&self) -> PathBuf {
        self.folder().join("coverage.json")
    }
}
