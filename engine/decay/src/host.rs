use serde::Serialize;

use crate::{Census, EventId, Fault, FaultKind, FunctionId, Handle, ScriptId, Value};

/// What the language itself needs of whatever runs it: other scripts, and shared state.
///
/// The defaults suit a host with one script, which has no others to reach and keeps no state.
#[expect(unused_variables, reason = "the names are for whoever implements it")]
pub trait Host {
    /// Whether an entity runs a script, started or not.
    fn runs(&self, entity: Handle, script: ScriptId) -> bool {
        false
    }

    /// A field of another running script, by its position.
    fn field(&self, entity: Handle, script: ScriptId, field: usize) -> Result<Value, Fault> {
        Err(Fault::host("this host runs no other scripts"))
    }

    /// Changes one.
    fn set_field(
        &mut self,
        entity: Handle,
        script: ScriptId,
        field: usize,
        value: Value,
    ) -> Result<(), Fault> {
        Err(Fault::host("this host runs no other scripts"))
    }

    /// Queues a message or an event.
    fn post(&mut self, message: Message) -> Result<(), Fault> {
        Err(Fault::host("this host delivers no messages"))
    }

    /// A field of a `state`, by its position in [`Program::state_keys`](crate::Program::state_keys),
    /// unless nothing has written it yet.
    fn state(&self, key: usize) -> Option<f64> {
        None
    }

    /// Changes one.
    fn set_state(&mut self, key: usize, value: f64) -> Result<(), Fault> {
        Err(Fault::host("this host keeps no state"))
    }

    /// Counts all that it keeps for scripts, apart from the fields of the one that is running.
    fn count_held(&self, census: &mut Census) {}

    /// How many bytes that total has grown by since this was last called, other than by keeping
    /// what scripts passed to it. It may say more, but never less.
    fn take_growth(&mut self) -> u64 {
        0
    }

    /// The fault that ends a call which has passed a limit. A host can say here how to raise it.
    fn overrun(&mut self, overrun: Overrun) -> Fault {
        Fault::new(FaultKind::LimitExceeded, overrun.to_string())
    }
}

/// A limit on memory or time that scripts have passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Overrun {
    /// [`Limits::memory`](crate::Limits::memory), which is this many bytes.
    #[error("scripts hold more than their limit of {} MiB of memory", *.0 as f64 / 1_048_576.0)]
    Memory(u64),
    /// [`Limits::items`](crate::Limits::items), which is this many.
    #[error("one call copied, compared or searched more than its limit of {0} items")]
    Items(u64),
    /// The machine's [`StopSignal`](crate::StopSignal) was given.
    #[error("this call was stopped because time ran out")]
    Time,
}

/// A call that is made later.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    /// Who gets it.
    pub to: Recipient,
    /// What it is called with.
    pub arguments: Vec<Value>,
}

/// Who gets a [`Message`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Recipient {
    /// A function of the script that one entity runs.
    Script(Handle, ScriptId, FunctionId),
    /// Every script with a handler for this event.
    Handlers(EventId),
}
