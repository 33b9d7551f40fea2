//! Keeping what a player has typed out of a report.

use std::collections::{BTreeMap, BTreeSet};

use gullin_sim::{Control, InputEvent, Key, KeySet, SaveStatus, SaveStore, Saved};
use gullin_text::character_edges;

/// One event of a run.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// How many steps came before it.
    pub(crate) step: u32,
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

/// A run without the letters, digits and presses of Shift that made no difference. They spell out
/// whatever was typed while no field had the focus, and where the capitals were while one did. `read`
/// has the keys that the game itself looks at.
pub(crate) fn without_unread_keys(entries: &[Entry], read: KeySet) -> Vec<&Entry> {
    let read = BTreeSet::from_iter(read.iter());
    let mut is_kept = vec![true; entries.len()];
    // Whatever is down, with the position of its press.
    let mut down = BTreeMap::<&Control, usize>::new();
    for (position, entry) in entries.iter().enumerate() {
        let InputEvent::Control(control, is_down) = &entry.event else { continue };
        if !is_down {
            is_kept[position] = down.remove(control).is_none_or(|press| is_kept[press]);
            continue;
        }
        if let Control::Key(key) = control {
            let is_telling = (Key::A..=Key::Digit9).contains(key) || is_shift(control);
            is_kept[position] = !is_telling || read.contains(key);
        }
        for (other, &press) in &down {
            is_kept[position] |= matters_with(control, other);
            is_kept[press] |= matters_with(other, control);
        }
        down.insert(control, position);
    }
    entries.iter().zip(is_kept).filter_map(|(entry, is_kept)| is_kept.then_some(entry)).collect()
}

/// Whether widgets may act on a key while another control is down too. Shift changes what a key does.
/// A, C, V and X edit with Control or Command, and also stop any other key from repeating.
fn matters_with(own: &Control, other: &Control) -> bool {
    use Key::*;
    let moves_or_deletes = matches!(
        other,
        Control::Pad(..)
            | Control::Key(
                ArrowLeft
                    | ArrowRight
                    | ArrowUp
                    | ArrowDown
                    | Home
                    | End
                    | Tab
                    | Backspace
                    | Delete
            )
    );
    let edits =
        matches!(other, Control::Key(ControlLeft | ControlRight | SuperLeft | SuperRight | V));
    match own {
        Control::Key(A | C | V | X) => moves_or_deletes || edits,
        _ => is_shift(own) && moves_or_deletes,
    }
}

fn is_shift(control: &Control) -> bool {
    matches!(control, Control::Key(Key::ShiftLeft | Key::ShiftRight))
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
