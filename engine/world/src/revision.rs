//! Telling a reader which entities have been written to since it last looked.

use std::sync::{Arc, OnceLock};

/// A log holds at least this many writes, however few entities there are.
const SHORTEST_LOG: usize = 1024;

/// How far a reader has got in the writes to one store. The default has seen nothing.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// The identity of the log that was read. Holding it stops another log from getting its address.
    log: Option<Arc<()>>,
    writes: u64,
}

/// The slots that have been written to lately. Nothing is logged until someone first reads it.
///
/// No result depends on it, so a clone starts with nothing, and tells every reader to start again.
#[derive(Debug, Default)]
pub(crate) struct WriteLog(OnceLock<Box<Writes>>);

#[derive(Debug, Default)]
struct Writes {
    identity: Arc<()>,
    /// How many older writes have been dropped.
    forgotten: u64,
    slots: Vec<u32>,
}

impl Clone for WriteLog {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl WriteLog {
    /// Notes a write to one of `slot_count` slots.
    #[inline]
    pub(crate) fn note(&mut self, slot: usize, slot_count: usize) {
        if let Some(writes) = self.0.get_mut() {
            writes.add(slot as u32, slot_count);
        }
    }

    /// Notes that any slot may have been written to.
    pub(crate) fn note_all(&mut self) {
        self.0.take();
    }

    /// The slots that were written to after `revision`, which is then brought up to date. A slot may
    /// be listed more than once. It is `None` if they are not known.
    pub(crate) fn since(&self, revision: &mut Revision) -> Option<&[u32]> {
        let writes = self.0.get_or_init(Box::default);
        let total = writes.forgotten + writes.slots.len() as u64;
        let seen = std::mem::replace(&mut revision.writes, total);
        if revision.log.as_ref().is_some_and(|log| Arc::ptr_eq(log, &writes.identity)) {
            writes.slots.get(seen.checked_sub(writes.forgotten)? as usize..)
        } else {
            revision.log = Some(writes.identity.clone());
            None
        }
    }
}

impl Writes {
    fn add(&mut self, slot: u32, slot_count: usize) {
        // A reader that is this far behind has more to catch up on than starting again would take.
        let kept = slot_count.max(SHORTEST_LOG);
        if self.slots.len() >= 2 * kept {
            let dropped = self.slots.len() - kept;
            self.slots.drain(..dropped);
            self.forgotten += dropped as u64;
        }
        self.slots.push(slot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reader_gets_each_write_once_or_is_told_to_start_again() {
        let (mut log, mut eager, mut idle) =
            (WriteLog::default(), Revision::default(), Revision::default());
        assert_eq!((log.since(&mut eager), log.since(&mut idle)), (None, None));
        for slot in 0..5000 {
            log.note(slot, 10);
            assert_eq!(log.since(&mut eager), Some(&[slot as u32][..]));
        }
        assert_eq!(log.since(&mut idle), None);
        assert_eq!(log.since(&mut idle), Some(&[][..]));
        assert_eq!(log.clone().since(&mut idle), None);
        log.note_all();
        assert_eq!(log.since(&mut eager), None);
    }
}
