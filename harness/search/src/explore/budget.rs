//! How much a search may play.

use std::time::{Duration, Instant};

/// The seed of a search, and when it stops.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The seed of its random input.
    pub seed: u64,
    /// How many frames it may play in all.
    pub frames: u64,
    /// The length of the longest stretch of input that it plays in one go.
    pub run_frames: u32,
    /// Whether a search for a failure stays within that many frames of where it starts.
    pub stays_within_a_run: bool,
    /// How long it may take. With this, the result depends on the machine.
    pub time: Option<Duration>,
}

/// A function that is told, now and then, what fraction of a budget has been spent.
pub type Progress<'p> = &'p dyn Fn(f64);

/// The time that some work has left, if it is limited.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    started: Instant,
    allowed: Option<Duration>,
}

impl Budget {
    /// As many frames as there are in some runs of one length.
    pub fn of_runs(runs: u32, run_frames: u32) -> Self {
        let frames = u64::from(runs) * u64::from(run_frames);
        Self { seed: 0, frames, run_frames, stays_within_a_run: false, time: None }
    }
}

impl Clock {
    pub(super) fn start(allowed: Option<Duration>) -> Self {
        Self { started: Instant::now(), allowed }
    }

    pub(super) fn left(self) -> Option<Duration> {
        self.allowed.map(|allowed| allowed.saturating_sub(self.started.elapsed()))
    }

    pub(super) fn is_up(self) -> bool {
        self.left() == Some(Duration::ZERO)
    }

    pub(super) fn fraction_spent(self) -> f64 {
        self.allowed.map_or(0.0, |allowed| self.started.elapsed().div_duration_f64(allowed))
    }

    /// A clock for shortening what was found. It has what is left of this one, and at least a tenth
    /// of the whole, so that a late find is still readable.
    pub(super) fn for_shortening(self) -> Self {
        Self::start(self.left().zip(self.allowed).map(|(left, allowed)| left.max(allowed / 10)))
    }
}
