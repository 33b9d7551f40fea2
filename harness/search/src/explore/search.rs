//! The loop of the search: choosing states, playing a burst from each, and archiving what they show.

use std::sync::Arc;

use gullin_session::Reached;
use gullin_sim::Rng;
use gullin_world::Problem;
use rayon::prelude::*;

use super::archive::{Archive, Choice};
use super::budget::{Budget, Clock, Progress};
use super::devices::Devices;
use super::explorer::Explorer;
use super::features::{Moment, Watcher, hash_of, stage_of};
use super::goal::Goal;
use super::movers::{self, Mover, Movers};
use super::moves::{Move, Route};
use super::run::{Played, Run, stop_if};
use super::style::{Style, new_seed, one_in, pick};
use super::target::Items;
use super::tree::{NodeId, Tree};

/// How many bursts are played between one look at the archive and the next.
const BURSTS_AT_ONCE: usize = 32;
const BURST_LENGTHS: [u32; 8] = [20, 20, 45, 45, 90, 90, 180, 400];
const FRAMES_BETWEEN_LOOKS: u32 = 4;
/// A search for a goal or for coverage keeps to the scenario's own seed for this many frames.
const FRAMES_BEFORE_OTHER_SEEDS: u64 = 200_000;
/// A search for coverage ends when nothing at all has been new for this many frames.
const FRAMES_WITH_NOTHING_NEW: u64 = 40_000;
const LARGEST_GAME_SEED: u32 = 999_999;

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'p> {
    Failure,
    Goal(&'p Goal),
    /// Reaching as many of these as it can.
    Coverage(&'p Items),
}

pub(super) struct Search<'s, 'a> {
    pub(super) devices: Devices,
    pub(super) movers: Movers,
    pub(super) tree: Tree<'s, 'a>,
    pub(super) archive: Archive,
    /// All that any burst has reached.
    pub(super) reached: Reached,
    pub(super) frames_played: u64,
    /// How many seeds the game has been played with.
    pub(super) game_seeds: usize,
    /// The first failure that was met, when the search was for something else.
    pub(super) other_failure: Option<Problem>,
    purpose: Purpose<'s>,
    budget: Budget,
    clock: Clock,
    root: NodeId,
    rng: Rng,
    /// Whether the game has drawn a random number, so that another seed would make it differ.
    uses_seed: bool,
    frames_at_last_discovery: u64,
}

/// A route to what was sought, and the failure that it ends in, if any.
pub(super) struct Hit {
    pub(super) route: Route,
    pub(super) failure: Option<Problem>,
}

/// A stretch of random play, before it is played.
struct Plan {
    from: Choice,
    style_seed: u64,
    frames: u32,
    looks_for_movers: bool,
}

/// A stretch of random play, after it has been played.
struct Burst<'a> {
    /// The state that it started from, if the tree had no checkpoint of it.
    checkpoint: Option<Run<'a>>,
    first_stage: u64,
    played: Played,
    meets_goal: bool,
    moments: Vec<Moment>,
    movers: Vec<Mover>,
    devices: Devices,
    reached: Reached,
    uses_seed: bool,
}

impl<'s, 'a> Search<'s, 'a> {
    pub(super) fn new(
        explorer: &'s Explorer<'a>,
        purpose: Purpose<'s>,
        budget: Budget,
        clock: Clock,
    ) -> Self {
        let mut tree = Tree::new(&explorer.start);
        Self {
            devices: explorer.devices.clone(),
            movers: explorer.movers.clone(),
            root: tree.add_root(explorer.start.scenario.seed()),
            tree,
            archive: Archive::default(),
            reached: explorer.start.own_run().session().reached().cloned().unwrap_or_default(),
            frames_played: 0,
            game_seeds: 1,
            other_failure: None,
            purpose,
            budget,
            clock,
            rng: Rng::gameplay(hash_of(budget.seed)),
            uses_seed: false,
            frames_at_last_discovery: 0,
        }
    }

    /// Searches until it finds what it is for, or has spent its budget.
    pub(super) fn run(&mut self, progress: Progress<'_>) -> Option<Hit> {
        while self.frames_played < self.budget.frames
            && !self.clock.is_up()
            && !self.has_covered_all_it_will()
        {
            let plans = self.plan();
            let bursts: Vec<_> =
                plans.par_iter().with_max_len(1).map(|plan| self.play(plan)).collect();
            for (plan, burst) in plans.iter().zip(bursts) {
                match burst {
                    Some(burst) => {
                        if let Some(hit) = self.absorb(plan, burst) {
                            return Some(hit);
                        }
                    }
                    // The scenario does not work with this seed. The budget must still run down.
                    None => self.frames_played += u64::from(plan.frames),
                }
            }
            self.tree.trim();
            progress(
                (self.frames_played as f64 / self.budget.frames as f64)
                    .max(self.clock.fraction_spent()),
            );
        }
        None
    }

