//! What a script asks of its host by syntax and not by name: other scripts, events and state.

use super::memory::Memory;
use crate::bytecode::Reg;
use crate::tree::{Peer, Request};
use crate::{Fault, FaultKind, Handle, Host, Message, Recipient, ScriptId};

/// An entity or a number comes in `word`, and goes out there. Tagged values start at `first`.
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
            memory.put(first, host.field(entity, script, field)?);
        }
        Request::Write(peer) => {
            let (script, field) = find(peer, host, entity)?;
            host.set_field(entity, script, field, memory.take(first))?;
        }
        Request::Send(peer) => {
            let (script, function) = find(peer, host, entity)?;
            let to = Recipient::Script(entity, script, function);
            host.post(Message { to, arguments: memory.take_run(first, count.into()) })?;
        }
        Request::Emit(event) => {
            host.post(Message {
                to: Recipient::Handlers(*event),
                arguments: memory.take_run(first, count.into()),
            })?;
        }
    }
    Ok(())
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
