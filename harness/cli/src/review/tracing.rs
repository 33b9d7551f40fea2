//! Serving the trace viewer. A thread of its own keeps one run open, and answers the questions about
//! it, so that a long replay does not hold up the report.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::Scope;

use base64::prelude::{BASE64_STANDARD, Engine};
use gullin_golden::report::document;
use gullin_runner::http::Request;
use gullin_runner::{Inspector, Projects, Runner, View};
use gullin_scenario::trace::Moment;

use serde::{Deserialize, Serialize};

use super::{Denial, Reply, body_of, json, respond, scenario_named};
use crate::runs::options_for;

pub(super) struct Tracer(Sender<Request>);

/// A question about one run of a scenario.
#[derive(Deserialize)]
struct Question {
    name: String,
    run: usize,
    #[serde(flatten)]
    about: About,
}

#[derive(Deserialize)]
#[serde(tag = "about", rename_all = "lowercase")]
enum About {
    /// The whole run. It is played afresh, from the files as they are now.
    Overview,
    View {
        at: (u64, usize),
        owner: Option<String>,
        colliders: bool,
    },
    Pick {
        at: (u64, usize),
        pixel: [u32; 2],
    },
    Why {
        at: (u64, usize),
        expression: String,
    },
    Plot {
        expression: String,
    },
}

#[derive(Serialize)]
struct WithRuns<'r, T> {
    #[serde(flatten)]
    overview: T,
    /// The options that choose each of the scenario's runs.
    runs: &'r [String],
}

#[derive(Serialize)]
struct WithPicture {
    #[serde(flatten)]
    view: View,
    /// A PNG in base 64, or why there is none.
    picture: Result<String, String>,
}

pub(super) fn page() -> String {
    let script =
        concat!(include_str!("timeline.js"), include_str!("plots.js"), include_str!("trace.js"));
    document("Gullin trace", include_str!("trace.css"), include_str!("trace.html"), script)
}

impl Tracer {
    pub(super) fn start<'s>(scope: &'s Scope<'s, '_>, runner: &'s Runner) -> Self {
        let (sender, requests) = channel();
        scope.spawn(move || {
            let mut next = next_question(&requests);
            while let Some((request, question)) = next {
                next = serve_run(runner, &requests, request, question);
            }
        });
        Self(sender)
    }

    pub(super) fn pass_on(&self, request: Request) {
        if let Err(unsent) = self.0.send(request) {
            respond(
                unsent.0,
                Err((500, "tracing has stopped; start `gullin review` again".to_owned())),
            );
        }
    }
}

fn next_question(requests: &Receiver<Request>) -> Option<(Request, Question)> {
    requests.iter().find_map(|request| match body_of(&request) {
        Ok(question) => Some((request, question)),
        Err(denial) => {
            respond(request, Err(denial));
            None
        }
    })
}

/// Opens the run that a question is about, and answers questions until one needs another. It returns that one.
fn serve_run(
    runner: &Runner,
    requests: &Receiver<Request>,
    mut request: Request,
    mut question: Question,
) -> Option<(Request, Question)> {
    let (name, run) = (question.name.clone(), question.run);
    let runs = scenario_named(runner, &name)
        .and_then(|file| Projects::counting().scenario(file.path(), file.name()).map_err(refusal));
    let inspector = runs.as_ref().map_err(Denial::clone).and_then(|runs| {
        let scenario = runs.get(run).ok_or((404, "the scenario has no such run".to_owned()))?;
        Inspector::new(runner, scenario).map_err(refusal)
    });
    let mut inspector = match inspector {
        Ok(inspector) => inspector,
        Err(denial) => {
            respond(request, Err(denial));
            return next_question(requests);
        }
    };
    let options: Vec<_> = runs.iter().flatten().map(|run| options_for(run)).collect();
    loop {
        respond(request, answer(&mut inspector, question.about, &options));
        (request, question) = next_question(requests)?;
        if (&question.name, question.run) != (&name, run)
            || matches!(question.about, About::Overview)
        {
            return Some((request, question));
        }
    }
}

fn answer(inspector: &mut Inspector<'_>, about: About, runs: &[String]) -> Result<Reply, Denial> {
    let moment = |(frame, actions_begun)| Moment { frame, actions_begun };
    match about {
        About::Overview => json(&WithRuns { overview: inspector.overview(), runs }),
        About::View { at, owner, colliders } => {
            let view = inspector.view(moment(at), owner.as_deref(), colliders);
            let picture = view
                .png
                .as_ref()
                .map(|png| BASE64_STANDARD.encode(png))
                .map_err(ToString::to_string);
            json(&WithPicture { view, picture })
        }
        About::Pick { at, pixel } => json(&inspector.pick(moment(at), pixel).map_err(refusal)?),
        About::Why { at, expression } => {
            json(&inspector.why(&expression, moment(at)).map_err(refusal)?)
        }
        About::Plot { expression } => json(&inspector.plot(&expression).map_err(refusal)?),
    }
}

fn refusal(problem: impl ToString) -> Denial {
    (409, problem.to_string())
}
