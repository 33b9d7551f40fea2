//! Taking out of a route whatever it does not need.
//!
//! Each pass describes the route as a list of numbers, and proptest drives those toward zero for as
//! long as it still meets its target. Passes repeat until none gains anything.

use proptest::num::u32::BinarySearch;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::moves::{Move, Route};
use super::target::{RouteTester, Target};

/// These bound the time that shrinking takes, without a clock, so that its result is always the same.
/// A failure gets more, because someone has to understand each of its steps.
const MOST_FRAMES_PLAYED: u64 = 120_000;
const MOST_FRAMES_PLAYED_FOR_A_FAILURE: u64 = 1_500_000;

struct Shrinker<'s, 'a> {
    tester: &'s RouteTester<'s, 'a>,
    seed: u64,
    moves: Vec<Move>,
    frames_left: u64,
}

/// A number that starts here, and shrinks.
#[derive(Debug)]
struct StartingAt(u32);

pub(super) fn shrink(tester: &RouteTester<'_, '_>, Route { seed, moves }: Route) -> Route {
    let frames_left = match tester.target {
        Target::Failure(_) => MOST_FRAMES_PLAYED_FOR_A_FAILURE,
        Target::Condition(_) | Target::Reach(_) => MOST_FRAMES_PLAYED,
    };
    let mut shrinker = Shrinker { tester, seed, moves, frames_left };
    loop {
        let before = shrinker.moves.clone();
        let mut length = before.len().next_power_of_two();
        while length > 0 {
            shrinker.drop_runs(length);
            shrinker.join_runs(length);
            length /= 2;
        }
        shrinker.drop_other_input();
        shrinker.drop_keys();
        shrinker.shorten();
        shrinker.gather();
        if shrinker.moves == before {
            return Route { seed, moves: shrinker.moves };
        }
    }
}

impl Shrinker<'_, '_> {
    /// Leaves out runs of so many moves.
    fn drop_runs(&mut self, length: usize) {
        self.pass(vec![1; self.moves.len().div_ceil(length)], |moves, kept| {
            moves
                .chunks(length)
                .zip(kept)
                .filter(|(_, kept)| **kept > 0)
                .flat_map(|(run, _)| run)
                .copied()
                .collect()
        });
    }

    /// Gives the time of a run of moves to the move before it, for a target that needs only time.
    fn join_runs(&mut self, length: usize) {
        self.pass(vec![1; self.moves.len().saturating_sub(1).div_ceil(length)], |moves, kept| {
            let mut joined = moves[..1].to_vec();
            for (run, &kept) in moves[1..].chunks(length).zip(kept) {
                match joined.last_mut().filter(|_| kept == 0) {
                    Some(last) => last.frames += run.iter().map(|step| step.frames).sum::<u32>(),
                    None => joined.extend(run),
                }
            }
            joined
        });
    }

    /// Gives the time of a move to the nearest earlier one with the same keys, so that a zigzag becomes a corner.
    fn gather(&mut self) {
        self.pass(vec![1; self.moves.len()], |moves, kept| {
            let mut gathered = Vec::<Move>::new();
            for (step, &kept) in moves.iter().zip(kept) {
                match gathered.iter_mut().rfind(|earlier| kept == 0 && earlier.held == step.held) {
                    Some(earlier) => earlier.frames += step.frames,
                    None => gathered.push(*step),
                }
            }
            gathered
        });
    }

    fn drop_keys(&mut self) {
        self.pass(
            vec![1; self.moves.iter().map(|step| step.held.iter().count()).sum()],
            |moves, kept| {
                let mut kept = kept.iter();
                let thinned = |step: &Move| Move {
                    held: step.held.iter().filter(|_| kept.next() != Some(&0)).collect(),
                    ..*step
                };
                moves.iter().map(thinned).collect()
            },
        );
    }

    fn drop_other_input(&mut self) {
        let has = |step: &Move| {
            [
                step.mouse.is_some(),
                step.finger.is_some(),
                step.extra.is_some(),
                step.axes.iter().any(|pushed| *pushed != 0),
            ]
        };
        self.pass(self.moves.iter().flat_map(has).map(u32::from).collect(), |moves, kept| {
            let thinned = |(step, &[mouse, finger, extra, axes]): (&Move, &[u32; 4])| Move {
                mouse: step.mouse.filter(|_| mouse > 0),
                finger: step.finger.filter(|_| finger > 0),
                extra: step.extra.filter(|_| extra > 0),
                axes: if axes > 0 { step.axes } else { Default::default() },
                ..*step
            };
            moves.iter().zip(kept.as_chunks().0).map(thinned).collect()
        });
    }

    fn shorten(&mut self) {
        self.pass(self.moves.iter().map(|step| step.frames - 1).collect(), |moves, extra| {
            moves
                .iter()
                .zip(extra)
                .map(|(step, extra)| Move { frames: 1 + extra, ..*step })
                .collect()
        });
    }

    /// `build` makes a run from the moves as they are now, and the numbers.
    fn pass(&mut self, numbers: Vec<u32>, build: impl Fn(&[Move], &[u32]) -> Vec<Move>) {
        let (original, numbers) =
            (self.moves.clone(), Vec::from_iter(numbers.into_iter().map(StartingAt)));
        let Ok(mut tree) = numbers.new_tree(&mut TestRunner::deterministic()) else { return };
        let (mut last_working, mut has_more) = (original.clone(), tree.simplify());
        while has_more && self.frames_left > 0 && !self.tester.clock.is_up() {
            let moves = build(&original, &tree.current());
            let works = moves == last_working || self.still_works(&moves);
            has_more = if works { tree.simplify() } else { tree.complicate() || tree.simplify() };
            if works {
                last_working = moves;
            }
        }
    }

    fn still_works(&mut self, moves: &[Move]) -> bool {
        let route = Route { seed: self.seed, moves: moves.to_vec() };
        let Some((_, played, is_met)) = self.tester.replay(&route) else { return false };
        self.frames_left = self.frames_left.saturating_sub(played.frames().into());
        if is_met {
            self.moves = played.moves;
        }
        is_met
    }
}

impl Strategy for StartingAt {
    type Tree = BinarySearch;
    type Value = u32;

    fn new_tree(&self, _: &mut TestRunner) -> NewTree<Self> {
        Ok(BinarySearch::new(self.0))
    }
}
