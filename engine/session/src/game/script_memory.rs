//! Counting the memory that scripts hold, and holding them to its limit.

use gullin_decay::{Census, Fault, FaultKind, Machine, Overrun};
use gullin_sim::{AudioIntent, Saved};
use gullin_world::Limits;
use gullin_world::fields::{Meaning, Plain, PlainField, Shape};

use super::Game;
use crate::state::entry_bytes;

/// For each MiB of its memory limit, one call may copy, compare or search this many items.
const ITEMS_A_MEBIBYTE: u64 = 1_000_000;

/// Makes a machine with the game's limits, and tells it how much memory the newly loaded game
/// already holds.
pub(crate) fn machine_for(game: &Game) -> Machine {
    let mut machine = Machine::default();
    machine.limits = limits_of(game.limits);
    machine.note_growth(game.script_memory());
    machine
}

/// What one call may use in a game with these limits.
pub(super) fn limits_of(game: Limits) -> gullin_decay::Limits {
    let (mut limits, mebibytes) = (gullin_decay::Limits::default(), u64::from(game.script_memory));
    limits.memory = mebibytes << 20;
    // A low limit on memory never lowers the limit on work below its default.
    limits.items = limits.items.max(mebibytes * ITEMS_A_MEBIBYTE);
    limits
}

impl Game {
    pub(crate) fn script_memory(&self) -> u64 {
        let mut census = Census::default();
        self.count_script_memory(&mut census);
        census.bytes()
    }

    /// Counts all that scripts hold, and all that they can make the engine keep.
    ///
    /// A text outside a script is counted wherever it appears, even if it is shared, because saving,
    /// hashing and laying out each make a copy for every appearance.
    pub(crate) fn count_script_memory(&self, census: &mut Census) {
        self.scripts.count_memory(&self.code.program, &self.sim.tweens, census);
        for name in self.board.names() {
            census.add_bytes(entry_bytes(name));
        }
        for (key, value) in self.sim.saves.values() {
            census.add_bytes(entry_bytes(key));
            if let Saved::Text(text) = value {
                census.add_bytes(text.len() as u64);
            }
        }
        census.add_bytes(self.clip_name_bytes);
        for intent in self.sim.audio.standing() {
            if let AudioIntent::SetVolume { bus, .. } | AudioIntent::Play { bus, .. } = intent {
                census.add_bytes(entry_bytes(&bus));
            }
        }
        census.add_bytes(self.text_bytes());
    }

    /// The total length of the texts in components that a script can write as it likes.
    fn text_bytes(&self) -> u64 {
        let is_free_text = |field: &&PlainField| {
            matches!(field.shape.when_present(), Shape::Text)
                && field.field.meaning == Meaning::Plain
                && field.component.key != "sindri.script"
        };
        let mut bytes = 0;
        for field in PlainField::all().iter().filter(is_free_text) {
            for entity in self.world.entities() {
                if let Some(Plain::Text(text)) = self.world.plain(entity, "", field) {
                    bytes += text.len() as u64;
                }
            }
        }
        bytes
    }

    /// The fault for a script that has passed a limit. Its message says how a scenario can raise
    /// that limit.
    pub(crate) fn fault_for(&mut self, overrun: Overrun) -> Fault {
        let advice = if overrun == Overrun::Time {
            self.lateness = Some(self.limits.late_frame("scripts were still running"));
            self.limits.how_to_raise_frame_seconds()
        } else {
            let mut mebibytes = u64::from(self.limits.script_memory);
            if let Overrun::Items(items) = overrun {
                mebibytes = items / ITEMS_A_MEBIBYTE;
            }
            Limits::how_to_raise("script_memory", (2 * mebibytes).max(1))
        };
        Fault::new(FaultKind::LimitExceeded, format!("{overrun}; {advice}"))
    }
}
