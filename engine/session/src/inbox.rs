use std::collections::VecDeque;

use gullin_sim::{Control, InputEvent, Key, Sim, Touch};

use crate::Session;

/// Input on its way from the hardware to a step.
///
/// A step sees only what is down and what has changed, and not in what order. So an event whose order
/// matters waits for the next step: every tap is seen, and a click lands where it was made, at any
/// frame rate. What one step is given is also what one step of a scenario can say.
#[derive(Debug)]
pub struct Inbox {
    waiting: VecDeque<InputEvent>,
    /// The state of the real devices. Only the input part of this `Sim` is used.
    hardware: Sim,
}

impl Default for Inbox {
    fn default() -> Self {
        Self { waiting: VecDeque::new(), hardware: Sim::new(0) }
    }
}

impl Inbox {
    /// Queues an event that has just arrived from the window.
    pub fn push(&mut self, event: InputEvent) {
        self.hardware.feed(&event);
        self.hardware.input.end_step();
        // A finger's first touch is never merged with the move that follows it.
        let is_touch = matches!(event, InputEvent::Touch(..));
        if is_touch || !self.waiting.back_mut().is_some_and(|last| merge(last, &event)) {
            self.waiting.push_back(event);
        }
    }

    /// The input as it is now, which a game may not have seen yet.
    pub fn hardware(&self) -> &Sim {
        &self.hardware
    }

    /// Drops the queued events, and queues those that bring a game's input to the state of the real
    /// devices. It is for a game that has been given other input.
    pub fn catch_up(&mut self, session: &Session) {
        let (own, hardware) = (session.sim(), &self.hardware);
        let is_still_down = |event: &InputEvent| matches!(event, InputEvent::Control(control, _) if hardware.controls_down().any(|down| down == *control));
        let unplugged = own
            .input
            .gamepads
            .numbers()
            .filter(|pad| hardware.input.gamepads.numbers().all(|own| own != *pad));
        let standing = hardware
            .standing_input()
            .into_iter()
            .filter(|event| !matches!(event, InputEvent::Clipboard(_) | InputEvent::SafeArea(_)));
        self.waiting = (own.releases().into_iter().filter(|event| !is_still_down(event)))
            .chain(unplugged.map(|pad| InputEvent::PadConnected(pad, false)))
            .chain([InputEvent::PointerLocked(hardware.input.pointer.is_locked())])
            .chain(standing)
            .collect();
    }

    /// Takes the events that the next step should see, in the order that a scenario's step gives
    /// input.
    pub fn take(&mut self, session: &Session) -> Vec<InputEvent> {
        let (is_typing, mut batch) =
            (session.sim().ui.is_typing(session.world()), Vec::<InputEvent>::new());
        while let Some(event) = self.waiting.pop_front_if(|next| {
            !batch.iter().any(|earlier| must_wait(next, earlier, session.sim(), is_typing))
        }) {
            if !batch.iter_mut().any(|earlier| merge(earlier, &event))
                && matters(&event, session.sim(), is_typing)
            {
                batch.push(event);
            }
        }
        batch.sort_by_key(InputEvent::rank);
        batch
    }
}

/// Merges a later event into an earlier one, such as two moves of the pointer. Returns whether it
/// could.
fn merge(earlier: &mut InputEvent, later: &InputEvent) -> bool {
    use InputEvent::*;
    match (earlier, later) {
        (Viewport(own), Viewport(new)) => *own = *new,
        (PixelRatio(own), PixelRatio(new)) => *own = *new,
        (SafeArea(own), SafeArea(new)) => *own = *new,
        (Pointer(Some(own)), Pointer(Some(new))) => *own = *new,
        (PointerMotion(own), PointerMotion(new)) | (Wheel(own), Wheel(new)) => *own += *new,
        (PadAxis(pad, axis, own), PadAxis(same_pad, same_axis, new))
            if (*pad, *axis) == (*same_pad, *same_axis) && !crosses_half(*axis, *own, *new) =>
        {
            *own = *new
        }
        (Touch(id, self::Touch::At(own)), Touch(same, self::Touch::At(new))) if id == same => {
            *own = *new
        }
        (Text(own), Text(new)) => *own = format!("{own}{new}").into(),
        _ => return false,
    }
    true
}

