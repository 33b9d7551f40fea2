//! A replay that moves along a tape one frame, or one other event, at a time.

use gullin_session::{Output, Session};
use gullin_world::{Place, Problems};

use super::Moment;
use crate::Tape;
use crate::play::{Event, Playback, Seeds};

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    pub(super) playback: Playback<'a>,
    /// How many frames have run.
    pub(super) frame: u64,
    /// The position of the next event on the tape, and how many of its frames have run already.
    event: usize,
    frames_into_event: u64,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(tape: &Tape<'a>) -> Result<Self, Problems> {
        let playback = Playback::new(tape.scenario, Seeds::of(tape.scenario))?;
        Ok(Self { playback, frame: 0, event: 0, frames_into_event: 0 })
    }

    pub(super) fn next_event<'t>(&self, tape: &'t Tape<'a>) -> Option<&'t Event<'a>> {
        tape.events.get(self.event)
    }

    /// The step that the next event comes from.
    pub(super) fn next_step(&self, tape: &Tape<'a>) -> Option<&'a Place> {
        let action = tape.actions_begun.get(self.event)?.checked_sub(1)?;
        Some(&tape.scenario.actions.get(action)?.place)
    }

    pub(super) fn is_before(&self, tape: &Tape<'a>, moment: Moment) -> bool {
        match self.next_event(tape) {
            None => false,
            Some(_) if self.frame < moment.frame => true,
            Some(Event::Frames(_)) => false,
            Some(_) => tape.actions_begun[self.event] <= moment.actions_begun,
        }
    }

    /// Takes the next frame with `step`, or else does the next event, and gives what the game said.
    /// Whatever fails here failed in the first run too, which ended there.
    pub(super) fn advance(
        &mut self,
        tape: &Tape<'a>,
        step: impl FnOnce(&mut Session),
    ) -> Vec<Output> {
        match self.next_event(tape) {
            Some(&Event::Frames(count)) => {
                _ = self.playback.advance(step);
                (self.frame, self.frames_into_event) = (self.frame + 1, self.frames_into_event + 1);
                if self.frames_into_event >= count {
                    (self.event, self.frames_into_event) = (self.event + 1, 0);
                }
            }
            Some(event) => {
                _ = self.playback.apply(event);
                self.event += 1;
            }
            None => {}
        }
        self.playback.session.take_output()
    }
}
