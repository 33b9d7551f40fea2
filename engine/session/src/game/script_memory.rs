//! Counting the memory that scripts hold, and holding them to its limit.

use gullin_decay::{Census, Fault, FaultKind, Machine, Overrun};
use gullin_sim::{AudioIntent, Saved};
use gullin_world::components::{Sequences, SpriteAnimation, Text, UiText, UiTextInput};
use gullin_world::{EntityId, Limits};

use super::Game;
use crate::state::entry_bytes;

/// For each MiB of its memory limit, one call may copy, compare or search this many items.
const ITEMS_A_MEBIBYTE: u64 = 1_000_000;

/// Makes a machine with the game's limits, and tells it how much memory the newly loaded game
/// already holds.
pub(crate) fn machine_for(game: &Game) -> Machine {
    let mut machine = Machine::default();
    let mebibytes = u64::from(game.limits.script_memory);
    machine.limits.memory = mebibytes << 20;
    // A low limit on memory never lowers the limit on work below its default.
    machine.limits.items = machine.limits.items.max(mebibytes * ITEMS_A_MEBIBYTE);
    machine.note_growth(game.script_memory());
    machine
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
        for entity in self.world.entities() {
            census.add_bytes(self.text_bytes(entity));
        }
    }

    /// The total length of the texts in an entity's components that a script can write.
    fn text_bytes(&self, entity: EntityId) -> u64 {
        let world = &self.world;
        let texts = [
            world.get::<Text>(entity).map(|label| &label.text),
            world.get::<UiText>(entity).map(|label| &label.text),
            world.get::<UiTextInput>(entity).map(|field| &field.value),
            world.get::<SpriteAnimation>(entity).and_then(SpriteAnimation::playing_name),
            world.get::<Sequences>(entity).and_then(|sequences| sequences.playing.as_ref()),
        ];
        texts.into_iter().flatten().map(|text| text.len() as u64).sum()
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
