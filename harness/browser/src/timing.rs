//! Timing a scenario's steps with the same code in a browser and out of one.

use std::time::Duration;

use gullin_scenario::{Play, Scenario, unobserved};
use gullin_world::Problems;
use web_time::Instant;

/// The mean time of one of a scenario's steps, in the fastest of several replays. Loading is left out.
pub fn time_steps(scenario: &Scenario, repeats: u32) -> Result<Duration, Problems> {
    let mut play = Play::new(scenario)?;
    play.play_to_end(&mut unobserved)?;
    let mut fastest = Duration::MAX;
    for _ in 0..repeats {
        // A browser's clock is too coarse to time one step, so all are timed together.
        let (mut started, mut ended) = (None, Duration::ZERO);
        play.tape().replay(|frame, _| {
            if frame == 0 {
                started = Some(Instant::now());
            } else if frame == play.frames() {
                ended = started.map(|started| started.elapsed()).unwrap_or_default();
            }
            true
        });
        fastest = fastest.min(ended);
    }
    Ok(fastest.div_f64(play.frames().max(1) as f64))
}
