//! What a test can hold down.

use std::fmt;
use std::sync::Arc;

use gullin_world::components::ActionKind;
use gullin_world::{Problem, did_you_mean};

use super::{Key, MouseButton, PadButton};

/// Something that can be held down: a key, a button, or an action regardless of its bindings.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse.
    Mouse(MouseButton),
    /// A button of the gamepad with this number, from 1.
    Pad(u8, PadButton),
    /// One direction of the action with this name.
    Action(Arc<str>, Way),
}

/// A direction in which an action can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Way {
    /// The only direction of a button action.
    Pressed,
    Negative,
    Positive,
    Up,
    Down,
    Left,
    Right,
}

impl Way {
    /// The directions of a kind of action, in the order of a binding's sources.
    pub(crate) fn all_of(kind: ActionKind) -> &'static [Self] {
        match kind {
            ActionKind::Button => &[Self::Pressed],
            ActionKind::Axis => &[Self::Negative, Self::Positive],
            ActionKind::Vector => &[Self::Up, Self::Down, Self::Left, Self::Right],
        }
    }
}

impl Control {
    /// A control for each direction of an action.
    pub fn all_of(name: &Arc<str>, kind: ActionKind) -> impl Iterator<Item = Self> {
        Way::all_of(kind).iter().map(|&way| Self::Action(name.clone(), way))
    }

    /// Parses a name such as `Space`, `mouse.Left`, `gamepad2.south`, `jump` or `run.negative`.
    /// `actions` returns the controls of the declared actions.
    pub fn from_name<All: IntoIterator<Item = Self>>(
        name: &str,
        actions: impl FnOnce() -> All,
    ) -> Result<Self, Problem> {
        let key = Key::from_name(name);
        if let Some(key) = key.filter(|key| key.name() == name) {
            return Ok(Self::Key(key));
        }
        let (actions, bare): (Vec<_>, _) =
            (actions().into_iter().collect(), name.strip_prefix("action.").unwrap_or(name));
        let found =
            actions.iter().find(|action| action.to_string().trim_start_matches("action.") == bare);
        if let Some(button) = found.is_none().then(|| Self::of_device(name)).flatten() {
            return button;
        }
        found.cloned().or(key.map(Self::Key)).ok_or_else(|| {
            let names = || actions.iter().map(Self::to_string);
            let ways: Vec<_> =
                names().filter(|known| known.starts_with(&format!("{bare}."))).collect();
            let help = (!ways.is_empty()).then(|| format!("say which way: {}", ways.join(", ")));
            Problem::invalid(format!(
                "there is no key {}`{name}`",
                if actions.is_empty() { "" } else { "or action " }
            ))
            .help(
                help.or_else(|| did_you_mean(name, names())).unwrap_or_else(|| Key::help_for(name)),
            )
        })
    }

    /// Parses a name that starts with a device, such as `mouse.Left`.
    fn of_device(name: &str) -> Option<Result<Self, Problem>> {
        let (device, part) = name.split_once('.')?;
        let device = device.to_ascii_lowercase();
        let number = match (device.as_str(), device.strip_prefix("gamepad")) {
            ("mouse", _) => return Some(MouseButton::from_name(part).map(Self::Mouse)),
            ("key", _) => return Key::from_name(part).map(|key| Ok(Self::Key(key))),
            (_, Some("")) => 1,
            (_, number) => number?.parse().ok().filter(|number| *number > 0)?,
        };
        Some(PadButton::from_name(part).map(|button| Self::Pad(number, button)))
    }
}

/// Writes the name that [`Control::from_name`] parses.
impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key.name()),
            Self::Mouse(button) => write!(f, "mouse.{}", button.name()),
            Self::Pad(1, button) => write!(f, "gamepad.{}", button.name()),
            Self::Pad(number, button) => write!(f, "gamepad{number}.{}", button.name()),
            Self::Action(name, Way::Pressed) if Key::from_name(name).is_some() => {
                write!(f, "action.{name}")
            }
            Self::Action(name, Way::Pressed) => f.write_str(name),
            Self::Action(name, way) => write!(f, "{name}.{}", format!("{way:?}").to_lowercase()),
        }
    }
}
