//! Everything that a scenario does to its game, in a form that can be done again.

use std::sync::Arc;

use gullin_decay::Value;
use gullin_session::{Influence, Lookup, Session};
use gullin_sim::{InputEvent, MemorySaves, SaveKeeper};
use gullin_world::edit::{Edit, History};
use gullin_world::{Problem, Problems};

use super::names::AskedNames;
use crate::Scenario;
use crate::deadline::in_time;
use crate::scenario::Code;

#[derive(Clone)]
pub(crate) enum Event<'a> {
    /// A click on an entity is recorded as its pixel.
    Feed(InputEvent),
    /// An `until` is recorded as the frames it took, so a replay never decides for itself.
    Frames(u64),
    /// Evaluated again in a replay, where the same entity may have another handle.
    Let(&'a Code),
    Do(&'a Code),
    Edit(Arc<[Edit]>),
    Restart,
}

impl Event<'_> {
    pub(crate) fn record(self, tape: &mut Vec<Self>) {
        match (tape.last_mut(), &self) {
            (Some(Self::Frames(so_far)), Self::Frames(more)) => *so_far += more,
            _ => tape.push(self),
        }
    }
}

/// A game, and what its scenario keeps beside it.
#[derive(Clone)]
pub(crate) struct Playback<'a> {
    pub(crate) scenario: &'a Scenario,
    /// Of the game, and of its flecks.
    seeds: [u64; 2],
    pub(crate) session: Session,
    saves: SaveKeeper<MemorySaves>,
    pub(crate) variables: Vec<Value>,
    pub(crate) names: AskedNames,
    /// Of the scene being played.
    pub(crate) history: History,
    /// That of each session before a restart.
    earlier: Vec<Influence>,
}

impl<'a> Playback<'a> {
    pub(crate) fn new(scenario: &'a Scenario, seeds: [u64; 2]) -> Result<Self, Problems> {
        let (saves, store) = SaveKeeper::open(scenario.saves.clone());
        let session = scenario.start(seeds, store)?;
        Ok(Self {
            scenario,
            seeds,
            session,
            saves,
            variables: Vec::new(),
            names: AskedNames::default(),
            history: History::default(),
            earlier: Vec::new(),
        })
    }

    pub(crate) fn influences(&self) -> impl Iterator<Item = Influence> {
        self.earlier.iter().copied().chain([self.session.influence()])
    }

    /// Advances one frame, and says whether that led to another scene.
    pub(crate) fn advance(&mut self, step: impl FnOnce(&mut Session)) -> Result<bool, Problem> {
        let before = self.session.scene_changes();
        in_time(&mut self.session, step)?;
        let has_moved = self.session.scene_changes() != before;
        if has_moved {
            self.history = History::default();
        }
        Ok(has_moved)
    }

    /// Quits the game and opens it again, on what it saved. The hardware stays as it is.
    fn restart(&mut self) -> Result<(), Problems> {
        // Memory refuses only to write over a newer save, and the next run is meant to find that.
        _ = self.saves.flush(&self.session.sim().saves);
        let (saves, store) = SaveKeeper::open(self.saves.backend().clone());
        let old = std::mem::replace(&mut self.session, self.scenario.start(self.seeds, store)?);
        // An action that the first scene lacks has nothing to stay down in.
        old.sim().standing_input().iter().for_each(|it| _ = self.session.feed(it));
        self.earlier.push(old.influence());
        self.variables.iter_mut().for_each(|value| *value = value.outliving_its_host());
        (self.saves, self.history) = (saves, History::default());
        Ok(())
    }

    pub(crate) fn apply(
        &mut self,
        event: &Event<'_>,
        step: fn(&mut Session),
    ) -> Result<(), Problems> {
        match *event {
            Event::Feed(ref input) => self.session.feed(input)?,
            Event::Frames(count) => (0..count).try_for_each(|_| self.advance(step).map(drop))?,
            Event::Restart => self.restart()?,
            Event::Let(code) => {
                let value = self.evaluate(code)?;
                self.variables.push(value);
            }
            Event::Do(code) => drop(self.evaluate(code)?),
            Event::Edit(ref edits) => {
                self.session.edit(&mut self.history, edits).map(drop).map_err(refusal)?
            }
        }
        Ok(())
    }

    pub(crate) fn evaluate(&mut self, code: &Code) -> Result<Value, Problem> {
        let mut arguments = code.arguments(&self.variables);
        let result =
            in_time(&mut self.session, |session| session.run(&code.snippet, &mut arguments))?;
        let lookups = self.session.take_lookups().chain(Lookup::spelt_out_in(&code.snippet));
        self.names.note(lookups, || code.place());
        result.map_err(|error| {
            code.problem(self.session.code(), &error)
                .note(format!("after frame {}", self.session.frame()))
        })
    }
}

/// Plays a tape again, showing the game as it starts and after each frame, with the frame's number.
/// It stops early if `look` returns false, or where the original run failed.
pub(crate) fn retrace(
    scenario: &Scenario,
    tape: &[Event<'_>],
    mut look: impl FnMut(u64, &Session) -> bool,
) {
    let Ok(mut playback) = Playback::new(scenario, [scenario.variant.seed; 2]) else { return };
    let (mut frame, mut goes_on) = (0, look(0, &playback.session));
    for event in tape {
        goes_on = goes_on
            && match event {
                Event::Frames(count) => (0..*count).all(|_| {
                    let is_in_time = playback.advance(Session::step).is_ok();
                    playback.session.take_output();
                    frame += 1;
                    is_in_time && look(frame, &playback.session)
                }),
                _ => playback.apply(event, Session::step).is_ok(),
            };
    }
}

/// The step is what needs changing, so whatever place the cause has is only noted.
pub(crate) fn refusal(cause: Problem) -> Problem {
    cause.about("this edit is refused").unplaced()
}
