//! Replaying a run a frame at a time, for a window to show.

use std::collections::VecDeque;

use gullin_session::Session;
use gullin_world::{Problem, Problems};

use super::{Event, Playback, Seeds, Tape};
use crate::Scenario;

/// A run that has been judged, and can now be watched up to its first failure or its end.
pub struct Viewer<'a> {
    playback: Playback<'a>,
    remaining: VecDeque<Event<'a>>,
    failure: Option<Problem>,
}

impl<'a> Viewer<'a> {
    /// Shows a tape. `failure` is what stopped the run, if anything did.
    pub fn new(tape: Tape<'a>, failure: Option<Problem>) -> Result<Self, Problems> {
        let mut playback = Playback::new(tape.scenario, Seeds::of(tape.scenario))?;
        let mut remaining = VecDeque::from(tape.events);
        // The opening input is given now, so that a window opens at the size of the first frame.
        while let Some(event) = remaining.pop_front_if(|event| matches!(event, Event::Feed(_))) {
            _ = playback.apply(&event);
        }
        Ok(Self { playback, remaining, failure })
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
        while !has_stepped && let Some(mut event) = self.remaining.pop_front() {
            if let Event::Frames(count @ 2..) = event {
                self.remaining.push_front(Event::Frames(count - 1));
                event = Event::Frames(1);
            }
            // Whatever fails here failed when it was judged, and is the last thing on the tape.
            _ = self.playback.apply(&event);
            has_stepped = matches!(event, Event::Frames(_));
        }
        std::mem::swap(&mut self.playback.session, session);
        has_stepped
    }

    /// The failure that it stops at, unless it runs to its end.
    pub fn failure(&self) -> Option<&Problem> {
        self.failure.as_ref()
    }
}
