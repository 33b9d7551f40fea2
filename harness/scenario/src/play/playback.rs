//! A game, with what its scenario keeps beside it: its save, remembered values and edit history.

use gullin_decay::Value;
use gullin_session::{Influence, Lookup, Session};
use gullin_sim::{MemorySaves, SaveKeeper};
use gullin_world::edit::History;
use gullin_world::{Problem, Problems};

use super::names::AskedNames;
use super::{Event, in_time};
use crate::Scenario;
use crate::read::Code;

/// What a game's random streams start from.
#[derive(Clone, Copy)]
pub(crate) struct Seeds {
    pub(crate) game: u64,
    /// The seed of its flecks.
    pub(crate) effects: u64,
}

impl Seeds {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        Self { game: scenario.seed(), effects: scenario.seed() }
    }
}

/// The state that a tape's events act on. The first run and each replay have one of their own.
#[derive(Clone)]
pub(crate) struct Playback<'a> {
    pub(crate) scenario: &'a Scenario,
    seeds: Seeds,
    pub(crate) session: Session,
    saves: SaveKeeper<MemorySaves>,
    pub(crate) variables: Vec<Value>,
    pub(crate) names: AskedNames,
    /// The edits that can be undone in the scene being played.
    pub(crate) history: History,
    /// What had influenced each earlier session, by the time that it was restarted.
    earlier: Vec<Influence>,
}

impl<'a> Playback<'a> {
    pub(crate) fn new(scenario: &'a Scenario, seeds: Seeds) -> Result<Self, Problems> {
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
        for input in old.sim().standing_input() {
            _ = self.session.feed(&input);
        }
        self.earlier.push(old.influence());
        self.session.follow(&old);
        for value in &mut self.variables {
            *value = value.outliving_its_host();
        }
        (self.saves, self.history) = (saves, History::default());
        Ok(())
    }

    pub(crate) fn apply(&mut self, event: &Event<'_>) -> Result<(), Problems> {
        match *event {
            Event::Feed(ref input) => self.session.feed(input)?,
            Event::Frames(count) => {
                for _ in 0..count {
                    self.advance(Session::step)?;
                }
            }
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
                .note(format!("after frame {}", self.session.frame_of_run()))
        })
    }
}

/// Why an edit was refused. The step is what needs changing, so the place of the cause is only noted.
pub(crate) fn refusal(cause: Problem) -> Problem {
    cause.about("this edit is refused").unplaced()
}
