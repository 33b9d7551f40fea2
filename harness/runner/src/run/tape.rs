//! Everything that a scenario does to its game, in a form that can be done again.

use std::rc::Rc;

use gullin_decay::Value;
use gullin_session::Session;
use gullin_sim::Key;
use gullin_world::Problem;
use gullin_world::edit::{Edit, History};

use crate::scenario::Code;

pub(super) enum Event<'a> {
    SetKey(Key, bool),
    /// An `until` is recorded as the frames it took, so a replay never decides for itself.
    Frames(u64),
    /// Evaluated again in a replay, where the same entity may have another handle.
    Let(&'a Code),
    Do(&'a Code),
    Edit(Rc<[Edit]>),
}

impl Event<'_> {
    pub(super) fn record(self, tape: &mut Vec<Self>) {
        match (tape.last_mut(), &self) {
            (Some(Self::Frames(so_far)), Self::Frames(more)) => *so_far += more,
            _ => tape.push(self),
        }
    }
}

/// A game, and the values that its scenario has remembered.
pub(super) struct Playback {
    pub(super) session: Session,
    pub(super) variables: Vec<Value>,
    pub(super) history: History,
}

impl Playback {
    pub(super) fn new(session: Session) -> Self {
        Self { session, variables: Vec::new(), history: History::default() }
    }

    pub(super) fn apply(
        &mut self,
        event: &Event<'_>,
        step: fn(&mut Session),
    ) -> Result<(), Problem> {
        match *event {
            Event::SetKey(key, down) => self.session.set_key(key, down),
            Event::Frames(count) => (0..count).for_each(|_| step(&mut self.session)),
            Event::Let(code) => {
                let value = self.evaluate(code)?;
                self.variables.push(value);
            }
            Event::Do(code) => drop(self.evaluate(code)?),
            Event::Edit(ref edits) => {
                self.session.edit(&mut self.history, edits).map(drop).map_err(refusal)?
            }
        }
        Ok(())
    }

    pub(super) fn evaluate(&mut self, code: &Code) -> Result<Value, Problem> {
        let result = self.session.run(&code.snippet, &mut self.variables);
        result.map_err(|error| {
            code.problem(&error).note(format!("after frame {}", self.session.frame()))
        })
    }
}

/// The step is what needs changing, so whatever place the cause has is only noted.
pub(super) fn refusal(cause: Problem) -> Problem {
    cause.about("this edit is refused").unplaced()
}
