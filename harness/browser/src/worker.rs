//! Doing the server's jobs, one after another.

use std::future::ready;
use std::path::Path;
use std::sync::Arc;

use gullin_frame::DrawList;
use gullin_golden::Image;
use gullin_render::{BrowserBackend, Precision, Renderer};
use gullin_scenario::{
    Answer, Golden, Host, JudgeOptions, Play, Scenario, Workload, WorkloadMeter, judge, snapshot,
};
use gullin_session::Session;
use gullin_world::{Limits, Problem, Problems};
use wasm_bindgen::prelude::*;

use crate::remote::{JobFiles, RemoteProject, ask, ask_with};
use crate::{Adapter, Job, Message, NewFrames, Task, time_steps};

/// Hashes are sent this many at a time, so that the native run can go on beside this one.
const HASHES_IN_A_MESSAGE: usize = 128;

/// Does jobs for ever, with the backend `webgpu` or `webgl2`.
#[wasm_bindgen]
pub async fn work(backend: String) {
    gullin_world::link_3d();
    // A panic would otherwise reach the worker's script as a trap with no message.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let renderer = match Renderer::open_in_browser(BrowserBackend::named(&backend)).await {
        Ok(renderer) => renderer,
        Err(error) => return ask(&Message::Idle(Err(error.to_string()))),
    };
    let adapter = Adapter {
        name: renderer.adapter().name.clone(),
        has_full_precision: renderer.adapter().precision == Precision::Full,
    };
    // A suite's scenarios come grouped by project, so only the latest is worth keeping.
    let mut latest: Option<RemoteProject> = None;
    loop {
        let job: Job = ask(&Message::Idle(Ok(adapter.clone())));
        latest.take_if(|project| project.key != job.files.scene.project);
        let project = latest.get_or_insert_with(|| RemoteProject::open(&job.files.scene)).clone();
        let ending = do_job(job, project, &renderer).await;
        ask::<()>(&ending.unwrap_or_else(|problems| Message::Judged(vec![problems.to_string()])));
    }
}

/// Returns the message that ends the job.
async fn do_job(
    job: Job,
    project: RemoteProject,
    renderer: &Renderer,
) -> Result<Message, Problems> {
    let files = Arc::new(JobFiles { read: job.files, project });
    let runs = Scenario::read(files, Path::new(&job.path), &job.name)?;
    let scenario = runs.get(job.run).ok_or_else(|| Problem::invalid("it has no such run"))?;
    match job.task {
        Task::Judge { skips_pixels } => {
            let mut host =
                WorkerHost { scenario, renderer, frames: NewFrames::default(), hashes: Vec::new() };
            let options = JudgeOptions { skips_pixels, ..JudgeOptions::default() };
            let failures = judge(Play::new(scenario)?, &mut host, options).await.failures;
            _ = host.send_hashes();
            Ok(Message::Judged(
                failures.iter().map(|failure| failure.problem.to_string()).collect(),
            ))
        }
        Task::Show { frame } => {
            let mut state = None;
            let played = Play::new(scenario)?.play_to_end(&mut |session| {
                if session.frame_of_run() < frame {
                    return Ok(());
                }
                state = Some(snapshot::exact_values(session));
                Err(stopped())
            });
            match state {
                Some(state) => Ok(Message::Shown(state)),
                None => played.and(Err(Problem::invalid("the scenario ended sooner").into())),
            }
        }
        Task::Time { repeats } => Ok(Message::Timed(time_steps(scenario, repeats)?)),
    }
}

struct WorkerHost<'a> {
    scenario: &'a Scenario,
    renderer: &'a Renderer,
    frames: NewFrames,
    /// The hashes that have yet to be sent.
    hashes: Vec<u64>,
}

impl WorkerHost<'_> {
    fn send_hashes(&mut self) -> Result<(), Problem> {
        let goes_on: bool = ask(&Message::Hashes(std::mem::take(&mut self.hashes)));
        if goes_on { Ok(()) } else { Err(stopped()) }
    }

    /// An image's size, with its pixels, or else a text's bytes.
    fn fetch(&self, golden: &Golden) -> Result<([u32; 2], Vec<u8>), String> {
        let position = self.scenario.goldens().position(|own| own == golden);
        let position = position.ok_or("is not one of the scenario's")?;
        let (size, bytes) = ask_with::<Result<[u32; 2], String>>(&Message::Golden(position), &[]);
        Ok((size?, bytes))
    }
}

impl Host<'_> for WorkerHost<'_> {
    fn render<'f>(
        &'f mut self,
        list: &'f DrawList,
        _limits: &'f Limits,
    ) -> Answer<'f, Result<Image, Problem>> {
        Box::pin(async move {
            self.send_hashes()?;
            let rendered = self.renderer.capture_async(list).await;
            let rgba = rendered.map_err(|error| Problem::invalid(error.to_string()))?;
            let (width, height) = (list.viewport.width(), list.viewport.height());
            let (goes_on, _) = ask_with::<bool>(&Message::Picture([width, height]), &rgba);
            Image::from_raw(width, height, rgba).filter(|_| goes_on).ok_or_else(stopped)
        })
    }

    fn image_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<Image, String>> {
        Box::pin(ready(self.fetch(golden).and_then(|([width, height], rgba)| {
            Image::from_raw(width, height, rgba).ok_or_else(|| "was cut short".to_owned())
        })))
    }

    fn text_golden<'f>(&'f mut self, golden: &'f Golden) -> Answer<'f, Result<String, String>> {
        let text = |(_, bytes): (_, Vec<u8>)| String::from_utf8_lossy(&bytes).into_owned();
        Box::pin(ready(self.fetch(golden).map(text)))
    }

    fn workload_meter(&self) -> fn() -> WorkloadMeter {
        || {
            let mut meter = gullin_render::WorkloadMeter::default();
            Box::new(move |list| {
                let counted = meter.count(list);
                let (draw_calls, instances) = (counted.draw_calls, counted.instances);
                Workload { draw_calls, instances, bytes_uploaded: counted.bytes_uploaded }
            })
        }
    }

    fn observe(&mut self, session: &Session) -> Result<(), Problem> {
        self.hashes.extend(self.frames.hash_if_new(session));
        if self.hashes.len() < HASHES_IN_A_MESSAGE { Ok(()) } else { self.send_hashes() }
    }
}

fn stopped() -> Problem {
    Problem::invalid("the native run has ended")
}
