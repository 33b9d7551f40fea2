//! Input that depends on how the game stands, and that fails if it could do nothing.

use glam::Vec2;
use gullin_session::Session;
use gullin_sim::{InputEvent, Touch};
use gullin_world::{Place, Problem, Problems};

use super::{Event, Play, Witness};
use crate::scenario::Target;

impl Play<'_> {
    pub(super) fn feed(
        &mut self,
        input: &InputEvent,
        place: &Place,
        witness: Witness<'_>,
    ) -> Result<(), Problems> {
        check_input(self.session(), input)?;
        self.has_unplayed_input |= match input {
            InputEvent::Control(_, is_down) => *is_down,
            InputEvent::Touch(_, touch) => matches!(touch, Touch::At(_)),
            InputEvent::PadAxis(.., value) => *value != 0.0,
            _ => false,
        };
        self.act(Event::Feed(input.clone()), place, witness)
    }

    pub(super) fn point(
        &mut self,
        finger: Option<u32>,
        target: &Target,
        place: &Place,
        witness: Witness<'_>,
    ) -> Result<(), Problems> {
        self.feed(&pointing(finger, self.pixel_of(target)?), place, witness)
    }

    pub(super) fn glide(
        &mut self,
        finger: Option<u32>,
        (to, by): (Option<&Target>, Vec2),
        frames: u32,
        place: &Place,
        witness: Witness<'_>,
    ) -> Result<(), Problems> {
        let pointer = &self.session().sim().input.pointer;
        let from = finger
            .map_or(pointer.mouse(), |id| pointer.fingers().find(|it| it.0 == id).map(|it| it.1))
            .unwrap_or_default();
        let to = to.map_or(Ok(from + by), |it| self.pixel_of(it))?;
        (1..=frames).try_for_each(|frame| {
            self.feed(
                &pointing(finger, from.lerp(to, frame as f32 / frames as f32).round()),
                place,
                witness,
            )?;
            self.advance(place, witness)
        })
    }

    fn pixel_of(&self, target: &Target) -> Result<Vec2, Problem> {
        target.pixel(self.session()).map_err(|it| it.note(format!("after frame {}", self.frame())))
    }
}

/// Refuses input that a game could not receive as it stands.
pub(crate) fn check_input(session: &Session, input: &InputEvent) -> Result<(), Problem> {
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

fn pointing(finger: Option<u32>, pixel: Vec2) -> InputEvent {
    finger.map_or(InputEvent::Pointer(Some(pixel)), |id| InputEvent::Touch(id, Touch::At(pixel)))
}
