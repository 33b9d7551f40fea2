//! Holding a run to its [`Limits`] on the memory of scripts and the time of a frame.

use gullin_decay::{Census, Fault, FaultKind, Machine, Overrun};
use gullin_sim::{AudioIntent, Saved};
use gullin_world::components::{Sequences, SpriteAnimation, Text, UiText, UiTextInput};
use gullin_world::{EntityId, Limits, Problem};

use crate::Session;
use crate::game::Game;

/// What it takes to keep something under a name, beyond the name's own bytes.
const ENTRY_BYTES: u64 = 96;

/// For each MiB of its memory limit, one call may copy, compare or search this many items.
const ITEMS_A_MEBIBYTE: u64 = 1_000_000;

/// What it takes to keep something under this name.
pub(crate) fn entry_bytes(name: &str) -> u64 {
    ENTRY_BYTES + name.len() as u64
}

/// A machine that keeps to these limits, and knows what a game that has just been loaded holds.
pub(crate) fn machine_for(game: &Game) -> Machine {
    let mut machine = Machine::default();
    let mebibytes = u64::from(game.limits.script_memory);
    machine.limits.memory = mebibytes << 20;
    // A low limit on memory is no reason to refuse work that any game may do.
    machine.limits.items = machine.limits.items.max(mebibytes * ITEMS_A_MEBIBYTE);
    machine.note_growth(game.script_memory());
    machine
}

impl Session {
    /// The memory and the time that it may take.
    pub fn limits(&self) -> Limits {
        self.game.limits
    }

    /// The bytes that count against [`Limits::script_memory`]. It takes as long as they are many.
    pub fn script_memory(&self) -> u64 {
        self.game.script_memory()
    }

    /// Does some work on the session, such as [`step`](Self::step), and stops any script in it once
    /// `is_late` returns true.
    ///
    /// The engine reads no clock, so this is how a caller enforces [`Limits::frame_seconds`].
    /// `is_late` is asked every thousand or so operations, and every few dozen calls to the engine.
    /// After a step has been stopped in this way, the session's scripts do not run again.
    pub fn with_deadline<T>(
        &mut self,
        is_late: impl FnMut() -> bool + Send + Sync + 'static,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Problem> {
        self.machine.stop_when(Some(Box::new(is_late)));
        let result = work(self);
        self.machine.stop_when(None);
        match self.game.lateness.take() {
            Some(problem) => Err(problem),
            None => Ok(result),
        }
    }
}

impl Game {
    fn script_memory(&self) -> u64 {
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

    /// The length of each text that a script can put in an entity's components.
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

    /// The fault for a script that has passed a limit. It says how a scenario raises that.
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
