//! What a benchmark measured, and comparing that with an earlier run.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use gullin_disk as disk;
use gullin_scenario::Counter;
use gullin_world::Problem;
use serde::{Deserialize, Serialize};

/// What a run cost. As JSON, it is a format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Measurement {
    /// The version of this format, which is 1.
    pub format: u32,
    /// How many frames were measured.
    pub frames: u64,
    /// Their width and height, at the start.
    pub viewport: [u32; 2],
    /// What rendered them, and at what precision.
    pub adapter: Option<String>,
    /// The median of each phase.
    #[serde(flatten)]
    pub median: Phases,
    /// Its 99th percentile.
    pub p99: Phases,
    /// The most in any one frame.
    pub counters: BTreeMap<Counter, u64>,
    /// The costliest first.
    pub scripts: Vec<ScriptCost>,
}

/// The milliseconds that each phase of a frame took.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Phases {
    /// The step.
    pub step_ms: f64,
    /// Building the draw list.
    pub draw_ms: f64,
    /// Rendering that, and reading it back.
    pub render_ms: Option<f64>,
    /// The part of that which the GPU spent drawing, by its own clock.
    pub gpu_ms: Option<f64>,
}

/// All instances of one script, as a mean over the frames.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScriptCost {
    /// Its name.
    pub name: String,
    /// Milliseconds in a frame, with what it asks of the engine and a reading of the clock for each call.
    pub ms: f64,
    /// Calls in a frame.
    pub calls: f64,
}

impl Phases {
    /// Those that were measured, by name.
    pub fn each(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let all = [Some(self.step_ms), Some(self.draw_ms), self.render_ms, self.gpu_ms];
        PHASES.into_iter().zip(all).filter_map(|(name, time)| Some((name, time?)))
    }
}

pub(crate) const PHASES: [&str; 4] = ["step", "draw", "render", "gpu"];

impl Measurement {
    pub(crate) const FORMAT: u32 = 1;

    /// Reads one that `gullin bench --json` has printed.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let file = disk::read_text(path)?;
        let refuse = |cause: &dyn Display| {
            Problem::invalid(format!("this is not a benchmark's result: {cause}"))
                .at(file.whole())
                .help("make one with `gullin bench --json`")
        };
        let measurement: Self =
            serde_json::from_str(file.text()).map_err(|error| refuse(&error))?;
        if measurement.format != Self::FORMAT {
            return Err(refuse(&format_args!(
                "its format is {}, and not {}",
                measurement.format,
                Self::FORMAT
            )));
        }
        Ok(measurement)
    }

    /// How much was measured, such as "300 frames at 640x360".
    pub fn extent(&self) -> String {
        let Self { frames, viewport: [width, height], .. } = self;
        format!("{frames} frame{} at {width}x{height}", if *frames == 1 { "" } else { "s" })
    }

    /// Fails if a counter has risen, or if the runs cannot be compared. A time never fails.
    pub fn require_no_rise_since(&self, earlier: &Self) -> Result<(), Problem> {
        if (earlier.frames, earlier.viewport) != (self.frames, self.viewport) {
            let cause = format!(
                "the runs cannot be compared: the earlier was {}, and this is {}",
                earlier.extent(),
                self.extent()
            );
            return Err(Problem::invalid(cause).help("give both the same `--frames` and `--size`"));
        }
        let mut rises = Vec::new();
        for (counter, &count) in &self.counters {
            let before = earlier.counters.get(counter).copied().unwrap_or(0);
            if count > counter.ceiling(before) {
                rises.push(format!("{counter}: {before} -> {count}"));
            }
        }
        if rises.is_empty() {
            Ok(())
        } else {
            Err(Problem::invalid("costs have risen").note(rises.join("\n")))
        }
    }
}
