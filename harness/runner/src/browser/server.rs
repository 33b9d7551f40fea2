//! The server that the browser's workers talk to. It listens on this machine alone, and answers only
//! under a path that nobody could guess.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use gullin_browser::{Adapter, Job, Message, PAGE_FILES};
use gullin_world::Problem;
use serde::Serialize;

use crate::http::{Listener, Request, new_secret};

/// A worker that says nothing for this long has hung.
const PATIENCE: Duration = Duration::from_secs(180);

/// The files that wasm-bindgen has written, with their media types.
const BUILT_FILES: [(&str, &str); 2] =
    [("tests.js", "text/javascript"), ("tests_bg.wasm", "application/wasm")];

pub(super) struct Server {
    _listener: Listener,
    address: String,
}

/// One worker in the page.
pub(super) struct Worker {
    events: Receiver<Event>,
    /// Its request for a job, if that has arrived.
    waiting: Option<Asked>,
    /// Whether it has hung. It is then given no more jobs, and each fails at once.
    is_lost: bool,
}

enum Event {
    Asked(Box<Asked>),
    Crashed(String),
}

/// A message from a worker, which is blocked until this is answered.
pub(super) struct Asked {
    pub(super) message: Message,
    /// The bytes after the message.
    pub(super) bytes: Vec<u8>,
    pub(super) reply: Reply,
}

pub(super) struct Reply(Request);

impl Server {
    pub(super) fn start(player: &Path, count: usize) -> Result<(Self, Vec<Worker>), Problem> {
        let failed = |error: &dyn std::fmt::Display| {
            Problem::invalid(format!("cannot serve the scenarios to a browser: {error}"))
        };
        let root = format!("/{}/", new_secret().map_err(|error| failed(&error))?);
        let (senders, receivers): (Vec<_>, Vec<_>) = (0..count).map(|_| mpsc::channel()).unzip();
        let routes = Routes { root: root.clone(), player: player.to_owned(), senders };
        let secret_root = root.clone();
        let longest_body =
            move |url: &str| if url.starts_with(&secret_root) { u64::MAX } else { 0 };
        let listener = Listener::start(0, longest_body, move |request| routes.take(request));
        let listener = listener.map_err(|error| failed(&error))?;
        let address = format!("http://{}{root}", listener.address);
        let worker = |events| Worker { events, waiting: None, is_lost: false };
        Ok((Self { _listener: listener, address }, receivers.into_iter().map(worker).collect()))
    }

    /// The URL of the page's folder.
    pub(super) fn address(&self) -> &str {
        &self.address
    }
}

struct Routes {
    root: String,
    player: PathBuf,
    senders: Vec<Sender<Event>>,
}

impl Routes {
    fn take(&self, mut request: Request) {
        let (url, body) = (request.url.clone(), std::mem::take(&mut request.body));
        let path = url.strip_prefix(&self.root).and_then(|rest| rest.split('?').next());
        if let Some((kind, content)) = path.and_then(|path| self.file(path)) {
            return request.respond(200, kind, &content);
        }
        let (action, number) = path.and_then(|path| path.split_once('/')).unwrap_or_default();
        let Some(sender) = number.parse().ok().and_then(|number: usize| self.senders.get(number))
        else {
            return request.respond(404, "text/plain", b"");
        };
        let event = match postcard::take_from_bytes(&body) {
            Ok((message, bytes)) if action == "message" => {
                let (bytes, reply) = (bytes.to_vec(), Reply(request));
                Event::Asked(Box::new(Asked { message, bytes, reply }))
            }
            _ => {
                request.respond(200, "text/plain", b"");
                Event::Crashed(String::from_utf8_lossy(&body).into_owned())
            }
        };
        _ = sender.send(event);
    }

    fn file(&self, path: &str) -> Option<(&'static str, Vec<u8>)> {
        if let Some((_, kind, text)) = PAGE_FILES.iter().find(|(name, ..)| *name == path) {
            return Some((kind, text.as_bytes().to_vec()));
        }
        let (name, kind) = BUILT_FILES.iter().find(|(name, _)| *name == path)?;
        Some((kind, fs::read(self.player.join(name)).ok()?))
    }
}

impl Reply {
    /// Sends an answer, with some bytes after it.
    pub(super) fn send(self, answer: &impl Serialize, bytes: &[u8]) {
        let mut body = postcard::to_stdvec(answer).expect("every answer has a known length");
        body.extend_from_slice(bytes);
        self.0.respond(200, "application/octet-stream", &body);
    }
}

impl Worker {
    /// Waits until it is ready for a job. `check` is called meanwhile, and can give up.
    pub(super) fn wait_for_adapter(
        &mut self,
        mut check: impl FnMut() -> Result<(), Problem>,
    ) -> Result<Adapter, Problem> {
        let asked = match self.waiting.take() {
            Some(asked) => asked,
            None => self.next_while(&mut check)?,
        };
        match &self.waiting.insert(asked).message {
            Message::Idle(Ok(adapter)) => Ok(adapter.clone()),
            Message::Idle(Err(cause)) => Err(Problem::invalid(format!("in the browser, {cause}"))),
            other => Err(Problem::invalid(format!("the browser is out of step: {other:?}"))),
        }
    }

    pub(super) fn give(&mut self, job: &Job) -> Result<(), Problem> {
        self.wait_for_adapter(|| Ok(()))?;
        if let Some(asked) = self.waiting.take() {
            asked.reply.send(job, &[]);
        }
        Ok(())
    }

    /// Its next message. It fails if the worker has crashed or hung.
    pub(super) fn next(&mut self) -> Result<Asked, Problem> {
        self.next_while(&mut || Ok(()))
    }

    fn next_while(
        &mut self,
        check: &mut dyn FnMut() -> Result<(), Problem>,
    ) -> Result<Asked, Problem> {
        let started = Instant::now();
        while !self.is_lost {
            match self.events.recv_timeout(Duration::from_millis(200)) {
                Ok(Event::Asked(asked)) => return Ok(*asked),
                Ok(Event::Crashed(cause)) => {
                    return Err(Problem::invalid(format!(
                        "Gullin crashed in the browser: {cause}"
                    ))
                    .help("this is a fault in Gullin; please report it, with this scenario"));
                }
                Err(RecvTimeoutError::Timeout) if started.elapsed() < PATIENCE => check()?,
                Err(_) => self.is_lost = true,
            }
        }
        Err(Problem::invalid(format!("the browser has not answered for {PATIENCE:?}")))
    }
}
