//! Making a failing run as short as it will go.
//!
//! Each pass describes the run as a list of numbers, and proptest drives those toward zero for as
//! long as it fails in the same way. Passes repeat until none gains anything.

use proptest::num::u32::BinarySearch;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use crate::attempt::Fault;
use crate::moves::Move;

/// Bounds the time that shrinking takes, without a clock, so that its result is always the same.
const MOST_FRAMES_PLAYED: u64 = 3_000_000;

struct Shrinker<Attempt> {
    moves: Vec<Move>,
    fault: Fault,
    attempt: Attempt,
    frames_played: u64,
}

/// A number that starts here, and shrinks.
#[derive(Debug)]
struct StartingAt(u32);

pub(crate) fn shrink(
    fault: Fault,
    attempt: impl Fn(&[Move]) -> Option<Fault>,
) -> (Vec<Move>, Fault) {
    let mut shrinker =
        Shrinker { moves: cut(&fault.played, fault.frames), fault, attempt, frames_played: 0 };
    loop {
        let before = shrinker.moves.clone();
        let mut length = before.len().next_power_of_two();
        while length > 0 {
            shrinker.drop_runs(length);
            shrinker.join_runs(length);
            length /= 2;
        }
        shrinker.drop_keys();
        shrinker.drop_aims();
        shrinker.shorten();
        shrinker.gather();
        if shrinker.moves == before {
            return (shrinker.moves, shrinker.fault);
        }
    }
}

impl<Attempt: Fn(&[Move]) -> Option<Fault>> Shrinker<Attempt> {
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

    /// Gives the time of a run of moves to the move before it, for a failure that needs only time.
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

    fn drop_aims(&mut self) {
        self.pass(
            self.moves
                .iter()
                .flat_map(|step| [step.mouse, step.finger].map(|aim| aim.is_some().into()))
                .collect(),
            |moves, kept| {
                let thinned = |(step, kept): (&Move, &[u32; 2])| Move {
                    mouse: step.mouse.filter(|_| kept[0] > 0),
                    finger: step.finger.filter(|_| kept[1] > 0),
                    ..*step
                };
                moves.iter().zip(kept.as_chunks().0).map(thinned).collect()
            },
        );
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
        let (mut last_failing, mut has_more) = (original.clone(), tree.simplify());
        while has_more && self.frames_played < MOST_FRAMES_PLAYED {
            let moves = build(&original, &tree.current());
            let fails = moves == last_failing || self.still_fails(&moves);
            has_more = if fails { tree.simplify() } else { tree.complicate() || tree.simplify() };
            last_failing = if fails { moves } else { last_failing };
        }
    }

    fn still_fails(&mut self, moves: &[Move]) -> bool {
        let fault = (self.attempt)(moves);
        self.frames_played += u64::from(
            fault.as_ref().map_or(moves.iter().map(|step| step.frames).sum(), |fault| fault.frames),
        );
        let Some(fault) = fault.filter(|fault| fault.is_like(&self.fault)) else { return false };
        (self.moves, self.fault) = (cut(&fault.played, fault.frames), fault);
        true
    }
}

/// The moves of the first so many frames.
fn cut(moves: &[Move], mut frames: u32) -> Vec<Move> {
    let within = |step: &Move| {
        let kept = step.frames.min(frames);
        frames -= kept;
        (kept > 0).then_some(Move { frames: kept, ..*step })
    };
    moves.iter().map_while(within).collect()
}

impl Strategy for StartingAt {
    type Tree = BinarySearch;
    type Value = u32;

    fn new_tree(&self, _: &mut TestRunner) -> NewTree<Self> {
        Ok(BinarySearch::new(self.0))
    }
}
