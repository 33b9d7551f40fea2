//! When the latest run began, so that a report can set apart the results that it did not renew.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::file::write_under;
use crate::trial::milliseconds_now;
use crate::{Captures, WriteError};

#[derive(Serialize, Deserialize)]
struct LatestRun {
    /// In milliseconds since 1970.
    started: u64,
    id: Option<String>,
}

impl Captures {
    /// Notes that a run of one owner's tests begins now. The processes of one run all give the same `id`,
    /// and only the first of them counts.
    pub fn begin_run(&self, owner: &str, id: Option<String>) -> Result<(), WriteError> {
        let _turn = self.lock("")?;
        if id.is_some() && self.latest_run(owner).is_some_and(|run| run.id == id) {
            return Ok(());
        }
        self.forget_coverage()?;
        let json = serde_json::to_vec(&LatestRun { started: milliseconds_now(), id });
        write_under(self.folder(), &self.run_path(owner), &json.expect("it has no map"))
    }

    /// When an owner's latest run began, if that is known.
    pub(crate) fn start_of_latest_run(&self, owner: &str) -> Option<u64> {
        self.latest_run(owner).map(|run| run.started)
    }

    fn latest_run(&self, owner: &str) -> Option<LatestRun> {
        serde_json::from_slice(&fs::read(self.run_path(owner)).ok()?).ok()
    }

    /// An owner's name comes from a result, so it is never used as a path.
    fn run_path(&self, owner: &str) -> PathBuf {
        self.folder().join(".locks").join(format!("{}.run", crate::Digest::of(owner.as_bytes())))
    }
}
