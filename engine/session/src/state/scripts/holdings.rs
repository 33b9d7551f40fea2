//! Going through every value that running scripts hold.

use gullin_decay::{Census, Program};
use gullin_sim::Tweens;

use super::{Link, Running, Scripts};
use crate::state::digest::Digests;

/// The bytes that are counted for a queued message, apart from its arguments.
const MESSAGE_BYTES: u64 = 64;

/// The bytes that are counted for a tween. The next constant is for a script's record of its
/// number.
const TWEEN_BYTES: u64 = 160;
const TWEEN_NUMBER_BYTES: u64 = 8;

/// The bytes that are counted for a named entry, beyond the name itself.
const ENTRY_BYTES: u64 = 96;

/// The bytes that are counted for an entry with this name.
pub(crate) fn entry_bytes(name: &str) -> u64 {
    ENTRY_BYTES + name.len() as u64
}

impl Scripts {
    /// Counts the memory of the scripts' fields, their tweens, and the messages and signals that
    /// are queued for them.
    pub(crate) fn count_memory(&self, program: &Program, tweens: &Tweens, census: &mut Census) {
        for running in self.all() {
            running.link.count_memory(program.script(running.script).fields().len(), census);
            census.add_all(&running.fields);
            census.add_slots(running.presets.len());
            for preset in running.presets.values() {
                census.add(preset);
            }
            for &number in &running.tweens {
                let is_kept = tweens.get(number).is_some();
                census.add_bytes(TWEEN_NUMBER_BYTES + if is_kept { TWEEN_BYTES } else { 0 });
            }
        }
        let being_delivered = self.being_delivered.iter().flat_map(|mail| mail.iter());
        for (_, message) in self.mail.iter().chain(being_delivered) {
            census.add_bytes(MESSAGE_BYTES);
            census.add_slots(message.arguments.len());
            census.add_all(&message.arguments);
        }
        for signals in self.signals.owners().filter_map(|entity| self.signals.get(entity)) {
            for name in signals.keys() {
                census.add_bytes(entry_bytes(name));
            }
        }
    }

    /// Hashes the scripts' values. Serializing leaves those out, because they may share their
    /// parts.
    pub(crate) fn hash_values(&self, digests: &mut Digests<'_>, bytes: &mut Vec<u8>) {
        for running in self.all() {
            digests.write_all(&running.fields, bytes);
            bytes.extend((running.presets.len() as u64).to_le_bytes());
            for (&position, preset) in &running.presets {
                bytes.extend((position as u64).to_le_bytes());
                digests.write(preset, bytes);
            }
        }
        for (sender, message) in &self.mail {
            postcard::to_io(&(sender, message.to), &mut *bytes).expect("memory takes any bytes");
            digests.write_all(&message.arguments, bytes);
        }
    }

    /// The number of each tween that a script has made.
    pub(crate) fn tweens(&self) -> impl Iterator<Item = u64> {
        self.all().flat_map(|running| running.tweens.iter().copied())
    }

    fn all(&self) -> impl Iterator<Item = &Running> {
        self.running.owners().filter_map(|entity| self.running.get(entity)).flatten()
    }
}

impl Link {
    /// Counts what a script with this many fields takes before it has run.
    pub(crate) fn count_memory(&self, fields: usize, census: &mut Census) {
        census.add_slots(fields);
        for (_, authored) in &self.properties {
            authored.count_memory(census);
        }
    }
}
