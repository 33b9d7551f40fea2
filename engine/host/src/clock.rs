//! Turning real time into fixed steps.

use std::time::Duration;

/// Time is counted in sixtieths of a nanosecond, in which a step is a whole number.
const STEP: u64 = 1_000_000_000;
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const MOST_STEPS: u64 = 8;

/// Turns real time into steps. A machine that cannot keep up slows the game, and never falls behind for good.
#[derive(Debug, Default)]
pub(crate) struct Clock {
    /// Time that has passed and has not yet been stepped through.
    owed: u64,
}

impl Clock {
    /// How many steps to take for a frame that lasted this long.
    pub(crate) fn steps_for(&mut self, frame: Duration) -> u64 {
        self.owed += frame.min(LONGEST_FRAME).as_nanos() as u64 * 60;
        let steps = (self.owed / STEP).min(MOST_STEPS);
        self.owed = (self.owed - steps * STEP).min(STEP);
        steps
    }

    pub(crate) fn until_next_step(&self) -> Duration {
        Duration::from_nanos((STEP - self.owed).div_ceil(60))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_steps_at_any_frame_rate() {
        for rate in [10, 30, 60, 144, 1000] {
            let (mut clock, at) =
                (Clock::default(), |frame: u32| Duration::from_secs(frame.into()) / rate);
            assert_eq!(
                (0..60 * rate).map(|frame| clock.steps_for(at(frame + 1) - at(frame))).sum::<u64>(),
                3600,
                "{rate}"
            );
        }
    }

    #[test]
    fn a_stall_takes_eight_steps_and_carries_one_over() {
        let mut clock = Clock::default();
        let steps =
            [10_000, 0, 0, 141, 9].map(|length| clock.steps_for(Duration::from_millis(length)));
        // 141 ms is 8.46 steps, and 9 ms more makes 9.
        assert_eq!(steps, [8, 1, 0, 8, 1]);
    }
}
