//! Finding out who changes a value during a step.
//!
//! The watched expressions are evaluated after each part of the step, and after each statement of a
//! script. Whatever ran between two looks that differ is the writer. So no write needs a hook of its
//! own, and any expression can be watched.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_decay::{Api, Call, Machine, Snippet, Value};

use gullin_world::EntityId;

use super::{Caller, Game};
use crate::state::ScriptLine;

/// An expression to watch, with the values of its variables.
#[derive(Clone, Debug)]
pub struct Watched {
    /// The compiled expression.
    pub snippet: Arc<Snippet>,
    /// What it is run with.
    pub variables: Vec<Value>,
}

/// Something that can change a value during a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    /// A statement of a script.
    Script {
        /// The entity that runs the script.
        entity: String,
        /// The statement, and then the calls that led to it.
        stack: Vec<ScriptLine>,
        /// The entity whose message or event the script is answering, if it is answering one.
        sender: Option<String>,
    },
    /// A part of the engine, in words such as "physics".
    Engine(&'static str),
    /// A rule of a stylesheet, or the end of one, in words that give its place.
    Style(String),
}

/// One change to a watched value.
#[derive(Clone, Debug)]
pub struct Write {
    /// The position of the expression among those that are watched.
    pub expression: usize,
    /// Its new value, unless it can no longer be worked out.
    pub value: Option<Value>,
    /// Who changed it.
    pub writer: Writer,
}

#[derive(Clone)]
pub(crate) struct Watch {
    api: &'static Api<Game>,
    machine: Machine,
    /// Each expression, with its value at the last look.
    pub(super) expressions: Vec<(Watched, Option<Value>)>,
    /// Each one's value before the step.
    pub(super) at_start: Vec<Option<Value>>,
    running: Activity,
    /// The sender of the message that is being delivered.
    pub(crate) sender: Option<EntityId>,
    /// The label of each entity that has sent one. It may be gone by the time that is delivered.
    pub(crate) senders: BTreeMap<EntityId, String>,
    pub(crate) writes: Vec<Write>,
}

/// What has been running since the last look.
#[derive(Clone)]
pub(crate) enum Activity {
    Script(Vec<Call>),
    Engine(&'static str),
}

impl Watch {
    pub(crate) fn new(
        api: &'static Api<Game>,
        machine: Machine,
        expressions: Vec<(Watched, Option<Value>)>,
    ) -> Self {
        Self {
            api,
            machine,
            at_start: expressions.iter().map(|(_, value)| value.clone()).collect(),
            expressions,
            running: Activity::Engine("the engine"),
            sender: None,
            senders: BTreeMap::new(),
            writes: Vec::new(),
        }
    }

    /// The value that the expression at a position has now.
    pub(super) fn evaluate(&mut self, position: usize, game: &mut Game) -> Option<Value> {
        let (watched, _) = &mut self.expressions[position];
        watched.snippet.run(&mut self.machine, self.api, game, &mut watched.variables).ok()
    }
}

impl std::fmt::Debug for Watch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

/// Whether a value is unchanged. A NaN is, although it is not equal to itself.
pub fn is_same(before: &Option<Value>, after: &Option<Value>) -> bool {
    #[expect(clippy::eq_op, reason = "only a value that holds a NaN differs from itself")]
    let has_nan = before != before;
    before == after || has_nan && format!("{before:?}") == format!("{after:?}")
}

impl Game {
    /// Notes that the running script has sent a message or an event.
    pub(super) fn note_sending(&mut self) {
        if self.watch.is_some()
            && let (Some(slot), Some(label)) = (self.caller.slot, self.caller_label())
            && let Some(watch) = &mut self.watch
        {
            watch.senders.insert(slot.entity, label);
        }
    }

    /// Says whose message is delivered next, or that none is.
    pub(crate) fn note_delivery(&mut self, sender: Option<EntityId>) {
        if let Some(watch) = &mut self.watch {
            watch.sender = sender;
        }
    }

    /// Says which part of the engine runs next.
    #[inline]
    pub(crate) fn turn_to(&mut self, part: &'static str) {
        if self.watch.is_some() {
            self.look(None, Activity::Engine(part));
        }
    }

    /// Says which part of the engine runs next in the middle of a script's turn, when that script's
    /// fields are not in their usual place.
    #[inline]
    pub(crate) fn turn_with_fields(&mut self, part: &'static str, fields: &[Value]) {
        if self.watch.is_some() {
            self.look(Some(fields), Activity::Engine(part));
        }
    }

    /// Blames whatever has changed on what has been running, and notes what runs next.
    #[cold]
    pub(super) fn look(&mut self, fields: Option<&[Value]>, next: Activity) {
        let Some(mut watch) = self.watch.take() else { return };
        let ran = std::mem::replace(&mut watch.running, next);
        let (delta, elapsed) =
            (self.caller.delta, f64::from(gullin_sim::STEP_SECONDS) * self.sim.steps as f64);
        let caller =
            std::mem::replace(&mut self.caller, Caller { delta, elapsed, ..Caller::default() });
        let lend = |game: &mut Self, fields: Vec<Value>| {
            if let Some(running) = caller
                .slot
                .and_then(|slot| game.scripts.at(slot))
                .filter(|running| running.has_started)
            {
                running.fields = fields;
            }
        };
        if let Some(fields) = fields {
            lend(self, fields.to_vec());
        }
        let mut changed = Vec::new();
        for position in 0..watch.expressions.len() {
            let value = watch.evaluate(position, self);
            let (_, last) = &mut watch.expressions[position];
            if !is_same(last, &value) {
                last.clone_from(&value);
                changed.push((position, value));
            }
        }
        if fields.is_some() {
            lend(self, Vec::new());
        }
        self.caller = caller;
        for (expression, value) in changed {
            let sender = watch.sender.and_then(|sender| watch.senders.get(&sender)).cloned();
            watch.writes.push(Write { expression, value, writer: self.writer(&ran, sender) });
        }
        self.watch = Some(watch);
    }

    fn writer(&self, ran: &Activity, sender: Option<String>) -> Writer {
        match ran {
            Activity::Engine(part) => Writer::Engine(part),
            Activity::Script(calls) => Writer::Script {
                entity: self.caller_label().unwrap_or_default(),
                sender,
                stack: calls.iter().map(|call| self.code.line_of(call)).collect(),
            },
        }
    }
}
