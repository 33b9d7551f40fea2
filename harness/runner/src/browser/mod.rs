//! Running scenarios in headless Chromium, beside their native runs.

mod chromium;
mod job;
mod run;
mod server;
mod shipped;

use std::path::Path;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use gullin_browser::{Adapter, Message, Task};
use gullin_scenario::Scenario;
use gullin_world::Problem;

use chromium::Chromium;
pub(crate) use run::BrowserRun;
use server::{Server, Worker};

/// A browser opens six connections to a server, and each worker keeps one of them waiting.
const MOST_WORKERS: usize = 4;

/// The way that a browser renders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// What an exported game uses if it can.
    #[default]
    Webgpu,
    /// What it uses otherwise.
    Webgl2,
}

/// A browser with workers that run scenarios. It ends when this is dropped.
pub struct Browser {
    backend: Backend,
    adapter: Adapter,
    idle: Mutex<Vec<Worker>>,
    one_is_idle: Condvar,
    _chromium: Chromium,
    _server: Server,
}

impl Browser {
    /// Starts Chromium on the built runner in the folder `player`, and waits until it can render.
    pub fn start(player: &Path, backend: Backend) -> Result<Self, Problem> {
        let count = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS);
        let (server, mut workers) = Server::start(player, count)?;
        let name = if backend == Backend::Webgpu { "webgpu" } else { "webgl2" };
        let address = format!("{}index.html?backend={name}&workers={count}", server.address());
        let mut chromium = Chromium::start(&address)?;
        let adapter = workers[0].wait_for_adapter(|| chromium.require_running())?;
        Ok(Self {
            backend,
            adapter,
            idle: Mutex::new(workers),
            one_is_idle: Condvar::new(),
            _chromium: chromium,
            _server: server,
        })
    }

    /// What it renders with.
    pub fn adapter(&self) -> String {
        let backend = if self.backend == Backend::Webgpu { "WebGPU" } else { "WebGL2" };
        match self.adapter.name.trim() {
            "" => format!("Chromium on {backend}"),
            name => format!("Chromium on {backend}, with {name}"),
        }
    }

    pub(crate) fn has_full_precision(&self) -> bool {
        self.adapter.has_full_precision
    }

    /// What [`time_steps`](gullin_browser::time_steps) gives in the browser, for a file's first run.
    pub fn time_steps(&self, scenario: &Scenario, repeats: u32) -> Result<Duration, Problem> {
        let task = Task::Time { repeats };
        match BrowserRun::start(self, scenario, ("timed", 0), None, task)?.finish()? {
            Message::Timed(time) => Ok(time),
            other => Err(Problem::invalid(format!("the browser could not time it: {other:?}"))),
        }
    }

    fn take_worker(&self) -> Worker {
        let mut idle = self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            match idle.pop() {
                Some(worker) => return worker,
                None => idle = self.one_is_idle.wait(idle).unwrap_or_else(PoisonError::into_inner),
            }
        }
    }

    fn give_back(&self, worker: Worker) {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(worker);
        self.one_is_idle.notify_one();
    }
}
