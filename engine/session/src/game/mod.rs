//! A running game's state, and what can be done to it without calling a script.

mod driven_properties;
mod early_reads;
mod land;
mod linking;
mod peers;
mod physics3d;
mod reaching;
mod saying;
mod script_memory;
mod styling;
mod things;
mod watching;
mod watching_styles;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_decay::ScriptId;
use gullin_draw::Drawer;
use gullin_sim::ui::{Layout, LayoutCache};
use gullin_sim::{AudioIntent, Control, KeySet, Sim};
use gullin_world::{AssetId, Limits, Problem, SceneDocument, World};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

pub(crate) use early_reads::EarlyReads;
pub(crate) use script_memory::machine_for;
pub(crate) use things::note_all_in;
pub(crate) use watching::Watch;
pub use watching::{Watched, Write, Writer, is_same};

use crate::state::scripts::{ScriptSlot, Scripts};
use crate::state::{Board, Codebase, Lookup, Output, Reached, ThingKind, entry_bytes};

/// Everything that a script can reach.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) sim: Sim,
    pub(crate) scripts: Scripts,
    pub(crate) board: Board,

    /// Whether a script has replaced the seed that the run was given.
    pub(crate) reseeded: bool,
    pub(crate) influence: Influence,
    /// The change of scene that waits for the end of the step.
    pub(crate) next_scene: Option<SceneChange>,
    pub(crate) scene_changes: u64,
    /// A hash of each key that a problem has been reported under, so that it is reported only once.
    #[serde(skip)]
    pub(crate) reported_keys: Arc<BTreeSet<u128>>,
    /// Entities spawned in this step.
    #[serde(skip)]
    pub(crate) spawned: usize,
    /// The keys that scripts have asked about. It is a `Cell` because a query has only a shared
    /// borrow.
    #[serde(skip)]
    pub(crate) keys_read: Cell<KeySet>,
    #[serde(skip)]
    pub(crate) drawer: SpareDrawer,
    #[serde(skip)]
    pub(crate) layout: RefCell<LayoutCache>,
    /// The latest request in this step to capture the mouse or let it go, from a call that
    /// succeeded.
    #[serde(skip)]
    pub(crate) wants_lock: Option<bool>,
    #[serde(skip)]
    pub(crate) code: Codebase,
    #[serde(skip)]
    pub(crate) caller: Caller,
    #[serde(skip)]
    pub(crate) early_reads: EarlyReads,
    #[serde(skip)]
    pub(crate) output: Vec<Output>,
    /// The size of the unread output in bytes, including what was dropped. It is valid only while
    /// there is some output.
    #[serde(skip)]
    pub(crate) output_bytes: u64,
    #[serde(skip)]
    pub(crate) limits: Limits,
    /// The memory taken by the names of the clips that have been played. Each name is kept for the
    /// whole run.
    #[serde(skip)]
    pub(crate) clip_name_bytes: u64,
    /// The memory of newly linked scripts, which has not yet been added to the machine's count.
    #[serde(skip)]
    pub(crate) linked_bytes: u64,
    /// The problem of a script that was stopped for taking too long, until the session's caller
    /// takes it.
    #[serde(skip)]
    pub(crate) lateness: Option<Problem>,
    /// What the run has reached, if its code counts that.
    #[serde(skip)]
    pub(crate) reached: Option<Box<Reached>>,
    /// The values whose writers are being sought, during a step that does that.
    #[serde(skip)]
    pub(crate) watch: Option<Box<Watch>>,
    /// How many frames ran before the game was last restarted. Only messages use it.
    #[serde(skip)]
    pub(crate) earlier_frames: u64,
}

/// A drawer for tests that ask what is drawn, perhaps on every frame. It holds only caches, so a
/// clone starts with an empty one.
#[derive(Debug, Default)]
pub(crate) struct SpareDrawer(pub(crate) RefCell<Box<Drawer>>);

