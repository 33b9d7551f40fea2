//! Going back to any moment of a run, and asking why a value was as it was.
//!
//! Nothing is recorded while a scenario is judged, apart from its tape. A [`Trace`] replays that once,
//! and keeps some checkpoints to start later replays from.

mod cursor;
mod history;
mod marks;
mod wording;

use gullin_decay::Value;
use gullin_session::{Session, Watched};
use gullin_world::{Problem, Problems};

use crate::{Expression, Failure, Play, Scenario, Tape, unobserved};
use cursor::Cursor;
pub use history::{Change, Changer, History};
pub use marks::{Mark, MarkKind};
pub use wording::spell_value;

/// These bound the memory of the checkpoints. Within them, there is one for every few frames.
const MOST_CHECKPOINTS: u64 = 500;
const MOST_ENTITIES_KEPT: u64 = 500_000;
const LEAST_FRAMES_APART: u64 = 20;

/// A run that has ended, and that can be seen as it was at any moment.
pub struct Trace<'a> {
    tape: Tape<'a>,
    /// The game as it loads, and then just after some of the frames.
    checkpoints: Vec<Cursor<'a>>,
    frames: u64,
    marks: Vec<Mark>,
}

/// A point in a run: after a frame, and after some of the steps that take no time and follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// How many frames have run.
    pub frame: u64,
    /// What the scenario does after that frame is included, up to this many of its actions in all.
    pub actions_begun: usize,
}

impl Moment {
    /// The end of a frame, before the scenario has done anything more.
    pub fn after(frame: u64) -> Self {
        Self { frame, actions_begun: 0 }
    }

    /// When a failure happened.
    pub fn of(failure: &Failure) -> Self {
        Self { frame: failure.frame, actions_begun: failure.actions_begun }
    }
}

impl<'a> Trace<'a> {
    /// The trace of a run, as far as that has got.
    pub fn of(play: &Play<'a>) -> Result<Self, Problems> {
        let (tape, mut cursor) = (play.tape().clone(), Cursor::new(play.tape())?);
        let entities = [&cursor.playback.session, play.session()]
            .map(|session| session.world().entities().count());
        let room = (MOST_ENTITIES_KEPT / (1 + entities[0].max(entities[1]) as u64))
            .clamp(1, MOST_CHECKPOINTS);
        let apart = play.frames().div_ceil(room).max(LEAST_FRAMES_APART);
        let (mut marks, mut checkpoints) = (marks::Collector::new(play), vec![cursor.clone()]);
        while let Some(event) = cursor.next_event(&tape) {
            let frame_before = cursor.frame;
            let output = cursor.advance(&tape, Session::step);
            marks.add(event, &cursor, output);
            if cursor.frame > frame_before && cursor.frame % apart == 0 {
                checkpoints.push(cursor.clone());
            }
        }
        Ok(Self { frames: cursor.frame, tape, checkpoints, marks: marks.finish() })
    }

    /// Plays a scenario without its checks, up to its end or to whatever stops it, and traces that.
    pub fn of_scenario(scenario: &'a Scenario) -> Result<(Self, Option<Problems>), Problems> {
        let mut play = Play::new(scenario)?;
        let stopped_by = play.play_to_end(&mut unobserved).err();
        Ok((Self::of(&play)?, stopped_by))
    }

    /// The scenario that was played.
    pub fn scenario(&self) -> &'a Scenario {
        self.tape.scenario
    }

    /// The last moment of the run.
    pub fn end(&self) -> Moment {
        Moment { frame: self.frames, actions_begun: usize::MAX }
    }

    /// What happened during the run, in order of frame.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The game as it was at a moment, or at the end if the run did not get so far.
    pub fn at(&self, moment: Moment) -> Session {
        self.seek(moment).playback.session
    }

    /// An expression's value after each frame, starting with frame 0. It is `None` where it cannot be worked out.
    pub fn values(&self, expression: &Expression) -> Result<Vec<Option<Value>>, Problem> {
        let (watched, mut cursor) =
            (self.watched(expression, self.end())?, self.checkpoints[0].clone());
        let mut values = vec![cursor.playback.session.value_of(&watched)];
        while cursor.next_event(&self.tape).is_some() {
            cursor.advance(&self.tape, Session::step);
            if cursor.frame == values.len() as u64 {
                values.push(cursor.playback.session.value_of(&watched));
            }
        }
        Ok(values)
    }

    /// An expression, with its variables as the scenario had remembered them by some moment.
    fn watched(&self, expression: &Expression, moment: Moment) -> Result<Watched, Problem> {
        expression.code.watched(&self.seek(moment).playback.variables).ok_or_else(|| {
            Problem::invalid(format!(
                "this uses a value that no `let` has remembered by frame {}",
                moment.frame
            ))
            .at(expression.code.place())
        })
    }

    fn seek(&self, moment: Moment) -> Cursor<'a> {
        let later = self.checkpoints.partition_point(|checkpoint| checkpoint.frame <= moment.frame);
        let mut cursor = self.checkpoints[later - 1].clone();
        while cursor.is_before(&self.tape, moment) {
            cursor.advance(&self.tape, Session::step);
        }
        cursor
    }
}
