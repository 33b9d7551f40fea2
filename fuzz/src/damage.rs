//! Small changes to a file, most of which leave its structure whole.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

const NUMBERS: &str = "0 1 -1 2 0.5 255 4096 65535 65536 1000000 -1000000 2147483647 -2147483648 \
    4294967295 18446744073709551615 99999999999999999999 1e-7 1e-40 1e18 1e38 -1e38 1e300";

const PIECES: &[&str] = &[
    "0", "null", "true", "[]", "{}", "\"\"", "", "[", "}", ",", "(", "é", "\u{202e}", "\n", "[b]",
    "[/color]", "{.2}",
];

const BYTES: &[u8] = &[0, 1, 2, 3, 8, 16, 0x7f, 0x80, 0xff];

/// Choices that depend only on a seed.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = xxh3_64(&self.0.to_le_bytes());
        (self.0 % count as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// A copy of a file with up to three changes. In a text each replaces a word or a number, and in any
/// other file a byte.
pub fn damaged(file: &[u8], seed: u64) -> Vec<u8> {
    let (mut dice, mut bytes) = (Dice(seed), file.to_vec());
    for _ in 0..=dice.below(3) {
        if let Ok(text) = str::from_utf8(&bytes) {
            bytes = with_word_replaced(text, &mut dice).into();
        } else {
            let at = dice.below(bytes.len());
            bytes[at] = dice.pick(BYTES);
        }
    }
    bytes
}

fn with_word_replaced(text: &str, dice: &mut Dice) -> String {
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '.' | '-');
    let words: Vec<_> =
        text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return text.to_owned();
    }
    let numbers: Vec<_> =
        words.iter().copied().filter(|word| word.parse::<f64>().is_ok()).collect();
    let (old, new) = match dice.below(4) {
        0 | 1 if !numbers.is_empty() => {
            (dice.pick(&numbers), dice.pick(&Vec::from_iter(NUMBERS.split(' '))))
        }
        2 => (dice.pick(&words), dice.pick(PIECES)),
        _ => (dice.pick(&words), dice.pick(&words)),
    };
    let Range { start, end } = place_of(old, text);
    [&text[..start], new, &text[end..]].concat()
}

/// Where a part of a text is in it.
fn place_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
