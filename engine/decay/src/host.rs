use serde::Serialize;

use crate::{EventId, Fault, FunctionId, Handle, ScriptId, Value};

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
