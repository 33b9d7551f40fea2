//! File names that can be checked out on Windows, macOS and Linux alike.

use unicode_normalization::UnicodeNormalization;

/// Windows keeps these for devices, in any letter case and with any extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// Why Windows could not have a file or a folder with some name. Each message follows that name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unportable {
    /// It has a character that no name may have.
    #[error("has {0:?}, which Windows does not allow in a file's name")]
    Character(char),
    /// It is, or starts with, the name of a device.
    #[error("has `{0}`, which Windows keeps as the name of a device")]
    Device(String),
    /// It ends with a dot or a space.
    #[error("has a part that ends with a dot or a space, which Windows drops")]
    Ending,
}

/// Checks each part of a path whose parts are separated by `/`.
pub fn check_portable(path: &str) -> Result<(), Unportable> {
    if let Some(character) = path.chars().find(|c| "<>:\"\\|?*".contains(*c) || c.is_control()) {
        return Err(Unportable::Character(character));
    }
    for part in path.split('/') {
        let stem = part.split('.').next().unwrap_or_default().trim_end();
        let lower = stem.to_lowercase();
        let is_numbered = NUMBERED_DEVICES.iter().any(|device| {
            let number = lower.strip_prefix(device).unwrap_or_default();
            number.chars().count() == 1 && "123456789¹²³".contains(number)
        });
        if is_numbered || DEVICES.contains(&lower.as_str()) {
            return Err(Unportable::Device(stem.to_owned()));
        }
        if part.ends_with(['.', ' ']) {
            return Err(Unportable::Ending);
        }
    }
    Ok(())
}

/// A name as a disk that ignores letter case, and how accents are encoded, sees it. Two names with
/// the same folded form are one file there.
pub fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_windows_refuses_are_refused() {
        for name in
            ["aux", "a/NUL/b", "Com1", "lpt9.x", "does it work?", "a:b", "end./a", "a /b", "a\tb"]
        {
            assert!(check_portable(name).is_err(), "{name}");
        }
        for name in ["auxiliary", "com", "com10", "a b/c.d", "héros", "my-aux"] {
            assert_eq!(check_portable(name), Ok(()), "{name}");
        }
    }

    #[test]
    fn case_and_the_encoding_of_an_accent_are_folded_away() {
        assert_eq!(folded("CAF\u{c9}"), folded("cafe\u{301}"));
        assert_ne!(folded("café"), folded("cafe"));
    }
}
