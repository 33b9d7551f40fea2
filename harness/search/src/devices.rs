//! Finding out which keys, buttons and actions a game reads.

use std::collections::BTreeSet;

use gullin_scenario::Play;
use gullin_session::{Codebase, Session};
use gullin_sim::{Control, Key, MouseButton, PadButton};
use gullin_world::Problems;

use crate::attempt::attempt;
use crate::moves;

/// A script may ask about a key only once others have been pressed, so keys are sought in rounds.
const SCOUTING_ROUNDS: u64 = 8;
const SCOUTING_FRAMES: u32 = 240;

const CLICK: Control = Control::Mouse(MouseButton::Left);

/// What random play has to work with.
pub(crate) struct Devices {
    pub(crate) controls: Vec<Control>,
    /// Whether it uses a finger.
    pub(crate) touches: bool,
}

impl Devices {
    /// Reads the project's scripts, and then plays a little from `start` to see what else the game asks for.
    pub(crate) fn read_by(start: &Play<'_>) -> Result<Self, Problems> {
        let code = start.scenario().code();
        let mut controls = controls_named_in(code);
        let touches = code.quoted_near(&["Touch.", "Stick.", "Gesture."]).next().is_some();
        for round in 0..SCOUTING_ROUNDS {
            let known = Self { controls: controls.iter().cloned().collect(), touches };
            let mut scout = start.clone();
            add_controls_in_use(scout.session(), &mut controls);
            _ = attempt(
                &mut scout,
                &known.controls,
                &moves::random(!round, &known, SCOUTING_FRAMES),
            );
            add_controls_in_use(scout.session(), &mut controls);
            // An `always` about something that does not exist would hold in every run.
            let unknown = scout.unknown_names();
            if !unknown.is_empty() {
                return Err(Problems(unknown));
            }
        }
        Ok(Self { controls: controls.into_iter().collect(), touches })
    }
}

/// The keys and buttons that scripts spell out.
fn controls_named_in(code: &Codebase) -> BTreeSet<Control> {
    let keys = code.quoted_near(&["Input"]).filter_map(Key::from_name).map(Control::Key);
    let pad_buttons = code.quoted_near(&["Gamepad."]).flat_map(PadButton::from_name);
    let mouse_buttons = code.quoted_near(&["Pointer."]).flat_map(MouseButton::from_name);
    let mut controls: BTreeSet<_> = keys.collect();
    controls.extend(pad_buttons.map(|button| Control::Pad(1, button)));
    controls.extend(mouse_buttons.map(Control::Mouse));
    if code.quoted_near(&["Pointer.", "Gesture."]).next().is_some() {
        controls.insert(CLICK);
    }
    controls
}

/// Adds the keys that a running game has read, its actions, and whatever works its widgets.
fn add_controls_in_use(session: &Session, controls: &mut BTreeSet<Control>) {
    controls.extend(session.keys_read().iter().map(Control::Key));
    controls.extend(session.sim().actions.controls());
    if !session.widget_pixels().is_empty() {
        controls.extend([CLICK, Control::Key(Key::Tab), Control::Key(Key::Enter)]);
    }
}
