//! The states that a search can go back to. Each is kept as the moves from an earlier one, and only
//! those that were used lately are also kept as checkpoints.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::devices::Devices;
use super::moves::{Move, Route, cut};
use super::run::{Run, play_on};
use super::start::{Checkpoint, Start};

/// Checkpoints are dropped when they have more entities than this between them, which bounds memory.
const MOST_ENTITIES_KEPT: usize = 200_000;
/// What a checkpoint counts as, besides its entities.
const ENTITIES_TO_A_CHECKPOINT: usize = 100;

/// A state in a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(usize);

pub(super) struct Tree<'s, 'a> {
    start: &'s Start<'a>,
    nodes: Vec<Node>,
    checkpoints: BTreeMap<NodeId, Kept<'a>>,
    /// How many times a checkpoint has been used. It orders those uses.
    uses: u64,
}

struct Node {
    parent: Option<NodeId>,
    seed: u64,
    /// The node is this many frames into these moves, which its siblings share.
    moves: Arc<[Move]>,
    frames: u32,
    depth: u32,
}

struct Kept<'a> {
    checkpoint: Checkpoint<'a>,
    entities: usize,
    last_use: u64,
}

impl<'s, 'a> Tree<'s, 'a> {
    /// The most frames that a state can be from the end of the scenario, which is over four hours of play.
    pub(super) const MOST_DEPTH: u32 = 1_000_000;

    pub(super) fn new(start: &'s Start<'a>) -> Self {
        Self { start, nodes: Vec::new(), checkpoints: BTreeMap::new(), uses: 0 }
    }

    /// Adds the end of the scenario, as it is with some seed for the game.
    pub(super) fn add_root(&mut self, seed: u64) -> NodeId {
        self.push(Node { parent: None, seed, moves: Arc::default(), frames: 0, depth: 0 })
    }

    /// Adds the state that is so many frames into some moves from another.
    pub(super) fn add(&mut self, parent: NodeId, moves: &Arc<[Move]>, frames: u32) -> NodeId {
        let Node { seed, depth, .. } = self.nodes[parent.0];
        self.push(Node {
            parent: Some(parent),
            seed,
            moves: moves.clone(),
            frames,
            depth: depth + frames,
        })
    }

    /// How many frames a state is from the end of the scenario.
    pub(super) fn depth(&self, id: NodeId) -> u32 {
        self.nodes[id.0].depth
    }

    pub(super) fn seed(&self, id: NodeId) -> u64 {
        self.nodes[id.0].seed
    }

    /// The route to a state, and then on through some more moves.
    pub(super) fn route(&self, id: NodeId, more: &[Move]) -> Route {
        let mut moves = self.moves_of(self.with_ancestors(id).collect());
        moves.extend(more);
        Route { seed: self.seed(id), moves }
    }

    /// The game in some state, played again from the nearest checkpoint.
    pub(super) fn restore(&self, id: NodeId, devices: &Devices) -> Option<Run<'a>> {
        let mut run = match self.with_ancestors(id).find_map(|above| self.checkpoints.get(&above)) {
            Some(kept) => kept.checkpoint.copy(),
            None => self.start.run(self.seed(id))?,
        };
        let unkept = self.with_ancestors(id).take_while(|above| !self.is_kept(*above));
        let played = run.replay(devices, self.moves_of(unkept.collect()), play_on);
        played.failure.is_none().then_some(run)
    }

    /// A copy of a restored game to [keep](Self::keep), unless that state has a checkpoint already.
    pub(super) fn copy_to_keep(&self, id: NodeId, run: &Run<'a>) -> Option<Run<'a>> {
        (!self.is_kept(id)).then(|| run.clone())
    }

    /// Notes that a state has just been used, and keeps its checkpoint if one is given.
    pub(super) fn keep(&mut self, id: NodeId, run: Option<Run<'a>>) {
        self.uses += 1;
        if let Some(run) = run {
            let entities = ENTITIES_TO_A_CHECKPOINT + run.session().world().entities().count();
            self.checkpoints
                .insert(id, Kept { checkpoint: Checkpoint::new(run), entities, last_use: 0 });
        }
        if let Some(kept) = self.checkpoints.get_mut(&id) {
            kept.last_use = self.uses;
        }
    }

    /// Drops the checkpoints that were used longest ago, until the rest are within the limit.
    pub(super) fn trim(&mut self) {
        let mut by_age: Vec<_> =
            self.checkpoints.iter().map(|(id, kept)| (kept.last_use, kept.entities, *id)).collect();
        let mut total: usize = by_age.iter().map(|(_, entities, _)| entities).sum();
        by_age.sort_unstable();
        for (_, entities, id) in by_age {
            if total <= MOST_ENTITIES_KEPT {
                break;
            }
            self.checkpoints.remove(&id);
            total -= entities;
        }
    }

    fn is_kept(&self, id: NodeId) -> bool {
        self.checkpoints.contains_key(&id)
    }

    fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        NodeId(self.nodes.len() - 1)
    }

    fn with_ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |below| self.nodes[below.0].parent)
    }

    /// The moves of a line of nodes, which is given with the deepest first.
    fn moves_of(&self, line: Vec<NodeId>) -> Vec<Move> {
        let nodes = line.into_iter().rev().map(|id| &self.nodes[id.0]);
        nodes.flat_map(|node| cut(&node.moves, node.frames)).collect()
    }
}
