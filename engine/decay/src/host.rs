use serde::Serialize;

use crate::{Call, Census, EventId, Fault, FaultKind, FunctionId, Handle, ScriptId, Value};

/// What the language needs from the program that runs it: access to other scripts, and shared
/// state.
///
/// The default methods suit a host that has only one script and keeps no state.
#[expect(unused_variables, reason = "the names are for whoever implements it")]
pub trait Host {
    /// Whether an entity has a script, whether or not that script has started.
    fn runs(&self, entity: Handle, script: ScriptId) -> bool {
        false
    }

    /// Reads a field of the script on an entity, by the field's index. `own` is the fields of the
    /// script that asks, which the machine holds for as long as that runs.
    fn field(
        &mut self,
        entity: Handle,
        script: ScriptId,
        field: usize,
        own: &mut [Value],
    ) -> Result<Value, Fault> {
        Err(Fault::host("this host runs no other scripts"))
    }

    /// Writes a field that is named as for [`field`](Self::field).
    fn set_field(
        &mut self,
        entity: Handle,
        script: ScriptId,
        field: usize,
        value: Value,
        own: &mut [Value],
    ) -> Result<(), Fault> {
        Err(Fault::host("this host runs no other scripts"))
    }

    /// Queues a message or an event.
    fn post(&mut self, message: Message) -> Result<(), Fault> {
        Err(Fault::host("this host delivers no messages"))
    }

    /// Reads a field of a `state`, by its index in
    /// [`Program::state_keys`](crate::Program::state_keys). It is `None` if nothing has written the
    /// field yet.
    fn state(&self, key: usize) -> Option<f64> {
        None
    }

    /// Writes a field of a `state`, by the same index.
    fn set_state(&mut self, key: usize, value: f64) -> Result<(), Fault> {
        Err(Fault::host("this host keeps no state"))
    }

    /// Adds all the memory that the host keeps for scripts to a census, except the fields of the
    /// script that is running.
    fn count_held(&self, census: &mut Census) {}

    /// Returns how many bytes the host's memory for scripts has grown by since the last call, not
    /// counting the arguments that it kept. It may overestimate, but must never underestimate.
    fn take_growth(&mut self) -> u64 {
        0
    }

    /// Counts one pass of the probe at this index of [`Program::probes`](crate::Program::probes).
    /// An index that is past the last of those marks the return from a call, and is not to be counted.
    fn count(&mut self, probe: usize) {}

    /// Whether [`pause`](Self::pause) is to be called at each probe.
    fn wants_pauses(&self) -> bool {
        false
    }

    /// Is shown the calls in progress, with the innermost first, and the fields of the running script.
    fn pause(&mut self, stack: Vec<Call>, fields: &[Value]) {}

    /// Makes the fault for a call that has exceeded a limit. A host can add advice on raising the
    /// limit.
    fn overrun(&mut self, overrun: Overrun) -> Fault {
        Fault::new(FaultKind::LimitExceeded, overrun.to_string())
    }
}

/// A limit on memory or time that scripts have exceeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Overrun {
    /// [`Limits::memory`](crate::Limits::memory), which is this many bytes.
    #[error("scripts hold more than their limit of {} MiB of memory", *.0 as f64 / 1_048_576.0)]
    Memory(u64),
    /// [`Limits::items`](crate::Limits::items), which is this many.
    #[error("one call copied, compared or searched more than its limit of {0} items")]
    Items(u64),
    /// The machine's [`StopSignal`](crate::StopSignal) returned true.
    #[error("this call was stopped because time ran out")]
    Time,
}

/// A call that is made later.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    /// Who receives the call.
    pub to: Recipient,
    /// The call's arguments.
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