/// Whether a trigger, which is also a button, has been pressed or let go.
fn crosses_half(axis: gullin_sim::PadAxis, from: f32, to: f32) -> bool {
    axis.as_button().is_some() && (from >= 0.5) != (to >= 0.5)
}

fn must_wait(next: &InputEvent, earlier: &InputEvent, sim: &Sim, is_typing: bool) -> bool {
    use InputEvent::*;
    use gullin_sim::Control::{Key, Mouse, Pad};
    match (earlier, next) {
        (Control(own, _), Control(same, _)) if own == same => true,
        (Control(_, true), Control(_, false))
        | (Control(Mouse(_), true), Pointer(_))
        | (Pointer(_), Control(Mouse(_), false)) => true,
        (Pointer(own), Pointer(new)) => own.is_none() || new.is_none(),
        (PointerLocked(_), PointerLocked(_) | Pointer(_) | PointerMotion(_))
        | (Pointer(_) | PointerMotion(_), PointerLocked(_)) => true,
        (Touch(id, own), Touch(same, new)) => {
            let is_landing = sim.input.pointer.fingers().all(|(down, _)| down != *id);
            id == same
                && (is_landing
                    || ![own, new].iter().all(|touch| matches!(touch, self::Touch::At(_))))
        }
        (PadAxis(pad, axis, own), PadAxis(same_pad, same_axis, new)) => {
            (pad, axis) == (same_pad, same_axis) && crosses_half(*axis, *own, *new)
        }
        (
            PadConnected(own, _),
            PadConnected(pad, _) | PadAxis(pad, ..) | Control(Pad(pad, _), _),
        )
        | (PadAxis(own, ..) | Control(Pad(own, _), _), PadConnected(pad, _)) => own == pad,
        // A press may be about to give a text field the focus.
        (Control(Mouse(_) | Key(gullin_sim::Key::Tab), true), Text(_) | Control(Key(_), true)) => {
            true
        }
        (
            Control(Key(_), true) | Text(_) | Clipboard(_),
            Control(_, true) | Text(_) | Clipboard(_),
        ) => {
            is_typing
                && !matches!((earlier, next), (Text(_), Text(_)) | (Clipboard(_), Control(..)))
        }
        _ => false,
    }
}

/// Whether leaving an event out would make any difference to the game.
fn matters(event: &InputEvent, sim: &Sim, is_typing: bool) -> bool {
    let is_down = |control: &Control| sim.controls_down().any(|down| down == *control);
    let commands = || {
        [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight]
            .map(Control::Key)
            .iter()
            .any(is_down)
    };
    let (pointer, is_connected) = (&sim.input.pointer, |pad: &u8| {
        sim.input.gamepads.numbers().any(|plugged| plugged == *pad)
    });
    match event {
        InputEvent::Control(Control::Key(key), true) if is_typing && types(*key) && !commands() => {
            false
        }
        InputEvent::Control(control, down) => is_down(control) != *down,
        InputEvent::Viewport(viewport) => *viewport != sim.viewport,
        InputEvent::PixelRatio(ratio) => *ratio != sim.pixel_ratio,
        InputEvent::SafeArea(insets) => *insets != sim.safe_area,
        InputEvent::PointerLocked(is_locked) => *is_locked != pointer.is_locked(),
        InputEvent::Pointer(at) => *at != pointer.mouse() && !pointer.is_locked(),
        InputEvent::PointerMotion(_) => pointer.is_locked(),
        InputEvent::Touch(id, Touch::Lifted | Touch::Cancelled) => {
            pointer.fingers().any(|(own, _)| own == *id)
        }
        InputEvent::PadConnected(pad, connects) => is_connected(pad) != *connects,
        InputEvent::PadAxis(..) => !sim.standing_input().contains(event),
        InputEvent::Clipboard(text) => is_typing && *text != sim.input.clipboard,
        InputEvent::Text(_) => is_typing,
        _ => true,
    }
}

fn types(key: Key) -> bool {
    key == Key::Space || (Key::A..=Key::Digit9).contains(&key)
}