impl Clone for SpareDrawer {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SceneChange {
    pub(crate) name: Arc<str>,
    #[serde(skip)]
    pub(crate) scene: Arc<SceneDocument>,
    pub(crate) restarts: bool,
}

/// Whatever is calling the host at the moment: a script, or a test's own expression.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caller {
    pub(crate) slot: Option<ScriptSlot>,
    pub(crate) script: Option<ScriptId>,
    /// The label of the caller's entity, if the caller has despawned that entity.
    pub(crate) former_label: Option<String>,
    pub(crate) delta: f64,
    pub(crate) elapsed: f64,
    /// Whether it has asked for the mouse to be captured, or let go.
    pub(crate) wants_lock: Option<bool>,
    /// The keys and actions that a bot has asked for.
    pub(crate) held: BTreeSet<Control>,
    /// The names that a test has asked for. It is a `RefCell` because a query has only a shared
    /// borrow.
    pub(crate) lookups: RefCell<BTreeSet<Lookup>>,
}

/// Which of a run's options have affected it so far. Varying an option that had no effect would
/// prove nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// A random number has been drawn from the run's own seed.
    pub seed_used: bool,
    /// A fleck has been thrown.
    pub fleck_thrown: bool,
    /// A script has given something in the world a layer other than zero, or has tried to.
    pub layer_written: bool,
}

impl Game {
    /// The number that messages give to the frame which is being stepped.
    pub(crate) fn current_frame(&self) -> u64 {
        self.earlier_frames + self.sim.steps + 1
    }

    pub(crate) fn report(&mut self, problem: Problem) {
        self.say(Output::Problem(problem));
    }

    pub(crate) fn intend(&mut self, mut intent: AudioIntent) {
        if let AudioIntent::Play { clip, .. } = &mut intent {
            *clip = clip_id(clip);
            if self.sim.audio.plays(clip) == 0 {
                self.clip_name_bytes += entry_bytes(clip);
                if let Some(reached) = &mut self.reached {
                    reached.note(ThingKind::Sound, "", &[clip]);
                }
            }
        }
        self.sim.audio.record(&intent);
        self.say(Output::Audio(intent));
    }

    /// Lays the UI out as it is now, and passes the layout to `read`.
    pub(crate) fn laid_out<T>(&self, read: impl FnOnce(&mut Layout<'_>) -> T) -> T {
        read(&mut self.layout.borrow_mut().lay_out(&self.world, self.sim.screen()))
    }

    pub(crate) fn refresh_actions(&mut self) {
        if let Some(problem) = self.sim.actions.refresh(&self.world) {
            self.report(problem);
        }
    }

    /// Reports a problem, unless one has been reported under the same key.
    pub(crate) fn report_once(&mut self, key: String, problem: Problem) {
        let key = xxh3_128(key.as_bytes());
        if !self.reported_keys.contains(&key) {
            Arc::make_mut(&mut self.reported_keys).insert(key);
            self.report(problem);
        }
    }

    /// Reports each problem that has not been reported before in the same words.
    pub(crate) fn report_new(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            self.report_once(problem.to_string(), problem);
        }
    }

    /// Reports something that the calling script has brought about, but that does not stop it.
    pub(crate) fn report_from_caller(&mut self, problem: Problem) {
        let blame = |problem, slot: ScriptSlot| {
            let key = self.scripts.key_at(slot);
            self.world.blame(slot.entity, &["components", key.as_str(), "script"], problem)
        };
        self.report(self.caller.slot.into_iter().fold(problem, blame));
    }

    /// What messages call the entity whose script is being called.
    pub(crate) fn caller_label(&self) -> Option<String> {
        let entity = self.caller.slot?.entity;
        if self.world.exists(entity) {
            Some(self.world.label(entity))
        } else {
            self.caller.former_label.clone()
        }
    }
}

impl Caller {
    #[inline]
    pub(crate) fn become_script(
        &mut self,
        slot: ScriptSlot,
        script: ScriptId,
        delta: f64,
        elapsed: f64,
    ) {
        (self.slot, self.script, self.delta, self.elapsed) =
            (Some(slot), Some(script), delta, elapsed);
    }
}

/// The name that a clip is counted under, however its id was spelt.
pub(crate) fn clip_id(written: &Arc<str>) -> Arc<str> {
    AssetId::new(written).map_or_else(|_| written.clone(), |id| Arc::from(id.as_str()))
}