    fn has_covered_all_it_will(&self) -> bool {
        let Purpose::Coverage(wanted) = self.purpose else { return false };
        wanted.count_in(&self.reached) == wanted.len()
            || self.frames_played > self.frames_at_last_discovery + FRAMES_WITH_NOTHING_NEW
    }

    /// The deepest that a state may be.
    fn depth_limit(&self) -> u32 {
        let is_limited = self.budget.stays_within_a_run && matches!(self.purpose, Purpose::Failure);
        if is_limited { self.budget.run_frames } else { Tree::MOST_DEPTH }
    }

    fn plan(&mut self) -> Vec<Plan> {
        let seeks_failure = matches!(self.purpose, Purpose::Failure);
        let varies_seed =
            self.uses_seed && (seeks_failure || self.frames_played >= FRAMES_BEFORE_OTHER_SEEDS);
        let mut archived = self.archive.choose(&mut self.rng, BURSTS_AT_ONCE).into_iter();
        let (mut plans, mut frames_left) = (Vec::new(), self.budget.frames - self.frames_played);
        while plans.len() < BURSTS_AT_ONCE && frames_left > 0 {
            let mut frames = pick(&mut self.rng, &BURST_LENGTHS);
            let mut from = archived.next().unwrap_or(Choice { node: self.root, group: None });
            if plans.is_empty() && (seeks_failure || one_in(&mut self.rng, 8)) {
                // Some things take only time, in which nothing looks new.
                (from, frames) = (Choice { node: self.root, group: None }, self.budget.run_frames);
            }
            if varies_seed && plans.len() < 3 && one_in(&mut self.rng, 2) {
                from = Choice {
                    node: self.tree.add_root(self.rng.below(LARGEST_GAME_SEED).into()),
                    group: None,
                };
            }
            let room = self.depth_limit() - self.tree.depth(from.node);
            let frames = u64::from(frames.min(room)).min(frames_left) as u32;
            frames_left -= u64::from(frames);
            let looks_for_movers = one_in(&mut self.rng, 24);
            plans.push(Plan {
                from,
                style_seed: new_seed(&mut self.rng),
                frames,
                looks_for_movers,
            });
        }
        plans
    }

    fn play(&self, plan: &Plan) -> Option<Burst<'a>> {
        let node = plan.from.node;
        let mut run = self.tree.restore(node, &self.devices)?;
        let checkpoint = self.tree.copy_to_keep(node, &run);
        let unplayed = plan.looks_for_movers.then(|| run.clone());
        let first_stage = hash_of((self.tree.seed(node), stage_of(run.session())));
        let mut style = Style::any(plan.style_seed, &self.devices);
        let mut watcher = Watcher::new(run.session(), &self.movers, self.tree.seed(node));
        let goal = if let Purpose::Goal(goal) = self.purpose { Some(goal) } else { None };
        let (mut moments, mut meets_goal) = (Vec::new(), false);
        run.checks_checkpoints = matches!(self.purpose, Purpose::Failure);
        let played = run.play(
            &self.devices,
            plan.frames,
            |session| Some(style.next(session)),
            |run, tick| {
                meets_goal = goal.is_some_and(|goal| goal.is_met(&mut run.play));
                if !tick.ends_a_move && tick.frames % FRAMES_BETWEEN_LOOKS != 0
                    || run.depth >= self.depth_limit()
                {
                    return stop_if(meets_goal);
                }
                let nearness = goal.and_then(|goal| goal.nearness(&mut run.play));
                moments.push(watcher.look(run.session(), tick.frames, run.depth, nearness));
                stop_if(meets_goal || self.clock.is_up())
            },
        );
        Some(Burst {
            checkpoint,
            first_stage,
            movers: unplayed.map_or_else(Vec::new, |unplayed| {
                movers::moved_by(&unplayed, &self.devices, &played.moves)
            }),
            played,
            meets_goal,
            moments,
            devices: Devices::in_use(run.session()),
            reached: run.session().reached().cloned().unwrap_or_default(),
            uses_seed: run.session().influence().seed_used,
        })
    }

    fn absorb(&mut self, plan: &Plan, burst: Burst<'a>) -> Option<Hit> {
        let node = plan.from.node;
        self.frames_played += u64::from(burst.played.frames());
        self.game_seeds += usize::from(plan.from.group.is_none() && node != self.root);
        self.uses_seed |= burst.uses_seed;
        self.reached.add(&burst.reached);
        self.devices.add(burst.devices);
        self.movers.add(burst.movers);
        self.tree.keep(node, burst.checkpoint);
        let Played { moves, failure } = burst.played;
        if burst.meets_goal || failure.is_some() && matches!(self.purpose, Purpose::Failure) {
            return Some(Hit { route: self.tree.route(node, &moves), failure });
        }
        self.other_failure = self.other_failure.take().or(failure);
        let moves: Arc<[Move]> = moves.into();
        if self.archive.add(&mut self.tree, plan.from, burst.first_stage, &moves, &burst.moments) {
            self.frames_at_last_discovery = self.frames_played;
        }
        None
    }
}
