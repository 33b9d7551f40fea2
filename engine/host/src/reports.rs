//! An exported game's journal, and how often its scripts may save that as a bug report.

use gullin_recording::Journal;

// A script that asks for a report in every frame must not bury a player in files.
const STEPS_BETWEEN_REPORTS: u64 = 300;
const MOST_REPORTS_BY_SCRIPTS: u32 = 10;

pub(crate) struct Reports {
    pub(crate) journal: Box<Journal>,
    /// The first frame on which a script may save another.
    next_frame: u64,
    saved_by_scripts: u32,
}

impl Reports {
    pub(crate) fn new(journal: Box<Journal>) -> Self {
        Self { journal, next_frame: 0, saved_by_scripts: 0 }
    }

    /// Whether a script that asks on this frame gets its report. If so, that is counted.
    pub(crate) fn grant_to_script(&mut self, frame: u64) -> bool {
        let is_granted =
            frame >= self.next_frame && self.saved_by_scripts < MOST_REPORTS_BY_SCRIPTS;
        if is_granted {
            self.next_frame = frame + STEPS_BETWEEN_REPORTS;
            self.saved_by_scripts += 1;
        }
        is_granted
    }
}
