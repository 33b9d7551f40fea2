//! What a route has to bring about.

use std::collections::BTreeSet;

use gullin_scenario::{Expression, RetentionCheck};
use gullin_session::{Reached, Session, Thing};
use gullin_world::Problem;

use super::budget::Clock;
use super::devices::Devices;
use super::moves::{Move, Route};
use super::run::{CHECKPOINT_FAILURE, Played, Run, Tick, stop_if};
use super::start::Start;

#[derive(Clone, Copy)]
pub(super) enum Target<'t> {
    /// A failure like this one, whenever it happens and whichever values it shows.
    Failure(&'t Problem),
    Condition(&'t Expression),
    /// Reaching all of these.
    Reach(&'t Items),
}

/// Some of what coverage counts in one project.
#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    pub(super) probes: BTreeSet<usize>,
    pub(super) things: BTreeSet<Thing>,
}

/// All that is needed to try routes against a target.
#[derive(Clone, Copy)]
pub(super) struct RouteTester<'t, 'a> {
    pub(super) start: &'t Start<'a>,
    pub(super) devices: &'t Devices,
    pub(super) target: Target<'t>,
    pub(super) clock: Clock,
}

impl<'a> RouteTester<'_, 'a> {
    /// Plays on from some state until the target is met, and says whether it was.
    pub(super) fn play(
        &self,
        run: &mut Run<'a>,
        most_frames: u32,
        next_move: impl FnMut(&Session) -> Option<Move>,
        mut after_frame: impl FnMut(&Run<'a>, Tick),
    ) -> (Played, bool) {
        run.checks_checkpoints = matches!(self.target, Target::Failure(failure) if matches!(failure.code(), Some(CHECKPOINT_FAILURE | RetentionCheck::FAILURE)));
        let mut is_met = false;
        let played = run.play(self.devices, most_frames, next_move, |run, tick| {
            after_frame(run, tick);
            is_met = match self.target {
                Target::Failure(_) => false,
                Target::Condition(condition) => run.play.is_true(condition).unwrap_or(false),
                Target::Reach(items) => items.count_reached_by(run.session()) == items.len(),
            };
            stop_if(is_met)
        });
        if let (Target::Failure(wanted), Some(failure)) = (self.target, &played.failure) {
            is_met = (wanted.code(), wanted.place()) == (failure.code(), failure.place());
        }
        (played, is_met)
    }

    /// Plays a whole route until the target is met, and says whether it was.
    pub(super) fn replay(&self, route: &Route) -> Option<(Run<'a>, Played, bool)> {
        let (mut run, mut moves) = (self.start.run(route.seed)?, route.moves.iter().copied());
        let (played, is_met) = self.play(&mut run, u32::MAX, |_| moves.next(), |_, _| {});
        Some((run, played, is_met))
    }
}

impl Items {
    /// Those of them that a run has reached.
    pub(super) fn among(&self, reached: &Reached) -> Self {
        Self {
            probes: self
                .probes
                .iter()
                .copied()
                .filter(|&probe| reached.counts()[probe] > 0)
                .collect(),
            things: reached
                .things()
                .iter()
                .filter(|thing| self.things.contains(thing))
                .cloned()
                .collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.probes.len() + self.things.len()
    }

    /// Removes those that a run has reached.
    pub(super) fn remove(&mut self, reached: &Reached) {
        self.probes.retain(|&probe| reached.counts()[probe] == 0);
        for thing in reached.things() {
            self.things.remove(thing);
        }
    }

    /// How many of them a game has reached.
    pub(super) fn count_reached_by(&self, session: &Session) -> usize {
        session.reached().map_or(0, |reached| self.count_in(reached))
    }

    pub(super) fn count_in(&self, reached: &Reached) -> usize {
        self.probes.iter().filter(|&&probe| reached.counts()[probe] > 0).count()
            + reached.things().iter().filter(|thing| self.things.contains(thing)).count()
    }
}
