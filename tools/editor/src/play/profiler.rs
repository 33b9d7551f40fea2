//! What the last few seconds of play have cost.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

#[derive(Debug, Default)]
pub(crate) struct Profiler {
    /// The latest frames of the editor in which the game took a step, oldest first.
    pub(crate) frames: VecDeque<FrameCost>,
    scripts: BTreeMap<String, f64>,
    running: Option<(String, Instant)>,
}

/// Each time is in milliseconds. A frame that took several steps has their mean.
#[derive(Debug, Default)]
pub(crate) struct FrameCost {
    pub(crate) step: f64,
    /// The part of the step that each script took.
    pub(crate) scripts: BTreeMap<String, f64>,
    /// Making the draw list, and giving it to the GPU.
    pub(crate) draw: f64,
}

impl Profiler {
    pub(crate) const FRAMES_KEPT: usize = 300;

    /// Notes that a call to a script begins or, with `None`, ends.
    pub(super) fn note_call(&mut self, script: Option<&str>) {
        if let Some((name, started)) = self.running.take() {
            *self.scripts.entry(name).or_default() += milliseconds(started.elapsed());
        }
        self.running = script.map(|name| (name.to_owned(), Instant::now()));
    }

    pub(super) fn note_steps(&mut self, steps: u64, time: Duration) {
        let mut scripts = std::mem::take(&mut self.scripts);
        if steps == 0 {
            return;
        }
        for time in scripts.values_mut() {
            *time /= steps as f64;
        }
        self.frames.push_back(FrameCost {
            step: milliseconds(time) / steps as f64,
            scripts,
            draw: 0.0,
        });
        if self.frames.len() > Self::FRAMES_KEPT {
            self.frames.pop_front();
        }
    }

    pub(crate) fn note_draw(&mut self, time: Duration) {
        if let Some(frame) = self.frames.back_mut() {
            frame.draw = milliseconds(time);
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
