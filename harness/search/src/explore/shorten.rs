//! Finding a shorter way to the same target.
//!
//! A route from the search wanders. Cutting a piece out of it seldom works, because all the input after
//! the cut then meets another state. So the route is used as a map instead: each state on it is a
//! waypoint, and a second search looks for cheap ways from one waypoint to a much later one.

use std::sync::Arc;

use gullin_session::Session;
use gullin_sim::Rng;
use rayon::prelude::*;

use super::features::{ByHash, Places, gone_from, hash_of, stage_of};
use super::movers::{Movers, scene_of};
use super::moves::{Move, Route, cut};
use super::run::{Played, Run};
use super::shrink::shrink;
use super::style::{Style, new_seed, one_in};
use super::target::{RouteTester, Target};
use super::tree::{NodeId, Tree};

/// A route that costs less than this goes straight to shrinking.
const LEAST_COST_SEARCHED: u64 = 400;
/// The frames that one pass may play, beyond some number for each frame of its route. These bound the
/// time without a clock, so that the result is always the same.
const FRAMES_TO_A_PASS: u64 = 20_000;
const FRAMES_TO_A_FRAME: u64 = 50;
const MOST_FRAMES_TO_A_PASS: u64 = 160_000;
const BURSTS_AT_ONCE: usize = 24;
const BURST_FRAMES: u32 = 100;
/// What a waypoint's score loses each time that it is played on from, so that a dead end is left.
const COST_OF_A_TRY: i64 = 6;

/// How much of a state must match a waypoint's for the two to count as the same.
#[derive(Clone, Copy)]
enum Match {
    /// The scene, and the place of the player.
    Loose,
    /// Also the places of the other movers, and which entities have gone.
    Close,
    /// Also the shared numbers, and which entities are switched off.
    Exact,
}

/// One search for shortcuts along a route.
struct Pass<'p, 'a> {
    tester: &'p RouteTester<'p, 'a>,
    movers: &'p Movers,
    matching: Match,
    route: Route,
    tree: Tree<'p, 'a>,
    /// For the hash of each waypoint, the last frame of the route that has it.
    waypoints: ByHash<u32>,
    /// For each frame of the route, what the route has cost by then, and the cheapest state like it.
    costs: Vec<u64>,
    arrivals: Vec<Option<Arrival>>,
    best: Option<Route>,
}

#[derive(Clone, Copy)]
struct Arrival {
    node: NodeId,
    cost: u64,
    tries: i64,
}

/// A burst from the state that stands for some frame of the route.
struct Plan {
    frame: u32,
    from: Arrival,
    style_seed: u64,
    /// Whether it plays the route's own moves from there, and not random ones.
    follows_route: bool,
}

struct Burst<'a> {
    checkpoint: Option<Run<'a>>,
    played: Played,
    is_met: bool,
    /// The frame of the burst at which it first matched each later frame of the route.
    matches: Vec<(u32, u32)>,
}

/// The shortest route to the target that can be found from this one, which must meet it.
pub(super) fn shortest(tester: &RouteTester<'_, '_>, movers: &Movers, mut route: Route) -> Route {
    let with_own_seed = Route { seed: tester.start.scenario.seed(), ..route.clone() };
    if let Some((_, played, true)) = tester.replay(&with_own_seed) {
        route = Route { moves: played.moves, ..with_own_seed };
    }
    let mut rng = Rng::gameplay(0);
    let mut improve = |route: &mut Route, matching| {
        let pass = (route.cost() >= LEAST_COST_SEARCHED)
            .then(|| Pass::new(tester, movers, matching, route.clone()));
        let better = pass.flatten().and_then(|pass| pass.run(&mut rng));
        better.map(|better| *route = better).is_some()
    };
    if !improve(&mut route, Match::Close) {
        improve(&mut route, Match::Exact);
    }
    improve(&mut route, Match::Loose);
    improve(&mut route, Match::Close);
    shrink(tester, route)
}

impl<'p, 'a> Pass<'p, 'a> {
    fn new(
        tester: &'p RouteTester<'p, 'a>,
        movers: &'p Movers,
        matching: Match,
        route: Route,
    ) -> Option<Self> {
        let (mut tree, mut run) = (Tree::new(tester.start), tester.start.run(route.seed)?);
        let mut arrivals = vec![None; route.frames() as usize + 1];
        arrivals[0] = Some(Arrival { node: tree.add_root(route.seed), cost: 0, tries: 0 });
        let (waypoints, costs) = (ByHash::default(), costs_by_frame(&route.moves));
        let mut pass =
            Self { tester, movers, matching, route, tree, waypoints, costs, arrivals, best: None };
        let (mut places, mut waypoints) = (Places::new(movers), ByHash::default());
        let mut moves = pass.route.moves.iter().copied();
        tester.play(
            &mut run,
            u32::MAX,
            |_| moves.next(),
            |run, tick| {
                waypoints.insert(pass.waypoint(run.session(), &mut places), tick.frames);
            },
        );
        pass.waypoints = waypoints;
        Some(pass)
    }

