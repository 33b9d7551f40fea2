//! One run of a scenario in the browser, which the native run follows.

use std::collections::{BTreeSet, VecDeque};
use std::io::ErrorKind;

use gullin_browser::{Message, NewFrames, Task, Text, Unreadable};
use gullin_golden::{Image, Store};
use gullin_scenario::{GoldenKind, Scenario};
use gullin_session::Session;
use gullin_world::{AssetId, Problem};

use super::Browser;
use super::job::job_for;
use super::server::{Asked, Reply, Worker};
use crate::explain::State;

/// A job that a worker is doing. The worker gets no further than its next message until the native
/// run needs what that says, so only a picture or two is ever held.
pub(crate) struct BrowserRun<'r> {
    browser: &'r Browser,
    /// It is `None` once it has been given back.
    worker: Option<Worker>,
    scenario: &'r Scenario,
    /// The name of the scenario's goldens, and which of its file's runs it is.
    identity: (&'r str, usize),
    store: Option<&'r Store>,
    /// The assets that the browser may have.
    shipped: BTreeSet<AssetId>,
    frames: NewFrames,
    hashes: VecDeque<u64>,
    pictures: VecDeque<Image>,
    /// The message with which the worker ended the job, or why there will be none.
    ending: Option<Result<Message, Problem>>,
}

impl<'r> BrowserRun<'r> {
    pub(crate) fn start(
        browser: &'r Browser,
        scenario: &'r Scenario,
        identity: (&'r str, usize),
        store: Option<&'r Store>,
        task: Task,
    ) -> Result<Self, Problem> {
        let ((job, shipped), mut worker) =
            (job_for(scenario, identity, task)?, browser.take_worker());
        let ending = worker.give(&job).err().map(Err);
        Ok(Self {
            browser,
            worker: Some(worker),
            scenario,
            identity,
            store,
            shipped,
            frames: NewFrames::default(),
            hashes: VecDeque::new(),
            pictures: VecDeque::new(),
            ending,
        })
    }

    /// Fails unless the browser's game was in the same state after the same frame.
    pub(crate) fn compare(&mut self, session: &Session) -> Result<(), Problem> {
        let Some(hash) = self.frames.hash_if_new(session) else { return Ok(()) };
        if self.wait_for(|run| run.hashes.pop_front())? == hash {
            return Ok(());
        }
        let frame = session.frame_of_run();
        self.stop();
        let again =
            Self::start(self.browser, self.scenario, self.identity, None, Task::Show { frame });
        let difference = match again.and_then(Self::finish) {
            Ok(Message::Shown(there)) => {
                State::of(session).differences(&State(there), ["natively", "in the browser"])
            }
            other => format!("played again there, it gave {other:?}"),
        };
        Err(Problem::invalid(format!("the browser first differs on frame {frame}"))
            .note(difference)
            .help("please report this as a fault in Gullin"))
    }

    /// The next picture that the browser has rendered.
    pub(crate) fn picture(&mut self) -> Result<Image, Problem> {
        self.wait_for(|run| run.pictures.pop_front())
    }

    /// What failed in the browser. Call it once the native run has passed.
    pub(crate) fn failures(self) -> Vec<Problem> {
        match self.finish() {
            Ok(Message::Judged(failures)) => {
                failures.iter().map(|text| failed_there(text)).collect()
            }
            Ok(other) => vec![failed_there(&format!("{other:?}"))],
            Err(problem) => vec![problem],
        }
    }

    /// Lets the worker run to the end of its job, and gives the message that it ends with.
    pub(super) fn finish(mut self) -> Result<Message, Problem> {
        loop {
            match self.ending.take() {
                Some(ending) => {
                    self.give_back();
                    return ending;
                }
                None => self.serve_one(true),
            }
        }
    }

    fn wait_for<T>(&mut self, take: impl Fn(&mut Self) -> Option<T>) -> Result<T, Problem> {
        loop {
            if let Some(wanted) = take(self) {
                return Ok(wanted);
            }
            match &self.ending {
                None => self.serve_one(true),
                Some(Err(problem)) => return Err(problem.clone()),
                Some(Ok(Message::Judged(failures))) if let Some(last) = failures.last() => {
                    return Err(failed_there(last));
                }
                Some(Ok(_)) => return Err(failed_there("it ended sooner than the native run")),
            }
        }
    }

    /// Tells the worker to give up, and frees it for another job.
    fn stop(&mut self) {
        while self.worker.is_some() && self.ending.is_none() {
            self.serve_one(false);
        }
        self.give_back();
    }

    fn give_back(&mut self) {
        if let Some(worker) = self.worker.take() {
            self.browser.give_back(worker);
        }
    }

    /// Answers the worker's next message.
    fn serve_one(&mut self, goes_on: bool) {
        let next = self.worker.as_mut().expect("a worker is kept until its job ends").next();
        let Asked { message, bytes, reply } = match next {
            Ok(asked) => asked,
            Err(problem) => return self.ending = Some(Err(problem)),
        };
        let assets = &self.scenario.scene().assets;
        match message {
            Message::Hashes(hashes) => {
                reply.send(&goes_on, &[]);
                self.hashes.extend(hashes);
            }
            Message::Picture([width, height]) => {
                reply.send(&goes_on, &[]);
                self.pictures.extend(Image::from_raw(width, height, bytes));
            }
            Message::Asset(id) => match AssetId::new(&id)
                .ok()
                .filter(|id| self.shipped.contains(id))
                .map(|id| assets.read(&id))
            {
                Some(Ok(bytes)) => reply.send(&Ok::<(), Unreadable>(()), &bytes),
                Some(Err(error)) if error.kind() != ErrorKind::NotFound => {
                    reply.send(&Err::<(), _>(Unreadable::Because(error.to_string())), &[]);
                }
                _ => reply.send(&Err::<(), _>(Unreadable::NotFound), &[]),
            },
            Message::AssetName(id) => {
                reply.send(&AssetId::new(&id).map_or(id, |id| assets.describe(&id)), &[]);
            }
            Message::ListedScene(name) => {
                let listed = assets.listed_scene(&name);
                let listed = listed.as_ref().map(|file| file.as_ref().map(Text::from));
                reply.send(&listed.map(|file| file.map_err(Problem::summary)), &[]);
            }
            Message::Golden(position) => self.send_golden(position, reply),
            ending => {
                reply.send(&(), &[]);
                self.ending = Some(Ok(ending));
            }
        }
    }

    fn send_golden(&self, position: usize, reply: Reply) {
        let found = match self.scenario.goldens().nth(position).zip(self.store) {
            None => Err("is not one of the scenario's".to_owned()),
            Some((golden, store)) if golden.kind == GoldenKind::Image => (store
                .image(&golden.name))
            .map(|image| (<[u32; 2]>::from(image.dimensions()), image.into_raw()))
            .map_err(|error| error.to_string()),
            Some((golden, store)) => (store.text(&golden.name))
                .map(|text| ([0; 2], text.into_bytes()))
                .map_err(|error| error.to_string()),
        };
        match found {
            Ok((size, bytes)) => reply.send(&Ok::<_, String>(size), &bytes),
            Err(reason) => reply.send(&Err::<[u32; 2], _>(reason), &[]),
        }
    }
}

impl Drop for BrowserRun<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}

fn failed_there(failure: &str) -> Problem {
    let lacks_file = failure.contains("missing asset") || failure.contains("there is no scene");
    Problem::invalid("this fails in the browser").note(failure).maybe_help(lacks_file.then_some(
        "the browser has only the files that an export would; list this one under `[assets] include` in sindri.toml",
    ))
}
