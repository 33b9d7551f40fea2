//! Keeping what a player has typed out of a report.

use std::collections::BTreeSet;

use gullin_session::Session;
use gullin_sim::{Control, InputEvent, Key, KeySet, SaveStatus, SaveStore, Saved};
use gullin_text::character_edges;

/// One event of a run.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// How many steps came before it.
    pub(crate) step: u32,
    /// Whether it is a press of a key that a text field acts on, such as the A of Control+A.
    pub(crate) is_shortcut: bool,
    pub(crate) event: InputEvent,
}

/// An event with an `x` for each character of any text in it.
pub(crate) fn masked_event(event: &InputEvent) -> InputEvent {
    match event {
        InputEvent::Text(text) => InputEvent::Text(masked(text).into()),
        InputEvent::Clipboard(text) => InputEvent::Clipboard(masked(text).into()),
        _ => event.clone(),
    }
}

/// Whether an event would select, copy, cut or paste in a field.
pub(crate) fn is_shortcut(event: &InputEvent, game: &Session) -> bool {
    // While a field has the focus, a letter's key reaches the game only with Control or Command.
    matches!(event, InputEvent::Control(Control::Key(Key::A | Key::C | Key::V | Key::X), true))
        && game.sim().ui.is_typing(game.world())
}

/// A run without the letters, digits and presses of Shift that its game never looked at. They spell
/// out whatever was typed while no field had the focus, and where the capitals were while one did.
pub(crate) fn without_unread_keys(entries: &[Entry], read: KeySet) -> Vec<&Entry> {
    let read = BTreeSet::from_iter(read.iter());
    let mut is_kept = vec![true; entries.len()];
    let (mut dropped, mut held) = (BTreeSet::new(), BTreeSet::new());
    // The presses of Shift that are still down, and that no other key has gone with so far.
    let mut idle_shifts = Vec::<(Key, usize)>::new();
    for (position, entry) in entries.iter().enumerate() {
        let InputEvent::Control(Control::Key(key), is_down) = entry.event else { continue };
        let is_unread = !read.contains(&key);
        if !is_down {
            held.remove(&key);
            is_kept[position] = !dropped.remove(&key);
            for (_, press) in idle_shifts.extract_if(.., |(shift, _)| *shift == key) {
                (is_kept[press], is_kept[position]) = (false, false);
            }
        } else if is_unread && (Key::A..=Key::Digit9).contains(&key) && !entry.is_shortcut {
            is_kept[position] = false;
            dropped.insert(key);
        } else if is_unread && matches!(key, Key::ShiftLeft | Key::ShiftRight) {
            // It changes what a key that is already held does, when that repeats.
            if held.is_empty() {
                idle_shifts.push((key, position));
            }
        } else {
            idle_shifts.clear();
            held.insert(key);
        }
    }
    entries.iter().zip(is_kept).filter_map(|(entry, is_kept)| is_kept.then_some(entry)).collect()
}

/// A save without the texts that a player may have typed in an earlier run. `is_authored` says
/// whether the game's own files have a text, in which case it is kept.
pub fn masked_save(store: &SaveStore, is_authored: &dyn Fn(&str) -> bool) -> SaveStore {
    if store.status() != SaveStatus::Loaded {
        return store.clone();
    }
    // A script may build a text from a word of its own and a number.
    let is_known = |text: &str| {
        let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        is_authored(text) || !stem.is_empty() && is_authored(stem)
    };
    let mut safe = SaveStore::empty(SaveStatus::Loaded);
    for (key, value) in store.values() {
        let key = if is_known(key) { key.clone() } else { masked(key).into() };
        let value = match value {
            Saved::Text(text) if !is_known(text) => Saved::Text(masked(text).into()),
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
