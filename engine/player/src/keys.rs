//! What the keys of a real keyboard are.

use gullin_sim::Key;
use winit::keyboard::KeyCode;

/// The player's own keys. No game can read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Costs,
    Pause,
    Step,
    Rewind,
    Mark,
    Fullscreen,
    Quit,
}

pub(crate) const HELP: &str =
    "F3 costs, F5 pause, F6 step, F7 rewind, F8 mark a golden, F11 full screen, F12 quit";

pub(crate) fn command(code: KeyCode) -> Option<Command> {
    Some(match code {
        KeyCode::F3 => Command::Costs,
        KeyCode::F5 => Command::Pause,
        KeyCode::F6 => Command::Step,
        KeyCode::F7 => Command::Rewind,
        KeyCode::F8 => Command::Mark,
        KeyCode::F11 => Command::Fullscreen,
        KeyCode::F12 => Command::Quit,
        _ => return None,
    })
}

/// Converts a key code.
pub(crate) fn key(code: KeyCode) -> Option<Key> {
    Key::from_code(&web_name(code))
}

/// winit calls keys what the web does.
pub(crate) fn web_name(code: KeyCode) -> String {
    format!("{code:?}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_found_by_where_they_are() {
        let codes = [
            KeyCode::KeyW,
            KeyCode::Digit0,
            KeyCode::ArrowUp,
            KeyCode::SuperRight,
            KeyCode::NumpadEnter,
            KeyCode::F5,
        ];
        assert_eq!(
            codes.map(|code| key(code).map_or("", Key::name)),
            ["W", "Digit0", "ArrowUp", "SuperRight", "Enter", ""]
        );
    }
}
