//! `gullin review`: the report, served to this machine alone, with buttons that write goldens and a
//! viewer for any scenario's trace.
//!
//! Any page in a browser can send requests to a local port, and DNS rebinding can let it read the
//! answers. So every request needs a token that only this run's link holds, and this server's own
//! name as its Host.

mod decisions;
mod tracing;

use std::sync::mpsc;

use gullin_golden::{Digest, Status as Verdict, Trial, report};
use gullin_runner::http::{Listener, Request, new_secret};
use gullin_runner::{Freshness, Mode, Runner, ScenarioFile};
use gullin_world::{Problem, Problems};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::console::{aside, problem, say};
use crate::selection::Root;
use crate::{Status, scenarios};
use tracing::Tracer;

/// It has room for a decision on each of some ten thousand goldens.
const LONGEST_BODY: u64 = 4 << 20;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    root: Root,
    /// The port to listen on. The default is any that is free.
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Only print the link, and do not open a browser.
    #[arg(long)]
    no_open: bool,
}

struct Review<'r> {
    runner: &'r Runner,
    hosts: [String; 2],
    token: String,
}

#[derive(Deserialize)]
struct Rerun {
    trial: String,
}

struct Reply {
    media_type: &'static str,
    text: String,
}

/// An HTTP status, and the reason for it.
type Denial = (u16, String);

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let runner = scenarios::runner(&arguments.root, Mode::Test)?;
    if runner.suite().store().captures().own_results().next().is_none() {
        return Err(Problem::invalid("there is no run to review")
            .help("run `gullin test` first")
            .into());
    }
    let (sender, requests) = mpsc::channel();
    let take = move |request| _ = sender.send(request);
    let listener = Listener::start(arguments.port, |_| LONGEST_BODY, take).map_err(|error| {
        problem(format_args!("cannot listen on port {}: {error}", arguments.port))
            .help("choose another with --port")
    })?;
    let port = listener.address.port();
    let token = new_secret().map_err(problem)?;
    let review = Review {
        runner: &runner,
        hosts: ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}")),
        token,
    };

    let link = format!("http://{}/?token={}", review.hosts[0], review.token);
    say(&link);
    aside("press Ctrl-C to stop");
    if !arguments.no_open && open::that_detached(&link).is_err() {
        aside("no browser could be started; open the link in one");
    }
    std::thread::scope(|scope| {
        let tracer = Tracer::start(scope, &runner);
        for request in requests {
            match review.admit(&request) {
                Ok(path) if request.method == "POST" && path == "/trace" => tracer.pass_on(request),
                admitted => {
                    let answer = admitted.and_then(|path| review.answer(&path, &request));
                    respond(request, answer);
                }
            }
        }
    });
    Ok(Status::Success)
}

impl Review<'_> {
    /// A request's path, if it has the right host and the right token.
    fn admit(&self, request: &Request) -> Result<String, Denial> {
        if !self.hosts.iter().any(|host| request.header("Host") == Some(host)) {
            return Err((403, "this is not the host that `gullin review` serves".to_owned()));
        }
        let (path, query) = request.url.split_once('?').unwrap_or((&request.url, ""));
        let given = if request.method == "GET" {
            query.strip_prefix("token=")
        } else {
            request.header("X-Gullin-Token")
        };
        // Digests are compared, so that the time it takes says nothing of the token's letters.
        let is_right = |given: &str| {
            Digest::of(given.as_bytes()) == Digest::of(self.token.as_bytes()) && given == self.token
        };
        if !given.is_some_and(is_right) {
            return Err((403, "use the link that this run of `gullin review` printed".to_owned()));
        }
        Ok(path.to_owned())
    }

    fn answer(&self, path: &str, request: &Request) -> Result<Reply, Denial> {
        let suite = self.runner.suite();
        match (request.method.as_str(), path) {
            ("GET", "/") => Ok(reply("text/html", self.page())),
            ("GET", "/trace") => Ok(reply("text/html", tracing::page())),
            ("POST", "/decide") => json(&decisions::decide(suite, &body_of(request)?)),
            ("POST", "/version") => json(&decisions::version(suite)),
            ("POST", "/rerun") => {
                let Rerun { trial } = body_of(request)?;
                scenarios::show_each(&scenarios::run(
                    self.runner,
                    &[scenario_named(self.runner, &trial)?],
                ));
                json(&())
            }
            _ => Err((404, "there is no such page".to_owned())),
        }
    }

    /// The latest result of each test. One that passed on other files than these is shown as stale.
    fn page(&self) -> String {
        let suite = self.runner.suite();
        let (captures, mut freshness) = (suite.store().captures(), Freshness::of(suite));
        let mut results = Vec::new();
        for result in captures.own_results() {
            let mut trial = result.unwrap_or_else(Trial::unreadable);
            if trial.status != Verdict::Failed {
                freshness.fail_if_stale(&mut trial);
            }
            results.push((captures.clone(), trial));
        }
        report::page_of(&results, Some(&self.token))
    }
}

/// A name from a request is only ever looked up among the suite's own, and never used as a path.
fn scenario_named(runner: &Runner, name: &str) -> Result<ScenarioFile, Denial> {
    let all = runner.suite().scenarios().map_err(|problem| (409, problem.to_string()))?;
    all.into_iter()
        .find(|file| file.name() == name)
        .ok_or_else(|| (404, format!("the suite has no scenario `{name}`")))
}

fn body_of<T: DeserializeOwned>(request: &Request) -> Result<T, Denial> {
    serde_json::from_slice(&request.body).map_err(|error| (400, error.to_string()))
}

fn json(answer: &impl Serialize) -> Result<Reply, Denial> {
    serde_json::to_string(answer)
        .map(|text| reply("application/json", text))
        .map_err(|error| (500, error.to_string()))
}

fn respond(request: Request, answer: Result<Reply, Denial>) {
    let (status, Reply { media_type, text }) = match answer {
        Ok(reply) => (200, reply),
        Err((status, why)) => (status, reply("text/plain", why)),
    };
    request.respond(status, &format!("{media_type}; charset=utf-8"), text.as_bytes());
}

fn reply(media_type: &'static str, text: String) -> Reply {
    Reply { media_type, text }
}
