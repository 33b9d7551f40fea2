use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gullin_sim::{Key, Sim};
use gullin_world::{EntityId, Problem, World};
use serde::Serialize;

/// Everything that a script can reach.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Game {
    pub(crate) world: World,
    pub(crate) sim: Sim,
    /// The numbers that scripts share through `Game`.
    pub(crate) board: BTreeMap<Arc<str>, f64>,
    /// Steps finished so far.
    pub(crate) frame: u64,
    pub(crate) ignore_layer_writes: bool,
    /// Whether a script has replaced the seed that the run was given.
    pub(crate) reseeded: bool,
    pub(crate) influence: Influence,
    #[serde(skip)]
    pub(crate) caller: Caller,
    #[serde(skip)]
    pub(crate) output: Vec<Output>,
}

/// Whatever is calling the host at the moment: a script, or a test's own expression.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caller {
    pub(crate) entity: Option<EntityId>,
    pub(crate) delta: f64,
    pub(crate) elapsed: f64,
    /// Set when `sprite` reaches a UI image. A read can set it, and reads do not borrow mutably.
    pub(crate) reached_ui_image: Cell<bool>,
    /// The keys that a bot has asked for.
    pub(crate) held: BTreeSet<Key>,
}

/// Something that a run has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A line from `print`.
    Printed {
        /// The scene id of the entity whose script printed it, if a script did.
        entity: Option<String>,
        /// The line.
        text: String,
    },
    /// Something wrong with the game's files or scripts. The run goes on.
    Problem(Problem),
}

/// Whether a run's options have had anything to act on, so that varying one can prove something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Influence {
    /// A random number has been drawn from the run's own seed.
    pub seed_used: bool,
    /// A script has given a world sprite a layer other than zero, or has tried to.
    pub layer_written: bool,
}

impl Game {
    pub(crate) fn report(&mut self, problem: Problem) {
        self.output.push(Output::Problem(problem));
    }
}
