//! The effects that every step which gives input is built from.

use glam::Vec2;
use gullin_session::Session;
use gullin_sim::{InputEvent, Touch};
use gullin_world::{Place, Problem, Problems};

use super::{Event, Observer, Play};
use crate::action::Effect;
use crate::read::Target;

/// Gives the game one input event.
#[derive(Debug)]
pub(crate) struct Feed(pub(crate) InputEvent);

/// Puts the mouse, or a finger, on a target.
#[derive(Debug)]
pub(crate) struct Point {
    pub(crate) finger: Option<u32>,
    pub(crate) target: Target,
}

/// Runs this many frames.
#[derive(Debug)]
pub(crate) struct Frames(pub(crate) u32);

impl Effect for Feed {
    fn perform(
        &self,
        play: &mut Play<'_>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        play.feed(self.0.clone(), place, observer)
    }
}

impl Effect for Point {
    fn perform(
        &self,
        play: &mut Play<'_>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        play.point_at(self.finger, play.pixel_of(&self.target)?, place, observer)
    }
}

impl Effect for Frames {
    fn perform(
        &self,
        play: &mut Play<'_>,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        for _ in 0..self.0 {
            play.advance_in_step(place, observer)?;
        }
        Ok(())
    }

    fn most_frames(&self) -> u32 {
        self.0
    }
}

impl Play<'_> {
    /// Moves the mouse, or a finger, to a pixel.
    pub(crate) fn point_at(
        &mut self,
        finger: Option<u32>,
        pixel: Vec2,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        let input = match finger {
            Some(id) => InputEvent::Touch(id, Touch::At(pixel)),
            None => InputEvent::Pointer(Some(pixel)),
        };
        self.feed(input, place, observer)
    }

    /// Where a target is now.
    pub(crate) fn pixel_of(&self, target: &Target) -> Result<Vec2, Problem> {
        let session = self.session();
        target
            .pixel(session)
            .map_err(|problem| problem.note(format!("after frame {}", session.frame_of_run())))
    }

    fn feed(
        &mut self,
        input: InputEvent,
        place: &Place,
        observer: Observer<'_>,
    ) -> Result<(), Problems> {
        check_input(self.session(), &input)?;
        self.has_unplayed_input |= match &input {
            InputEvent::Control(_, is_down) => *is_down,
            InputEvent::Touch(_, touch) => matches!(touch, Touch::At(_)),
            InputEvent::PadAxis(.., value) => *value != 0.0,
            _ => false,
        };
        self.apply(Event::Feed(input), place, observer)
    }
}

/// Refuses input that a game could not receive as it stands.
pub fn check_input(session: &Session, input: &InputEvent) -> Result<(), Problem> {
    let is_locked = session.sim().input.pointer.is_locked();
    let (cause, help) = match input {
        InputEvent::Text(_) if !session.would_take_text() => (
            "no text field has the focus, so this would be lost",
            "`click` one first; to give a game keys, use `press`",
        ),
        InputEvent::PointerMotion(_) if !is_locked => (
            "`by` moves only a mouse that is captured",
            "add `locked = true`, or give it a place with `at`",
        ),
        InputEvent::Pointer(_) if is_locked => (
            "a mouse that is captured has no place",
            "move it with `pointer = { by = [x, y] }`, and press `mouse.Left`",
        ),
        _ => return Ok(()),
    };
    Err(Problem::invalid(cause).help(help))
}
