//! Keeping a frame within its time.
//!
//! A GPU cannot be told to stop. So a heavy frame is submitted a little at a time, and is abandoned
//! between one submission and the next, which leaves the device idle and ready for another frame.

use std::time::Duration;

use crate::RenderError;
use crate::waiting::wait;

/// The work of one submission, in plain pixels. A software rasteriser takes under a second over it.
pub(crate) const SOFTWARE_WORK: f64 = 16_000_000.0;

/// The work of one submission to a graphics card, which is at least this much faster.
pub(crate) const HARDWARE_WORK: f64 = 8.0 * SOFTWARE_WORK;

/// The end of a frame is predicted only after this many submissions, since the first compiles shaders.
const SUBMISSIONS_TO_JUDGE_BY: u32 = 4;

/// A frame is abandoned early if, at its best speed so far, it needs this many times the time left.
const HOPELESS: f64 = 4.0;

/// The clock of one frame.
pub(crate) struct Pace<'a> {
    pub(crate) time_left: &'a mut dyn FnMut() -> Duration,
    left_after_last_submission: Duration,
    submissions: u32,
    /// The fewest seconds that a plain pixel's worth of work has taken.
    best_seconds_a_pixel: f64,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(time_left: &'a mut dyn FnMut() -> Duration) -> Self {
        Self {
            left_after_last_submission: time_left(),
            time_left,
            submissions: 0,
            best_seconds_a_pixel: f64::INFINITY,
        }
    }

    /// Waits for part of a frame that has just been submitted, and fails if the rest cannot be done in time.
    pub(crate) async fn wait_for_part(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        work: f64,
        pixels_to_go: f64,
    ) -> Result<(), RenderError> {
        wait(device, queue, self.time_left).await?;
        let left = (self.time_left)();
        let taken = self.left_after_last_submission.saturating_sub(left);
        self.left_after_last_submission = left;
        self.submissions += 1;
        self.best_seconds_a_pixel = self.best_seconds_a_pixel.min(taken.as_secs_f64() / work);
        let seconds_needed = self.best_seconds_a_pixel * pixels_to_go;
        if self.submissions >= SUBMISSIONS_TO_JUDGE_BY
            && seconds_needed > HOPELESS * left.as_secs_f64()
        {
            return Err(RenderError::Hopeless {
                pixels_to_go: pixels_to_go as u64,
                seconds_needed,
            });
        }
        Ok(())
    }
}
