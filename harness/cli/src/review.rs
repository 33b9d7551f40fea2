//! `gullin review`: the report, served to this machine alone, with buttons that write goldens.
//!
//! Any page in a browser can send requests to a local port, and DNS rebinding can let it read the
//! answers. So every request needs a token that only this run's link holds, and this server's own
//! name as its Host.

use std::io::{Cursor, Read};
use std::net::Ipv4Addr;

use gullin_golden::{Digest, Standing, Status as Verdict, Trial, report};
use gullin_runner::{Freshness, Suite};
use gullin_world::{Problem, Problems};
use serde::Deserialize;
use tiny_http::{Header, Method, Request, Response, Server};

use crate::Status;
use crate::console::{aside, problem, say};
use crate::selection::Root;

const LONGEST_BODY: u64 = 16 << 10;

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

struct Review {
    suite: Suite,
    hosts: [String; 2],
    token: String,
}

#[derive(Deserialize)]
struct Decision {
    trial: String,
    golden: String,
    /// The digest of the capture on the page, so that only what was looked at is accepted.
    digest: Digest,
    accept: bool,
}

/// An HTTP status, and the reason for it.
type Denial = (u16, String);

pub(crate) fn run(arguments: &Arguments) -> Result<Status, Problems> {
    let suite = arguments.root.suite()?;
    if suite.store().captures().own_results().next().is_none() {
        return Err(Problem::invalid("there is no run to review")
            .help("run `gullin test` first")
            .into());
    }
    let server = Server::http((Ipv4Addr::LOCALHOST, arguments.port)).map_err(|error| {
        problem(format_args!("cannot listen on port {}: {error}", arguments.port))
            .help("choose another with --port")
    })?;
    let port = server.server_addr().to_ip().map_or(arguments.port, |address| address.port());
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(problem)?;
    let token = format!("{:032x}", u128::from_le_bytes(secret));
    let review = Review {
        suite,
        hosts: ["127.0.0.1", "localhost"].map(|host| format!("{host}:{port}")),
        token,
    };

    let link = format!("http://{}/?token={}", review.hosts[0], review.token);
    say(&link);
    aside("press Ctrl-C to stop");
    if !arguments.no_open && open::that_detached(&link).is_err() {
        aside("no browser could be started; open the link in one");
    }
    for mut request in server.incoming_requests() {
        let response = review
            .answer(&mut request)
            .unwrap_or_else(|(status, why)| reply("plain", why).with_status_code(status));
        // A browser that has gone away needs no answer.
        _ = request.respond(response);
    }
    Ok(Status::Success)
}

impl Review {
    fn answer(&self, request: &mut Request) -> Result<Response<Cursor<Vec<u8>>>, Denial> {
        let header = |name| {
            request
                .headers()
                .iter()
                .find(|header| header.field.equiv(name))
                .map(|header| header.value.as_str())
        };
        if !self.hosts.iter().any(|host| header("Host") == Some(host)) {
            return Err((403, "this is not the host that `gullin review` serves".to_owned()));
        }
        let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
        let given = if *request.method() == Method::Get {
            query.strip_prefix("token=")
        } else {
            header("X-Gullin-Token")
        };
        // Digests are compared, so that the time it takes says nothing of the token's letters.
        let is_right = |given: &str| {
            Digest::of(given.as_bytes()) == Digest::of(self.token.as_bytes()) && given == self.token
        };
        if !given.is_some_and(is_right) {
            return Err((403, "use the link that this run of `gullin review` printed".to_owned()));
        }
        match (request.method(), path) {
            (Method::Get, "/") => Ok(reply("html", self.page())),
            (Method::Post, "/decide") => {
                let decision = serde_json::from_reader(request.as_reader().take(LONGEST_BODY));
                self.decide(&decision.map_err(|error| (400, error.to_string()))?)
                    .map_err(|why| (409, why))?;
                Ok(reply("plain", String::new()))
            }
            _ => Err((404, "there is no such page".to_owned())),
        }
    }

    /// The latest result of each test. One that passed on other files than these is shown as stale.
    fn page(&self) -> String {
        let (captures, mut freshness) = (self.suite.store().captures(), Freshness::of(&self.suite));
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

    fn decide(&self, decision: &Decision) -> Result<(), String> {
        let captures = self.suite.store().captures();
        let _turn = captures.lock(&decision.trial).map_err(|error| error.to_string())?;
        let found =
            captures.own_results().flatten().filter(|trial| trial.name == decision.trial).find_map(
                |trial| {
                    let mut proposals = trial
                        .failures
                        .iter()
                        .enumerate()
                        .filter_map(|(at, failure)| Some((at, failure.proposal.clone()?)));
                    let (at, proposal) = proposals.find(|(_, proposal)| {
                        proposal.golden == decision.golden && proposal.digest == decision.digest
                    })?;
                    Some((trial, at, proposal))
                },
            );
        let (mut trial, at, mut proposal) =
            found.ok_or("a later run has replaced this capture; reload the page")?;
        match (proposal.standing, decision.accept) {
            (_, true) => {
                let was_rejected = captures.is_rejected(&proposal);
                captures.withdraw_rejection(&proposal).map_err(|error| error.to_string())?;
                if let Err(refusal) = Freshness::of(&self.suite).accept(captures, &trial, &proposal)
                {
                    if was_rejected {
                        captures.reject(&proposal).map_err(|error| error.to_string())?;
                    }
                    return Err(format!("refused: {refusal}"));
                }
            }
            (Standing::Accepted, false) => {
                return Err(
                    "it has been accepted; restore the golden from version control".to_owned()
                );
            }
            // The proposal stays blocked, and will still be rejected once the other checks pass.
            (Standing::Blocked, false) => {
                return captures.reject(&proposal).map_err(|error| error.to_string());
            }
            (_, false) => captures.reject(&proposal).map_err(|error| error.to_string())?,
        }
        proposal.standing = if decision.accept { Standing::Accepted } else { Standing::Rejected };
        say(format_args!(
            "{} goldens/{}",
            if decision.accept { "accepted" } else { "rejected" },
            proposal.golden
        ));
        trial.failures[at].proposal = Some(proposal);
        captures
            .put_result(&trial)
            .and_then(|()| captures.write_report())
            .map_err(|error| error.to_string())
    }
}

fn reply(kind: &str, text: String) -> Response<Cursor<Vec<u8>>> {
    let kind = format!("text/{kind}; charset=utf-8");
    let headers = [
        ("Content-Type", kind.as_str()),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
    ];
    headers
        .into_iter()
        .flat_map(|(name, value)| Header::from_bytes(name, value))
        .fold(Response::from_data(text), Response::with_header)
}
