//! Finding out which keys, buttons, actions and axes a game reads.

use std::collections::BTreeSet;
use std::sync::Arc;

use gullin_session::{Codebase, Session};
use gullin_sim::{Control, Key, MouseButton, PadAxis, PadButton};
use gullin_world::Problem;
use gullin_world::components::UiScroll;

use super::moves::ControlSet;

const CLICK: Control = Control::Mouse(MouseButton::Left);

/// What is typed into any game: plain text, numbers, a space, other alphabets, markup, and too much.
const STOCK_TEXTS: [&str; 8] = [
    "a",
    "Ada",
    "42",
    "-1",
    " ",
    "Zoë 東京",
    "{}[b]",
    "abcdefghij abcdefghij abcdefghij abcdefghij abcdefghij",
];
const MOST_SCRIPT_TEXTS: usize = 200;
const LONGEST_SCRIPT_TEXT: usize = 60;

/// What random play has to work with. Moves refer to its controls and texts by index, so those lists
/// only grow.
#[derive(Clone, Default)]
pub(super) struct Devices {
    pub(super) controls: Vec<Control>,
    pub(super) axes: BTreeSet<PadAxis>,
    /// Whether it uses a finger.
    pub(super) touches: bool,
    /// Whether it uses the mouse's wheel.
    pub(super) scrolls: bool,
    /// What it may type, when a field has the focus.
    pub(super) texts: Vec<Arc<str>>,
    /// Whether the user has named the controls, so that nothing is added.
    is_fixed: bool,
}

impl Devices {
    /// Those that a project's scripts spell out.
    pub(super) fn named_in(code: &Codebase) -> Self {
        let mentions = |words| code.quoted_near(words).next().is_some();
        let keys = code.quoted_near(&["Input"]).filter_map(Key::from_name).map(Control::Key);
        let pad_buttons = code.quoted_near(&["Gamepad."]).flat_map(PadButton::from_name);
        let mouse_buttons = code.quoted_near(&["Pointer."]).flat_map(MouseButton::from_name);
        let mut devices = Self {
            axes: code.quoted_near(&["Gamepad."]).flat_map(PadAxis::from_name).collect(),
            touches: mentions(&["Touch.", "Stick.", "Gesture."]),
            texts: texts_for(code),
            ..Self::default()
        };
        devices.add_controls(keys);
        devices.add_controls(pad_buttons.map(|button| Control::Pad(1, button)));
        devices.add_controls(mouse_buttons.map(Control::Mouse));
        devices.add_controls(mentions(&["Pointer.", "Gesture."]).then_some(CLICK));
        devices
    }

    /// The keys that a running game has read, its actions, and whatever works its widgets.
    pub(super) fn in_use(session: &Session) -> Self {
        let (world, actions) = (session.world(), &session.sim().actions);
        let mut devices = Self {
            axes: actions.pad_axes().collect(),
            scrolls: actions.reads_wheel() || world.active::<UiScroll>().next().is_some(),
            ..Self::default()
        };
        devices.add_controls(session.keys_read().iter().map(Control::Key));
        devices.add_controls(actions.controls());
        if !session.widget_pixels().is_empty() {
            devices.add_controls([CLICK, Control::Key(Key::Tab), Control::Key(Key::Enter)]);
        }
        if session.sim().ui.is_typing(world) {
            devices.add_controls([Control::Key(Key::Backspace)]);
        }
        devices
    }

    /// Only the controls with these names, which are as a scenario writes them.
    pub(super) fn only(&self, names: &[String]) -> Result<Self, Problem> {
        let is_action = |control: &&Control| matches!(control, Control::Action(..));
        let actions = || self.controls.iter().filter(is_action).cloned();
        let named = names.iter().map(|name| Control::from_name(name.trim(), actions));
        let mut devices = Self { is_fixed: true, ..Self::default() };
        devices.add_controls(named.collect::<Result<BTreeSet<_>, _>>()?);
        Ok(devices)
    }

    /// Adds some that a game was found to be [using](Self::in_use).
    pub(super) fn add(&mut self, more: Self) {
        if !self.is_fixed {
            self.add_controls(more.controls);
            self.axes.extend(more.axes);
            self.scrolls |= more.scrolls;
        }
    }

    /// The name of each kind of input, for people to read.
    pub(super) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.controls.iter().map(Control::to_string).collect();
        names.extend(self.axes.iter().map(|axis| format!("gamepad.axis.{}", axis.name())));
        if self.scrolls {
            names.push("the wheel".to_owned());
        }
        if self.touches {
            names.push("a finger".to_owned());
        }
        names
    }

    fn add_controls(&mut self, more: impl IntoIterator<Item = Control>) {
        for control in more {
            if self.controls.len() < ControlSet::CAPACITY && !self.controls.contains(&control) {
                self.controls.push(control);
            }
        }
    }
}

/// The texts in quotes in the scripts that read a field, then the stock texts, and then those of other scripts.
fn texts_for(code: &Codebase) -> Vec<Arc<str>> {
    let quoted = |reads_a_field: bool| {
        let files = code
            .game_files()
            .filter(move |file| file.text().contains("input_text") == reads_a_field);
        let lines = files.flat_map(|file| file.text().lines());
        lines.flat_map(|line| line.split('"').skip(1).step_by(2)).filter(|text| {
            (1..=LONGEST_SCRIPT_TEXT).contains(&text.len()) && !text.contains(char::is_control)
        })
    };
    let mut seen = BTreeSet::new();
    let all = quoted(true)
        .take(MOST_SCRIPT_TEXTS)
        .chain(STOCK_TEXTS)
        .chain(quoted(false).take(MOST_SCRIPT_TEXTS));
    all.filter(|text| seen.insert(*text)).map(Arc::from).collect()
}
