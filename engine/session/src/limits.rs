//! A session's [`Limits`], and the way for its caller to limit the time of a frame.

use gullin_world::{Limits, Problem};

use crate::Session;

impl Session {
    /// The memory and the time that this run may take.
    pub fn limits(&self) -> Limits {
        self.game.limits
    }

    /// The bytes that count against [`Limits::script_memory`]. Counting walks every value, so it is
    /// slow.
    pub fn script_memory(&self) -> u64 {
        self.game.script_memory()
    }

    /// Does some work on the session, such as [`step`](Self::step), and stops any script in it once
    /// `is_late` returns true.
    ///
    /// The engine reads no clock, so this is how a caller enforces [`Limits::frame_seconds`].
    /// `is_late` is asked every thousand or so operations, and every few dozen calls to the engine.
    /// After a step has been stopped in this way, the session's scripts do not run again.
    pub fn with_deadline<T>(
        &mut self,
        is_late: impl FnMut() -> bool + Send + Sync + 'static,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Problem> {
        self.machine.stop_when(Some(Box::new(is_late)));
        let result = work(self);
        self.machine.stop_when(None);
        match self.game.lateness.take() {
            Some(problem) => Err(problem),
            None => Ok(result),
        }
    }
}
