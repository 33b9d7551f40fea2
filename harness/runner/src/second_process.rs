//! Playing a scenario in two processes at once.
//!
//! They go in step, so that both are still on the frame where they first differ: a fault of this
//! kind might not happen again.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use gullin_scenario::Play;
use gullin_session::Session;
use gullin_world::{Problem, Problems};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::explain::State;
use crate::inputs::relative;
use crate::{Projects, ScenarioFile, Suite};

/// Another process of this program, which plays the same run.
pub(crate) struct SecondProcess {
    process: Child,
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
}

#[derive(Serialize, Deserialize)]
enum Request {
    /// The scenario's path is from the suite.
    Play {
        path: String,
        name: String,
        variant: usize,
    },
    GoOn,
    Show,
}

#[derive(Serialize, Deserialize)]
enum Answer {
    Hash(u128),
    State(State),
    Ended(String),
}

impl SecondProcess {
    pub(crate) fn start(
        mut command: Command,
        suite: &Suite,
        file: &ScenarioFile,
        variant: usize,
    ) -> Result<Self, Problem> {
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(lost)?;
        let pipes = process.stdin.take().zip(process.stdout.take().map(BufReader::new));
        let (requests, answers) = pipes.expect("both were asked for as pipes");
        let mut second = Self { process, requests, answers };
        let (path, name) = (relative(file.path(), suite.root()), file.name().to_owned());
        send(&mut second.requests, &Request::Play { path, name, variant })?;
        Ok(second)
    }

    /// Fails unless the other game is in exactly the same state.
    pub(crate) fn compare(&mut self, session: &Session) -> Result<(), Problem> {
        let mut answer = receive(&mut self.answers)?;
        match answer {
            Answer::Hash(hash) if hash == session.exact_hash() => {
                return send(&mut self.requests, &Request::GoOn);
            }
            Answer::Hash(_) => {
                answer = send(&mut self.requests, &Request::Show)
                    .and_then(|()| receive(&mut self.answers))?
            }
            _ => {}
        }
        let difference = match answer {
            Answer::State(other) => State::of(session).differences(&other, ["here", "there"]),
            Answer::Ended(how) => format!("there, {how}"),
            Answer::Hash(_) => return Err(lost(io::ErrorKind::InvalidData.into())),
        };
        Err(Problem::invalid(format!(
            "a second process first differs on frame {}",
            session.frame_of_run()
        ))
        .note(difference)
        .help("unless a file changed during the run, please report this as a fault in Gullin"))
    }
}

impl Drop for SecondProcess {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// Acts as the second process for [`Runner::twice`](crate::Runner::twice), on standard input and output.
pub fn serve_second_process(suite: &Suite) -> Result<(), Problem> {
    let (mut requests, mut answers) = (io::stdin().lock(), io::stdout().lock());
    let Request::Play { path, name, variant } = receive(&mut requests)? else { return Ok(()) };
    let mut observer = |session: &Session| {
        send(&mut answers, &Answer::Hash(session.exact_hash()))?;
        match receive(&mut requests)? {
            Request::Show => send(&mut answers, &Answer::State(State::of(session))),
            _ => Ok(()),
        }
    };
    let mut play = || -> Result<(), Problems> {
        let gone = || Problem::invalid("the scenario has gone");
        let runs = Projects::default().scenario(&suite.root().join(&path), &name)?;
        Play::new(runs.get(variant).ok_or_else(gone)?)?.play_to_end(&mut observer)
    };
    let how = play().map_or_else(
        |Problems(problems)| problems.iter().map(Problem::summary).collect(),
        |()| "the scenario has ended".to_owned(),
    );
    // The first process may have all that it needs already.
    _ = send(&mut answers, &Answer::Ended(how));
    Ok(())
}

fn send(to: &mut impl Write, message: &impl Serialize) -> Result<(), Problem> {
    let line = serde_json::to_string(message).map_err(|error| lost(error.into()))? + "\n";
    to.write_all(line.as_bytes()).and_then(|()| to.flush()).map_err(lost)
}

fn receive<T: DeserializeOwned>(from: &mut impl BufRead) -> Result<T, Problem> {
    let line =
        from.lines().next().unwrap_or(Err(io::ErrorKind::UnexpectedEof.into())).map_err(lost)?;
    serde_json::from_str(&line).map_err(|error| lost(error.into()))
}

fn lost(error: io::Error) -> Problem {
    Problem::invalid(format!("cannot talk to the other process: {error}"))
}
