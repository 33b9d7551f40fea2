//! Requests that a script makes of its host through the language's own syntax: other scripts,
//! events and state.

use super::memory::Memory;
use crate::bytecode::Reg;
use crate::tree::{Peer, Request};
use crate::value::ITEM_BYTES;
use crate::{Fault, FaultKind, Handle, Host, Message, Recipient, ScriptId};

/// Carries out a request. `word` holds an entity or a number on the way in, and an untagged result
/// on the way out. Tagged values start at the box `first`.
#[inline]
pub(super) fn ask(
    request: &Request,
    host: &mut impl Host,
    word: &mut u64,
    memory: &mut Memory<'_>,
    (first, count): (Reg, u16),
) -> Result<(), Fault> {
    let entity = Handle(*word);
    match request {
        Request::State(key, start) => *word = host.state(*key).unwrap_or(*start).to_bits(),
        Request::SetState(key) => host.set_state(*key, f64::from_bits(*word))?,
        Request::On(script) => *word = if host.runs(entity, *script) { entity.0 } else { 0 },
        Request::Read(peer) => {
            let (script, field) = find(peer, host, entity)?;
            let value = host.field(entity, script, field, memory.fields)?;
            // Reading a script that has not started runs its initializers, which takes time.
            memory.meter.estimate += host.take_growth();
            memory.meter.count_call(host)?;
            // A shared value is already counted with the field. An unshared one was made by the
            // host, for a script that has not started.
            if value.shared_address().is_none() {
                memory.meter.charge_result(&value);
            }
            memory.put(first, value);
        }
        Request::Write(peer) => {
            let (script, field) = find(peer, host, entity)?;
            memory.meter.charge_keeping();
            let value = memory.take(first);
            host.set_field(entity, script, field, value, memory.fields)?;
        }
        Request::Send(peer) => {
            let (script, function) = find(peer, host, entity)?;
            let to = Recipient::Script(entity, script, function);
            post(host, to, memory, (first, count))?;
        }
        Request::Emit(event) => post(host, Recipient::Handlers(*event), memory, (first, count))?,
    }
    Ok(())
}

fn post(
    host: &mut impl Host,
    to: Recipient,
    memory: &mut Memory<'_>,
    (first, count): (Reg, u16),
) -> Result<(), Fault> {
    memory.meter.charge_keeping();
    memory.meter.estimate += u64::from(count) * ITEM_BYTES;
    host.post(Message { to, arguments: memory.take_run(first, count.into()) })
}

fn find<T: Copy>(peer: &Peer<T>, host: &impl Host, entity: Handle) -> Result<(ScriptId, T), Fault> {
    let found =
        peer.candidates.iter().find(|(script, _)| peer.is_typed || host.runs(entity, *script));
    let lacks = || {
        Fault::new(
            FaultKind::UnknownPath,
            format!("no script on this entity has a `{}`", peer.name),
        )
    };
    found.copied().ok_or_else(lacks)
}
