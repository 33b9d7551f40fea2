//! A scenario, a frame at a time, for a window to show.

use std::collections::VecDeque;

use gullin_session::Session;
use gullin_world::{Problem, Problems};

use crate::Scenario;
use crate::play::{Event, Playback};

/// A scenario that has been judged, and can now be watched up to its first failure or its end.
pub struct Screening<'a> {
    playback: Playback<'a>,
    tape: VecDeque<Event<'a>>,
    failure: Option<Problem>,
}

impl<'a> Screening<'a> {
    pub(crate) fn new(
        scenario: &'a Scenario,
        tape: Vec<Event<'a>>,
        failure: Option<Problem>,
    ) -> Result<Self, Problems> {
        let mut screening = Self {
            playback: Playback::new(scenario, [scenario.variant.seed; 2])?,
            tape: tape.into(),
            failure,
        };
        // So that a window opens at the size that the first frame has.
        while let Some(event) = screening.tape.pop_front_if(|it| matches!(it, Event::Feed(_))) {
            _ = screening.playback.apply(&event, Session::step);
        }
        Ok(screening)
    }

    /// The run of the scenario that it shows.
    pub fn scenario(&self) -> &'a Scenario {
        self.playback.scenario
    }

    /// The game before its first frame.
    pub fn start(&self) -> Session {
        self.playback.session.clone()
    }

    /// Takes that game through one more frame. When there is none, it does what is left and returns false.
    pub fn advance(&mut self, session: &mut Session) -> bool {
        std::mem::swap(&mut self.playback.session, session);
        let mut has_stepped = false;
        while !has_stepped && let Some(mut event) = self.tape.pop_front() {
            if let Event::Frames(count @ 2..) = event {
                self.tape.push_front(Event::Frames(count - 1));
                event = Event::Frames(1);
            }
            // Whatever fails here failed when it was judged, and is the last thing on the tape.
            _ = self.playback.apply(&event, Session::step);
            has_stepped = matches!(event, Event::Frames(_));
        }
        std::mem::swap(&mut self.playback.session, session);
        has_stepped
    }

    /// What it stops at, unless that is its end.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }
}
