//! Running a suite's scenarios. `gullin-scenario` reaches the verdicts. This gives it a GPU and the
//! goldens on disk, and then explains failures, keeps their pictures and accepts goldens.

mod accepting;
mod failed;
mod failure_replay;
mod goldens;
mod host;
mod lead_up;
mod runner;
mod shown;

use failed::Failed;
use goldens::MatchedGolden;
use host::SuiteHost;
pub use runner::{Mode, Runner};
