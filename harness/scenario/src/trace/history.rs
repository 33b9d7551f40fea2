//! When a value changed, and who changed it.
//!
//! One replay finds the frames on which it changed. A second takes the last of those frames apart, a
//! statement at a time, which would be slow to do for every frame.

use std::collections::VecDeque;

use gullin_decay::Value;
use gullin_session::{Observed, Session, Writer, is_same};
use gullin_world::{Place, Problem, Problems};

use super::cursor::Cursor;
use super::{Moment, Trace};
use crate::Expression;
use crate::play::Event;

/// The changes to an expression's value, up to some moment.
#[derive(Clone, Debug)]
pub struct History {
    /// The expression.
    pub text: String,
    /// The last frame that it covers.
    pub frame: u64,
    /// The value then, unless that cannot be worked out.
    pub value: Option<Observed>,
    /// The latest changes, in order.
    pub changes: Vec<Change>,
    /// On how many earlier frames it changed too.
    pub earlier: usize,
}

/// One change to a value. It has none while it cannot be worked out, as before its entity exists.
#[derive(Clone, Debug)]
pub struct Change {
    /// The frame during which it changed, or after which a step changed it.
    pub frame: u64,
    /// What it was.
    pub before: Option<Observed>,
    /// What it became.
    pub after: Option<Observed>,
    /// Who did it.
    pub by: Changer,
}

/// Who changed a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Changer {
    /// A script, or a part of the engine.
    Game(Writer),
    /// A step of the scenario: what sort it is, such as "an edit", and where it is written.
    Step(&'static str, Option<Place>),
}

impl Trace<'_> {
    /// The history of an expression up to a moment, with the writers on the last so many frames that changed it.
    pub fn history(
        &self,
        expression: &Expression,
        until: Moment,
        most_frames: usize,
    ) -> Result<History, Problems> {
        let watched = [self.watched(expression, until)?];
        let (mut cursor, mut latest, mut earlier) =
            (self.checkpoints[0].clone(), VecDeque::new(), 0);
        let mut value = cursor.playback.session.value_of(&watched[0]);

        let mut has_had_value = value.is_some();
        for tick in 0.. {
            if !cursor.is_before(&self.tape, until) {
                break;
            }
            cursor.advance(&self.tape, Session::step);
            let now = cursor.playback.session.value_of(&watched[0]);
            has_had_value |= now.is_some();
            if !is_same(&std::mem::replace(&mut value, now), &value) {
                latest.push_back(tick);
            }
            if latest.len() > most_frames {
                latest.pop_front();
                earlier += 1;
            }
        }
        // Only an evaluation like a check's notes the names that were asked for.
        _ = cursor.playback.evaluate(&expression.code);
        let unknown = cursor.playback.names.unknown(self.scenario());
        if let Some(problem) =
            unknown.into_iter().find(|problem| problem.place() == Some(&expression.code.place()))
        {
            return Err(problem.into());
        }
        let last = observed(&value, &cursor);
        if !has_had_value {
            return Err(error_in(expression, &mut cursor).into());
        }
        let frame = cursor.frame;

        let (mut cursor, mut changes) = (self.checkpoints[0].clone(), Vec::new());
        for tick in 0..latest.back().map_or(0, |last| last + 1) {
            if latest.pop_front_if(|next| *next == tick).is_none() {
                cursor.advance(&self.tape, Session::step);
                continue;
            }
            let first = cursor.playback.session.value_of(&watched[0]);
            let mut before = observed(&first, &cursor);
            let step = cursor
                .next_event(&self.tape)
                .and_then(step_name)
                .map(|name| Changer::Step(name, cursor.next_step(&self.tape).cloned()));
            let mut writes = Vec::new();
            cursor.advance(&self.tape, |session| writes = session.step_finding_writers(&watched));
            let by_step = step.map(|step| (cursor.playback.session.value_of(&watched[0]), step));
            for (value, by) in writes
                .into_iter()
                .map(|write| (write.value, Changer::Game(write.writer)))
                .chain(by_step)
            {
                let after = observed(&value, &cursor);
                changes.push(Change {
                    frame: cursor.frame,
                    before: std::mem::replace(&mut before, after.clone()),
                    after,
                    by,
                });
            }
        }
        Ok(History { text: expression.text().to_owned(), frame, value: last, changes, earlier })
    }
}

fn observed(value: &Option<Value>, cursor: &Cursor<'_>) -> Option<Observed> {
    value.as_ref().map(|value| Observed::of(value, cursor.playback.session.world()))
}

/// Why an expression has no value.
fn error_in(expression: &Expression, cursor: &mut Cursor<'_>) -> Problem {
    let error = cursor.playback.evaluate(&expression.code).err();
    error
        .unwrap_or_else(|| Problem::invalid("this has no value"))
        .note("it cannot be worked out on any frame")
}

/// What to call an event that is not a frame.
fn step_name(event: &Event<'_>) -> Option<&'static str> {
    match event {
        Event::Frames(_) => None,
        Event::Feed(_) => Some("input"),
        Event::Let(_) | Event::Do(_) => Some("a `do` step"),
        Event::Edit(_) => Some("an edit"),
        Event::Restart => Some("a restart"),
    }
}
