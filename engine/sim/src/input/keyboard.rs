use gullin_world::did_you_mean;
use serde::Serialize;

use super::Switch;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key, named by where it is on a US keyboard rather than by what it types.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[expect(missing_docs, reason = "the names say it all")]
        #[non_exhaustive]
        pub enum Key { $($key,)* }

        const NAMES: &[(&str, Key)] = &[$((stringify!($key), Key::$key),)*];
    };
}

keys! {
    ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    Tab Backspace Delete Home End
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft SuperRight
}

impl Key {
    /// The name of every key.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|&(name, _)| name)
    }

    /// The key with this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key)
    }

    /// The key with this code in the web's UI Events standard, such as `KeyW` or `ArrowUp`.
    pub fn from_code(code: &str) -> Option<Self> {
        match code {
            "NumpadEnter" => Some(Self::Enter),
            "MetaLeft" => Some(Self::SuperLeft),
            "MetaRight" => Some(Self::SuperRight),
            _ => Self::from_name(code.strip_prefix("Key").unwrap_or(code)),
        }
    }

    /// Its name.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// Returns a hint for a name that no key has.
    pub fn help_for(name: &str) -> String {
        let bare = name.strip_prefix("Key").or(name.strip_prefix("key.")).unwrap_or(name);
        let guesses = [
            bare.to_owned(),
            format!("Arrow{bare}"),
            format!("Digit{bare}"),
            format!("{bare}Left"),
        ];
        let guess = guesses.iter().find_map(|guess| Self::from_name(guess));
        let words = NAMES.iter().map(|(name, _)| name).filter(|name| name.len() > 1);
        guess
            .map(|key| format!("did you mean `{}`?", key.name()))
            .or_else(|| did_you_mean(name, words.clone()))
            .unwrap_or_else(|| {
                let others: Vec<_> =
                    words.filter(|name| !name.starts_with("Digit")).copied().collect();
                format!("the keys are A to Z, Digit0 to Digit9, {}", others.join(", "))
            })
    }

    fn bit(self) -> u128 {
        1 << self as u32
    }
}

/// A set of keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u128);

impl KeySet {
    /// Returns this set with one more key.
    #[must_use]
    pub fn with(self, key: Key) -> Self {
        Self(self.0 | key.bit())
    }

    /// The keys in the set, in a fixed order.
    pub fn iter(self) -> impl Iterator<Item = Key> {
        NAMES.iter().map(|&(_, key)| key).filter(move |key| self.0 & key.bit() != 0)
    }
}

impl FromIterator<Key> for KeySet {
    fn from_iter<Keys: IntoIterator<Item = Key>>(keys: Keys) -> Self {
        keys.into_iter().fold(Self::default(), Self::with)
    }
}

/// Which keys are down, and which changed since the last step.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Keyboard {
    down: u128,
    pressed: u128,
    released: u128,
}

impl Keyboard {
    pub(super) fn let_go(&self) -> Self {
        Self { down: 0, pressed: 0, released: self.down }
    }

    /// This keyboard, except that the keys which a text field uses are as they are on another.
    pub(super) fn with_field_keys_of(&self, other: &Self) -> Self {
        // The rest type, edit, or move the caret. All but Alt of these move the focus, as on any widget.
        let unused =
            [Key::AltLeft, Key::AltRight, Key::ArrowUp, Key::ArrowDown, Key::Tab, Key::Escape];
        let KeySet(unused) = unused.into_iter().collect();
        let join = |own: u128, other: u128| own & unused | other & !unused;
        Self {
            down: join(self.down, other.down),
            pressed: join(self.pressed, other.pressed),
            released: join(self.released, other.released),
        }
    }

    pub(crate) fn key(&self, key: Key) -> Switch {
        Switch {
            is_down: self.is_down(key),
            was_pressed: self.just_pressed(key),
            was_released: self.just_released(key),
        }
    }

    /// Records a key going down or up. A repeat of the same state is not a second press, and a
    /// tap that is over before the next step is still one press and one release.
    pub(super) fn set(&mut self, key: Key, down: bool) {
        if self.is_down(key) != down {
            self.down ^= key.bit();
            *if down { &mut self.pressed } else { &mut self.released } |= key.bit();
        }
    }

    /// Whether the key is held.
    pub fn is_down(&self, key: Key) -> bool {
        self.down & key.bit() != 0
    }

    /// Every key that is down.
    pub(super) fn down(&self) -> impl Iterator<Item = Key> + use<> {
        KeySet(self.down).iter()
    }

    /// Whether it went down since the last step.
    pub fn just_pressed(&self, key: Key) -> bool {
        self.pressed & key.bit() != 0
    }

    /// Whether it came up since the last step.
    pub fn just_released(&self, key: Key) -> bool {
        self.released & key.bit() != 0
    }

    /// One of the keys that went down since the last step.
    pub(crate) fn any_pressed(&self) -> Option<Key> {
        KeySet(self.pressed).iter().next()
    }

    /// Reads two keys as an axis, giving −1, 0 or 1. Holding both gives 0.
    pub fn axis(&self, negative: Key, positive: Key) -> i8 {
        i8::from(self.is_down(positive)) - i8::from(self.is_down(negative))
    }

    /// Forgets the presses and releases that a step has now seen.
    pub(super) fn end_step(&mut self) {
        (self.pressed, self.released) = (0, 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_repeat_is_not_a_second_press() {
        let mut keyboard = Keyboard::default();
        keyboard.set(Key::SuperRight, true);
        assert!(keyboard.just_pressed(Key::SuperRight));
        keyboard.end_step();
        keyboard.set(Key::SuperRight, true);
        assert!(keyboard.is_down(Key::SuperRight) && !keyboard.just_pressed(Key::SuperRight));
    }

    #[test]
    fn a_tap_between_steps_is_one_press_and_one_release() {
        let mut keyboard = Keyboard::default();
        keyboard.set(Key::A, true);
        keyboard.set(Key::A, false);
        assert!(keyboard.just_pressed(Key::A) && keyboard.just_released(Key::A));
        assert!(!keyboard.is_down(Key::A));
    }

    #[test]
    fn names_ignore_case_and_near_misses_get_the_right_name() {
        assert_eq!(Key::from_name("arrowLEFT"), Some(Key::ArrowLeft));
        for (typed, meant) in
            [("Left", "ArrowLeft"), ("KeyW", "W"), ("1", "Digit1"), ("Spcae", "Space")]
        {
            assert_eq!(Key::from_name(typed), None);
            assert_eq!(Key::help_for(typed), format!("did you mean `{meant}`?"));
        }
    }
}