    fn run(mut self, rng: &mut Rng) -> Option<Route> {
        let allowed = FRAMES_TO_A_PASS + FRAMES_TO_A_FRAME * u64::from(self.route.frames());
        let (mut frames_played, mut last_frame) = (0, allowed.min(MOST_FRAMES_TO_A_PASS));
        while frames_played < last_frame && !self.tester.clock.is_up() {
            let plans = self.plan(rng);
            let bursts: Vec<_> =
                plans.par_iter().with_max_len(1).map(|plan| self.play(plan)).collect();
            let had_none = self.best.is_none();
            for (plan, burst) in plans.iter().zip(bursts) {
                frames_played += u64::from(BURST_FRAMES);
                if let Some(burst) = burst {
                    self.absorb(plan, burst);
                }
            }
            if plans.is_empty() || had_none && self.best.is_some() {
                // Once there is a way to the end, little more is gained.
                last_frame = last_frame
                    .min(frames_played + frames_played / 8 * u64::from(!plans.is_empty()));
            }
            self.tree.trim();
        }
        self.best
    }

    fn cost_to_beat(&self) -> u64 {
        self.best.as_ref().unwrap_or(&self.route).cost()
    }

    /// Chooses the arrivals that are furthest along for what they cost.
    fn plan(&mut self, rng: &mut Rng) -> Vec<Plan> {
        let (cost_to_beat, mut plans) = (self.cost_to_beat(), Vec::new());
        for _ in 0..BURSTS_AT_ONCE {
            let arrivals = (0..).zip(self.arrivals.iter_mut().zip(&self.costs));
            let open = arrivals
                .filter_map(|(frame, (arrival, &cost))| Some((frame, arrival.as_mut()?, cost)));
            let best = open.filter(|(_, arrival, _)| arrival.cost < cost_to_beat).max_by_key(
                |(_, arrival, on_route)| {
                    (on_route + on_route / 2) as i64
                        - arrival.cost as i64
                        - COST_OF_A_TRY * arrival.tries * arrival.tries.isqrt()
                },
            );
            let Some((frame, arrival, _)) = best else { break };
            let follows_route = arrival.tries == 0 || one_in(rng, 8);
            plans.push(Plan { frame, from: *arrival, style_seed: new_seed(rng), follows_route });
            arrival.tries += 1;
        }
        plans
    }

    fn play(&self, plan: &Plan) -> Option<Burst<'a>> {
        let devices = self.tester.devices;
        let mut run = self.tree.restore(plan.from.node, devices)?;
        let checkpoint = self.tree.copy_to_keep(plan.from.node, &run);
        let mut style = Style::steady(plan.style_seed, devices);
        // A waypoint is the last frame that has its hash, so what led on from it may have begun just before.
        let lead = if plan.from.tries == 0 { 0 } else { (plan.style_seed % 16) as u32 };
        let mut own_moves = moves_after(&self.route.moves, plan.frame.saturating_sub(lead));
        let next_move = |session: &Session| {
            if plan.follows_route { own_moves.next() } else { Some(style.next(session)) }
        };
        let (mut places, mut matches, mut furthest) =
            (Places::new(self.movers), Vec::new(), plan.frame);
        let (played, is_met) = self.tester.play(&mut run, BURST_FRAMES, next_move, |run, tick| {
            let matched = self.waypoints.get(&self.waypoint(run.session(), &mut places));
            if let Some(&frame) = matched.filter(|frame| **frame > furthest) {
                matches.push((tick.frames, frame));
                furthest = frame;
            }
        });
        Some(Burst { checkpoint, played, is_met, matches })
    }

    fn absorb(&mut self, plan: &Plan, burst: Burst<'a>) {
        let Arrival { node: parent, cost: cost_before, .. } = plan.from;
        self.tree.keep(parent, burst.checkpoint);
        let moves: Arc<[Move]> = burst.played.moves.into();
        let cost_after = |frames| {
            cost_before + cut(&moves, frames).map(|step| u64::from(step.cost())).sum::<u64>()
        };
        if burst.is_met && cost_after(u32::MAX) < self.cost_to_beat() {
            self.best = Some(self.tree.route(parent, &moves));
        }
        for (frames, frame) in burst.matches {
            let (cost, arrival) = (cost_after(frames), &mut self.arrivals[frame as usize]);
            if arrival.is_none_or(|known| cost < known.cost) {
                *arrival =
                    Some(Arrival { node: self.tree.add(parent, &moves, frames), cost, tries: 0 });
            }
        }
    }

    /// A hash of what must match.
    fn waypoint(&self, session: &Session, places: &mut Places<'_>) -> u64 {
        let (world, spots) = (session.world(), places.spots(session));
        let coarse: Vec<_> =
            spots.iter().map(|(_, found)| found.map(|[coarse, _]| coarse)).collect();
        let part_of_target = match self.tester.target {
            Target::Reach(items) => items.count_reached_by(session),
            Target::Failure(_) | Target::Condition(_) => 0,
        };
        let state = match self.matching {
            Match::Loose => hash_of((scene_of(world), coarse.first())),
            Match::Close => hash_of((scene_of(world), coarse, gone_from(world))),
            Match::Exact => hash_of((stage_of(session), coarse)),
        };
        hash_of((state, part_of_target))
    }
}

/// What some moves have cost after each of their frames, starting with none.
fn costs_by_frame(moves: &[Move]) -> Vec<u64> {
    let (mut costs, mut total) = (vec![0], 0);
    for step in moves {
        total += u64::from(step.cost() - step.frames);
        costs.extend((1..=step.frames).map(|frames| total + u64::from(frames)));
        total += u64::from(step.frames);
    }
    costs
}

/// The moves that are left after so many frames.
fn moves_after(moves: &[Move], mut frames: u32) -> impl Iterator<Item = Move> {
    moves.iter().filter_map(move |step| {
        let skipped = step.frames.min(frames);
        frames -= skipped;
        (skipped < step.frames).then_some(Move { frames: step.frames - skipped, ..*step })
    })
}
