//! Keeping what a player has typed out of a report.

use gullin_sim::{Control, InputEvent, Key, SaveStatus, SaveStore, Saved, Sim};
use gullin_text::character_edges;

/// An event with nothing in it of what was typed, or `None` if it has no other effect.
pub(crate) fn masked_event(event: &InputEvent, sim: &Sim, is_typing: bool) -> Option<InputEvent> {
    let holds_alt = || {
        sim.controls_down().any(|down| matches!(down, Control::Key(Key::AltLeft | Key::AltRight)))
    };
    match event {
        InputEvent::Text(text) => Some(InputEvent::Text(masked(text).into())),
        InputEvent::Clipboard(text) => Some(InputEvent::Clipboard(masked(text).into())),
        // A key that types a letter never reaches the game, unless it is pressed with AltGr.
        InputEvent::Control(Control::Key(key), true)
            if is_typing && (Key::A..=Key::Digit9).contains(key) && holds_alt() =>
        {
            None
        }
        _ => Some(event.clone()),
    }
}

/// A save without the texts that a player may have typed in an earlier run. `is_authored` says
/// whether the game's own files have a text, in which case it is kept.
pub fn masked_save(store: &SaveStore, is_authored: &dyn Fn(&str) -> bool) -> SaveStore {
    if store.status() != SaveStatus::Loaded {
        return store.clone();
    }
    let mut safe = SaveStore::empty(SaveStatus::Loaded);
    for (key, value) in store.values() {
        // A script may build a key from a word of its own and a number.
        let stem = key.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_known = is_authored(key) || !stem.is_empty() && is_authored(stem);
        let key = if is_known { key.clone() } else { masked(key).into() };
        let value = match value {
            Saved::Text(text) if !is_authored(text) => Saved::Text(masked(text).into()),
            _ => value.clone(),
        };
        // It refuses only a number that is not finite, which no store holds.
        _ = safe.set(key, value);
    }
    safe
}

/// An `x` for each character. One of several code points gets accents to match, so that a field
/// counts, cuts and deletes the result just as it did the original.
fn masked(text: &str) -> String {
    let printed: String = text.chars().filter(|letter| !letter.is_control()).collect();
    let (mut result, mut start) = (String::new(), 0);
    for end in character_edges(&printed) {
        result += &format!("x{}", "\u{301}".repeat(end - start - 1));
        start = end;
    }
    result
}
