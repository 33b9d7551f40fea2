//! Timing a run. Nothing here can fail for being slow.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use gullin_draw::Drawer;
use gullin_render::{Precision, Renderer};
use gullin_scenario::{Play, Scenario, Tally, Tape, draw, unobserved};
use gullin_session::Session;
use gullin_world::{Problem, Problems};

use crate::gpu::workload_meter;
use crate::measurement::{Measurement, PHASES, Phases, ScriptCost};

/// Each phase, with its milliseconds in every frame.
pub type Timeline = Vec<(String, Vec<f64>)>;

/// Some frames that can be played again and again.
pub struct Bench<'a>(Subject<'a>);

enum Subject<'a> {
    Scene(Box<Session>, u32),
    Scenario(Tape<'a>),
}

impl<'a> Bench<'a> {
    /// A game's next frames, with no input.
    pub fn of_scene(session: Session, frames: u32) -> Self {
        Self(Subject::Scene(Box::new(session), frames))
    }

    /// A scenario's frames. It is played once here, so that its conditions and bots are not timed.
    pub fn of_scenario(scenario: &'a Scenario) -> Result<Self, Problems> {
        let mut play = Play::new(scenario)?;
        play.play_to_end(&mut unobserved)?;
        Ok(Self(Subject::Scenario(play.tape().clone())))
    }

    /// Plays it twice: to count, profile scripts and warm up, and then against the clock with nothing else going on.
    pub fn measure(
        &self,
        renderer: Option<&Renderer>,
    ) -> Result<(Measurement, Timeline), Problems> {
        let (mut tally, mut scripts, mut viewport) =
            (None, BTreeMap::<String, (Duration, u64)>::new(), None);
        let (mut running, mut since) = (String::new(), Instant::now());
        self.each_frame(|session| {
            let tally = tally.get_or_insert_with(|| Tally::new(session, workload_meter));
            viewport.get_or_insert(session.sim().viewport);
            tally.count_if_stepped(session)?;
            session.step_watched(|script| match script {
                Some(name) => {
                    name.clone_into(&mut running);
                    since = Instant::now();
                }
                None => {
                    let spent = since.elapsed();
                    let (time, calls) = scripts.entry(running.clone()).or_default();
                    (*time, *calls) = (*time + spent, *calls + 1);
                }
            });
            tally.count_if_stepped(session)
        })?;
        let no_frames = || {
            Problem::invalid("there are no frames to measure")
                .help("add a step that takes some, such as `frames = 60`")
        };
        let (costs, viewport) =
            tally.map(|tally| tally.whole().clone()).zip(viewport).ok_or_else(no_frames)?;
        let (times, frames) = (self.time(renderer)?, costs.frames as f64);
        let cost = |(name, (time, calls)): (String, (Duration, u64))| ScriptCost {
            name,
            ms: milliseconds(time) / frames,
            calls: calls as f64 / frames,
        };
        let mut scripts: Vec<_> = scripts.into_iter().map(cost).collect();
        scripts.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        let phases = |percent| {
            let [step, draw, render_ms, gpu_ms] =
                times.each_ref().map(|samples| percentile(samples, percent));
            Phases {
                step_ms: step.unwrap_or_default(),
                draw_ms: draw.unwrap_or_default(),
                render_ms,
                gpu_ms,
            }
        };
        let measurement = Measurement {
            format: Measurement::FORMAT,
            frames: costs.frames,
            viewport: [viewport.width(), viewport.height()],
            adapter: renderer.map(Renderer::adapter).map(|adapter| {
                format!(
                    "{adapter}, at {} bits",
                    if adapter.precision == Precision::Full { 32 } else { 16 }
                )
            }),
            median: phases(50),
            p99: phases(99),
            counters: costs
                .counts
                .into_iter()
                .map(|(counter, count)| (counter, count.most))
                .collect(),
            scripts,
        };
        Ok((
            measurement,
            PHASES
                .map(str::to_owned)
                .into_iter()
                .zip(times)
                .filter(|(_, samples)| !samples.is_empty())
                .collect(),
        ))
    }

    fn time(&self, renderer: Option<&Renderer>) -> Result<[Vec<f64>; 4], Problems> {
        let (mut drawer, mut times) = (Drawer::default(), <[Vec<f64>; 4]>::default());
        self.each_frame(|session| {
            let started = Instant::now();
            session.step();
            let stepped = Instant::now();
            let list = draw(&mut drawer, session)?;
            let built = stepped.elapsed();
            let render = |renderer: &Renderer| {
                let started = Instant::now();
                let (_, on_gpu) = renderer
                    .capture_timed(list)
                    .map_err(|error| Problem::invalid(error.to_string()))?;
                Ok::<_, Problem>((started.elapsed(), on_gpu))
            };
            // The first frame compiles pipelines and uploads textures, which is loading.
            renderer.filter(|_| times[0].is_empty()).map(render).transpose()?;
            let (rendered, on_gpu) = renderer.map(render).transpose()?.unzip();
            let spent = [Some(stepped - started), Some(built), rendered, on_gpu.flatten()];
            for (samples, time) in times.iter_mut().zip(spent) {
                samples.extend(time.map(milliseconds));
            }
            Ok(())
        })?;
        Ok(times)
    }

    /// `step` must take one step.
    fn each_frame(
        &self,
        mut step: impl FnMut(&mut Session) -> Result<(), Problem>,
    ) -> Result<(), Problems> {
        match &self.0 {
            Subject::Scene(start, frames) => {
                let mut session = start.clone();
                (0..*frames).try_for_each(|_| {
                    step(&mut session)?;
                    // A game that fails is not doing the work that it would.
                    let problems =
                        session.take_problems().into_iter().map(Problem::tolerating_unsupported);
                    let errors: Vec<_> = problems.filter(|problem| !problem.is_warning()).collect();
                    if errors.is_empty() { Ok(()) } else { Err(Problems(errors)) }
                })
            }
            Subject::Scenario(tape) => tape.replay_stepping_with(step),
        }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The smallest sample that this many in a hundred are no larger than.
fn percentile(samples: &[f64], percent: usize) -> Option<f64> {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get((sorted.len() * percent).div_ceil(100).checked_sub(1)?).copied()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_percentile_is_a_sample_by_nearest_rank() {
        let samples: Vec<_> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(
            [50, 99].map(|percent| super::percentile(&samples, percent)),
            [Some(100.0), Some(198.0)]
        );
        assert_eq!(
            [&[7.0][..], &[]].map(|samples| super::percentile(samples, 99)),
            [Some(7.0), None]
        );
    }
}
